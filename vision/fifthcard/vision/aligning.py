"""Moves rough outlines onto the cards' true corners."""

import numpy as np

from fifthcard.models.labels import CORNER_SHIFTS, SHIFT_UNIT, SIDEWAYS
from fifthcard.models.loader import Network
from fifthcard.vision.crops import Pyramid, surround
from fifthcard.vision.geometry import UNIT, Quad, area, is_convex, shared_area, to_picture, turned

MOST_PASSES = 4
SETTLED_SHIFT = 0.07
"""A share of the card's side. After a larger move than this, the aligner looks again."""
SAME_CARD_OVERLAP = 0.72


def align(aligner: Network, pyramid: Pyramid, rough: list[Quad]) -> list[Quad]:
    """The outlines come back in the same order, each starting along a short side of its card."""
    quads = list(rough)
    moving = list(range(len(quads)))
    for _ in range(MOST_PASSES):
        if not moving:
            break
        outputs = aligner(np.array([surround(pyramid, quads[number]) for number in moving]))
        corners = outputs[:, CORNER_SHIFTS].reshape(-1, 4, 2) * SHIFT_UNIT + UNIT
        unsettled = []
        for number, output, shifted in zip(moving, outputs.tolist(), corners, strict=True):
            moved = to_picture(shifted, quads[number])
            if is_convex(moved):
                quads[number] = turned(moved, output[SIDEWAYS] > 0)
                if max(map(abs, output[CORNER_SHIFTS])) * SHIFT_UNIT > SETTLED_SHIFT:
                    unsettled.append(number)
        moving = unsettled
    return quads


def same_card(first: Quad, second: Quad) -> bool:
    shared = shared_area(first, second)
    return shared > 0 and shared > SAME_CARD_OVERLAP * min(area(first), area(second))
