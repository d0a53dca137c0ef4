"""The day's score and the round in progress, kept in one file so that they outlast a restart and agree."""

import json
import logging
import time
from pathlib import Path

from fifthcard.app.config.files import write_atomically
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.round import Score
from fifthcard.app.stage.bookmark import Bookmark
from fifthcard.app.stage.tally_migrations import VERSION, migrated

RESUME_WITHIN_S = 600
RETRY_EVERY_S = 1
REWRITE_EVERY_S = 60
"""So that a round that has lasted long is still known to have been going on just now."""

_log = logging.getLogger(__name__)


def _today() -> str:
    return time.strftime("%Y-%m-%d")


class Tally:
    def __init__(self, path: Path, setup: Setup) -> None:
        self._path: Path | None = path
        self._date, self._score, self._saved_at = _today(), Score(), time.time()
        self.bookmark = Bookmark()
        self._failing = False
        try:
            self._load(path, setup)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            _log.warning(
                "The tally in %s cannot be read, and is left as it is. Delete it to keep a tally again.", path
            )
            self._path = None

    def _load(self, path: Path, setup: Setup) -> None:
        stored = migrated(json.loads(path.read_text(encoding="utf-8-sig")), setup)
        score = Score(*(stored.get(name, 0) for name in Score._fields))
        bookmark, saved_at = Bookmark.from_json(stored["bookmark"], setup), stored["saved_at"]
        if any(type(count) is not int for count in score):
            raise ValueError("not a count")
        if time.time() - saved_at < RESUME_WITHIN_S:
            self.bookmark = bookmark
        self._date, self._score = stored["date"], score

    @property
    def score(self) -> Score:
        return self._score if self._date == _today() else Score()

    def note(self, gained: Score, bookmark: Bookmark) -> None:
        is_old = time.time() - self._saved_at > (RETRY_EVERY_S if self._failing else REWRITE_EVERY_S)
        if not any(gained) and bookmark == self.bookmark and not is_old:
            return
        self._score = Score(*(max(sum(counts), 0) for counts in zip(self.score, gained, strict=True)))
        self._date, self._saved_at, self.bookmark = _today(), time.time(), bookmark
        stored = {"version": VERSION, "date": self._date, **self._score._asdict(), "saved_at": self._saved_at}
        try:
            if self._path:
                write_atomically(self._path, json.dumps(stored | {"bookmark": bookmark.to_json()}).encode())
            self._failing = False
        except OSError as error:
            # On Windows a virus scanner holds a new file for a moment.
            if not self._failing:
                _log.warning(
                    "The tally cannot be saved in %s (%s). I will keep trying.", self._path, error.strerror
                )
            self._failing = True
