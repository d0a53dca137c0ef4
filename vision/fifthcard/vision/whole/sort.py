"""Sorts the candidates into faces and backs, and decides which faces to trust."""

from dataclasses import dataclass, replace

from fifthcard.models.labels import Kind
from fifthcard.models.networks import CardClassifier, Models
from fifthcard.vision import quality
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, scaled, share_inside, side_lengths
from fifthcard.vision.hands import is_touched
from fifthcard.vision.mirror import LOUDEST_VOTE, mirror_vote
from fifthcard.vision.prior import Prior
from fifthcard.vision.table import Basis, Doubt, Fragment, Reading
from fifthcard.vision.whole.classify import Candidate

WHOLE_CARD_IN_FRAME = 0.97
"""Of its outline with a margin, since the outline of a clipped card may stop at the edge."""


@dataclass(frozen=True)
class WholeCards:
    faces: list[Reading]
    """Trusted or not, and `Fragment`s too."""
    unsure: list[Reading]
    """Those of them that their indices must name, or check."""
    backs: list[Reading]
    others: tuple[Quad, ...]
    no_faces: list[Quad]
    """The backs, and those of the others that are surely no face."""
    mirror_vote: float


def _is_a_back(card: Candidate, thresholds: CardClassifier) -> bool:
    """However poorly it is outlined, as one with no border often is."""
    return card.kinds[Kind.BACK] > thresholds.back and card.whole_face < thresholds.face_in_a_back


def _is_face_up(card: Candidate, thresholds: CardClassifier) -> bool:
    may_be = card.face_up > thresholds.face_up and not _is_a_back(card, thresholds)
    return card.confidence >= thresholds.trust or may_be


def _face(models: Models, pyramid: Pyramid, card: Candidate) -> Reading:
    thresholds = models.card_classifier
    is_sure = card.confidence >= thresholds.trust
    if is_sure and side_lengths(card.corners).max() >= thresholds.shortest_px:
        touched = is_touched(models, pyramid, card.corners, card.touched)
        return Reading(card.corners, card.guess, card.confidence, None, touched)
    doubt = quality.measure(pyramid, card.corners).flaw or Doubt.UNCLEAR
    doubt = Doubt.COVERED if card.touched > 0 and doubt is not Doubt.CUT_OFF else doubt
    is_whole = is_sure or (
        share_inside(scaled(card.corners, 1.1), pyramid.frame) > WHOLE_CARD_IN_FRAME
        and card.whole_face > thresholds.whole_face
    )
    return (Reading if is_whole else Fragment)(
        card.corners, card.guess, card.confidence, doubt, card.touched > 0
    )


def _back(pyramid: Pyramid, card: Candidate) -> Reading:
    back = Reading(card.corners, None, card.kinds[Kind.BACK], None, card.touched > 0)
    if not card.is_plain:
        return back
    doubt = None if quality.stands_out(pyramid, card.corners) else Doubt.UNCLEAR
    return replace(back, doubt=doubt, basis=Basis.OUTLINE)


def _needs_its_indices(card: Candidate, face: Reading, prior: Prior, sure: float) -> bool:
    """To name it, or to check its name. In a video, a smeared card can wait for a better frame."""
    if face.doubt:
        return not (prior.is_video and card.is_past_reading and face.doubt is Doubt.BLURRED)
    return face.confidence < sure and not prior.bears_out(face)


def sort_candidates(
    models: Models, pyramid: Pyramid, candidates: list[Candidate], prior: Prior
) -> WholeCards:
    thresholds = models.card_classifier
    faces = [each for each in prior.unchanged if each.card]
    backs = [each for each in prior.unchanged if not each.card]
    unsure, others = [], []
    for each in candidates:
        if _is_face_up(each, thresholds):
            face = _face(models, pyramid, each)
            if _needs_its_indices(each, face, prior, thresholds.sure):
                # A card in flight is not looked at closely, so it cannot be trusted yet.
                if face.card and prior.is_in_flight(face.corners):
                    face = replace(face, doubt=Doubt.UNCLEAR)
                unsure.append(face)
            faces.append(face)
        elif _is_a_back(each, thresholds):
            backs.append(_back(pyramid, each))
        else:
            others.append(each)
    no_faces = [each.corners for each in others if each.face_up < thresholds.no_face]
    return WholeCards(
        faces,
        unsure,
        backs,
        tuple(each.corners for each in others),
        no_faces + [each.corners for each in backs],
        mirror_vote(candidates) - LOUDEST_VOTE * prior.is_upright,
    )
