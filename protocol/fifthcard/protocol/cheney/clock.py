"""Cheney's arithmetic: where the anchor lies, what the other cards send, and counting round the ranks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from fifthcard.protocol.cards import DECK, RANK_SIGNS, Card
from fifthcard.protocol.convention import CHOICES, STANDARD, Convention
from fifthcard.protocol.method import Trick

HAND_SIZES = 3, 4, 5
LETTER_NAMES = {"L": "low", "M": "middle", "H": "high"}
_LETTERS = {3: "L", 4: "LH", 5: "LMH"}
_SMALL_TABLES = {3: ("L",), 4: ("LH", "HL")}


@dataclass(frozen=True)
class Clock:
    """The part of `Cheney` that whatever teaches it is written against."""

    convention: Convention = STANDARD
    hand_size: int = field(default=5, kw_only=True)

    @cached_property
    def table(self) -> tuple[str, ...]:
        """The k-th order of the cards beside the anchor sends k steps."""
        return _SMALL_TABLES.get(self.hand_size, self.convention.table)

    @cached_property
    def most_steps(self) -> int:
        return len(self.table)

    @cached_property
    def ranks(self) -> int:
        return 2 * self.most_steps + 1

    @property
    def suits(self) -> str:
        return self.convention.suits[: self.hand_size - 1]

    @cached_property
    def deck_in_use(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if card.rank <= self.ranks and card.suit in self.suits)

    @cached_property
    def direction(self) -> int:
        return 1 if self.convention.count == "forward" else -1

    @property
    def anchor_moves(self) -> bool:
        return self.convention.anchor == "sum-mod-4"

    def anchor_slot(self, shown: Sequence[Card] = ()) -> int:
        """The cards matter only if the anchor moves."""
        if self.anchor_moves:
            return sum(card.rank for card in shown) % len(shown)
        return min(CHOICES["anchor"].index(self.convention.anchor), self.hand_size - 2)

    def split(self, row: Sequence[Card]) -> tuple[Card, list[Card]]:
        """The anchor, and the others as they lie."""
        others = list(row)
        return others.pop(self.anchor_slot(row)), others

    def ascending(self, cards: Sequence[Card]) -> list[Card]:
        return sorted(cards, key=self.convention.places.__getitem__)

    def word(self, others: Sequence[Card]) -> str:
        ascending, letters = self.ascending(others), _LETTERS[self.hand_size]
        return "".join([letters[ascending.index(card)] for card in others])

    def steps_sent(self, others: Sequence[Card]) -> int:
        return self.table.index(self.word(others)) + 1

    def arranged(self, others: Sequence[Card], steps: int) -> list[Card]:
        ascending, letters = self.ascending(others), _LETTERS[self.hand_size]
        return [ascending[letters.index(letter)] for letter in self.table[steps - 1]]

    def digits(self, word: str) -> str:
        """An order as a number, with 1 for the lowest card."""
        return "".join(str(_LETTERS[self.hand_size].index(letter) + 1) for letter in word)

    def steps_between(self, start: Card, end: Card) -> int:
        return (end.rank - start.rank) * self.direction % self.ranks

    def stepped(self, start: Card, steps: int) -> Card:
        return Card((start.rank - 1 + steps * self.direction) % self.ranks + 1, start.suit)

    def path(self, start: Card, steps: int) -> tuple[str, ...]:
        """The ranks that are passed, both ends included."""
        return tuple(RANK_SIGNS[self.stepped(start, step).rank - 1] for step in range(steps + 1))

    def turns_the_corner(self, start: Card, end: Card) -> bool:
        return (end.rank - start.rank) * self.direction < 0

    def laid(self, cards: Sequence[Card], anchor: Card, hidden: Card) -> tuple[Card, ...]:
        """The row for that pair and the rest of the `cards`, which may or may not include it."""
        others = [card for card in cards if card not in (anchor, hidden)]
        row = self.arranged(others, self.steps_between(anchor, hidden))
        row.insert(self.anchor_slot([anchor, *others]), anchor)
        return tuple(row)


class Working:
    """One row, taken apart. If it was laid wrongly, `hidden` is what it was meant to send."""

    def __init__(self, clock: Clock, row: Sequence[Card], hidden: Card) -> None:
        self.clock, self.row, self.hidden = clock, row, hidden
        self.trick = Trick(tuple(row), hidden)
        self.slot = clock.anchor_slot(row)
        self.anchor, self.others = clock.split(row)
        self.steps = clock.steps_sent(self.others)
        ranks = [card.rank for card in self.others]
        self.has_tie = len(set(ranks)) < len(ranks)
        self.aces = ranks.count(1)
        self.turns_the_corner = clock.turns_the_corner(self.anchor, hidden)
