"""What the networks' outputs mean, in order."""

from enum import IntEnum


class Kind(IntEnum):
    FACE = 0
    JOKER = 1
    BACK = 2
    OTHER = 3
    """Not a playing card."""
    MISFIT = 4
    """Card faces, but not one whole upright card: the outline is wrong."""


RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")

# The card detector's maps. The last is what shows of a face that lies well under other cards.
BODY, CORE, FACE_UP, BURIED = range(4)
CARD_DETECTOR_OUTPUTS = 4
COARSE_DETECTOR_OUTPUTS = 2
"""It draws only the first two."""

# The aligner's row: how far each corner should move, in tenths of the card, then whether it lies sideways.
CORNER_SHIFTS = slice(0, 8)
SHIFT_UNIT = 0.1
SIDEWAYS = 8
ALIGNER_OUTPUTS = 9

# The card classifier's row of logits.
RANK_LOGITS = slice(0, 13)
SUIT_LOGITS = slice(13, 17)
KIND_LOGITS = slice(17, 22)
MIRRORED = 22
TOUCHED = 23
CARD_CLASSIFIER_OUTPUTS = 24

# The index detector's maps. An index is marked at its middle, with its place in the cell and its way up.
INDEX, PAPER = range(2)
INDEX_OFFSET = slice(2, 4)
INDEX_UP = slice(4, 6)
INDEX_LOG_HEIGHT = 6
USUAL_INDEX_PX = 28
HAND_ON_PAPER = 7
INDEX_DETECTOR_OUTPUTS = 8

# The index classifier's row is the card classifier's as far as MIRRORED.
# Its MISFIT is an index too far covered to read.
ON_THE_RIGHT = 23
INDEX_ENDS = slice(24, 28)
"""Where the top and the foot of the index truly are. Like all that follows, in heights of the index."""
CARD_CORNER = slice(28, 30)
CARD_SIDES = slice(30, 34)
"""From that corner, across the card and down it."""
INDEX_CLASSIFIER_OUTPUTS = 34
