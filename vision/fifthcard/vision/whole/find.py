"""From a frame to candidates: detect, align and classify, and once more where an outline was poor."""

from fifthcard.models.labels import BURIED
from fifthcard.models.networks import Models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, same_card
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.prior import Prior
from fifthcard.vision.whole.align import align_outlines
from fifthcard.vision.whole.classify import Candidate, classify_cards, without_duplicates
from fifthcard.vision.whole.detect import Detection, detect_again
from fifthcard.vision.whole.kinds import with_kinds

MOST_UNREAD = 4
"""With more, the picture is at fault and no outline will help."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""


def read_outlines(models: Models, pyramid: Pyramid, outlines: list[Quad]) -> list[Candidate]:
    return classify_cards(models.card_classifier, pyramid, align_outlines(models.aligner, pyramid, outlines))


def lies_clear(outline: Quad, maps: Heatmaps) -> bool:
    buried = maps.logits[BURIED][maps.mask_of([outline])] > 0
    return bool(buried.sum() <= MOST_BURIED * buried.size)


def _is_worth_another_look(card: Candidate, maps: Heatmaps, prior: Prior) -> bool:
    can_wait = prior.is_in_flight(card.corners) or (prior.is_video and card.is_past_reading)
    return not can_wait and lies_clear(card.corners, maps)


def find_candidates(models: Models, pyramid: Pyramid, detection: Detection, prior: Prior) -> list[Candidate]:
    thresholds = models.card_classifier
    outlines = [prior.refined(quad) for quad in detection.outlines if not prior.accounts_for(quad)]
    found = read_outlines(models, pyramid, outlines)
    unread = [
        each.corners
        for each in found
        if each.confidence < thresholds.trust
        and each.face_up > thresholds.face_up
        and _is_worth_another_look(each, detection.maps, prior)
    ]
    if len(unread) <= MOST_UNREAD:
        closer = [quad for each in unread for quad in detect_again(models.card_detector, pyramid, each)]
        if faces := [
            each for each in read_outlines(models, pyramid, closer) if each.confidence >= thresholds.trust
        ]:
            found = without_duplicates(found + faces)
    new = [each for each in found if not any(same_card(each.corners, old.corners) for old in prior.unchanged)]
    return with_kinds(models, pyramid, new, prior)
