"""The counts behind the trick: why two cards match, why 13 ranks suit it, and how large a deck can be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb, factorial, perm, prod
from typing import NamedTuple

from fifthcard.protocol.cards import DECK, Card

HAND = 5
SUITS = len({card.suit for card in DECK})
RANKS = len(DECK) // SUITS
ORDERS_OF_THREE = factorial(HAND - 2)
ORDERS_OF_FOUR = factorial(HAND - 1)

Shape = tuple[int, ...]
"""How many cards of a hand each suit has, the most first, without the suits that have none."""


def _partitions(cards: int, most: int) -> Iterator[Shape]:
    if not cards:
        yield ()
    for first in range(min(cards, most), 0, -1):
        yield from ((first, *rest) for rest in _partitions(cards - first, first))


def hands_by_shape() -> dict[Shape, int]:
    """Every way in which a hand can fall into the suits, and how many hands do."""

    def count(shape: Shape) -> int:
        ways_to_choose_suits = perm(SUITS, len(shape)) // prod(map(factorial, Counter(shape).values()))
        return ways_to_choose_suits * prod(comb(RANKS, cards) for cards in shape)

    return {shape: count(shape) for shape in sorted(_partitions(HAND, HAND)) if len(shape) <= SUITS}


def shape_of(hand: Sequence[Card]) -> Shape:
    return tuple(sorted(Counter(card.suit for card in hand).values(), reverse=True))


class Dial(NamedTuple):
    """A clock with some number of ranks."""

    ranks: int

    @property
    def furthest(self) -> int:
        """The most steps between two ranks, going the short way."""
        return self.ranks // 2

    @property
    def pairs(self) -> int:
        return comb(self.ranks, 2)

    @property
    def tied_pairs(self) -> int:
        """Those that are as far apart one way as the other."""
        return 0 if self.ranks % 2 else self.ranks // 2

    @property
    def pairs_out_of_reach(self) -> int:
        """Those that are further apart, either way, than three cards can say."""
        return sum(
            min(apart, self.ranks - apart) > ORDERS_OF_THREE
            for high in range(self.ranks)
            for apart in range(1, high + 1)
        )


def hands_from(deck: int) -> int:
    return comb(deck, HAND)


def rows_from(deck: int) -> int:
    return perm(deck, HAND - 1)


def largest_deck() -> int:
    """The last that has a row for every hand."""
    deck = HAND
    while rows_from(deck + 1) >= hands_from(deck + 1):
        deck += 1
    return deck
