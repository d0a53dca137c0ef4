"""Reads the cards of one picture: whole where they show whole, and by their indices where doubt is left."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard.models.networks import Models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.fuse import fuse
from fifthcard.vision.geometry import Quad, same_card
from fifthcard.vision.guesses import DOUBTED
from fifthcard.vision.index.classify import classify_indices
from fifthcard.vision.index.detect import CloseUp, detect_indices, regions_around
from fifthcard.vision.mirror import is_mirrored, mirror_vote
from fifthcard.vision.prior import Prior
from fifthcard.vision.table import Fragment, Reading, Table
from fifthcard.vision.unexplained import Paper
from fifthcard.vision.whole.detect import detect_cards
from fifthcard.vision.whole.find import find_candidates
from fifthcard.vision.whole.missed import find_missed, without_parts
from fifthcard.vision.whole.sort import WholeCards, sort_candidates


@dataclass(frozen=True)
class Outcome:
    table: Table
    places: Sequence[Quad]
    has_missed_cards: bool
    """These two are for the next frame's `Prior`."""


@dataclass(frozen=True)
class Faces:
    """All that is face up, once the indices have had their say."""

    readings: Sequence[Reading]
    mirror_vote: float


def _doubts(models: Models, whole: WholeCards, paper: Paper) -> list[Quad]:
    """A plain row has none."""
    # Close up, the indices can tell if the picture is mirrored.
    is_undecided = len(whole.faces) > 1 and is_mirrored(models, whole.mirror_vote) is None
    faces = whole.faces if is_undecided else whole.unsure
    return [face.corners for face in faces] + paper.outside(whole.faces) + paper.buried()


def _close_ups(
    models: Models, pyramid: Pyramid, whole: WholeCards, paper: Paper, doubts: list[Quad]
) -> list[CloseUp]:
    trusted = [face.corners for face in whole.faces if face.card]
    regions = regions_around(pyramid.frame, paper.maps, doubts, trusted)
    return [detect_indices(models.index_detector, pyramid, region) for region in regions]


def _with_indices(
    models: Models, pyramid: Pyramid, whole: WholeCards, paper: Paper, close_ups: list[CloseUp]
) -> Faces:
    # A whole face stands regardless, since the index detector sees no paper in a smeared one.
    faces = [
        face
        for face in whole.faces
        if not isinstance(face, Fragment) or paper.is_at(face.corners, whole.faces, close_ups)
    ]
    vote = whole.mirror_vote
    for close_up in close_ups:
        centres = [face.centre for face in faces if face.confidence >= DOUBTED and not face.is_estimated]
        indices = classify_indices(models.index_classifier, pyramid, close_up, centres)
        faces = fuse(models, pyramid, faces, close_up, indices)
        vote += mirror_vote(index for index in indices if index.is_trusted)
    return Faces(faces + paper.fragments(pyramid.frame, faces, close_ups), vote)


def read_frame(models: Models, pyramid: Pyramid, prior: Prior) -> Outcome:
    detection = detect_cards(models.card_detector, pyramid)
    candidates = find_candidates(models, pyramid, detection, prior)
    missed = find_missed(models, pyramid, detection.maps, candidates, prior)
    candidates = without_parts(candidates, missed, models.card_classifier.trust) + missed
    whole = sort_candidates(models, pyramid, candidates, prior)
    paper = Paper(detection.maps, models.card_detector, whole.no_faces)
    faces = Faces(whole.faces, whole.mirror_vote)
    if doubts := _doubts(models, whole, paper):
        at_rest = [quad for quad in doubts if not prior.is_in_flight(quad)]
        close_ups = _close_ups(models, pyramid, whole, paper, at_rest)
        faces = _with_indices(models, pyramid, whole, paper, close_ups)
    outlines = [face.corners for face in faces.readings]
    table = Table(
        tuple(face for face in faces.readings if not isinstance(face, Fragment)),
        tuple(face for face in faces.readings if isinstance(face, Fragment)),
        tuple(back for back in whole.backs if not any(same_card(back.corners, each) for each in outlines)),
        is_mirrored(models, faces.mirror_vote),
        whole.others,
    )
    return Outcome(
        table, [*outlines, *doubts, *whole.others, *(each.corners for each in whole.backs)], bool(missed)
    )
