"""The shows that take the stage from the performer's for a while. Nothing of theirs is counted."""

from dataclasses import replace

from fifthcard.app.check.flow import Check
from fifthcard.app.config.setup import Setup
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import Adjust, SetStart
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.table.places import names
from fifthcard.app.stage.feed import Feed
from fifthcard.protocol import AnyCard
from fifthcard.vision.sources.opening import open_source


class Demo:
    """Its rows are laid in the standard way and wait for the cue card, whatever the performer uses."""

    def __init__(self) -> None:
        self.feed = Feed(open_source(DEMO_CLIP, realtime=True), name="the demo clip")
        self.engine = Engine(Setup(cue="card"))


def _engine_beside(performance: ShowState) -> Engine:
    start = performance.direction.start or "auto"
    return Engine(replace(performance.setup, start=start, cue=True, hints=False, play="magician"))


class SetUpShow:
    """It has the camera while the page that began it stays on its set-up tab."""

    def __init__(self, page: int, performance: ShowState) -> None:
        self.page = page
        self.engine = _engine_beside(performance)
        self.check: Check | None = None
        self._in_play = performance.play.names

    def go_to(self, step: str, page: int) -> None:
        self.page = page
        if step != "deal":
            self.check = Check(self.engine.state.setup) if step == "check" else None
        elif self.check:
            self.check.begin_dealing()

    def change_rules(self, performance: ShowState) -> None:
        self.engine, self._in_play = _engine_beside(performance), frozenset()
        self.change_camera()

    def change_camera(self) -> None:
        """A check begins again, since what it found was true of the last camera."""
        self.engine.interrupt()
        self.go_to("check" if self.check else "look", self.page)

    def follow(self, performance: ShowState) -> None:
        """Keep to the performer's direction and region, as they are changed."""
        start, region = performance.direction.start, performance.setup.region
        if start != self.engine.state.direction.start:
            self.engine.obey(SetStart(start or "auto"))
        if region != self.engine.state.setup.region:
            self.engine.obey(Adjust(region=region))

    @property
    def leftovers(self) -> set[AnyCard]:
        """What it leaves on the table, but for the cards that were in play before it began."""
        show = self.engine.state
        return {*names(show.table.cards), *show.game.seen.left_lying} - self._in_play
