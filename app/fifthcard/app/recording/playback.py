"""Plays a recording, or a labelled video, through a new show."""

import heapq
import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import Options
from fifthcard.app.reading.readers import within
from fifthcard.app.show.engine import Engine, Turn
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.state import LastRead
from fifthcard.app.store.avi import load_pictures
from fifthcard.app.store.labels import Label
from fifthcard.app.store.recordings import CAMERA_LOST, FRAME, Journal, Step, load_journal, load_readings
from fifthcard.app.words.events import Event, journal_line, worded
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image
from fifthcard.vision.memory.memory import Memory
from fifthcard.vision.pictures import PictureError, decode_picture
from fifthcard.vision.sources.frames import Frame, Gap, SourceError
from fifthcard.vision.sources.live import STOPPED
from fifthcard.vision.sources.video import open_video
from fifthcard.vision.tracking.thumbnail import Thumbnail

LATEST_KEY_S = 10
"""After the last frame."""
_OTHERWISE = "It is played with other keys or settings than it was recorded with."
_DIFFERENT = (
    "The replay does not give the events that the show had. The program has changed since, or the round "
    "turned on something from before the recording began."
)


def _recorded(path: Path, journal: Journal) -> Iterator[Frame | Gap | Step]:
    jpegs = load_pictures(path)
    damaged = SourceError(f"The pictures in {path} are damaged. Copy it again.")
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

    def __init__(self, path: Path, journal: Journal, label: Label, listener: Callable[[Turn], None]) -> None:
        game = journal.before.game(label.setup(journal.options), journal.steps[0].at)
        if "start" in label.options:
            game = replace(game, direction=Direction.chosen(game.setup.start))
        super().__init__(game, Memory(journal.deck), listener)
        # A label may have the reader look elsewhere, or for other cards.
        tables = [] if label.options.keys() & {"region", "cards"} else load_readings(path)
        self._tables = dict(zip_longest(journal.frame_times, tables))
        """What the show made of each, by its time. None if it is to be read afresh."""

    def wants_a_reading(self, thumbnail: Thumbnail) -> bool:
        super().wants_a_reading(thumbnail)
        return self.state.at in self._tables

    def read(self, picture_bgr: Image) -> LastRead:
        if (table := self._tables[self.state.at]) is None:
            return super().read(picture_bgr)
        return LastRead(within(picture_bgr, self.state.setup.region), table)


class Playback:
    """The label wins over a recording's own settings and keys, and those win over the flags."""

    def __init__(self, path: Path, label: Label, flags: Options) -> None:
        self._path, self._label, self._journal = path, label, load_journal(path)
        self._turns: list[Turn] = []
        if self._journal:
            self._engine: Engine = _Replaying(path, self._journal, label, self._turns.append)
        else:
            self._engine = Engine(label.setup(flags), listener=self._turns.append)
        self.setup = self._engine.state.setup
        self.fault = ""
        """Once it has been played: why it stopped before its end, if it did."""
        self.difference = ""
        """Or a sentence, if it did not go as it was recorded."""

    def play(self, is_quiet: bool = False) -> Iterator[tuple[Turn, list[Event]]]:
        """Unless it is quiet, it shows its progress on a terminal."""
        journal_lines: list[dict[str, object]] = []
        bar = tqdm(self._run(), self._label.file[-30:], unit=" frames", leave=False, disable=is_quiet or None)
        try:
            for turn in bar:
                events = worded(turn.happened, turn.state, shipped_act())
                journal_lines += map(journal_line, events)
                yield turn, events
        except SourceError as error:
            self.fault = str(error)
        if self._journal and not self.fault and journal_lines != list(self._journal.events):
            is_altered = self._label.options or self._label.keys is not None
            self.difference = _OTHERWISE if is_altered else _DIFFERENT

    def _run(self) -> Iterator[Turn]:
        source = _recorded(self._path, self._journal) if self._journal else open_video(self._path)
        if self._label.keys is not None:
            frames = (each for each in source if not isinstance(each, Step))
            source = heapq.merge(frames, self._label.keys, key=lambda each: each.at)
        for given in source:
            if isinstance(given, Step):
                self._press(given)
            else:
                self._engine.step(given)
            yield from self._turns
            self._turns.clear()

    def _press(self, key: Step) -> None:
        assert key.command
        if not self._journal and key.at > self._engine.state.at + LATEST_KEY_S:
            raise SourceError(f"The label has a key at {key.at:g} s, after the video's end. Mend its time.")
        self._engine.step(Gap(max(key.at, self._engine.state.at)))
        try:
            self._engine.obey(key.command)
        except FifthcardError as error:
            raise SourceError(f"The cards that are entered at {key.at:.1f} s are refused: {error}") from None
