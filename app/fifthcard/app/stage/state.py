"""All that the pages are drawn from. It is frozen, so the server's thread may read it."""

from dataclasses import dataclass

from fifthcard.app.act.act import Act
from fifthcard.app.check.flow import CheckState
from fifthcard.app.show.round import Score
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.requests import Panel
from fifthcard.protocol import Trick
from fifthcard.protocol.explaining import Step
from fifthcard.vision.geometry import Image


@dataclass(frozen=True)
class Lesson:
    """An explanation, while it is open. It keeps to its own trick, whatever becomes of the table."""

    trick: Trick
    steps: tuple[Step, ...]
    is_example: bool
    place: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Presentation:
    """What the audience's page holds besides the round."""

    muted: bool = False
    lesson: Lesson | None = None
    announcements: int = 0
    """Counts up, so that a page can tell a new one from one that it has only just been told of."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StageState:
    performance: ShowState
    """The performer's own show, whose rules are those in force."""
    demo: ShowState | None = None
    set_up: ShowState | None = None
    check: CheckState | None = None
    act: Act
    presentation: Presentation
    one_screen: bool
    prepared: bool
    """Whether anyone has chosen when the card is named, or the direction is known."""
    offers_cue_card: bool
    playing: str
    camera: str | None
    page_cameras: tuple[str, ...] | None
    """Those that the browser offers. None unless the camera is the browser's."""
    problem: str
    notices: tuple[str, ...]
    """Of files that cannot be read or saved."""
    has_own_convention: bool
    warnings: tuple[str, ...]
    tally: Score

    @property
    def presented(self) -> ShowState:
        """The show that the audience sees."""
        return self.demo or self.performance

    @property
    def at_the_table(self) -> ShowState:
        """The show that has the performer's camera."""
        return self.set_up or self.performance

    @property
    def watching(self) -> ShowState:
        """The show that is being given frames."""
        return self.set_up or self.presented

    @property
    def holds_answers_back(self) -> bool:
        """With one screen, the audience sees the operator's page too."""
        return self.one_screen and bool(self.performance.setup.cue)

    @property
    def picture_bgr(self) -> Image | None:
        return self.watching.picture_bgr if self.playing else None

    @property
    def panel(self) -> Panel | None:
        if self.presentation.lesson:
            return "how"
        return None if self.presented.game.experiment is None else "peek"
