"""The steps between a row and its card: the clues of a build-up, or the coaching of a visitor."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fifthcard.app.show.game import Game
from fifthcard.protocol import AnyCard, Card, Joker, Trick
from fifthcard.protocol.teaching.steps import Step


class Clue(NamedTuple):
    line: str
    """The act's."""
    remaining: tuple[AnyCard, ...]
    """The cards that it may still be."""


class BuildUp(NamedTuple):
    trick: Trick
    clue: Clue
    is_last: bool


class Coaching(NamedTuple):
    step: Step
    number: int
    """From 1."""
    total: int


def _colour(card: AnyCard) -> str:
    return "red" if (card.suit in "DH" if isinstance(card, Card) else card is Joker.RED) else "black"


def clues_to(trick: Trick, deck: Sequence[AnyCard]) -> tuple[Clue, ...]:
    """Each rules some cards out, and leaves more than one."""
    hidden, middle = trick.hidden, deck[len(deck) // 2]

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


def build_up_of(game: Game) -> BuildUp | None:
    if not game.is_building_up or game.last is None or game.progress is None:
        return None
    clues = clues_to(trick := game.last.answer.trick, game.setup.deck)
    return BuildUp(trick, clues[game.progress], game.progress == len(clues) - 1)


def coaching_of(game: Game) -> Coaching | None:
    """None also while the magician is only being called."""
    if game.setup.is_magician or game.last is None or not game.progress:
        return None
    steps = game.setup.method.coaching(game.last.answer.trick)
    return Coaching(steps[game.progress - 1], game.progress, len(steps))
