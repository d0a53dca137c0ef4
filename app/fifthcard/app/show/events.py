"""What a show tells its listeners: a phase that has begun, or one of these. `words.events` words them."""

from dataclasses import dataclass
from typing import TypeAlias

from fifthcard.app.config.setup import Start
from fifthcard.app.show.phases import Answered, Phase
from fifthcard.app.show.telling import Coaching
from fifthcard.protocol import AnyCard, RefusedError, Trick


@dataclass(frozen=True)
class Counted:
    """The cards that have been shown one by one, after one has been added or taken back."""

    cards: tuple[AnyCard, ...]


@dataclass(frozen=True)
class Repeated:
    round: Answered


@dataclass(frozen=True)
class Tried:
    """What an order that is only being tried would send, if anything."""

    trick: Trick | None


@dataclass(frozen=True)
class Reversed:
    start: Start


@dataclass(frozen=True)
class Hint:
    remedy: str


@dataclass(frozen=True)
class CameraNews:
    fault: str | None
    """None when it is back."""


ShowEvent: TypeAlias = (
    Phase | RefusedError | Coaching | Counted | Repeated | Tried | Reversed | Hint | CameraNews
)
"""`Waiting` says that the stage is clear, also where the next phase follows at once."""
