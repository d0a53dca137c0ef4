"""The remembered cards. Two programs may share the file, and each makes only its own changes to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile
from fifthcard.vision.memory.memory import Memory, Pictures


class _Stored(Struct, frozen=True):
    version: Literal[1]
    cards: Pictures = ()


def deck_path() -> Path:
    return settings_path().with_suffix(".deck.json")


class StoredMemory(Memory):
    def __init__(self) -> None:
        decode = partial(msgspec.json.decode, type=_Stored)
        self._file: JsonFile[_Stored] = JsonFile(deck_path(), "The remembered deck", _Stored(1), decode)
        super().__init__(self._file.content.cards)

    @property
    def notice(self) -> str:
        return self._file.notice

    def _change(self, change: Callable[[Pictures], Pictures]) -> None:
        self._file.change(lambda stored: _Stored(1, change(stored.cards)))
        self.known = self._file.content.cards

    def refresh(self) -> None:
        self._file.refresh()
        self.known = self._file.content.cards
