"""Feeds frames to the rounds, reading no more of them than it must."""

from collections.abc import Callable, Generator
from contextlib import closing
from queue import SimpleQueue
from typing import TypeAlias

from fifthcard.app.config.setup import Region, Setup
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.show.events import Event
from fifthcard.app.show.rounds import Rounds
from fifthcard.vision import motion
from fifthcard.vision.geometry import Array, Image
from fifthcard.vision.sources.frames import Frame, Frames, Gap

READ_EVERY_S = 0.095
IDLE_READ_EVERY_S = 2.0

Command: TypeAlias = Callable[[Rounds, float], list[Event]]


def within(picture_bgr: Image, region: Region) -> Image:
    height, width = picture_bgr.shape[:2]
    left, top = int(region[0] * width), int(region[1] * height)
    return picture_bgr[
        top : max(int(region[3] * height), top + 1), left : max(int(region[2] * width), left + 1)
    ]


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.rounds = Rounds(setup)
        self.commands: SimpleQueue[Command] = SimpleQueue()
        """Any thread may put one here. It runs between frames."""
        self.frame: Frame | None = None
        self.at = 0.0
        self._clock_offset = 0.0
        self._stillness = motion.Stillness()
        self._last_read: tuple[float, Array] | None = None
        self._last_lit: Array | None = None

    @property
    def watched_bgr(self) -> Image | None:
        """The part of the newest frame that is read."""
        return None if self.frame is None else within(self.frame.picture_bgr, self.rounds.setup.region)

    def run(self, frames: Frames) -> Generator[list[Event], None, None]:
        """Yields after every frame or gap, mostly an empty list. Time runs on from any earlier source."""
        self._clock_offset = self.at
        with closing(frames):
            for item in frames:
                yield self.step(item)

    def step(self, item: Frame | Gap) -> list[Event]:
        self.at = self._clock_offset + item.at
        if isinstance(item, Frame):
            self.frame = item
            events = self._see(within(item.picture_bgr, self.rounds.setup.region))
        else:
            events = self.rounds.lose_camera(item.fault, self.at) if item.fault else []
        while not self.commands.empty():
            events += self.commands.get()(self.rounds, self.at)
        return events

    def _see(self, picture_bgr: Image) -> list[Event]:
        small = motion.thumbnail(picture_bgr)
        moved, table = self._stillness.moved(small), None
        if self._is_due(small):
            table = reader_for(self.rounds.setup.cards).read(picture_bgr)
            self._last_read = self.at, small
            self._last_lit = small if table.cards else self._last_lit
        events = self.rounds.see(table, moved, self.at, motion.is_blackout(small, self._last_lit))
        if table is not None:
            self._stillness.watch(self.rounds.places, (picture_bgr.shape[1], picture_bgr.shape[0]))
        return events

    def _is_due(self, small: Array) -> bool:
        if self._last_read is None:
            return True
        since = self.at - self._last_read[0]
        if since < READ_EVERY_S:
            return False
        return self.rounds.eager or since >= IDLE_READ_EVERY_S or motion.differs(small, self._last_read[1])


KEY_COMMANDS: dict[str, Command] = {
    "cue": Rounds.cue,
    "repeat": Rounds.repeat,
    "new-round": Rounds.new_round,
    "reverse": Rounds.reverse,
}
