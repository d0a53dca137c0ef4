"""Listens to a show, holds its latest round in memory, and writes what it is asked to."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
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
from fifthcard.app.recording.truth import round_label
from fifthcard.app.show.commands import Adjust
from fifthcard.app.show.engine import Turn
from fifthcard.app.show.phases import Named, Revealed
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import Label, label_of, replace_label
from fifthcard.app.store.recordings import (
    CAMERA_LOST,
    FRAME,
    SUFFIX,
    UNCHANGED,
    Journal,
    Situation,
    Step,
    write_recording,
)
from fifthcard.app.words.events import worded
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
    """Why the latest round is worth keeping, if it is and has not been."""
    kept: str
    """The file of the latest round, once it has been written."""
    notice: str
    edition: int
    """Counts up at each change to the folder."""


@dataclass
class _Copy:
    """Of a round on disk. One that is kept before it has ended is written again when there is more."""

    as_of: float = -inf
    label: Label | None = None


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
            return Step(show.at, UNCHANGED if show.last_read is before.last_read else FRAME)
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
        suggestion = ""
        if latest and not (self.saves_all or (copy and not self._notice)):
            suggestion = "wrong-card" if latest.went_wrong else "key" if latest.needed_a_key else ""
        return RecorderState(
            folder=self.folder,
            saves_all=self.saves_all,
            suggestion=suggestion,
            kept=copy.label.file if copy and copy.label else "",
            notice=self._notice,
            edition=self._done,
        )

    def hear(self, turn: Turn) -> None:
        show, given = turn.state, turn.given
        if (step := _step_of(turn)) is None:
            # No recording could follow a new camera or new settings. The build-up is no part of one.
            is_harmless = isinstance(given, Frame | Gap) or given == Adjust(build_up=show.setup.build_up)
            return None if is_harmless else self._finish(self._rounds.end())
        moment = Moment(step, turn.happened)
        moment.is_typed = isinstance(show.phase, Named) and show.phase.answer.is_typed
        for event in worded(turn.happened, show, shipped_act()):
            moment.events.append(replace(event, message=None).to_json())
        if isinstance(given, Frame) and step.what == FRAME and show.last_read:
            moment.before, moment.table = (Situation.of(turn.before.game), turn.deck), show.last_read.table
            self._compressor.fill(moment, given)
        self._finish(self._rounds.add(moment, show, keeps_whole=self.saves_all))
        current = self._rounds.current
        if current and current.has_begun and isinstance(show.phase, Revealed):
            self._finish(current if show.at - current.changed_at > TAIL_S else None, is_whole=False)
        for kind in self._stills.due(turn.happened, show):
            if self.saves_all and show.last_read and not show.camera_fault:
                self._in_background(partial(save_still, self.folder, kind, show.last_read, show))
        return None

    def keep(self) -> None:
        """The latest round. If it has not ended, the rest is added when it has."""
        if not (latest := self._rounds.latest) or not latest.playable:
            raise NothingToKeepError("There is no round to keep: the camera has sent no picture lately.")
        self._save(latest, is_asked_for=True)

    def _finish(self, round_: Round | None, is_whole: bool = True) -> None:
        if round_ and (self.saves_all or round_ in self._copies):
            as_of = self._copies.get(round_, _Copy()).as_of
            if as_of < round_.changed_at or (is_whole and not round_.cards):
                self._save(round_, is_asked_for=False)

    def _save(self, round_: Round, is_asked_for: bool) -> None:
        if moments := round_.playable:
            self._compressor.wait()
            copy = self._copies.setdefault(round_, _Copy())
            copy.as_of = moments[-1].step.at
            self._in_background(partial(self._write, round_.setup, moments, copy, is_asked_for))

    def _write(self, setup: Setup, moments: list[Moment], copy: _Copy, is_asked_for: bool) -> None:
        write, label = partial(write_round, setup=setup, moments=moments), round_label(moments)
        old = copy.label and next(
            (each for each in kept_rounds(self.folder) if each.file == copy.label.file), None
        )
        if old and copy.label:
            write(self.folder / old.file)
            if (
                old.rounds == copy.label.rounds and old.labelled_by == copy.label.labelled_by
            ):  # or a person has spoken
                copy.label = label_of({"file": old.file, **label})
                replace_label(self.folder, old.file, copy.label)
        elif is_asked_for or not copy.label:  # one that a person has deleted stays deleted
            copy.label = add_file(self.folder, f"round{SUFFIX}", write, label)
        self._notice = ""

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
        self._finish(self._rounds.end())
        self._writer.shutdown()
        self._compressor.close()
