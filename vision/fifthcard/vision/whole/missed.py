"""Finds the cards that the card detector has missed, or seen only a part of."""

from dataclasses import replace

from fifthcard.models.labels import FACE_UP, Kind
from fifthcard.models.networks import CardClassifier, Models
from fifthcard.protocol import Joker
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.fuse import LEAST_IN_FRAME
from fifthcard.vision.geometry import Place, Quad, area, moved_to, nearest, same_card, share_inside
from fifthcard.vision.guesses import DOUBTED
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.prior import Prior
from fifthcard.vision.whole.classify import Candidate
from fifthcard.vision.whole.detect import detect_coarsely
from fifthcard.vision.whole.find import MOST_UNREAD, lies_clear, read_outlines
from fifthcard.vision.whole.kinds import with_kinds

MOST_EXPLAINED = 0.4
"""An outline with more than this on cards that are known is no new card."""
PART_OF_A_CARD = 0.6
"""A share of a card's area, or of an outline that lies within it."""
SOME = 0.1
"""A share of an outline."""
NEAR = 4
"""In card widths. Further off, perspective may have changed a card's size."""


def _share_on(outline: Quad, cards: list[Quad]) -> float:
    return sum(share_inside(outline, card) for card in cards)


def _grown(found: list[Candidate], faces: list[Quad], prior: Prior, most_face: float) -> list[Quad]:
    """An outline may hold only the middle of a back, which is as large as the face beside it."""
    outlines = []
    for part in (each.corners for each in found if faces and each.whole_face < most_face):
        face = nearest(faces, (place := Place.of(part)).centre)
        is_a_part = area(part) < PART_OF_A_CARD * area(face) and Place.of(face).distance_to(place) < NEAR
        outlines += [moved_to(face, place.centre)] * (is_a_part and not prior.is_in_flight(part))
    return outlines[:MOST_UNREAD]


def _checked_if_a_joker(card: Candidate, maps: Heatmaps) -> Candidate:
    """Any white card with a picture can pass for one, so the card detector must see some of a face there."""
    paper = maps.logits[FACE_UP][maps.mask_of([card.corners])] > 0
    is_doubted = isinstance(card.guess, Joker) and paper.sum() <= SOME * paper.size
    return replace(card, confidence=min(card.confidence, DOUBTED)) if is_doubted else card


def _is_news(card: Candidate, found: list[Candidate], known: list[Quad], thresholds: CardClassifier) -> bool:
    """Whether it says more than any other outline of the same thing."""
    others = [each for each in found if same_card(each.corners, card.corners)]
    if card.confidence >= thresholds.trust:
        return True
    if card.kinds[Kind.BACK] > thresholds.sure_back:
        # Another outline of a back stands, unless it is only of a part.
        rivals = (each for each in others if area(each.corners) > PART_OF_A_CARD * area(card.corners))
        is_new = all(each.kinds[Kind.BACK] < thresholds.back for each in rivals)
        return is_new and all(each.whole_face < thresholds.face_up for each in others)
    # An unread face that runs onto a known card is the gap beside it, and its edge.
    is_apart = _share_on(card.corners, known) < SOME
    return is_apart and card.whole_face > thresholds.whole_face >= max(
        (each.whole_face for each in others), default=0
    )


def find_missed(
    models: Models, pyramid: Pyramid, maps: Heatmaps, found: list[Candidate], prior: Prior
) -> list[Candidate]:
    thresholds = models.card_classifier
    faces = [each.corners for each in found if each.confidence >= thresholds.trust]
    faces += (each.corners for each in prior.unchanged if each.card)
    known = faces + [each.corners for each in prior.unchanged if not each.card]
    coarse = detect_coarsely(models.coarse_detector, pyramid) if prior.wants_coarse_look else []
    outlines = [quad for quad in coarse if _share_on(quad, known) < MOST_EXPLAINED and lies_clear(quad, maps)]
    outlines += _grown(found, faces, prior, thresholds.face_up)
    # The aligner may move an outline onto the cards that are known.
    read = [
        each
        for each in read_outlines(models, pyramid, outlines)
        if _share_on(each.corners, known) < MOST_EXPLAINED
    ]
    # A face that runs out of the frame is left to its index, which says so.
    read = [
        each
        for each in read
        if each.whole_face < thresholds.face_up or share_inside(each.corners, pyramid.frame) >= LEAST_IN_FRAME
    ]
    # These outlines are looser, so the halves must be sure of a back's pattern.
    judged = (
        replace(_checked_if_a_joker(card, maps), is_plain=halves.kinds[Kind.BACK] < thresholds.trust)
        for halves, card in zip(read, with_kinds(models, pyramid, read, Prior()), strict=True)
    )
    return [each for each in judged if _is_news(each, found, known, thresholds)]


def without_parts(found: list[Candidate], wholes: list[Candidate], trust: float) -> list[Candidate]:
    def is_a_part(card: Candidate) -> bool:
        return any(share_inside(card.corners, whole.corners) > PART_OF_A_CARD for whole in wholes)

    return [each for each in found if each.confidence >= trust or not is_a_part(each)]
