"""The remembered cards. Two programs may share the file, and each makes only its own changes to it."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile
from fifthcard.vision.memory.memory import Memory, Pictures

RETRY_EVERY_S = 5


class _Stored(Struct, frozen=True):
    version: Literal[1]
    cards: Pictures = ()


def deck_path() -> Path:
    return settings_path().with_suffix(".deck.json")


class StoredMemory(Memory):
    def __init__(self) -> None:
        super().__init__()
        decode = partial(msgspec.json.decode, type=_Stored)
        self._file: JsonFile[_Stored] = JsonFile(deck_path(), "The remembered deck", _Stored(1), decode)
        self.known, self._tried_at = self._file.content.cards, time.perf_counter()

    @property
    def notice(self) -> str:
        return self._file.notice

    def _change(self, change: Callable[[Pictures], Pictures]) -> None:
        self._file.change(lambda stored: _Stored(1, change(stored.cards)))
        self.known = self._file.content.cards

    def refresh(self) -> None:
        """Called all the time, so that a save is tried again, and another program's changes are taken in."""
        if time.perf_counter() - self._tried_at > RETRY_EVERY_S:
            self._tried_at = time.perf_counter()
            (self._file.reload if self._file.is_saved else self._file.save)()
            self.known = self._file.content.cards
