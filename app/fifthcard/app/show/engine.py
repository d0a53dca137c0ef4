"""Runs one show: frames and commands in, events and a frozen state out. It reads no more than it must."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

from fifthcard.app.config.setup import Part, Region, Setup
from fifthcard.app.reading.photos import within
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.show.assistant import Assistant
from fifthcard.app.show.commands import Adjust, Command
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.events import Event
from fifthcard.app.show.magician import Magician
from fifthcard.app.show.round import Round
from fifthcard.app.show.rounds import Rounds
from fifthcard.app.show.row import names
from fifthcard.app.show.state import Look, ShowState
from fifthcard.protocol import AnyCard
from fifthcard.vision.sources.frames import Frame, Frames, Gap
from fifthcard.vision.tracking.cloth import Cloth
from fifthcard.vision.tracking.thumbnail import Thumbnail
from fifthcard.vision.tracking.tracker import Tracker
from fifthcard.vision.tracking.waking import Waker

ROUNDS_AS: dict[Part, type[Rounds]] = {"magician": Magician, "assistant": Assistant}


class Engine:
    """Only `send` and `state` are for other threads."""

    def __init__(
        self, setup: Setup, resumed: Round | None = None, direction: Direction | None = None
    ) -> None:
        self._tracker = Tracker()
        self._rounds = ROUNDS_AS[setup.play](
            setup, direction or Direction.chosen_in(setup), resumed or Round()
        )
        self._commands: SimpleQueue[Command] = SimpleQueue()
        self._clock_offset: float | None = 0.0
        self._waker = Waker()
        self._cloth: Cloth | None = None
        self.state = ShowState(
            setup=setup, direction=self._rounds.direction, round=self._rounds.round, score=self._rounds.score
        )

    def send(self, command: Command) -> None:
        """It is obeyed after the next frame or gap."""
        self._commands.put(command)

    def run(self, frames: Frames) -> Generator[list[Event], None, None]:
        """Yields after every frame or gap, mostly an empty list."""
        with closing(frames):
            for item in frames:
                yield self.step(item)

    def step(self, item: Frame | Gap) -> list[Event]:
        if self._clock_offset is None:
            self._clock_offset = self.state.at - item.at
        self.state = replace(self.state, at=self._clock_offset + item.at)
        events = self._see(item) if isinstance(item, Frame) else self._lose_camera(item.fault)
        while not self._commands.empty():
            events += self.obey(self._commands.get())
        return events

    def obey(self, command: Command) -> list[Event]:
        if isinstance(command, Adjust) and command.region:
            self._lose_sight()
        events = self._rounds.obey(command, self.state.at)
        self._publish()
        return events

    def change_camera(self, direction: Direction, region: Region) -> None:
        """The round goes on through the frames of another source."""
        self._rounds.change_camera(direction, region)
        self.state = replace(self.state, picture_bgr=None, look=None)
        self.interrupt()

    def interrupt(self, leftovers: Iterable[AnyCard] = ()) -> None:
        """The next frames do not follow on from the last. `leftovers` may be in them, and are not in play."""
        self._rounds.disregard({self._tracker.expect(card): card for card in leftovers})
        self._clock_offset = None
        self._lose_sight()

    def _lose_sight(self) -> None:
        self._rounds.lose_sight(self._tracker.interrupt())
        self._waker, self._cloth = Waker(), None
        self._publish()

    def _lose_camera(self, fault: str | None) -> list[Event]:
        if fault is None or self.state.camera_fault:
            self.state = replace(self.state, camera_fault=fault or self.state.camera_fault)
            return []
        self._lose_sight()
        self.state = replace(self.state, camera_fault=fault)
        return [
            Event(
                "camera-lost",
                self.state.at,
                message=f"{fault} Check its cable or its app: I keep trying to reopen it.",
            )
        ]

    def _see(self, frame: Frame) -> list[Event]:
        at, picture_bgr = self.state.at, frame.picture_bgr
        events = [Event("camera-back", at, message="The camera is back.")] if self.state.camera_fault else []
        self.state = replace(
            self.state,
            camera_fault=None,
            frames=self.state.frames + 1,
            picture_bgr=picture_bgr,
            unchanging=frame.unchanging,
        )
        if not self._waker.wants_a_glance(at):
            return events
        watched, table = within(picture_bgr, self.state.setup.region), self._rounds.table
        thumbnail = Thumbnail(watched)
        if self._waker.wants_a_reading(thumbnail, table.stirred, at):
            read = reader_for(self.state.setup.cards).read(watched)
            self._cloth = self._cloth or Cloth(thumbnail)
            self._cloth.look(thumbnail, read, self._waker.changed, at)
            table = self._tracker.update(read, self._cloth, at)
            self.state = replace(self.state, look=Look(watched, read))
        events += self._rounds.see(table, at)
        self._publish()
        return events

    def _publish(self) -> None:
        rounds = self._rounds
        self.state = replace(
            self.state,
            setup=rounds.setup,
            direction=rounds.direction,
            round=rounds.round,
            score=rounds.score,
            table=rounds.table,
            play=rounds.play,
            spent=rounds.spent,
            reserved=rounds.is_reserved(rounds.play.names or frozenset(names(rounds.table.cards))),
            holdup=rounds.holdup,
            stuck=rounds.watchdog.stuck,
        )
