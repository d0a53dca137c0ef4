"""What a show tells its listeners."""

from dataclasses import dataclass, fields
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.speech.lines import hint_for
from fifthcard.protocol import AnyCard, Refusal, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.teaching import Named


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

    def to_json(self) -> dict[str, Any]:
        """A line of `fifthcard watch --json`."""
        line = {
            field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None
        }
        line |= {name: spelt(line[name]) for name in ("hidden", "card") if name in line}
        if self.row is not None:
            line |= {"row": [spelt(card) for card in self.row], "coin": self.coin}
        return line | {"at": round(self.at, 3)}


def naming(event: str, at: float, trick: Trick, act: Act) -> Event:
    return Event(event, at, trick.row, trick.hidden, trick.coin, message=act.answer(trick))


def turning_up(at: float, card: AnyCard, act: Act, mistake: str | None = None) -> Event:
    message = mistake or act.say("show.right", card=Named(card))
    return Event("reveal", at, card=card, correct=mistake is None, message=message)


def hinting(at: float, cause: str, act: Act) -> Event:
    hint, words = hint_for(cause, act)
    return Event("hint", at, hint=hint, message=words)
