"""From a frame to candidates: detect, align and classify, and once more where an outline was poor."""

from fifthcard.models.labels import BURIED, Kind
from fifthcard.models.loader import Models
from fifthcard.models.thresholds import CardClassification
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Place, Quad, area, centre, same_card
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.prior import Prior
from fifthcard.vision.whole.align import align_outlines
from fifthcard.vision.whole.classify import Candidate, classify_cards, without_duplicates
from fifthcard.vision.whole.detect import Detection, detect_again

MOST_UNREAD = 4
"""With more, the picture is at fault and no outline will help."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""
PART_OF_A_CARD = 0.6
"""A share of a card's area."""
NEAR = 4
"""In card widths. Further off, perspective may have changed a card's size."""


def _grown(candidates: list[Candidate], prior: Prior, thresholds: CardClassification) -> list[Quad]:
    """The detector may see only the middle of a borderless back, which is as large as a face beside it."""
    faces = [each.corners for each in candidates if each.confidence >= thresholds.trust]
    faces += [each.corners for each in prior.unchanged if each.card]
    outlines = []
    for part in (each.corners for each in candidates if faces and each.whole_face < thresholds.face_up):
        place = Place.of(part)
        face = min(faces, key=lambda face: abs(centre(face) - place.centre))
        if area(part) < PART_OF_A_CARD * area(face) and Place.of(face).distance_to(place) < NEAR:
            outlines.append(face - face.mean(axis=0) + part.mean(axis=0))
    return outlines[:MOST_UNREAD]


def _is_worth_another_look(card: Candidate, maps: Heatmaps, prior: Prior) -> bool:
    if prior.is_in_flight(card.corners) or (prior.is_video and card.is_past_reading):
        return False
    buried = maps.logits[BURIED][maps.mask_of([card.corners])] > 0
    return bool(buried.sum() <= MOST_BURIED * buried.size)


def find_candidates(models: Models, pyramid: Pyramid, detection: Detection, prior: Prior) -> list[Candidate]:
    def read(outlines: list[Quad]) -> list[Candidate]:
        aligned = align_outlines(models.aligner, pyramid, outlines)
        return classify_cards(models.card_classifier, pyramid, aligned)

    thresholds = models.card_classifier.thresholds
    found = read([prior.refined(quad) for quad in detection.outlines if not prior.accounts_for(quad)])
    unread = [
        each.corners
        for each in found
        if each.confidence < thresholds.trust
        and each.face_up > thresholds.face_up
        and _is_worth_another_look(each, detection.maps, prior)
    ]
    if len(unread) <= MOST_UNREAD:
        again = read([quad for each in unread for quad in detect_again(models.card_detector, pyramid, each)])
        if faces := [each for each in again if each.confidence >= thresholds.trust]:
            found = without_duplicates(found + faces)
    grown = read(_grown(found, prior, thresholds))
    if backs := [each for each in grown if each.kinds[Kind.BACK] >= thresholds.trust]:
        parts = [each for each in found if each.whole_face < thresholds.face_up]
        parts = [each for each in parts if any(same_card(each.corners, back.corners) for back in backs)]
        found = without_duplicates([each for each in found if each not in parts] + backs)
    return [
        each for each in found if not any(same_card(each.corners, other.corners) for other in prior.unchanged)
    ]
