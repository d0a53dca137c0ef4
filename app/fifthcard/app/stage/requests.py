"""What a page can ask of the stage, besides the commands of a show."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.config.options import Options
from fifthcard.app.show.commands import Command

Panel = Literal["how", "peek"]


@dataclass(frozen=True)
class ToggleMute:
    pass


@dataclass(frozen=True)
class TogglePanel:
    panel: Panel


@dataclass(frozen=True)
class TurnBack:
    pass


@dataclass(frozen=True)
class ResetTally:
    pass


@dataclass(frozen=True)
class SoundCheck:
    pass


@dataclass(frozen=True)
class Remember:
    """Change a setting now, and for next time."""

    name: str
    value: Any


@dataclass(frozen=True)
class ChooseRules:
    """The method, the cards, the convention or the computer's part. It ends the round."""

    options: Options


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
class PlayDemo:
    pass


@dataclass(frozen=True)
class SetUp:
    """Pauses the performer's show, and goes to this step of the set-up."""

    step: Literal["look", "check", "deal"]


@dataclass(frozen=True)
class EndSetUp:
    pass


@dataclass(frozen=True)
class PageClosed:
    pass


Request: TypeAlias = (
    Command
    | ToggleMute
    | TogglePanel
    | TurnBack
    | ResetTally
    | SoundCheck
    | Remember
    | ChooseRules
    | ChooseOwnConvention
    | ChooseAct
    | ChooseCamera
    | ChoosePageCamera
    | PlayDemo
    | SetUp
    | EndSetUp
    | PageClosed
)
