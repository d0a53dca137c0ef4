"""What a page can ask of the stage, besides the commands of a show."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from fifthcard.app.show.commands import Command

Panel = Literal["how", "peek"]


@dataclass(frozen=True)
class ToggleMute:
    pass


@dataclass(frozen=True)
class TogglePanel:
    panel: Panel


@dataclass(frozen=True)
class TurnPage:
    by: int


@dataclass(frozen=True)
class SoundCheck:
    pass


@dataclass(frozen=True)
class Remember:
    """Change a setting now, and for next time."""

    name: str
    value: Any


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
    | TurnPage
    | SoundCheck
    | Remember
    | ChooseCamera
    | ChoosePageCamera
    | PlayDemo
    | SetUp
    | EndSetUp
    | PageClosed
)
