"""Runs one show: frames and commands in, events and a frozen state out. It reads no more than it must."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from math import inf

from fifthcard.app.config.setup import Region, Setup, StartChoice
from fifthcard.app.reading.readers import reader_for, within
from fifthcard.app.show.commands import Adjust, Command, Key, LoseSight, SetStart
from fifthcard.app.show.events import CameraNews, ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.learning import Learner, awaited_backs
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.app.show.step import Given, step
from fifthcard.app.show.watchdog import Watchdog
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Image
from fifthcard.vision.memory.memory import Memory, Pictures
from fifthcard.vision.memory.recall import Recall
from fifthcard.vision.sources.frames import Frame, Frames, Gap
from fifthcard.vision.tracking.thumbnail import ChangeDetector, Thumbnail
from fifthcard.vision.tracking.tracker import Tracker

DOUBLE_PRESS_S = 0.6


@dataclass(frozen=True, eq=False)
class Turn:
    """One thing that a show was given, and what came of it."""

    given: Frame | Gap | Command
    before: ShowState
    state: ShowState
    happened: list[ShowEvent]
    deck: Pictures
    """What it remembers."""


class Engine:
    """Only `state` is for other threads."""

    def __init__(
        self,
        begin_from: Setup | Game,
        memory: Memory | None = None,
        listener: Callable[[Turn], None] | None = None,
    ) -> None:
        """With no `memory`, it neither recalls nor learns any card."""
        game = begin_from if isinstance(begin_from, Game) else Game.begin(begin_from)
        self._memory = memory = memory if game.setup.cards == "playing" else None
        self._listener = listener
        self._recall = memory and Recall(memory)
        self._learner = Learner(memory) if memory and game.setup.is_magician else None
        self.state = ShowState(game=game, at=game.at)
        self._clock_offset: float | None = None if game is begin_from else 0.0
        self._cued_at = -inf
        self._watchdog = Watchdog()
        self._lose_sight(game.lost_row)

    def run(self, frames: Frames) -> Generator[list[ShowEvent], None, None]:
        """Yields after every frame or gap, mostly an empty list."""
        with closing(frames):
            for item in frames:
                yield self.step(item)

    def step(self, item: Frame | Gap) -> list[ShowEvent]:
        if self._clock_offset is None:
            self._clock_offset = self.state.at - item.at
        before, self.state = self.state, replace(self.state, at=self._clock_offset + item.at)
        events = self._see(item) if isinstance(item, Frame) else self._wait(item)
        return self._notify(item, before, events)

    def obey(self, command: Command) -> list[ShowEvent]:
        before = self.state
        if command is Key.CUE:
            last_cued_at, self._cued_at = self._cued_at, before.at
            if before.at - last_cued_at < DOUBLE_PRESS_S:
                return self._notify(command, before, [])
        if isinstance(command, Adjust) and command.region:
            self._lose_sight()
        return self._notify(command, before, self._advance(command))

    def _notify(self, given: Frame | Gap | Command, was: ShowState, news: list[ShowEvent]) -> list[ShowEvent]:
        if self._listener:
            self._listener(Turn(given, was, self.state, news, self._memory.known if self._memory else ()))
        return news

    def change_camera(self, start: StartChoice | None, region: Region) -> None:
        """The round goes on through the frames of another source."""
        self.obey(SetStart(start, is_new_camera=True))
        self.obey(Adjust(region=region))
        self.state = replace(self.state, picture_bgr=None, last_read=None)
        self.interrupt()

    def interrupt(self) -> None:
        """The next frames do not follow on from the last."""
        before = self.state
        self._clock_offset = None
        self._lose_sight()
        self._notify(LoseSight(), before, [])

    def glance(self, picture_bgr: Image) -> Thumbnail:
        return Thumbnail(within(picture_bgr, self.state.setup.region))

    def read(self, picture_bgr: Image) -> LastRead:
        watched = within(picture_bgr, self.state.setup.region)
        table = self._reader.read(watched, self.state.at).with_sure_backs()
        if self._recall:
            table = self._recall.settle(table, watched, awaited_backs(self.state.game))
        return LastRead(watched, table)

    def _lose_sight(self, row: tuple[AnyCard, ...] = ()) -> None:
        self._tracker = Tracker(was_bare=not self.state.game.had_cards)
        self._change = ChangeDetector()
        self._reader = reader_for(self.state.setup.cards).for_video()
        self._advance(LoseSight(row))

    def _wait(self, gap: Gap) -> list[ShowEvent]:
        if self.state.camera_fault:
            self.state = replace(self.state, camera_fault=gap.fault or self.state.camera_fault)
            return self._advance(gap)
        if gap.fault is None:
            return []
        self._lose_sight(() if self.state.game.on_show else self.state.cards_so_far)
        self.state = replace(self.state, camera_fault=gap.fault)
        return [CameraNews(gap.fault)]

    def _see(self, frame: Frame) -> list[ShowEvent]:
        at, picture_bgr = self.state.at, frame.picture_bgr
        events: list[ShowEvent] = [CameraNews(None)] if self.state.camera_fault else []
        self.state = replace(
            self.state,
            camera_fault=None,
            frames=self.state.frames + 1,
            picture_bgr=picture_bgr,
            unchanging=frame.unchanging,
        )
        if not self._change.wants_a_glance(at):
            return events
        thumbnail = self.glance(picture_bgr)
        if self.wants_a_reading(thumbnail):
            self.state = replace(self.state, last_read=(read := self.read(picture_bgr)))
            self._tracker.update(read.table, thumbnail, at)
        return events + self._advance(self._tracker.table)

    def wants_a_reading(self, thumbnail: Thumbnail) -> bool:
        return self._change.wants_a_reading(thumbnail.detail(), self._tracker.table.is_stirred, self.state.at)

    def _advance(self, given: Given) -> list[ShowEvent]:
        game, events = step(self.state.game, given, self.state.at)
        events += self._watchdog.follow(game)
        if self._learner:
            self._learner.follow(self.state.phase, game, self.state.last_read)
        watchdog = self._watchdog
        self.state = replace(self.state, game=game, stuck=watchdog.stuck, table_mishap=watchdog.mishap)
        return events
