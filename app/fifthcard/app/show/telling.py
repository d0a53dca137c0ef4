"""The steps between a row and its card: the clues of a build-up, or the coaching of a visitor."""

from collections.abc import Sequence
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


def _traits(card: AnyCard, middle: AnyCard) -> tuple[str, ...]:
    """By the names of the act's lines. `middle` is the middle card of the deck."""
    if isinstance(card, Card):
        return "red" if card.suit in "DH" else "black", card.suit
    if isinstance(card, int) and isinstance(middle, int):
        return "odd" if card % 2 else "even", "low" if card < middle else "high"
    return "red" if card is Joker.RED else "black", ""


def clues_to(trick: Trick, deck: Sequence[AnyCard]) -> tuple[Clue, ...]:
    """Each rules some cards out, and leaves more than one."""
    middle = deck[len(deck) // 2]
    clues, remaining = [], tuple(deck)
    for trait in _traits(trick.hidden, middle):
        alike = tuple(card for card in remaining if trait in _traits(card, middle))
        if 1 < len(alike) < len(remaining):
            clues.append(Clue(f"build-up.{trait}", alike))
            remaining = alike
    return tuple(clues)


def first_clue(game: Game, trick: Trick, is_same_round: bool) -> int | None:
    """A build-up goes on from where it was, if its row has been put right in a way that fits its clues."""
    if not (game.setup.build_up and (clues := clues_to(trick, game.setup.deck))):
        return None
    fits = is_same_round and game.last and clues == clues_to(game.last.answer.trick, game.setup.deck)
    return (game.progress if fits else None) or 0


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
