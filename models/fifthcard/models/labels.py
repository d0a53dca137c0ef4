"""What the networks' outputs mean, in order, and the card that a classifier's row names."""

import math
from collections.abc import Sequence
from enum import IntEnum

from fifthcard.protocol import Card, Joker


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
# The coarse detector draws only the first two.
BODY, CORE, FACE_UP, BURIED = range(4)

# The aligner's row: how far each corner should move, in tenths of the card, then whether it lies sideways.
CORNER_SHIFTS = slice(0, 8)
SHIFT_UNIT = 0.1
SIDEWAYS = 8

# The card classifier's row of logits.
RANK_LOGITS = slice(0, 13)
SUIT_LOGITS = slice(13, 17)
KIND_LOGITS = slice(17, 22)
MIRRORED = 22
TOUCHED = 23

# The index detector's maps. An index is marked at its middle, with its place in the cell and its way up.
INDEX, PAPER = range(2)
INDEX_OFFSET = slice(2, 4)
INDEX_UP = slice(4, 6)
INDEX_LOG_HEIGHT = 6
USUAL_INDEX_PX = 28
HAND_ON_PAPER = 7

# The index classifier's row is the card classifier's as far as MIRRORED.
# Its MISFIT is an index too far covered to read.
ON_THE_RIGHT = 23
INDEX_ENDS = slice(24, 28)
"""Where the top and the foot of the index truly are. Like all that follows, in heights of the index."""
CARD_CORNER = slice(28, 30)
CARD_SIDES = slice(30, 34)
"""From that corner, across the card and down it."""

DOUBTED = 0.5
"""The most confidence that is left to a guess when a check speaks against it."""


def softmax(logits: Sequence[float]) -> list[float]:
    """On rows this short, plain Python is several times quicker than NumPy."""
    odds = list(map(math.exp, logits))
    total = sum(odds)
    return [each / total for each in odds]


def probability_of(card: Card, logits: Sequence[float]) -> float:
    """Supposing that it is a face."""
    ranks, suits = softmax(logits[RANK_LOGITS]), softmax(logits[SUIT_LOGITS])
    return ranks[card.rank - 1] * suits[SUITS.index(card.suit)]


def best_guess(logits: Sequence[float]) -> tuple[Card | Joker, float, list[float]]:
    """The guess, its probability, and the probability of each `Kind`."""
    kinds = softmax(logits[KIND_LOGITS])
    if kinds[Kind.JOKER] > kinds[Kind.FACE]:
        return Joker.EITHER, kinds[Kind.JOKER], kinds
    ranks, suits = softmax(logits[RANK_LOGITS]), softmax(logits[SUIT_LOGITS])
    rank, suit = max(ranks), max(suits)
    return Card(ranks.index(rank) + 1, SUITS[suits.index(suit)]), kinds[Kind.FACE] * rank * suit, kinds
