"""A second try at outlines that could not be read, in case the outline was at fault and not the card."""

import numpy as np

from fifthcard.models.labels import BURIED, Kind
from fifthcard.models.loader import Models
from fifthcard.vision.aligning import align, same_card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.evidence import DOUBTED, Evidence, gather
from fifthcard.vision.finding import Look, look
from fifthcard.vision.geometry import (
    Quad,
    area,
    box,
    is_convex,
    scaled,
    share_inside,
    shared_area,
    to_picture,
    turned,
)

MOST_MENDED = 5
CLOSE_LOOK_PIXELS = 160 * 128
SAME_OUTLINE = 0.8
"""Intersection over union. Reading the same outline again and again would only be trying its luck."""
MOST_BURIED = 0.3
"""An outline with more than this on cards that lie under others is left to their indices."""
MOSTLY_EXPLAINED = 0.45
_ONE_OF_TWO = box(0, 0, 1, 0.55)
_REST_OF_CARD = box(0, 0, 1, 1.7)


def is_explained(unread: Quad, cards: list[Quad]) -> bool:
    return sum(share_inside(unread, card) for card in cards) >= MOSTLY_EXPLAINED


def _same_outline(first: Quad, second: Quad) -> bool:
    shared = shared_area(first, second)
    return shared > SAME_OUTLINE * (area(first) + area(second) - shared)


def _other_outlines(models: Models, pyramid: Pyramid, quad: Quad) -> list[Quad]:
    """It may be two cards taken as one, or part of one, or just seen from too far away."""
    guesses = [
        to_picture(shape, turned(quad, quarters))
        for shape in (_ONE_OF_TWO, _REST_OF_CARD)
        for quarters in range(4)
    ]
    around = scaled(quad, 1.8)
    low, high = np.maximum(around.min(axis=0), 0), np.minimum(around.max(axis=0), pyramid.frame[2])
    if (high - low).min() > 8:
        closer = look(models.finder, pyramid, box(*low, *high), CLOSE_LOOK_PIXELS).outlines()
        guesses += [
            other for other in closer if shared_area(other, quad) > 0.3 * min(area(other), area(quad))
        ]
    return [guess for guess in guesses if is_convex(guess)]


def mend(models: Models, pyramid: Pyramid, wide: Look, found: list[Evidence]) -> list[Evidence]:
    """Adds the cards that other outlines reveal, and drops the unread outlines that they account for."""
    trust = models.calibration.trust
    trusted = [each for each in found if each.confidence >= trust]
    unread = [
        each
        for each in found
        if each.confidence < trust
        and each.face_up > 0.3
        and wide.share_of(BURIED, each.corners) < MOST_BURIED
    ]
    # With many unread cards the picture is at fault, and no outline will help.
    if not unread or len(unread) > MOST_MENDED:
        return found

    rough = [quad for each in unread for quad in _other_outlines(models, pyramid, each.corners)]
    covers = [each.corners for each in trusted]
    fresh = [
        quad
        for quad in align(models.aligner, pyramid, rough)
        if not any(_same_outline(quad, each.corners) for each in unread)
    ]
    fresh += align(models.aligner, pyramid, [each.corners for each in unread])  # just once, more exactly
    # The aligner may have mistaken the long side.
    fresh += [turned(each.corners, 1) for each in unread if each.kinds[Kind.FACE] < 0.8]
    fresh = [quad for quad in fresh if not any(same_card(quad, cover) for cover in covers)]
    read = [each for each in gather(models, pyramid, fresh) if each.confidence > DOUBTED]
    likely = [each for each in unread if each.confidence > DOUBTED]
    added: list[Evidence] = []
    for each in sorted(read, key=lambda evidence: -evidence.confidence):
        # Among many tries one may be confident by chance, so none may dissent.
        agreed = all(
            other.guess == each.guess
            for other in (*read, *likely)
            if _same_outline(each.corners, other.corners)
        )
        if (
            each.confidence >= trust
            and agreed
            and not any(same_card(each.corners, other.corners) for other in added)
        ):
            added.append(each)

    # Whatever face an outline that is dropped leaves uncovered still shows on the finder's map, as a scrap.
    covers += [each.corners for each in added]
    return [each for each in found if each not in unread or not is_explained(each.corners, covers)] + added
