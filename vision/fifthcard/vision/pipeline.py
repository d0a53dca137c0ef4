"""Reads the cards of one picture: whole where they show whole, and by their indices where doubt is left."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from fifthcard.models.labels import Kind
from fifthcard.models.networks import CardClassifier, Models
from fifthcard.protocol import Card
from fifthcard.vision import quality
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.fuse import fuse
from fifthcard.vision.geometry import Quad, box_around, same_card, scaled, share_inside, side_lengths
from fifthcard.vision.index.classify import Index, classify_indices
from fifthcard.vision.index.detect import detect_indices, regions_around
from fifthcard.vision.prior import Prior
from fifthcard.vision.table import Basis, Doubt, Reading, Table
from fifthcard.vision.unexplained import Paper
from fifthcard.vision.whole.classify import Candidate
from fifthcard.vision.whole.detect import detect_cards
from fifthcard.vision.whole.find import find_candidates, find_missed, is_a_part

WHOLE_CARD_IN_FRAME = 0.97
"""Of its outline with a margin, since the outline of a clipped card may stop at the edge."""
LOUDEST_VOTE = 8.0
"""In log odds that the picture is mirrored."""


def _mirror_vote(voters: Iterable[Candidate | Index]) -> float:
    cards = (each for each in voters if isinstance(each.guess, Card))
    return sum(min(max(each.mirrored, -LOUDEST_VOTE), LOUDEST_VOTE) * each.confidence for each in cards)


def is_touched(models: Models, pyramid: Pyramid, corners: Quad, log_odds: float) -> bool:
    """`log_odds` is the card classifier's. In doubt the index detector decides: it sees more of the hand."""
    if not models.card_classifier.untouched < log_odds < models.card_classifier.touched:
        return log_odds > 0
    region, card_px = box_around(corners, 1.4, pyramid.frame), float(side_lengths(corners).max())
    cells = detect_indices(models, pyramid, region, card_px).hand_cells_on(corners)
    return cells >= (1 if log_odds > 0 else models.index_detector.fingertip_cells)


def _face(models: Models, pyramid: Pyramid, card: Candidate) -> Reading:
    classifier = models.card_classifier
    is_sure = card.confidence >= classifier.trust
    if is_sure and side_lengths(card.corners).max() >= classifier.shortest_px:
        touched = is_touched(models, pyramid, card.corners, card.touched)
        return Reading(card.corners, card.guess, card.confidence, None, touched)
    doubt = quality.measure(pyramid, card.corners).flaw or Doubt.UNCLEAR
    doubt = Doubt.COVERED if card.touched > 0 and doubt is not Doubt.CUT_OFF else doubt
    is_in_frame = share_inside(scaled(card.corners, 1.1), pyramid.frame) > WHOLE_CARD_IN_FRAME
    is_whole = is_sure or (is_in_frame and card.whole_face > classifier.whole_face)
    return Reading(
        card.corners, card.guess, card.confidence, doubt, card.touched > 0, is_fragment=not is_whole
    )


def _back(pyramid: Pyramid, card: Candidate) -> Reading:
    doubt = Doubt.UNCLEAR if card.is_plain and not quality.stands_out(pyramid, card.corners) else None
    basis = Basis.OUTLINE if card.is_plain else Basis.WHOLE_CARD
    return Reading(card.corners, None, card.kinds[Kind.BACK], doubt, card.touched > 0, basis=basis)


def _needs_its_indices(card: Candidate, face: Reading, prior: Prior, classifier: CardClassifier) -> bool:
    """To name it, or to check its name. In a video, a smeared card can wait for a better frame."""
    if face.doubt:
        return not (prior.is_video and card.is_past_reading and face.doubt is Doubt.BLURRED)
    return face.confidence < classifier.sure and not prior.bears_out(face)


class _Sorted(NamedTuple):
    faces: list[Reading]
    """Fragments too."""
    unsure: list[Reading]
    """Those of them that need their indices."""
    backs: list[Reading]
    others: list[Candidate]


