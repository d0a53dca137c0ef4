"""What a page can ask of the stage, besides the commands of a show."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.config.options import Options
from fifthcard.app.show.commands import Command
from fifthcard.app.store.bookmark import ModeName

Panel = Literal["how", "peek"]
Step = Literal["assistant", "learn", "camera", "sound", "cards", "screens", "more", "act"]


@dataclass(frozen=True)
class ToggleMute:
    pass


@dataclass(frozen=True)
class ToggleBlackout:
    pass


@dataclass(frozen=True)
class TogglePanel:
    panel: Panel


@dataclass(frozen=True)
class ResetTally:
    pass


@dataclass(frozen=True)
class ListCameras:
    pass


@dataclass(frozen=True)
class Remember:
    """Change a setting now, and for next time."""

    name: str
    value: Any


@dataclass(frozen=True)
class ChooseRules:
    """The method, the cards, the convention, the computer's part or how the cards are shown.

    It ends the round.
    """

    options: Options
    was_found: bool = False
    """Whether it is the convention that the assistant has just been seen to use."""


@dataclass(frozen=True)
class ChooseOwnConvention:
    """Go back to it, after trying a preset."""


@dataclass(frozen=True)
class ChooseAct:
    act: Act
    options: Options
    """Those that load it, to be saved."""


@dataclass(frozen=True)
class ChooseCamera:
    wanted: str


@dataclass(frozen=True)
class ChoosePageCamera:
    name: str | None
    """None leaves the choice to the browser."""


@dataclass(frozen=True)
class SwitchMode:
    name: ModeName


@dataclass(frozen=True)
class GoToStep:
    """Of the set-up, which begins if it is not on."""

    step: Step


@dataclass(frozen=True)
class DealThrough:
    """The check goes on to the whole deck."""


@dataclass(frozen=True)
class NameCard:
    """A person's answer about a card that the deal cannot read. With no name, it is skipped."""

    question: int
    name: str | None


@dataclass(frozen=True)
class Forget:
    key: int | None
    """That of one remembered picture, or None for them all."""


@dataclass(frozen=True)
class KeepRound:
    pass


@dataclass(frozen=True)
class SaveAll:
    """Keep every round from now on. It is not remembered, so that no later show is filmed unawares."""

    on: bool


Key: TypeAlias = Command | ToggleMute | TogglePanel | DealThrough | NameCard
"""These go to the mode that is on."""
Request: TypeAlias = (
    Key
    | ToggleBlackout
    | ResetTally
    | Remember
    | ChooseRules
    | ChooseOwnConvention
    | ChooseAct
    | ListCameras
    | ChooseCamera
    | ChoosePageCamera
    | SwitchMode
    | GoToStep
    | Forget
    | KeepRound
    | SaveAll
)
