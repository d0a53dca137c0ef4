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

# The finder's maps.
BODY, CORE, FACE_UP = range(3)

# The aligner's row: how far each corner should move, in tenths of the card, then whether it lies sideways.
CORNER_SHIFTS = slice(0, 8)
SHIFT_UNIT = 0.1
SIDEWAYS = 8
ALIGNER_OUTPUTS = 9

# The reader's row of logits.
RANK_LOGITS = slice(0, 13)
SUIT_LOGITS = slice(13, 17)
KIND_LOGITS = slice(17, 22)
MIRRORED = 22
TOUCHED = 23
READER_OUTPUTS = 24
