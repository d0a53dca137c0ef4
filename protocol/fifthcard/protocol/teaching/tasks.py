"""Things for a learner to do. A lesson and a drill are both made of them."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from fifthcard.protocol.cards import AnyCard, counted, sentence, spoken
from fifthcard.protocol.errors import CardError
from fifthcard.protocol.teaching.steps import Fact, Picture, Step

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
    hints: Sequence[Fact] = ()
    """For another try, if the task's own lead to another right answer than this one."""
    hard_features: Set[str] = frozenset()
    """Of the right trick that is most like the answer. A single skill has none."""


Judge = Callable[[Answer], Outcome]


def only_answer(
    right: Sequence[AnyCard],
    picture: Picture,
    why: str,
    fault: Callable[[Sequence[AnyCard]], str],
    in_text: str = "",
) -> Judge:
    """Marks a task that has one right answer. It says "Right." or the `fault`, and in either case `why`."""

    def judge(answer: Answer) -> Outcome:
        if answer.cards == tuple(right):
            return Outcome(True, f"Right. {why}".strip(), picture)
        return Outcome(False, f"{fault(answer.cards)} {why}".strip(), picture, in_text=in_text)

    return judge


@dataclass(frozen=True)
class Task:
    ask: str
    judge: Judge
    choices: Sequence[AnyCard]
    places: int = 1
    """How many of the choices make an answer, in order."""
    shown: Sequence[AnyCard] = ()
    """Cards that are only to be looked at."""
    start: AnyCard | None = None
    """The one of them to start from, for a beginner."""
    hints: Sequence[Fact] = ()
    picture: Picture | None = None
    asks_number: bool = False
    asks_coin: bool = False

    def mark(self, answer: Answer) -> Outcome:
        """Raises `CardError` for what is no answer at all."""
        cards = answer.cards
        if self.asks_number and (len(cards) != 1 or cards[0] not in self.choices):
            raise CardError(f"Give one number, from {self.choices[0]} to {self.choices[-1]}.")
        for card in cards:
            if isinstance(card, int) and not isinstance(self.choices[0], int):
                raise CardError(f"'{card}' has no suit. Type a card as {self.choices[0]}, or tap it.")
        if not len(cards) == len(set(cards)) == self.places:
            noun = "card" if len(cards) == len(set(cards)) else "different card"
            wanted = counted(self.places, noun) if self.places > 1 else "a card"
            raise CardError(f"Choose {wanted}{'' if cards else ' first'}.")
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
    picture: Picture | None = None
    """To go with the text."""
    example: Sequence[Step] = ()
    """Worked with other cards than the task's."""
    is_for_magician: bool = False
    """If so, an assistant can do without it."""
