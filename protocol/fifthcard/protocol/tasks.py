"""Things for a learner to do. A lesson and a drill are both made of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fifthcard.protocol.cards import AnyCard, counted, sentence, spoken
from fifthcard.protocol.errors import CardError
from fifthcard.protocol.teaching import Fact, Picture, Step

SKILLS = {
    "hide": "which card to hide",
    "send": "laying an order",
    "anchor": "placing the anchor",
    "read": "reading an order",
    "count": "counting to the card",
    "number": "numbering the cards",
}
"""Each method has some of these."""


class Answer(NamedTuple):
    cards: tuple[AnyCard, ...]
    """Or one number."""
    coin: str | None = None


@dataclass(frozen=True)
class Outcome:
    right: bool
    message: str
    picture: Picture
    """Of the right answer."""
    slips: tuple[str, ...] = ()
    steps: Sequence[Step] = ()
    """The working, after a wrong answer."""
    in_text: str = ""
    """What the picture adds to the message, where it cannot be drawn."""


@dataclass(frozen=True)
class Task:
    ask: str
    judge: Callable[[Answer], Outcome]
    choices: Sequence[AnyCard]
    places: int = 1
    """How many of the choices make an answer, in order."""
    shown: Sequence[AnyCard] = ()
    """Cards that are only to be looked at."""
    hints: Sequence[Fact] = ()
    picture: Picture | None = None
    asks_number: bool = False
    asks_coin: bool = False

    def mark(self, answer: Answer) -> Outcome:
        """Raises `CardError` for what is no answer at all."""
        cards = answer.cards
        if self.asks_number and (len(cards) != 1 or cards[0] not in self.choices):
            raise CardError(f"Give one number, from {self.choices[0]} to {self.choices[-1]}.")
        if not len(cards) == len(set(cards)) == self.places:
            raise CardError(
                f"Give {counted(self.places, 'different card') if self.places > 1 else 'one card'}."
            )
        for card in cards:
            if card not in self.choices:
                raise CardError(f"{sentence(spoken(card))} is not among these cards. Choose one that is.")
        if self.asks_coin and answer.coin is None:
            raise CardError("Name the coin too: heads or tails.")
        return self.judge(answer)


class Page(NamedTuple):
    """One step of a lesson."""

    title: str
    text: str
    task: Task
