"""The clues by which a card is narrowed down before it is named."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fifthcard.protocol import AnyCard, Card, Joker, Trick


class Clue(NamedTuple):
    line: str
    """The act's."""
    remaining: tuple[AnyCard, ...]
    """The cards that it may still be."""


@dataclass(frozen=True)
class BuildUp:
    trick: Trick
    clues: tuple[Clue, ...]
    step: int = 0

    @property
    def clue(self) -> Clue | None:
        """None once the card has been named."""
        return self.clues[self.step] if self.step < len(self.clues) else None


def _colour(card: AnyCard) -> str:
    return "red" if (card.suit in "DH" if isinstance(card, Card) else card is Joker.RED) else "black"


def clues_to(hidden: AnyCard, deck: Sequence[AnyCard]) -> tuple[Clue, ...]:
    """Each rules some cards out, and leaves more than one."""
    middle = deck[len(deck) // 2]

    def parity(card: AnyCard) -> str:
        return "odd" if isinstance(card, int) and card % 2 else "even"

    def half(card: AnyCard) -> str:
        return "low" if isinstance(card, int) and isinstance(middle, int) and card < middle else "high"

    def suit(card: AnyCard) -> str:
        return card.suit if isinstance(card, Card) else ""

    traits: tuple[Callable[[AnyCard], str], ...] = (
        (parity, half) if isinstance(hidden, int) else (_colour, suit)
    )
    clues, remaining = [], tuple(deck)
    for trait in traits:
        alike = tuple(card for card in remaining if trait(card) == trait(hidden))
        if 1 < len(alike) < len(remaining):
            clues.append(Clue(f"build-up.{trait(hidden)}", remaining := alike))
    return tuple(clues)