def _sort(models: Models, pyramid: Pyramid, candidates: list[Candidate], prior: Prior) -> _Sorted:
    classifier = models.card_classifier
    faces = [each for each in prior.unchanged if each.card]
    backs = [each for each in prior.unchanged if not each.card]
    unsure, others = [], []
    for each in candidates:
        # However poorly it is outlined, as one with no border often is.
        is_a_back = each.kinds[Kind.BACK] > classifier.back and each.whole_face < classifier.face_in_a_back
        if each.confidence >= classifier.trust or (each.face_up > classifier.face_up and not is_a_back):
            face = _face(models, pyramid, each)
            if _needs_its_indices(each, face, prior, classifier):
                # A card in flight is not looked at closely, so it cannot be trusted yet.
                if face.card and prior.is_in_flight(face.corners):
                    face = replace(face, doubt=Doubt.UNCLEAR)
                unsure.append(face)
            faces.append(face)
        elif is_a_back:
            backs.append(_back(pyramid, each))
        else:
            others.append(each)
    return _Sorted(faces, unsure, backs, others)


def _with_indices(
    models: Models, pyramid: Pyramid, whole: list[Reading], paper: Paper, doubts: list[Quad]
) -> tuple[list[Reading], float]:
    """All that is face up once the indices near the doubts have had their say, and their mirror vote."""
    regions = regions_around(pyramid.frame, paper.maps, doubts, [face.corners for face in whole if face.card])
    close_ups = [detect_indices(models, pyramid, region, card_px) for region, card_px in regions]
    # A whole face stands regardless, since the index detector sees no paper in a smeared one.
    faces = [face for face in whole if not face.is_fragment or paper.is_at(face.corners, whole, close_ups)]
    vote = 0.0
    for close_up in close_ups:
        indices = classify_indices(close_up, faces)
        faces = fuse(close_up, faces, indices)
        vote += _mirror_vote(index for index in indices if index.is_trusted)
    return faces + paper.fragments(pyramid.frame, faces, close_ups), vote


class Outcome(NamedTuple):
    table: Table
    places: list[Quad]
    """Of every outline and doubt, for the next `Prior`."""
    had_missed_cards: bool


def read_frame(models: Models, pyramid: Pyramid, prior: Prior) -> Outcome:
    classifier = models.card_classifier
    maps, rough = detect_cards(models.card_detector, pyramid)
    found = find_candidates(models, pyramid, maps, rough, prior)
    missed = find_missed(models, pyramid, maps, found, prior)
    found = [each for each in found if each.confidence >= classifier.trust or not is_a_part(each, missed)]
    faces, unsure, backs, others = _sort(models, pyramid, found + missed, prior)

    vote = _mirror_vote(found + missed) - (LOUDEST_VOTE if prior.is_upright else 0)
    if len(faces) > 1 and abs(vote) < classifier.mirror_vote:
        unsure = faces  # close up, the indices can tell if the picture is mirrored
    no_faces = [each.corners for each in others if each.face_up < classifier.no_face]
    paper = Paper(maps, models.card_detector, no_faces + [back.corners for back in backs])
    # A plain row leaves no doubts.
    if doubts := [face.corners for face in unsure] + paper.outside(faces) + paper.buried():
        at_rest = [quad for quad in doubts if not prior.is_in_flight(quad)]
        faces, vote_of_indices = _with_indices(models, pyramid, faces, paper, at_rest)
        vote += vote_of_indices

    table = Table(
        tuple(face for face in faces if not face.is_fragment),
        tuple(face for face in faces if face.is_fragment),
        tuple(back for back in backs if not any(same_card(back.corners, face.corners) for face in faces)),
        None if abs(vote) < classifier.mirror_vote else vote > 0,
        tuple(each.corners for each in others),
    )
    return Outcome(table, [*doubts, *table.others, *(each.corners for each in faces + backs)], bool(missed))
