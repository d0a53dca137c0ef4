"""Runs one show: frames and commands in, events and a frozen state out. It reads no more than it must."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

from fifthcard.app.config.setup import Region, Setup, StartChoice
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.reading.regions import within
from fifthcard.app.show.commands import Adjust, ChangeCamera, Command, HandOver, LoseSight
from fifthcard.app.show.events import CameraBack, CameraLost, ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.player import Player
from fifthcard.app.show.state import Look, ShowState
from fifthcard.protocol import AnyCard
from fifthcard.vision.sources.frames import Frame, Frames, Gap
from fifthcard.vision.tracking.change import ChangeDetector
from fifthcard.vision.tracking.cloth import Cloth
from fifthcard.vision.tracking.thumbnail import Thumbnail
from fifthcard.vision.tracking.tracker import Tracker


class Engine:
    """Only `send` and `state` are for other threads."""

    def __init__(self, setup: Setup, resumed: Game | None = None) -> None:
        self._tracker = Tracker()
        self._player = Player(resumed or Game.begin(setup))
        self._commands: SimpleQueue[Command] = SimpleQueue()
        self._clock_offset: float | None = 0.0
        self._change = ChangeDetector()
        self._cloth: Cloth | None = None
        self.state = ShowState(game=self._player.game)

    def send(self, command: Command) -> None:
        """It is obeyed after the next frame or gap."""
        self._commands.put(command)

    def run(self, frames: Frames) -> Generator[list[ShowEvent], None, None]:
        """Yields after every frame or gap, mostly an empty list."""
        with closing(frames):
            for item in frames:
                yield self.step(item)

    def step(self, item: Frame | Gap) -> list[ShowEvent]:
        if self._clock_offset is None:
            self._clock_offset = self.state.at - item.at
        self.state = replace(self.state, at=self._clock_offset + item.at)
        events = self._see(item) if isinstance(item, Frame) else self._lose_camera(item.fault)
        while not self._commands.empty():
            events += self.obey(self._commands.get())
        return events

    def obey(self, command: Command) -> list[ShowEvent]:
        if isinstance(command, Adjust) and command.region:
            self._lose_sight()
        events = self._player.obey(command, self.state.at)
        self._publish()
        return events

    def change_camera(self, start: StartChoice | None, region: Region) -> None:
        """The round goes on through the frames of another source."""
        self.obey(ChangeCamera(start))
        self.obey(Adjust(region=region))
        self.state = replace(self.state, picture_bgr=None, look=None)
        self.interrupt()

    def hand_over(self, theirs: Iterable[AnyCard] = ()) -> None:
        """The frames go to another show for a while, or come back from one that left these cards."""
        self.obey(HandOver({self._tracker.expect(card): card for card in theirs}))
        self.interrupt(old_backs=True)

    def interrupt(self, leftovers: Iterable[AnyCard] = (), old_backs: bool = False) -> None:
        """The next frames do not follow on from the last.

        `leftovers` may be in them, and are not in play. With `old_backs`, no face-down card in them is a cue.
        """
        if old_backs:
            self._tracker.expect_backs()
        self._clock_offset = None
        self._lose_sight(leftovers)

    def _lose_sight(self, leftovers: Iterable[AnyCard] = ()) -> None:
        expected = {self._tracker.expect(card): card for card in leftovers}
        self._change, self._cloth = ChangeDetector(), None
        self.obey(LoseSight(self._tracker.interrupt(), expected))

    def _lose_camera(self, fault: str | None) -> list[ShowEvent]:
        if fault is None or self.state.camera_fault:
            self.state = replace(self.state, camera_fault=fault or self.state.camera_fault)
            return []
        self._lose_sight()
        self.state = replace(self.state, camera_fault=fault)
        return [CameraLost(fault)]

    def _see(self, frame: Frame) -> list[ShowEvent]:
        at, picture_bgr = self.state.at, frame.picture_bgr
        events: list[ShowEvent] = [CameraBack()] if self.state.camera_fault else []
        self.state = replace(
            self.state,
            camera_fault=None,
            frames=self.state.frames + 1,
            picture_bgr=picture_bgr,
            unchanging=frame.unchanging,
        )
        if not self._change.wants_a_glance(at):
            return events
        watched, table = within(picture_bgr, self.state.setup.region), self.state.table
        thumbnail = Thumbnail(watched)
        if self._change.wants_a_reading(thumbnail, table.stirred or bool(self.state.game.count.fresh), at):
            read = reader_for(self.state.setup.cards).read(watched)
            self._cloth = self._cloth or Cloth(thumbnail)
            self._cloth.look(thumbnail, read, self._change.changed, at)
            table = self._tracker.update(read, self._cloth, at)
            self.state = replace(self.state, look=Look(watched, read))
        events += self._player.see(table, at)
        self._publish()
        return events

    def _publish(self) -> None:
        player = self._player
        stuck, mishap = player.watchdog.stuck, player.watchdog.mishap
        self.state = replace(
            self.state, game=player.game, holdup=player.holdup, stuck=stuck, table_mishap=mishap
        )
