"""Listens to a show, holds its latest round in memory, and writes what it is asked to."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from typing import Self
from weakref import WeakKeyDictionary

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import settings_of
from fifthcard.app.config.setup import Setup, SetupError
from fifthcard.app.recording.compression import Compressor, within_limit
from fifthcard.app.recording.folder import add_file, kept_rounds, usual_folder
from fifthcard.app.recording.rounds import TAIL_S, Moment, Round, Rounds
from fifthcard.app.recording.stills import Stills, save_still
from fifthcard.app.recording.truth import brought_up_to_date, round_label
from fifthcard.app.show.engine import Turn
from fifthcard.app.show.phases import Revealed, is_right
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import Fields, replace_label
from fifthcard.app.store.recordings import (
    CAMERA_LOST,
    FRAME,
    SUFFIX,
    UNREAD,
    Journal,
    Situation,
    Step,
    write_recording,
)
from fifthcard.app.words.events import journal_line, worded
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap

MOST_WAITING = 40
"""Files. If the disk falls further behind, what would come next is dropped and not piled up in memory."""

_log = logging.getLogger(__name__)


class NothingToKeepError(FifthcardError):
    pass


@dataclass(frozen=True, kw_only=True)
class RecorderState:
    folder: Path
    saves_all: bool
    suggestion: str
    """The `trouble` of the latest round, unless it has been kept."""
    is_going_on: bool
    kept: str
    """The file of the latest round, once it has been written."""
    notice: str
    edition: int
    """Counts up at each change to the folder."""


@dataclass
class _Copy:
    """Of a round on disk. One that is kept before it has ended is written again when there is more."""

    as_of: float = -inf
    file: str = ""
    fields: Fields = field(default_factory=dict)
    """Of its label, before any person changed it."""


def write_round(path: Path, setup: Setup, moments: Sequence[Moment]) -> None:
    assert moments[0].before
    (before, deck), steps = moments[0].before, tuple(each.step for each in moments)
    events = tuple(event for each in moments[1:] for event in each.events)
    journal = Journal(
        version=1, settings=settings_of(setup), before=before, deck=deck, steps=steps, events=events
    )
    jpegs = [each.jpeg for each in moments if each.step.what == FRAME]
    tables = [each.table for each in moments if each.table]
    write_recording(path, journal, within_limit(jpegs, steps[-1].at - steps[0].at), tables)


def _step_of(turn: Turn) -> Step | None:
    """None for what made no difference to the show."""
    show, before = turn.state, turn.before
    match turn.given:
        case Frame() if show.game is not before.game:
            return Step(show.at, UNREAD if show.last_read is before.last_read else FRAME)
        case Gap() if turn.happened:
            return Step(show.at, CAMERA_LOST)
        case Frame() | Gap():
            return None
    return Step.of_key(show.at, turn.given)


class Recorder:
    """It writes in the background, so that a slow or full disk never holds up the show."""

    def __init__(self, folder: Path | None = None) -> None:
        """With a folder, it saves every round there."""
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Rounds cannot be saved in {folder} ({error.strerror}). Choose another folder."
            ) from None
        self.folder, self.saves_all = folder or usual_folder(), folder is not None
        self._rounds, self._stills, self._compressor = Rounds(), Stills(), Compressor()
        self._copies: WeakKeyDictionary[Round, _Copy] = WeakKeyDictionary()
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._asked = self._done = 0
        self._notice = ""

    @property
    def state(self) -> RecorderState:
        latest = self._rounds.latest
        copy = latest and self._copies.get(latest)
        is_kept = self.saves_all or (copy and not self._notice)
        return RecorderState(
            folder=self.folder,
            saves_all=self.saves_all,
            suggestion=latest.trouble if latest and not is_kept else "",
            is_going_on=latest is self._rounds.current and not (latest and is_right(latest.last)),
            kept=copy.file if copy else "",
            notice=self._notice,
            edition=self._done,
        )

    def hear(self, turn: Turn) -> None:
        show, given = turn.state, turn.given
        if step := _step_of(turn):
            self._hold(step, turn)
        elif not isinstance(given, Frame | Gap):
            self._end(self._rounds.end())  # no recording could follow a new camera, or new settings
        current = self._rounds.current
        # An answer is soon followed by its reveal, and one write will do for both.
        is_due = current and (current in self._copies or isinstance(current.last, Revealed))
        if current and is_due and show.at - current.changed_at > TAIL_S and self._is_behind(current):
            self._save(current, is_asked_for=False)

    def _hold(self, step: Step, turn: Turn) -> None:
        show, moment = turn.state, Moment(step, turn.happened)
        moment.events = [journal_line(event) for event in worded(turn.happened, show, shipped_act())]
        if isinstance(turn.given, Frame) and step.what == FRAME and show.last_read:
            moment.before, moment.table = (Situation.of(turn.before.game), turn.deck), show.last_read.table
            self._compressor.fill(moment, turn.given)
        self._end(self._rounds.add(moment, show, keeps_whole=self.saves_all))
        for kind in self._stills.due(turn.happened, show):
            if self.saves_all and show.last_read and not show.camera_fault:
                self._in_background(partial(save_still, self.folder, kind, show.last_read, show))

    def keep(self) -> None:
        """The latest round. If it has not ended, the rest is added as it comes."""
        if not (latest := self._rounds.latest) or not latest.playable:
            raise NothingToKeepError("There is no round to keep: the camera has sent no picture lately.")
        self._save(latest, is_asked_for=True)

    def _is_wanted(self, round_: Round) -> bool:
        return self.saves_all or round_ in self._copies

    def _is_behind(self, round_: Round) -> bool:
        return self._is_wanted(round_) and self._copies.get(round_, _Copy()).as_of < round_.changed_at

    def _end(self, round_: Round | None) -> None:
        if (
            round_
            and self._is_wanted(round_)
            and (self._is_behind(round_) or not isinstance(round_.last, Revealed))
        ):
            self._save(round_, is_asked_for=False)

    def _save(self, round_: Round, is_asked_for: bool) -> None:
        if moments := round_.playable:
            self._compressor.wait()
            copy = self._copies.setdefault(round_, _Copy())
            copy.as_of = moments[-1].step.at
            self._in_background(partial(self._write, round_.setup, moments, copy, is_asked_for))

    def _write(self, setup: Setup, moments: list[Moment], copy: _Copy, is_asked_for: bool) -> None:
        write, fields = partial(write_round, setup=setup, moments=moments), round_label(moments)
        if listed := next((each for each in kept_rounds(self.folder) if each.file == copy.file), None):
            write(self.folder / listed.file)
            replace_label(self.folder, listed.file, brought_up_to_date(listed, copy.fields, fields))
        elif is_asked_for or not copy.file:  # one that a person has deleted stays deleted
            copy.file = add_file(self.folder, f"round{SUFFIX}", write, fields).file
        copy.fields, self._notice = fields, ""

    def _in_background(self, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except (OSError, StoreError) as error:
                self._complain(error.strerror if isinstance(error, OSError) else error)
            self._done += 1

        if self._asked - self._done >= MOST_WAITING:
            self._complain("the disk is too slow")
        else:
            self._asked += 1
            self._writer.submit(run)

    def _complain(self, cause: object) -> None:
        notice = f"Rounds are not being saved in {self.folder} ({cause}). The show goes on."
        if not self._notice:
            _log.warning("%s", notice)
        self._notice = notice

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end(self._rounds.end())
        self._writer.shutdown()
        self._compressor.close()
