"""What an assistant and a magician must agree on beforehand."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from fifthcard.protocol.cards import DECK, Card
from fifthcard.protocol.errors import RulesError

WORDS = ("LMH", "LHM", "MLH", "MHL", "HLM", "HML")
"""The six orders of a low, a middle and a high card."""

CHOICES = {
    "order": ("rank-first", "suit-first"),
    "ace": ("low", "high"),
    "anchor": ("first", "second", "third", "last", "sum-mod-4"),
    "count": ("forward", "backward"),
}


@dataclass(frozen=True, kw_only=True)
class Convention:
    """The defaults are the standard convention. Raises `RulesError` for a value that is not allowed."""

    order: str = "rank-first"
    """How two cards compare: "rank-first" or "suit-first"."""
    suits: str = "CDHS"
    """Lowest first."""
    ace: str = "low"
    """"low" or "high". It changes how cards compare, never the clock."""
    anchor: str = "first"
    """Where the card that gives the suit lies: "first", "second", "third", "last" or "sum-mod-4"."""
    table: tuple[str, ...] = WORDS
    """The k-th word sends k steps."""
    count: str = "forward"
    """"forward" or "backward" round the clock."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "table", tuple(self.table) if isinstance(self.table, Iterable) else ())
        for option, allowed in CHOICES.items():
            if getattr(self, option) not in allowed:
                raise RulesError(
                    f"'{getattr(self, option)}' is no value for {option}. Choose from {', '.join(allowed)}."
                )
        if not isinstance(self.suits, Iterable) or sorted(self.suits, key=str) != sorted("CDHS"):
            raise RulesError(
                f"'{self.suits}' is no order of suits. Give C, D, H and S once each, lowest first."
            )
        if sorted(self.table, key=str) != sorted(WORDS):
            raise RulesError(
                f"The table needs each of {','.join(WORDS)} once, in the order that sends 1 to 6."
            )

    @staticmethod
    def named(preset: str) -> "Convention":
        """One of standard, chased, chds, dchs, suit-first and disguised."""
        if preset not in tuple(PRESETS):
            raise RulesError(f"There is no convention called '{preset}'. Choose from {', '.join(PRESETS)}.")
        return PRESETS[preset]

    @cached_property
    def places(self) -> dict[Card, int]:
        """Each card's place from the lowest, which is 0. The lowest comes first."""

        def weight(card: Card) -> tuple[int, int]:
            rank = 14 if card.rank == 1 and self.ace == "high" else card.rank
            suit = self.suits.index(card.suit)
            return (rank, suit) if self.order == "rank-first" else (suit, rank)

        return {card: place for place, card in enumerate(sorted(DECK, key=weight))}


STANDARD = Convention()
PRESETS = {
    "standard": STANDARD,
    "chased": Convention(suits="CHSD"),
    "chds": Convention(suits="CHDS"),
    "dchs": Convention(suits="DCHS"),
    "suit-first": Convention(order="suit-first"),
    "disguised": Convention(order="suit-first", anchor="sum-mod-4"),
}
