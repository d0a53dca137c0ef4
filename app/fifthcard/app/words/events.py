"""A show's events as programs, the terminal and the voice get them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.config.setup import Setup
from fifthcard.app.show import events, phases
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.telling import Coaching
from fifthcard.app.words import status
from fifthcard.protocol import AnyCard, Refusal, RefusedError, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.teaching.steps import Named


@dataclass(frozen=True)
class Event:
    """Something that happened in a show. Fields that do not belong to its kind are None."""

    event: str
    """"announce", "refuse", "reveal", "clear", "camera-lost", "camera-back", or another to be ignored."""
    at: float
    """Seconds into the source."""
    row: tuple[AnyCard, ...] | None = None
    hidden: AnyCard | None = None
    coin: str | None = None
    refusal: Refusal | None = None
    card: AnyCard | None = None
    correct: bool | None = None
    start: str | None = None
    hint: str | None = None
    message: str | None = None
    ends: tuple[AnyCard, AnyCard] | None = None
    """With the refusal "which-end", the two cards of which one is first."""
    cards: tuple[AnyCard, ...] | None = None
    """With "count", those that have been shown one by one."""

    def to_json(self) -> dict[str, Any]:
        """A line of `fifthcard watch --json`."""
        line = {name: value for name, value in vars(self).items() if value is not None}
        line |= {name: spelt(line[name]) for name in ("hidden", "card") if name in line}
        line |= {name: list(map(spelt, line[name])) for name in ("row", "ends", "cards") if name in line}
        has_a_coin = self.row is not None and self.event != "ready"
        return line | ({"coin": self.coin} if has_a_coin else {}) | {"at": round(self.at, 3)}


def call_line(setup: Setup) -> str:
    """The line with which the magician is called to the row."""
    return "coach.call" if setup.play == "coach" else "swapped.laid"


def prompt_line(coaching: Coaching) -> str:
    return "coach.say" if coaching.number == coaching.total else "page.go-on"


def _worded(happened: events.ShowEvent, show: ShowState, act: Act, how_to_answer: str) -> Event:
    event = partial(Event, at=show.at)

    def naming(kind: str, trick: Trick, message: str) -> Event:
        return event(kind, row=trick.row, hidden=trick.hidden, coin=trick.coin, message=message)

    match happened:
        case phases.Waiting():
            return event("clear")
        case phases.Ready(cards, offer):
            return event("ready", row=offer.row if offer else cards)
        case phases.Typed(answer):
            return event("ready", row=answer.trick.row)
        case phases.Named(answer):
            return naming("announce", answer.trick, act.answer(answer.trick))
        case phases.Revealed(_, card):
            right = act.say("show.right", card=Named(card))
            message = right if happened.is_right else status.mistake(happened, show)
            return event("reveal", card=card, correct=happened.is_right, message=message)
        case phases.Advised(trick):
            return naming("advise", trick, act.advice(trick))
        case phases.Laid(answer):
            return event("laid", row=answer.trick.row, message=act.say(call_line(show.setup)))
        case phases.Peeked():
            return event("refuse", refusal=Refusal.PEEKED, message=status.PEEKED)
        case phases.Miscounted(code):
            return event("refuse", refusal=code, message=status.miscount(happened))
        case phases.AskingWhichEnd():
            question = status.which_end(happened, how_to_answer)
            return event("refuse", refusal=Refusal.WHICH_END, message=question, ends=happened.ends)
        case RefusedError():
            return event("refuse", refusal=happened.refusal, message=happened.message)
        case Coaching(step):
            told = act.word(step.text, act.spelt)
            return event("coach", message=f"{told} {act.say(prompt_line(happened))}")
        case events.Counted(cards):
            return event("count", cards=cards, message=status.counted_so_far(cards, show.setup))
        case events.Repeated(round_):
            return replace(_worded(round_, show, act, how_to_answer), event="repeat")
        case Trick():
            return naming("experiment", happened, act.answer(happened))
        case Direction(start=start):
            return event("reverse", start=start, message=f"The row now starts at the {start}.")
        case events.Hint(remedy):
            return event("hint", hint=f"hint-{remedy}", message=act.say(f"hints.{remedy}"))
        case events.CameraNews(fault):
            return event("camera-lost" if fault else "camera-back", message=fault or "The camera is back.")


def worded(
    happened: Iterable[events.ShowEvent], show: ShowState, act: Act, how_to_answer: str = status.BY_KEY
) -> list[Event]:
    """`show` is the state that came with them."""
    return [_worded(each, show, act, how_to_answer) for each in happened]


def journal_line(event: Event) -> dict[str, Any]:
    """Without the message, which can name a camera or a file."""
    return replace(event, message=None).to_json()
