"""Reads ordinary playing cards: find, align, read, and decide what to trust."""

from collections.abc import Sequence

import cv2

from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models, load_models
from fifthcard.protocol import Card
from fifthcard.vision import quality
from fifthcard.vision.aligning import align, same_card
from fifthcard.vision.by_index import Faces, read_by_index
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.evidence import Evidence, gather
from fifthcard.vision.finding import Look, find
from fifthcard.vision.geometry import Image, Quad, area, scaled, share_inside, side_lengths
from fifthcard.vision.indices import Index
from fifthcard.vision.mending import mend
from fifthcard.vision.spotting import patches_around
from fifthcard.vision.table import Doubt, Reading, Table
from fifthcard.vision.touching import is_touched

MIRROR_LOG_ODDS = 3.0
"""The vote of all cards must pass this, one way or the other, to settle whether the picture is mirrored."""
WHOLE_CARD_IN_FRAME = 0.97
"""Of its outline with a margin, since the outline of a clipped card may stop at the edge."""
SURELY_NO_FACE = 0.03
SMALLEST_SCRAP = 0.1
SHORTEST_SLIVER = 0.4
"""Shares of the nearest card's area and length."""
SHORTEST_TRUSTED_PX = 45
"""Below this an index is three pixels wide, and only the pips are being counted."""


class PlayingCardReader:
    def __init__(self, models: Models | None = None) -> None:
        self._models = models or load_models()

    def read(self, frame_bgr: Image) -> Table:
        pyramid, look, found = self._glance(frame_bgr)
        if not _vote_on_mirror(found) and not (table := self._sort_out(pyramid, look, found)).mirrored:
            return table
        # Starting again from the flipped frame gives a mirrored camera exactly the answers of a plain one.
        return self._sort_out(*self._glance(cv2.flip(frame_bgr, 1))).flipped_back(pyramid.width)

    def _glance(self, frame_bgr: Image) -> tuple[Pyramid, Look, list[Evidence]]:
        pyramid = Pyramid(frame_bgr)
        look, rough = find(self._models.finder, pyramid)
        found = gather(self._models, pyramid, align(self._models.aligner, pyramid, rough))
        return pyramid, look, _one_for_each_card(found)

    def _trusts(self, evidence: Evidence) -> bool:
        return evidence.confidence >= self._models.calibration.trust

    def _reading(self, pyramid: Pyramid, evidence: Evidence) -> Reading:
        if self._trusts(evidence) and side_lengths(evidence.corners).max() >= SHORTEST_TRUSTED_PX:
            touched, doubt = is_touched(self._models.spotter, pyramid, evidence), None
        else:
            touched = evidence.touched > 0
            doubt = quality.measure(pyramid, evidence.corners).flaw or Doubt.UNCLEAR
            doubt = Doubt.COVERED if touched and doubt is not Doubt.CUT_OFF else doubt
        return Reading(evidence.corners, evidence.guess, evidence.confidence, doubt, touched)

    def _sort_out(self, pyramid: Pyramid, look: Look, found: list[Evidence]) -> Table:
        found = mend(self._models, pyramid, look, found)
        cards, scraps, backs, no_faces = [], [], [], []
        for each in found:
            if self._trusts(each) or _is_a_whole_face(each, pyramid):
                cards.append(self._reading(pyramid, each))
            elif each.face_up > 0.3:
                scraps.append(self._reading(pyramid, each))
            else:
                backs += [_back(each)] if each.kinds[Kind.BACK] > 0.5 else []
                # Short of certainty, the finder's map has the last word on it.
                no_faces += [each.corners] if each.face_up < SURELY_NO_FACE else []
        doubtful = _without_specks([card for card in cards if card.doubt], cards)
        trusted, scraps = [card for card in cards if card.card], _without_specks(scraps, cards)
        outlined = [each.corners for each in trusted + doubtful + scraps]
        loose, traces = (
            _without_specks([_scrap(pyramid, look, patch) for patch in patches], cards)
            for patches in (
                look.unexplained(outlined + no_faces),
                look.traces(outlined + [back.corners for back in backs]),
            )
        )
        faces = Faces(trusted + doubtful, scraps, loose, traces)
        suspects = [each.corners for each in doubtful + scraps + loose + traces]
        suspects += look.buried()
        for patch in patches_around(pyramid, look, suspects, [card.corners for card in trusted]):
            faces = read_by_index(self._models, pyramid, look, patch, faces)
        backs = [back for back in backs if not any(same_card(back.corners, face) for face in faces.estimated)]
        mirrored = _vote_on_mirror([*found, *faces.indices])
        return Table(tuple(faces.cards), (*faces.scraps, *faces.loose), tuple(backs), mirrored)


def _back(evidence: Evidence) -> Reading:
    return Reading(evidence.corners, None, evidence.kinds[Kind.BACK], None, evidence.touched > 0)


def _scrap(pyramid: Pyramid, look: Look, patch: Quad) -> Reading:
    at_edge = (patch < look.cell * 2).any() or (patch > pyramid.frame[2] - look.cell * 2).any()
    return Reading(patch, None, 0.0, Doubt.CUT_OFF if at_edge else Doubt.COVERED)


def _is_a_whole_face(evidence: Evidence, pyramid: Pyramid) -> bool:
    in_frame = share_inside(scaled(evidence.corners, 1.1), pyramid.frame)
    return bool(
        in_frame > WHOLE_CARD_IN_FRAME and evidence.kinds[Kind.FACE] + evidence.kinds[Kind.JOKER] > 0.6
    )


def _without_specks(unread: list[Reading], cards: list[Reading]) -> list[Reading]:
    """A speck is far smaller than the nearest card that was read."""
    trusted = [card for card in cards if card.card] or cards

    def is_a_speck(each: Reading) -> bool:
        nearest = min(trusted, key=lambda card: abs(card.centre - each.centre), default=each)
        return (
            area(each.corners) <= SMALLEST_SCRAP * area(nearest.corners)
            and side_lengths(each.corners).max() < SHORTEST_SLIVER * side_lengths(nearest.corners).max()
        )

    return [each for each in unread if not is_a_speck(each)]


def _vote_on_mirror(found: Sequence[Evidence | Index]) -> bool | None:
    vote = sum(
        min(max(each.mirrored, -8), 8) * each.confidence for each in found if isinstance(each.guess, Card)
    )
    return None if abs(vote) < MIRROR_LOG_ODDS else vote > 0


def _one_for_each_card(found: list[Evidence]) -> list[Evidence]:
    kept: list[Evidence] = []
    for each in sorted(
        found, key=lambda evidence: (evidence.confidence, evidence.kinds[Kind.BACK]), reverse=True
    ):
        if not any(same_card(each.corners, other.corners) for other in kept):
            kept.append(each)
    return kept
