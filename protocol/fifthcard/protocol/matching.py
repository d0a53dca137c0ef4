"""Hiding more than one card, by a table that gives every hand a row of its own."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb, factorial, perm

from fifthcard.protocol.cards import AnyCard
from fifthcard.protocol.errors import CardError, RulesError, impossible_row
from fifthcard.protocol.kleber.orders import in_order, order_number
from fifthcard.protocol.method import check_count, check_distinct

MOST_HANDS = 200_000
LARGEST_HAND = 8

Numbers = tuple[int, ...]
Table = dict[Numbers, list[Numbers]]
"""For each set of shown cards, the hands that its orders stand for."""


def _fits(deck: int, hand_size: int, hide: int) -> bool:
    return comb(deck, hand_size) <= min(perm(deck, hand_size - hide), MOST_HANDS)


def _auction(cards: range, hand_size: int, shown: int) -> Table:
    """Each hand bids for its cheapest set of cards, and a full set turns out its oldest hand to bid again.

    A bid raises the set's price, which drives hands towards the sets with an order to spare. Hall's theorem
    promises that they can be reached, so the bidding ends.
    """
    holders: dict[Numbers, deque[Numbers]] = {some: deque() for some in combinations(cards, shown)}
    prices, orders = dict.fromkeys(holders, 0), factorial(shown)
    bidders = deque(combinations(cards, hand_size))
    while bidders:
        hand = bidders.popleft()
        cheapest = min(combinations(hand, shown), key=prices.__getitem__)
        prices[cheapest] += 1
        holders[cheapest].append(hand)
        if len(holders[cheapest]) > orders:
            bidders.append(holders[cheapest].popleft())
    return {some: sorted(hands) for some, hands in holders.items()}


@dataclass(frozen=True)
class Matching:
    """Performers learn its table, so nothing that decides the table may ever change."""

    hand_size: int
    hide: int
    deck: int | None = None
    """By default the largest that works."""
    number_from: int = 0

    def __post_init__(self) -> None:
        size, hide, deck = self.hand_size, self.hide, self.deck
        if not 0 < hide < size <= LARGEST_HAND:
            raise RulesError(
                f"{hide} of {size} cards cannot be hidden. A hand has up to {LARGEST_HAND}, with at least "
                "one hidden and one shown."
            )
        if deck is not None and deck < size:
            raise RulesError(f"A deck of {deck} cannot deal a hand of {size}. Choose a larger deck.")
        if deck is not None and not _fits(deck, size, hide):
            hands, rows = comb(deck, size), perm(deck, size - hide)
            limit = f"the table holds {MOST_HANDS:,}"
            if hands > rows:
                limit = f"only {rows:,} rows of {size - hide}"
            raise RulesError(
                f"A deck of {deck} is too large: it has {hands:,} hands of {size}, and {limit}. Choose a "
                f"deck of at most {self._largest_deck}."
            )

    @cached_property
    def _largest_deck(self) -> int:
        deck = self.hand_size
        while _fits(deck + 1, self.hand_size, self.hide):
            deck += 1
        return deck

    @property
    def cards(self) -> range:
        return range(self.number_from, self.number_from + (self.deck or self._largest_deck))

    @cached_property
    def _table(self) -> Table:
        return _auction(self.cards, self.hand_size, self.hand_size - self.hide)

    def _numbers(self, cards: Sequence[AnyCard], count: int, what: str) -> list[int]:
        check_count(cards, count, count, what)
        if strays := [card for card in cards if card not in self.cards]:
            raise CardError(
                f"'{strays[0]}' is not in this deck. Give numbers from {self.cards[0]} to {self.cards[-1]}."
            )
        check_distinct(cards)
        return [card for card in cards if isinstance(card, int)]

    def encode(self, cards: Sequence[AnyCard]) -> tuple[list[int], list[int]]:
        """The row, and the hidden cards in ascending order."""
        hand = tuple(sorted(self._numbers(cards, self.hand_size, "hand")))
        shown = next(
            some for some in combinations(hand, self.hand_size - self.hide) if hand in self._table[some]
        )
        return in_order(shown, self._table[shown].index(hand)), [card for card in hand if card not in shown]

    def decode(self, cards: Sequence[AnyCard]) -> list[int]:
        row = self._numbers(cards, self.hand_size - self.hide, "row")
        hands, order = self._table[tuple(sorted(row))], order_number(row)
        if order >= len(hands):
            raise impossible_row("No hand is laid as this row.")
        return [card for card in hands[order] if card not in row]
