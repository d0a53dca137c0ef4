"""Sorts the candidates into faces and backs, and decides which faces to trust."""

from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models
from fifthcard.models.thresholds import CardClassification
from fifthcard.vision import quality
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, scaled, share_inside, side_lengths
from fifthcard.vision.hands import is_touched
from fifthcard.vision.table import Doubt, Fragment, Reading
from fifthcard.vision.whole.classify import Candidate

WHOLE_CARD_IN_FRAME = 0.97
"""Of its outline with a margin, since the outline of a clipped card may stop at the edge."""


def _is_a_back(card: Candidate, thresholds: CardClassification) -> bool:
    """However poorly it is outlined, as one with no border often is."""
    return card.kinds[Kind.BACK] > thresholds.back and card.whole_face < thresholds.face_in_a_back


def _is_face_up(card: Candidate, thresholds: CardClassification) -> bool:
    may_be = card.face_up > thresholds.face_up and not _is_a_back(card, thresholds)
    return card.confidence >= thresholds.trust or may_be


def _face(models: Models, pyramid: Pyramid, card: Candidate) -> Reading:
    thresholds = models.card_classifier.thresholds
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


def faces_among(models: Models, pyramid: Pyramid, candidates: list[Candidate]) -> list[Reading]:
    thresholds = models.card_classifier.thresholds
    return [_face(models, pyramid, each) for each in candidates if _is_face_up(each, thresholds)]


def backs_among(candidates: list[Candidate], thresholds: CardClassification) -> list[Reading]:
    return [
        Reading(each.corners, None, each.kinds[Kind.BACK], None, each.touched > 0)
        for each in candidates
        if _is_a_back(each, thresholds) and not _is_face_up(each, thresholds)
    ]


def others_among(candidates: list[Candidate], thresholds: CardClassification) -> tuple[Quad, ...]:
    return tuple(
        each.corners
        for each in candidates
        if not (_is_a_back(each, thresholds) or _is_face_up(each, thresholds))
    )
