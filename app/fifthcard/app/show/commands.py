"""What a show can be told to do. Any thread may make one."""

from dataclasses import dataclass
from typing import TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.config.setup import Region, StartChoice
from fifthcard.protocol import AnyCard


@dataclass(frozen=True)
class Cue:
    pass


@dataclass(frozen=True)
class Repeat:
    pass


@dataclass(frozen=True)
class NewRound:
    pass


@dataclass(frozen=True)
class Reverse:
    pass


@dataclass(frozen=True)
class Celebrate:
    """The hidden card has been turned up where the camera cannot see it."""


@dataclass(frozen=True)
class Enter:
    """A row typed by the operator, or for the assistant a hand. It is refused as the method refuses it."""

    cards: tuple[AnyCard, ...]


@dataclass(frozen=True)
class Experiment:
    """While it is on, swapping the cards of a named row shows what each order would have sent."""

    on: bool


@dataclass(frozen=True)
class Reserve:
    """Hands that are being practised with. A row laid from one of them is not the show's."""

    hands: tuple[frozenset[AnyCard], ...]


@dataclass(frozen=True)
class Adjust:
    """Changes what it gives of the set-up."""

    cue: bool | None = None
    hints: bool | None = None
    start: StartChoice | None = None
    region: Region | None = None
    act: Act | None = None


Command: TypeAlias = Cue | Repeat | NewRound | Reverse | Celebrate | Enter | Experiment | Reserve | Adjust

KEY_COMMANDS: dict[str, Command] = {
    "cue": Cue(),
    "repeat": Repeat(),
    "new-round": NewRound(),
    "reverse": Reverse(),
    "celebrate": Celebrate(),
}
