"""What a show tells its listeners. `words.events` puts it into sentences."""

from dataclasses import dataclass
from typing import TypeAlias

from fifthcard.app.config.setup import Start
from fifthcard.app.show.phases import AskingWhichEnd, Miscounted, Revealed
from fifthcard.app.show.telling import Coaching
from fifthcard.protocol import AnyCard, RefusedError, Trick


@dataclass(frozen=True)
class Ready:
    row: tuple[AnyCard, ...]
    """From either end, if the first is not known yet."""


@dataclass(frozen=True)
class Counted:
    """The cards that have been shown one by one, after one has been added or taken back."""

    cards: tuple[AnyCard, ...]


@dataclass(frozen=True)
class Announce:
    trick: Trick


@dataclass(frozen=True)
class Repeat:
    trick: Trick


@dataclass(frozen=True)
class Experiment:
    """What an order that is only being tried would send, if anything."""

    trick: Trick | None


@dataclass(frozen=True)
class Refuse:
    refused: RefusedError


@dataclass(frozen=True)
class Peek:
    pass


@dataclass(frozen=True)
class AskWhichEnd:
    question: AskingWhichEnd


@dataclass(frozen=True)
class Miscount:
    phase: Miscounted


@dataclass(frozen=True)
class Reveal:
    round: Revealed


@dataclass(frozen=True)
class Clear:
    pass


@dataclass(frozen=True)
class Reverse:
    start: Start


@dataclass(frozen=True)
class Advise:
    trick: Trick


@dataclass(frozen=True)
class Laid:
    row: tuple[AnyCard, ...]


@dataclass(frozen=True)
class CallAgain:
    row: tuple[AnyCard, ...]


@dataclass(frozen=True)
class Coach:
    coaching: Coaching


@dataclass(frozen=True)
class Hint:
    remedy: str


@dataclass(frozen=True)
class CameraLost:
    fault: str


@dataclass(frozen=True)
class CameraBack:
    pass


ShowEvent: TypeAlias = (
    Ready
    | Counted
    | Announce
    | Repeat
    | Experiment
    | Refuse
    | Peek
    | AskWhichEnd
    | Miscount
    | Reveal
    | Clear
    | Reverse
    | Advise
    | Laid
    | CallAgain
    | Coach
    | Hint
    | CameraLost
    | CameraBack
)
