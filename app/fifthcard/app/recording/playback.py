"""Plays a recording, or a labelled video, through a new show."""

import heapq
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import Options, overridden, setup_from
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.regions import within
from fifthcard.app.show.engine import Engine, Turn
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.state import LastRead
from fifthcard.app.store.labels import Label
from fifthcard.app.store.recordings import (
    CAMERA_LOST,
    FRAME,
    Journal,
    Step,
    load_journal,
    load_pictures,
    load_readings,
)
from fifthcard.app.words.events import journal_line, worded
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image
from fifthcard.vision.memory.memory import Memory
from fifthcard.vision.pictures import PictureError, decode_picture
from fifthcard.vision.sources.frames import Frame, Gap, SourceError
from fifthcard.vision.sources.live import STOPPED
from fifthcard.vision.sources.video import open_video
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.thumbnail import Thumbnail

LATEST_KEY_S = 10
"""After the last frame."""
_OTHERWISE = "It is played with other keys or settings than it was recorded with."
_DIFFERENT = (
    "The replay does not give the events that the show had. The program has changed since, or the round "
    "turned on something from before the recording began."
)


def _recorded(path: Path, journal: Journal) -> Iterator[Frame | Gap | Step]:
    jpegs, damaged = load_pictures(path), SourceError(f"The pictures in {path} are damaged. Copy it again.")
    if len(jpegs) != len(journal.frame_times):
        raise damaged
    for step in journal.steps:
        if step.what == FRAME:
            try:
                picture = decode_picture(io.BytesIO(jpegs.pop(0))).frame_bgr
            except PictureError:
                raise damaged from None
        if step.command:
            yield step
        else:
            yield Gap(step.at, STOPPED) if step.what == CAMERA_LOST else Frame(step.at, picture)


class _Replaying(Engine):
    """It reads just the frames that the show did, since the recording has no others."""

    tables: dict[float, Table | None]
    """What the show made of each, by its time. None if it is to be read afresh."""

    def wants_a_reading(self, thumbnail: Thumbnail) -> bool:
        super().wants_a_reading(thumbnail)
        return self.state.at in self.tables

    def read(self, picture_bgr: Image) -> LastRead:
        if (table := self.tables[self.state.at]) is None:
            return super().read(picture_bgr)
        return LastRead(within(picture_bgr, self.state.setup.region), table)


def _replaying(
    path: Path, journal: Journal, setup: Setup, changes: Options, listener: Callable[[Turn], None]
) -> Engine:
    game = journal.before.game(setup, journal.steps[0].at)
    game = replace(game, direction=Direction.chosen(setup.start)) if "start" in changes else game
    # A label may have the reader look elsewhere, or for other cards.
    tables = load_readings(path) if changes.keys().isdisjoint({"region", "cards"}) else None
    engine = _Replaying(game, Memory(journal.deck), listener)
    engine.tables = dict(zip_longest(journal.frame_times, tables or ()))
    return engine


class Playback:
    """The label wins over a recording's own settings and keys, and those win over the flags."""

    def __init__(self, path: Path, label: Label, flags: Options) -> None:
        self._path, self._keys = path, label.keys
        self.journal = journal = load_journal(path)
        labelled = label.options
        self.setup = setup = setup_from(overridden(journal.options if journal else flags, labelled))
        self._is_altered = bool(labelled) or self._keys is not None
        self._turns: list[Turn] = []
        self._events: list[dict[str, object]] = []
        listener = self._turns.append
        self._engine = (
            _replaying(path, journal, setup, labelled, listener)
            if journal
            else Engine(setup, listener=listener)
        )

    @property
    def difference(self) -> str:
        """Once it has been played: a sentence, if it did not go as it was recorded."""
        if self.journal is None or self._events == list(self.journal.events):
            return ""
        return _OTHERWISE if self._is_altered else _DIFFERENT

    def _given(self) -> Iterator[Frame | Gap | Step]:
        given = _recorded(self._path, self.journal) if self.journal else open_video(self._path)
        if self._keys is None:
            return given
        frames = (each for each in given if not isinstance(each, Step))
        return heapq.merge(frames, self._keys, key=lambda each: each.at)

    def __iter__(self) -> Iterator[Turn]:
        """Raises `SourceError` where the file cannot be played further."""
        for given in self._given():
            if isinstance(given, Step):
                self._press(given)
            else:
                self._engine.step(given)
            for turn in self._turns:
                self._events += map(journal_line, worded(turn.happened, turn.state, shipped_act()))
                yield turn
            self._turns.clear()

    def _press(self, key: Step) -> None:
        assert key.command
        if not self.journal and key.at > self._engine.state.at + LATEST_KEY_S:
            raise SourceError(f"The label has a key at {key.at:g} s, after the video's end. Mend its time.")
        self._engine.step(Gap(max(key.at, self._engine.state.at)))
        try:
            self._engine.obey(key.command)
        except FifthcardError as error:
            raise SourceError(f"The cards that are entered at {key.at:.1f} s are refused: {error}") from None
