"""Tables made up without a picture."""

import numpy as np

from fifthcard.protocol import parse_card
from fifthcard.vision.geometry import box
from fifthcard.vision.table import Doubt, Reading, Table


def reading(name, x, y=0, touched=False):
    corners = box(x, y, x + 63, y + 88) + np.float32(100)
    if name == "?":
        return Reading(corners, None, 0.2, Doubt.GLARE, touched)
    return Reading(corners, parse_card(name), 0.999, None, touched)


def table(cards, shift=0, touched=False, extra=(), **fields):
    """A row from the left. "?" is a doubtful card and "-" an empty place."""
    row = [
        reading(name, 75 * slot + shift, touched=touched)
        for slot, name in enumerate(cards.split())
        if name != "-"
    ]
    return Table((*row, *extra), **fields)
