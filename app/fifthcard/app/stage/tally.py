"""The day's rounds, kept in a file so that they outlast a restart."""

import json
import logging
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from fifthcard.app.config.files import write_atomically
from fifthcard.app.show.events import Event
from fifthcard.protocol.cards import listed

VERSION = 1
RESUME_WITHIN_S = 600

_log = logging.getLogger(__name__)


@dataclass
class _Day:
    date: str
    rounds: int = 0
    right: int = 0
    wrong: int = 0
    open_row: str = ""
    """The row of a round that has been announced and not yet cleared."""
    opened_at: float = 0.0


def _today() -> str:
    return time.strftime("%Y-%m-%d")


class Tally:
    def __init__(self, path: Path | None) -> None:
        """With no path it lives in memory only."""
        self._path = path
        self._day = self._load()
        recent = time.time() - self._day.opened_at < RESUME_WITHIN_S
        self._interrupted_row, self._day.open_row = self._day.open_row if recent else "", ""

    def _load(self) -> _Day:
        fresh = _Day(_today())
        try:
            if self._path is None or not self._path.exists():
                return fresh
            stored = json.loads(self._path.read_text(encoding="utf-8-sig"))
            if stored.pop("version") != VERSION or any(
                type(value) is not type(getattr(fresh, name)) for name, value in stored.items()
            ):
                raise ValueError("unknown format")
            return _Day(**stored)
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            _log.warning(
                "The tally in %s cannot be read, and is left as it is. Delete it to keep a tally again.",
                self._path,
            )
            self._path = None
            return fresh

    def _current(self) -> _Day:
        if self._day.date != _today():
            self._day = _Day(_today(), open_row=self._day.open_row)
        return self._day

    @property
    def counts(self) -> dict[str, int]:
        day = self._current()
        return {"rounds": day.rounds, "right": day.right, "wrong": day.wrong}

    def resumes(self, event: Event) -> bool:
        """Whether this announces the row that was on the table when the program last stopped."""
        return event.event == "announce" and listed(event.row or ()) == self._interrupted_row

    def note(self, event: Event) -> None:
        day = self._current()
        if event.event == "announce":
            day.rounds += not (day.open_row or self.resumes(event))
            day.open_row, day.opened_at, self._interrupted_row = listed(event.row or ()), time.time(), ""
        elif event.event == "reveal":
            day.right += event.correct is True
            day.wrong += event.correct is False
        elif event.event == "clear":
            day.open_row = ""
        else:
            return
        try:
            if self._path:
                write_atomically(self._path, json.dumps({"version": VERSION, **asdict(day)}).encode())
        except OSError as error:
            _log.warning(
                "The tally cannot be saved in %s (%s). The show goes on.", self._path, error.strerror
            )
            self._path = None
