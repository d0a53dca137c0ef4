"""Cheney's method: one card gives the suit and a place on the clock, and three give the steps from there."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import cast

from fifthcard.protocol.cards import DECK, AnyCard, Card, Joker, spoken
from fifthcard.protocol.convention import CHOICES, STANDARD, Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.method import Method, Trick, check_count, check_distinct

MOST_STEPS = 6
_ALL_CARDS = frozenset(DECK)


def _playing_cards(cards: Sequence[AnyCard], count: int, what: str) -> Sequence[Card]:
    distinct = set(cards)
    if len(cards) == len(distinct) == count and distinct <= _ALL_CARDS:
        return cast(Sequence[Card], cards)
    for card in cards:
        if isinstance(card, int):
            raise CardError(
                f"'{card}' has no suit. Type a card as 10D, or choose the kleber method for numbered cards."
            )
    check_count(cards, count, count, what)
    if any(isinstance(card, Joker) for card in cards):
        raise RefusedError(Refusal.JOKER, "This trick has no place for a joker. Swap it for another card.")
    check_distinct(cards)
    raise CardError("Those are not cards of an ordinary deck.")


@dataclass(frozen=True)
class Cheney(Method):
    """Five cards from an ordinary deck."""

    convention: Convention = STANDARD
    name = "cheney"

    @property
    def direction(self) -> int:
        return 1 if self.convention.count == "forward" else -1

    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        if numbered:
            raise RulesError("The cheney method needs suits. For numbered cards choose the kleber method.")
        return DECK

    def anchor_slot(self, shown: Sequence[Card]) -> int:
        if self.convention.anchor == "sum-mod-4":
            return sum(card.rank for card in shown) % 4
        return CHOICES["anchor"].index(self.convention.anchor)

    def split(self, row: Sequence[Card]) -> tuple[Card, list[Card]]:
        """The anchor, and the other three as they lie."""
        others = list(row)
        return others.pop(self.anchor_slot(row)), others

    def ascending(self, cards: Sequence[Card]) -> list[Card]:
        return sorted(cards, key=self.convention.places.__getitem__)

    def word(self, three: Sequence[Card]) -> str:
        place = self.convention.places
        first, second, third = place[three[0]], place[three[1]], place[three[2]]
        return (
            "LMH"[(first > second) + (first > third)]
            + "LMH"[(second > first) + (second > third)]
            + "LMH"[(third > first) + (third > second)]
        )

    def steps_sent(self, three: Sequence[Card]) -> int:
        return self.convention.table.index(self.word(three)) + 1

    def arranged(self, three: Sequence[Card], steps: int) -> list[Card]:
        ascending = self.ascending(three)
        return [ascending["LMH".index(letter)] for letter in self.convention.table[steps - 1]]

    def steps_between(self, start: Card, end: Card) -> int:
        return (end.rank - start.rank) * self.direction % 13

    def stepped(self, start: Card, steps: int) -> Card:
        return Card((start.rank - 1 + steps * self.direction) % 13 + 1, start.suit)

    def laid(self, anchor: Card, three: Sequence[Card], steps: int) -> tuple[Card, ...]:
        row = self.arranged(three, steps)
        row.insert(self.anchor_slot([anchor, *three]), anchor)
        return tuple(row)

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        anchor, three = self.split(_playing_cards(row, 4, "row"))
        hidden = self.stepped(anchor, self.steps_sent(three))
        if hidden in three:
            raise RefusedError(
                Refusal.IMPOSSIBLE_ROW,
                f"This row sends {spoken(hidden)}, which is in it. Check the order, and which end comes "
                "first.",
            )
        return Trick(tuple(row), hidden)

    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        self.check_coin(coin)
        # In this order the first pair is the rehearsed one: the first suit that repeats, and its lowest two.
        cards = sorted(_playing_cards(hand, 5, "hand"), key=lambda card: (card.suit, card.rank))
        tricks = []
        for anchor, hidden in combinations(cards, 2):
            if anchor.suit == hidden.suit:
                if self.steps_between(anchor, hidden) > MOST_STEPS:
                    anchor, hidden = hidden, anchor
                three = [card for card in cards if card is not anchor and card is not hidden]
                tricks.append(Trick(self.laid(anchor, three, self.steps_between(anchor, hidden)), hidden))
        return tricks
