"""From a frame to candidates: detect, align and classify, and once more where an outline was poor."""

from fifthcard.models.labels import BURIED, Kind
from fifthcard.models.loader import Models
from fifthcard.models.thresholds import CardClassification
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, same_card, share_inside
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.prior import Prior
from fifthcard.vision.whole.align import align_outlines
from fifthcard.vision.whole.classify import Candidate, classify_cards, without_duplicates
from fifthcard.vision.whole.detect import Detection, detect_again, detect_coarsely
from fifthcard.vision.whole.kinds import with_kinds

MOST_UNREAD = 4
"""With more, the picture is at fault and no outline will help."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""
MOST_EXPLAINED = 0.4
"""A coarse outline with more than this on cards that are known is not read."""
PART_OF_A_CARD = 0.6
"""The share of an outline that lies within another."""


def _read(models: Models, pyramid: Pyramid, outlines: list[Quad]) -> list[Candidate]:
    return classify_cards(models.card_classifier, pyramid, align_outlines(models.aligner, pyramid, outlines))


def _lies_clear(outline: Quad, maps: Heatmaps) -> bool:
    buried = maps.logits[BURIED][maps.mask_of([outline])] > 0
    return bool(buried.sum() <= MOST_BURIED * buried.size)


def _is_worth_another_look(card: Candidate, maps: Heatmaps, prior: Prior) -> bool:
    can_wait = prior.is_in_flight(card.corners) or (prior.is_video and card.is_past_reading)
    return not can_wait and _lies_clear(card.corners, maps)


def find_candidates(models: Models, pyramid: Pyramid, detection: Detection, prior: Prior) -> list[Candidate]:
    thresholds = models.card_classifier.thresholds
    outlines = [prior.refined(quad) for quad in detection.outlines if not prior.accounts_for(quad)]
    found = _read(models, pyramid, outlines)
    unread = [
        each.corners
        for each in found
        if each.confidence < thresholds.trust
        and each.face_up > thresholds.face_up
        and _is_worth_another_look(each, detection.maps, prior)
    ]
    if len(unread) <= MOST_UNREAD:
        closer = [quad for each in unread for quad in detect_again(models.card_detector, pyramid, each)]
        if faces := [each for each in _read(models, pyramid, closer) if each.confidence >= thresholds.trust]:
            found = without_duplicates(found + faces)
    new = [each for each in found if not any(same_card(each.corners, old.corners) for old in prior.unchanged)]
    return with_kinds(models, pyramid, new, prior)


def _is_news(card: Candidate, found: list[Candidate], thresholds: CardClassification) -> bool:
    """Whether it says more than any other outline of the same thing."""
    others = [each for each in found if same_card(each.corners, card.corners)]
    if card.confidence >= thresholds.trust:
        return True
    if card.kinds[Kind.BACK] > thresholds.sure_back:
        return all(
            each.kinds[Kind.BACK] < card.kinds[Kind.BACK] and each.whole_face < thresholds.face_up
            for each in others
        )
    return card.whole_face > thresholds.whole_face >= max((each.whole_face for each in others), default=0)


def find_more(
    models: Models, pyramid: Pyramid, maps: Heatmaps, found: list[Candidate], prior: Prior
) -> list[Candidate]:
    """What the coarse detector adds: cards that the other has missed, or seen only a part of."""
    thresholds = models.card_classifier.thresholds
    known = [each.corners for each in found if each.confidence >= thresholds.trust]
    known += (each.corners for each in prior.unchanged)
    outlines = [quad for quad in detect_coarsely(models.coarse_detector, pyramid) if _lies_clear(quad, maps)]
    outlines = [quad for quad in outlines if sum(share_inside(quad, each) for each in known) < MOST_EXPLAINED]
    more = with_kinds(models, pyramid, _read(models, pyramid, outlines), Prior())
    # The aligner may have moved an outline onto one of those.
    more = [each for each in more if not any(same_card(each.corners, other) for other in known)]
    return [each for each in more if _is_news(each, found, thresholds)]


def without_parts(found: list[Candidate], wholes: list[Candidate], trust: float) -> list[Candidate]:
    return [
        each
        for each in found
        if each.confidence >= trust
        or all(share_inside(each.corners, other.corners) < PART_OF_A_CARD for other in wholes)
    ]
