"""What a show can be told to do. Any thread may make one."""

from dataclasses import dataclass
from typing import TypeAlias

from fifthcard.app.config.setup import BuildUp, CueChoice, Region, StartChoice
from fifthcard.app.show.proof.row import End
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
class TakeBack:
    """The last of the cards that have been shown one by one."""


@dataclass(frozen=True)
class Reverse:
    pass


@dataclass(frozen=True)
class ChooseFirst:
    """A person's answer to the question which end is first."""

    end: End


@dataclass(frozen=True)
class SetStart:
    start: StartChoice


@dataclass(frozen=True)
class Celebrate:
    """The hidden card has been turned up where the camera cannot see it."""


@dataclass(frozen=True)
class Enter:
    """A row typed by the operator, or for the assistant a hand. It is refused as the method refuses it."""

    cards: tuple[AnyCard, ...]


@dataclass(frozen=True)
class KnowHand:
    """The spectator's cards, which the next row must fit. With none, they are forgotten."""

    cards: tuple[AnyCard, ...]


@dataclass(frozen=True)
class NextClue:
    """Of a build-up. After the last, the card has been told."""


@dataclass(frozen=True)
class TurnBack:
    """To the coaching's last step."""


@dataclass(frozen=True)
class Experiment:
    """While it is on, swapping the cards of a named row shows what each order would have sent."""

    on: bool


@dataclass(frozen=True)
class HandOver:
    """Others have had the table. Whatever the camera next finds on it is left over."""

    theirs: frozenset[AnyCard] = frozenset()
    """The cards that they are known to have left. Not even a cue key names those."""


@dataclass(frozen=True)
class Adjust:
    """Changes what it gives of the set-up."""

    cue: CueChoice | None = None
    build_up: BuildUp | None = None
    hints: bool | None = None
    region: Region | None = None


@dataclass(frozen=True)
class ChangeCamera:
    start: StartChoice | None
    """The new camera's."""


@dataclass(frozen=True)
class LoseSight:
    """Nothing is seen for now, but nothing has ended."""

    row: tuple[AnyCard, ...] = ()
    """What is to stay on the screen meanwhile."""


@dataclass(frozen=True)
class Tick:
    """Time passes with no picture."""


Command: TypeAlias = (
    Cue
    | Repeat
    | NewRound
    | TakeBack
    | Reverse
    | ChooseFirst
    | SetStart
    | Celebrate
    | Enter
    | KnowHand
    | NextClue
    | TurnBack
    | Experiment
    | HandOver
    | Adjust
    | ChangeCamera
    | LoseSight
    | Tick
)

REDIRECTING = Reverse, SetStart, ChangeCamera, HandOver
"""After these, a row that waits is looked at afresh."""

KEY_COMMANDS: dict[str, Command] = {
    "cue": Cue(),
    "repeat": Repeat(),
    "new-round": NewRound(),
    "take-back": TakeBack(),
    "reverse": Reverse(),
    "celebrate": Celebrate(),
    "first-is-one": ChooseFirst(End.ONE),
    "first-is-other": ChooseFirst(End.OTHER),
}
NAMED_COMMANDS: dict[str, Command] = {
    **KEY_COMMANDS,
    "back": TurnBack(),
    "peek": Experiment(True),
    "end-peek": Experiment(False),
    "next-clue": NextClue(),
}
"""As a recording and a label call them."""
CARD_COMMANDS: dict[str, type[Enter | KnowHand]] = {"enter": Enter, "hand": KnowHand}
