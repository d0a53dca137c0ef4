"""Moves rough outlines onto the cards' true corners."""

import numpy as np

from fifthcard.models.labels import CORNER_SHIFTS, SHIFT_UNIT, SIDEWAYS
from fifthcard.models.networks import Aligner
from fifthcard.vision.crops import Pyramid, surround
from fifthcard.vision.geometry import UNIT, Quad, is_convex, to_picture, turned

MOST_PASSES = 4


def align_outlines(aligner: Aligner, pyramid: Pyramid, rough: list[Quad]) -> list[Quad]:
    """The outlines come back in the same order, each starting along a short side of its card."""
    quads = list(rough)
    moving = list(range(len(quads)))
    for _ in range(MOST_PASSES):
        if not moving:
            break
        outputs = aligner.run(np.array([surround(pyramid, quads[number]) for number in moving]))
        corners = outputs[:, CORNER_SHIFTS].reshape(-1, 4, 2) * SHIFT_UNIT + UNIT
        unsettled = []
        for number, output, shifted in zip(moving, outputs.tolist(), corners, strict=True):
            moved = to_picture(shifted, quads[number])
            if is_convex(moved):
                quads[number] = turned(moved, output[SIDEWAYS] > 0)
                if max(map(abs, output[CORNER_SHIFTS])) * SHIFT_UNIT > aligner.settled:
                    unsettled.append(number)
        moving = unsettled
    return quads
