"""Whether a hand lies on a card that was read whole."""

import numpy as np

from fifthcard.models.loader import Network
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.evidence import Evidence
from fifthcard.vision.geometry import Place, box, scaled, side_lengths
from fifthcard.vision.spotting import Patch, look_closely

IN_DOUBT = -3.0, 1.0
"""The reader's log odds. There it can take dark fingers for black pips, and a court's robe for a finger."""
FINGERTIP_CELLS = 6


def is_touched(spotter: Network, pyramid: Pyramid, card: Evidence) -> bool:
    """In doubt the spotter decides, since it sees the rest of the hand."""
    suspected = card.touched > 0
    if not IN_DOUBT[0] < card.touched < IN_DOUBT[1]:
        return suspected
    around = np.clip(scaled(card.corners, 1.4), 0, pyramid.frame[2])
    patch = Patch(box(*around.min(axis=0), *around.max(axis=0)), float(side_lengths(card.corners).max()))
    cells = sum(map(Place.of(card.corners).holds, look_closely(spotter, pyramid, patch).hands_on_paper()))
    return cells >= (1 if suspected else FINGERTIP_CELLS)
