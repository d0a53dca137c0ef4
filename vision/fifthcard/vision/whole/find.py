"""From rough outlines to candidates, with a second look at what was outlined badly, partly or not at all."""

from dataclasses import replace

from fifthcard.models.labels import BURIED, DOUBTED, FACE_UP, Kind
from fifthcard.models.networks import CardClassifier, Models
from fifthcard.protocol import Joker
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.fuse import LEAST_IN_FRAME
from fifthcard.vision.geometry import (
    Place,
    Quad,
    area,
    box_around,
    moved_to,
    nearest,
    same_card,
    share_inside,
)
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.prior import Prior
from fifthcard.vision.whole.classify import Candidate, classify_kinds, read_outlines, without_duplicates
from fifthcard.vision.whole.detect import detect_in

GLANCE_PIXELS = 160 * 128
"""How much the coarse detector is shown, and the card detector at a second look."""
AROUND = 1.8
"""A second look takes in an outline's surroundings to this scale."""
MOST_UNREAD = 4
"""With more, the picture is at fault and no outline will help."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""
MOST_EXPLAINED = 0.4
"""An outline with more than this on cards that are known is no new card."""
PART_OF_A_CARD = 0.6
"""A share of a card's area, or of an outline that lies within it."""
SOME = 0.1
"""A share of an outline."""
NEAR = 4
"""In card widths. Further off, perspective may have changed a card's size."""


def find_candidates(
    models: Models, pyramid: Pyramid, maps: Heatmaps, rough: list[Quad], prior: Prior
) -> list[Candidate]:
    """Unread faces are detected again, each at its own scale: from afar, two steep cards can pass for one."""
    trust, face_up = models.card_classifier.trust, models.card_classifier.face_up
    outlines = [prior.refined(quad) for quad in rough if not prior.accounts_for(quad)]
    found = read_outlines(models, pyramid, outlines)
    unread = [
        each.corners
        for each in found
        if each.confidence < trust
        and each.face_up > face_up
        and not (prior.is_in_flight(each.corners) or (prior.is_video and each.is_past_reading))
        and maps.share_of(BURIED, each.corners) <= MOST_BURIED
    ]
    closer = []
    for outline in unread if len(unread) <= MOST_UNREAD else ():
        if area(region := box_around(outline, AROUND, pyramid.frame)):
            _, quads = detect_in(models.card_detector, pyramid, region, GLANCE_PIXELS)
            closer += [quad for quad in quads if same_card(quad, outline)]
    if faces := [each for each in read_outlines(models, pyramid, closer) if each.confidence >= trust]:
        found = without_duplicates(found + faces)
    new = [each for each in found if not any(same_card(each.corners, old.corners) for old in prior.unchanged)]
    judged = classify_kinds(models, pyramid, [each for each in new if not prior.is_in_flight(each.corners)])
    return [judged.get(each, each) for each in new]


def _grown(found: list[Candidate], faces: list[Quad], prior: Prior, most_face: float) -> list[Quad]:
    """An outline may hold only the middle of a back, which is as large as the face beside it."""
    outlines = []
    for part in (each.corners for each in found if faces and each.whole_face < most_face):
        face = nearest(faces, (place := Place.of(part)).centre)
        is_the_middle = area(part) < PART_OF_A_CARD * area(face) and Place.of(face).distance_to(place) < NEAR
        if is_the_middle and not prior.is_in_flight(part):
            outlines.append(moved_to(face, place.centre))
    return outlines[:MOST_UNREAD]


def _is_news(card: Candidate, found: list[Candidate], known: list[Quad], classifier: CardClassifier) -> bool:
    """Whether it says more than any other outline of the same thing."""
    if card.confidence >= classifier.trust:
        return True
    others = [each for each in found if same_card(each.corners, card.corners)]
    best_face = max((each.whole_face for each in others), default=0)
    if card.kinds[Kind.BACK] > classifier.sure_back:
        # Another outline of a back stands, unless it is only of a part.
        rivals = (each for each in others if area(each.corners) > PART_OF_A_CARD * area(card.corners))
        is_new = all(each.kinds[Kind.BACK] < classifier.back for each in rivals)
        return is_new and best_face < classifier.face_up
    # An unread face that runs onto a known card is the gap beside it, and its edge.
    return share_inside(card.corners, *known) < SOME and card.whole_face > classifier.whole_face >= best_face


def find_missed(
    models: Models, pyramid: Pyramid, maps: Heatmaps, found: list[Candidate], prior: Prior
) -> list[Candidate]:
    """Cards that only their outlines give away: plain backs, dark cards, and those that fill the picture."""
    classifier = models.card_classifier
    faces = [each.corners for each in found if each.confidence >= classifier.trust]
    faces += (each.corners for each in prior.unchanged if each.card)
    known = faces + [each.corners for each in prior.unchanged if not each.card]
    outlines = []
    if prior.wants_coarse_look:
        _, coarse = detect_in(models.coarse_detector, pyramid, pyramid.frame, GLANCE_PIXELS)
        unknown = (quad for quad in coarse if share_inside(quad, *known) < MOST_EXPLAINED)
        outlines = [quad for quad in unknown if maps.share_of(BURIED, quad) <= MOST_BURIED]
    read = read_outlines(models, pyramid, outlines + _grown(found, faces, prior, classifier.face_up))
    # The aligner may move an outline onto the cards that are known.
    read = [each for each in read if share_inside(each.corners, *known) < MOST_EXPLAINED]
    # A face that runs out of the frame is left to its index, which says so.
    cut_off = [each for each in read if share_inside(each.corners, pyramid.frame) < LEAST_IN_FRAME]
    read = [each for each in read if each not in cut_off or each.whole_face < classifier.face_up]
    judged, missed = classify_kinds(models, pyramid, read), []
    for halves in read:
        card = judged.get(halves, halves)
        # Any white card with a picture can pass for a joker, so the card detector must see some of a face.
        if isinstance(card.guess, Joker) and maps.share_of(FACE_UP, card.corners) <= SOME:
            card = replace(card, confidence=min(card.confidence, DOUBTED))
        # These outlines are looser, so the halves must be sure of a back's pattern.
        missed.append(replace(card, is_plain=halves.kinds[Kind.BACK] < classifier.trust))
    return [card for card in missed if _is_news(card, found, known, classifier)]


def is_a_part(card: Candidate, wholes: list[Candidate]) -> bool:
    return any(share_inside(card.corners, whole.corners) > PART_OF_A_CARD for whole in wholes)
