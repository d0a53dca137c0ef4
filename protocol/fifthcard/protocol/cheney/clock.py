"""Cheney's arithmetic: where the anchor lies, what three cards send, and counting round the ranks."""

from collections.abc import Sequence

from fifthcard.protocol.cards import Card
from fifthcard.protocol.convention import CHOICES, Convention

MOST_STEPS = 6


class Clock:
    """The part of `Cheney` that its explanation, slips and crib are written against."""

    convention: Convention

    @property
    def direction(self) -> int:
        return 1 if self.convention.count == "forward" else -1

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
