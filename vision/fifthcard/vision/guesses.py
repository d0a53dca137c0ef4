"""From a classifier's logits to a card. Both classifiers begin their rows alike."""

import math
from collections.abc import Sequence

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.protocol import Card, Joker

DOUBTED = 0.5
"""The most confidence that is left to a guess when a check speaks against it."""


def softmax(logits: Sequence[float]) -> list[float]:
    """On rows this short, plain Python is several times quicker than NumPy."""
    odds = list(map(math.exp, logits))
    total = sum(odds)
    return [each / total for each in odds]


def probability_of(card: Card, logits: Sequence[float]) -> float:
    """Supposing that it is a face."""
    ranks, suits = softmax(logits[labels.RANK_LOGITS]), softmax(logits[labels.SUIT_LOGITS])
    return ranks[card.rank - 1] * suits[labels.SUITS.index(card.suit)]


def best_guess(logits: Sequence[float]) -> tuple[Card | Joker, float, list[float]]:
    """The guess, its probability, and the probability of each `Kind`."""
    kinds = softmax(logits[labels.KIND_LOGITS])
    if kinds[Kind.JOKER] > kinds[Kind.FACE]:
        return Joker.EITHER, kinds[Kind.JOKER], kinds
    ranks, suits = softmax(logits[labels.RANK_LOGITS]), softmax(logits[labels.SUIT_LOGITS])
    rank, suit = max(ranks), max(suits)
    return Card(ranks.index(rank) + 1, labels.SUITS[suits.index(suit)]), kinds[Kind.FACE] * rank * suit, kinds
