"""A JSON file that the program keeps for itself, and that two copies of it may be changing at once."""

import logging
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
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
        self.content = empty
        self._unsaved: list[Callable[[Content], Content]] = []
        self.notice = ""
        self._tried_at = time.perf_counter()
        self.reload()

    def reload(self, and_save: bool = False) -> None:
        """Take in what another program has saved, and make any unsaved changes to that."""
        if (path := self._path) is None:
            return
        try:
            with locked(path, waits=not self.notice) if and_save else nullcontext():
                content = self._empty
                with suppress(FileNotFoundError):
                    content = self._decode(read_text(path))
                for change in self._unsaved:
                    content = change(content)
                self.content = content
                if and_save:
                    write_atomically(path, msgspec.json.format(msgspec.json.encode(content), indent=1))
                    self._unsaved.clear()
                    self.notice = ""
        except OSError as error:
            done = "saved" if and_save else "opened"
            self._complain(f"cannot be {done} ({error.strerror}). I will keep trying.")
        except (ValueError, msgspec.DecodeError, RecursionError):
            self._complain(
                "cannot be read: it is damaged, or a newer fifthcard wrote it. The file is left as it is, "
                "and nothing is saved. Use the newer fifthcard, or move the file away to begin a new one."
            )
            self._path = None

    def _complain(self, fault: str) -> None:
        if (notice := f"{self._name} in {self._path} {fault}") != self.notice:
            _log.warning("%s", notice)
        self.notice = notice

    def refresh(self) -> None:
        """Called all the time, so that a save is tried again, and another program's changes are taken in."""
        if time.perf_counter() - self._tried_at > RETRY_EVERY_S:
            self._tried_at = time.perf_counter()
            self.reload(and_save=bool(self._unsaved))

    def change(self, change: Callable[[Content], Content]) -> None:
        self.content = change(self.content)
        if self._path:
            self._unsaved.append(change)
            self.reload(and_save=True)
