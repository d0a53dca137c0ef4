"""All that the pages are drawn from. It is frozen, so the server's thread may read it."""

from dataclasses import dataclass

from fifthcard.app.check.flow import CheckState
from fifthcard.app.show.round import Score
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.requests import Panel
from fifthcard.vision.geometry import Image


@dataclass(frozen=True, kw_only=True, eq=False)
class Presentation:
    """What the audience's page holds besides the round."""

    muted: bool = False
    lesson_step: int | None = None
    """None unless "How does it work?" is open."""
    announcements: int = 0
    """Counts up, so that a page can tell a new one from one that it has only just been told of."""
    seen_bgr: Image | None = None
    """What the camera saw when the card was named. It is held in memory until the round ends."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StageState:
    performance: ShowState
    """The performer's own show, whose rules are those in force."""
    demo: ShowState | None = None
    set_up: ShowState | None = None
    check: CheckState | None = None
    presentation: Presentation
    one_screen: bool
    prepared: bool
    """Whether anyone has chosen when the card is named."""
    playing: str
    camera: str | None
    page_cameras: tuple[str, ...] | None
    """Those that the browser offers. None unless the camera is the browser's."""
    problem: str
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
    def picture_bgr(self) -> Image | None:
        return self.watching.picture_bgr if self.playing else None

    @property
    def seen_bgr(self) -> Image | None:
        """For "Is it peeking?": what was read when the card was named, or else what is being read."""
        look = self.presented.look if self.playing else None
        return look.picture_bgr if look and self.presentation.seen_bgr is None else self.presentation.seen_bgr

    @property
    def panel(self) -> Panel | None:
        if self.presentation.lesson_step is not None:
            return "how"
        return None if self.presented.round.experiment is None else "peek"
