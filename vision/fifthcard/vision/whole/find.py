"""From a frame to candidates: detect, align and classify, and once more where an outline was poor."""

from fifthcard.models.labels import BURIED, Kind
from fifthcard.models.loader import Models
from fifthcard.models.thresholds import CardClassification
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Place, Quad, area, centre, same_card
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


def _grown(candidates: list[Candidate], thresholds: CardClassification) -> list[Quad]:
    """The detector may see only the middle of a borderless back, which is as large as a face beside it."""
    faces = [each.corners for each in candidates if each.confidence >= thresholds.trust]
    outlines = []
    for part in (each.corners for each in candidates if faces and each.whole_face < thresholds.face_up):
        place = Place.of(part)
        face = min(faces, key=lambda face: abs(centre(face) - place.centre))
        if area(part) < PART_OF_A_CARD * area(face) and Place.of(face).distance_to(place) < NEAR:
            outlines.append(face - face.mean(axis=0) + part.mean(axis=0))
    return outlines[:MOST_UNREAD]


def find_candidates(models: Models, pyramid: Pyramid, detection: Detection, prior: Prior) -> list[Candidate]:
    def read(outlines: list[Quad]) -> list[Candidate]:
        return classify_cards(
            models.card_classifier, pyramid, align_outlines(models.aligner, pyramid, outlines)
        )

    def is_part_of(part: Candidate, back: Candidate) -> bool:
        return part.whole_face < thresholds.face_up and same_card(part.corners, back.corners)

    maps = detection.maps
    outlines = [quad for quad in detection.outlines if not prior.accounts_for(quad)]
    candidates, thresholds = read(outlines), models.card_classifier.thresholds
    unread = [
        each.corners
        for each in candidates
        if each.confidence < thresholds.trust
        and each.face_up > thresholds.face_up
        and (buried := maps.logits[BURIED][maps.mask_of([each.corners])] > 0).sum()
        <= MOST_BURIED * buried.size
    ]
    unread = unread if len(unread) <= MOST_UNREAD else []
    again = read([quad for each in unread for quad in detect_again(models.card_detector, pyramid, each)])
    faces = [each for each in again if each.confidence >= thresholds.trust]
    backs = [
        each for each in read(_grown(candidates, thresholds)) if each.kinds[Kind.BACK] >= thresholds.trust
    ]
    others = [each for each in candidates if not any(is_part_of(each, back) for back in backs)]
    found = without_duplicates(others + faces + backs) if faces or backs else candidates
    return [
        each for each in found if not any(same_card(each.corners, other.corners) for other in prior.unchanged)
    ]
