"""From a frame to candidates: detect, align and classify, and once more where a face is left unread."""

from fifthcard.models.labels import BURIED
from fifthcard.models.loader import Models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.whole.align import align_outlines
from fifthcard.vision.whole.classify import Candidate, classify_cards, without_duplicates
from fifthcard.vision.whole.detect import detect_again, detect_cards

MOST_UNREAD = 4
"""With more, the picture is at fault and no outline will help."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""


def find_candidates(models: Models, pyramid: Pyramid) -> tuple[Heatmaps, list[Candidate]]:
    def read(outlines: list[Quad]) -> list[Candidate]:
        return classify_cards(
            models.card_classifier, pyramid, align_outlines(models.aligner, pyramid, outlines)
        )

    maps, outlines = detect_cards(models.card_detector, pyramid)
    candidates, thresholds = read(outlines), models.card_classifier.thresholds
    unread = [
        each.corners
        for each in candidates
        if each.confidence < thresholds.trust
        and each.face_up > thresholds.face_up
        and (buried := maps.logits[BURIED][maps.mask_of([each.corners])] > 0).sum()
        <= MOST_BURIED * buried.size
    ]
    if not 0 < len(unread) <= MOST_UNREAD:
        return maps, candidates
    again = read([quad for each in unread for quad in detect_again(models.card_detector, pyramid, each)])
    return maps, without_duplicates(
        candidates + [each for each in again if each.confidence >= thresholds.trust]
    )
