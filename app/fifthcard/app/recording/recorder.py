"""Listens to a show, holds its latest round in memory, and writes what it is asked to."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.compression import Compressor
from fifthcard.app.recording.folder import save_round, save_still
from fifthcard.app.recording.rounds import HELD_S, REFUSALS, TAIL_S, ReadFrame, Round, shows_a_round
from fifthcard.app.show.engine import Turn
from fifthcard.app.show.events import Counted, ShowEvent
from fifthcard.app.show.phases import Named, Revealed, is_right
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.recordings import CAMERA_LOST, FRAME, UNREAD, Situation, Step
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap

MOST_BYTES = 64_000_000
"""Of the pictures in memory."""
MOST_WAITING = 40
"""Files. If the disk falls further behind, what would come next is dropped and not piled up in memory."""

_STILLS: dict[type, str] = {Named: "announce", Counted: "count", **dict.fromkeys(REFUSALS, "refuse")}
_log = logging.getLogger(__name__)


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


class Recorder:
    """It compresses and writes in the background, so that a slow or full disk never holds up the show."""

    def __init__(self, folder: Path | None = None) -> None:
        """With a folder, it saves every round there."""
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Rounds cannot be saved in {folder} ({error.strerror}). Choose another folder."
            ) from None
        self.saves_all = folder is not None
        # Not among the user's documents, which many laptops copy to the cloud.
        self.folder = folder or settings_path().with_suffix(".rounds")
        self._current = Round([])
        self._ended: Round | None = None
        """The round before, for a minute or until the next has begun."""
        self._has_the_holdup = False
        self._compressor = Compressor()
        self._compressing, self._writer = ThreadPoolExecutor(1, "compressor"), ThreadPoolExecutor(1, "writer")
        self._jobs_given = self._jobs_done = 0
        self._notice = ""

    @property
    def state(self) -> RecorderState:
        latest = self._ended or self._current
        is_kept = self.saves_all or (latest.is_kept and not self._notice)
        return RecorderState(
            folder=self.folder,
            saves_all=self.saves_all,
            suggestion="" if is_kept else latest.trouble,
            is_going_on=latest is self._current and not is_right(latest.last),
            kept=latest.label["file"] if latest.label else "",
            notice=self._notice,
            edition=self._jobs_done,
        )

    def hear(self, turn: Turn) -> None:
        """Frames and gaps that made no difference to the show are left out."""
        show, before, given = turn.state, turn.before, turn.given
        match given:
            case Frame() if show.last_read and show.last_read is not before.last_read:
                jpeg = self._compressing.submit(self._compressor.to_hold, given)
                read = ReadFrame(jpeg, show.last_read.table, show.setup, Situation.of(before.game), turn.deck)
                self._hold(Step(show.at, FRAME), turn, read)
            case Frame() if show.game is not before.game:
                self._hold(Step(show.at, UNREAD), turn)
            case Gap() if turn.happened:
                self._hold(Step(show.at, CAMERA_LOST), turn)
            case Frame() | Gap():
                pass
            case _ if key := Step.of_key(show.at, given):
                self._hold(key, turn)
            case _:  # no recording could follow a new camera, or new settings
                self._end_the_round(Round([]))
        current = self._current
        has_paused = current.kept_until < current.active_at < show.at - TAIL_S
        # An answer is soon followed by its reveal, and one write will do for both.
        if has_paused and (current.is_kept or isinstance(current.last, Revealed)):
            self._save_the_rest(current)

    def _hold(self, step: Step, turn: Turn, frame: ReadFrame | None = None) -> None:
        show, happened = turn.state, turn.happened
        if self._current.is_over(happened, show):
            self._end_the_round(Round(self._current.since(self._current.active_at)))
        if shows_a_round(happened, show) and not self._current.has_begun:
            self._current = self._current.begun(show.at)
            self._ended = None
        if not self._current.moments or int(self._current.moments[-1].step.at) != int(show.at):
            self._make_room(show.at)  # once a second is enough
        self._current.add(step, happened, show, frame)
        self._take_stills(happened, show)

    def _take_stills(self, happened: list[ShowEvent], show: ShowState) -> None:
        """Of each frame that is announced, refused or counted. One is enough for a row that is held up."""
        kinds = [_STILLS[type(each)] for each in happened if type(each) in _STILLS and each != Counted(())]
        if show.stuck and not (kinds or self._has_the_holdup):
            kinds = ["stuck"]
        self._has_the_holdup = show.is_held_up and (self._has_the_holdup or bool({*kinds} - {"count"}))
        for kind in kinds:
            if self.saves_all and show.last_read and not show.camera_fault:
                self._in_background(partial(save_still, self.folder, kind, show.last_read, show))

    def _end_the_round(self, following: Round) -> None:
        if self._current.has_begun:
            self._current.close()
            self._save_the_rest(self._current)
            self._ended = self._current
        self._current = following

    def _make_room(self, at: float) -> None:
        current = self._current
        if not (current.has_begun and self.saves_all):
            current.moments = current.since((current.active_at if current.has_begun else at) - HELD_S)
        if self._ended and not self._ended.since(at - HELD_S):
            self._ended = None
        ended_moments = self._ended.moments if self._ended else []
        excess = sum(each.jpeg_bytes for each in ended_moments + current.moments) - MOST_BYTES
        while current.moments and excess > 0:
            excess -= current.moments.pop(0).jpeg_bytes

    def keep(self) -> None:
        """The latest round; or the last minute, since the fault may be that no card was seen."""
        if not (latest := self._ended or self._current).playable:
            raise FifthcardError("There is no round to keep: the camera has sent no picture lately.")
        self._save(latest, is_asked_for=True)

    def _save_the_rest(self, round_: Round) -> None:
        if (self.saves_all or round_.is_kept) and round_.since(round_.kept_until) and round_.playable:
            self._save(round_, is_asked_for=False)

    def _save(self, round_: Round, is_asked_for: bool) -> None:
        moments = round_.playable
        round_.kept_until = moments[-1].step.at

        def write() -> None:
            round_.label = save_round(self.folder, moments, round_.label, is_asked_for)
            self._notice = ""

        self._in_background(write)

    def _in_background(self, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except Exception as error:  # nobody waits for this thread, so it would go unheard
                self._complain(error.strerror if isinstance(error, OSError) else error)
            self._jobs_done += 1

        if self._jobs_given - self._jobs_done >= MOST_WAITING:
            self._complain("the disk is too slow")
        else:
            self._jobs_given += 1
            self._writer.submit(run)

    def _complain(self, cause: object) -> None:
        notice = f"Rounds are not being saved in {self.folder} ({cause}). The show goes on."
        if not self._notice:
            _log.warning("%s", notice)
        self._notice = notice

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end_the_round(Round([]))
        self._writer.shutdown()
        self._compressing.shutdown()
