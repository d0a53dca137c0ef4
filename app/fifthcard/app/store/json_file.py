"""A JSON file that the program keeps for itself, and that two copies of it may be changing at once."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from fifthcard.app.store.files import locked, read_text, write_atomically

RETRY_EVERY_S = 5

Content = TypeVar("Content")

_log = logging.getLogger(__name__)


class JsonFile(Generic[Content]):
    """A fault is worth a notice, and never the show. A change that could not be saved goes with the next."""

    def __init__(
        self, path: Path | None, name: str, empty: Content, decode: Callable[[str], Content]
    ) -> None:
        """With no path, or a file that cannot be read, the content lasts as long as the program."""
        self._path, self._name, self._empty, self._decode = path, name, empty, decode
        self._saved = empty
        self._unsaved: list[Callable[[Content], Content]] = []
        self.notice, self._tried_at = "", time.perf_counter()
        self.reload()

    @property
    def content(self) -> Content:
        content = self._saved
        for change in self._unsaved:
            content = change(content)
        return content

    def _complain(self, fault: str) -> None:
        if (notice := f"{self._name} in {self._path} {fault}") != self.notice:
            _log.warning("%s", notice)
        self.notice = notice

    def _read(self, path: Path) -> None:
        try:
            self._saved = self._decode(read_text(path))
        except FileNotFoundError:
            self._saved = self._empty
        except (ValueError, msgspec.DecodeError, RecursionError):
            self._complain(
                "cannot be read: it is damaged, or a newer fifthcard wrote it. The file is left as it is, "
                "and nothing is saved. Use the newer fifthcard, or move the file away to begin a new one."
            )
            self._path = None

    def reload(self) -> None:
        """Take in what another program has saved."""
        try:
            if self._path:
                self._read(self._path)
        except OSError as error:
            self._complain(f"cannot be opened ({error.strerror}). I will keep trying.")

    def refresh(self) -> None:
        """Called all the time, so that a save is tried again, and another program's changes are taken in."""
        if time.perf_counter() - self._tried_at > RETRY_EVERY_S:
            self._tried_at = time.perf_counter()
            (self.save if self._unsaved else self.reload)()

    def change(self, change: Callable[[Content], Content]) -> None:
        self._unsaved.append(change)
        self.save()

    def save(self) -> None:
        try:
            if path := self._path:
                with locked(path):
                    self._read(path)
                    if self._path:
                        write_atomically(
                            path, msgspec.json.format(msgspec.json.encode(self.content), indent=1)
                        )
                        self.notice = ""
        except OSError as error:
            self._complain(f"cannot be saved ({error.strerror}). I will keep trying.")
        else:
            self._saved, self._unsaved = self.content, []
