"""All that the pages are drawn from. It is frozen, so the server's thread may read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fifthcard.app.act.act import Act
from fifthcard.app.check.flow import CheckState
from fifthcard.app.recording.recorder import RecorderState
from fifthcard.app.show.phases import Score
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.bookmark import ModeName
from fifthcard.protocol import Trick
from fifthcard.protocol.teaching.steps import Step
from fifthcard.vision.geometry import Image
from fifthcard.vision.memory.memory import Pictures

Panel = Literal["how", "peek"]
SetUpStep = Literal["assistant", "learn", "camera", "sound", "cards", "screens", "more", "act"]


@dataclass(frozen=True)
class Explanation:
    """Of a round, while it is open. It keeps to its own trick, whatever becomes of the table."""

    steps: Sequence[Step]
    is_example: bool = False
    place: int = 0


@dataclass(frozen=True, eq=False)
class Presentation:
    """What the audience's page holds besides the round."""

    muted: bool
    explanation: Explanation | None
    told: Trick | None
    """What a build-up has just ended in."""
    announcements: int
    """Counts up, so that a page can tell a new one from one that it has only just been told of."""

    def panel_over(self, show: ShowState) -> Panel | None:
        if self.explanation:
            return "how"
        return None if show.game.experiment is None else "peek"


@dataclass(frozen=True, kw_only=True, eq=False)
class StageState:
    mode: ModeName
    performance: ShowState
    """The performer's own show, whose rules are those in force."""
    watching: ShowState
    """The show of the mode that is on."""
    step: SetUpStep | None
    check: CheckState | None
    act: Act
    presentation: Presentation
    is_blacked_out: bool
    one_screen: bool
    keeps_secret: bool
    has_operator: bool
    """Whether an operator's page is open."""
    prepared: bool
    """Whether this camera is known to have read a row the right way round, or a person has said so."""
    playing: str
    camera: str | None
    browser_cameras: tuple[str, ...] | None
    """Those that the browser offers. None unless the camera is the browser's."""
    webcams: tuple[str, ...]
    problem: str
    notices: tuple[str, ...]
    """Of files that cannot be read or saved."""
    has_own_convention: bool
    warnings: tuple[str, ...]
    remembered: Pictures
    recorder: RecorderState
    tally: Score

    @property
    def is_paused(self) -> bool:
        return self.mode in ("set-up", "practice")

    @property
    def presented(self) -> ShowState:
        """The only show that the audience may be told of."""
        return self.performance if self.is_paused else self.watching

    @property
    def holds_answers_back(self) -> bool:
        """With one screen, the audience sees the operator's page too."""
        return self.one_screen and bool(self.performance.setup.cue)

    @property
    def picture_bgr(self) -> Image | None:
        return self.watching.picture_bgr if self.playing else None

    @property
    def panel(self) -> Panel | None:
        return self.presentation.panel_over(self.presented)
