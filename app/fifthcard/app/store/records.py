"""What a learner has done, kept in a file that the pages and the terminal share."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile
from fifthcard.protocol import Method


def records_path() -> Path:
    return settings_path().with_suffix(".practice.json")


def trick_key(method: Method) -> str:
    return f"{method.name}-{method.row_length + 1}"


class Record(Struct, frozen=True):
    """Of one drill."""

    answered: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    seconds: float = 0.0
    fastest: float = 0.0
    """Of the right answers. Nothing until there is one."""

    def after(self, right: bool, seconds: float) -> "Record":
        streak = self.streak + 1 if right else 0
        fastest = min(self.fastest or seconds, seconds) if right else self.fastest
        return Record(
            self.answered + 1,
            self.right + right,
            streak,
            max(self.best_streak, streak),
            round(self.seconds + seconds, 2),
            round(fastest, 2),
        )


class Progress(Struct, frozen=True):
    """With one trick."""

    learnt: bool = False
    """Whether its lesson has been finished."""
    drills: Mapping[str, Record] = field(default_factory=dict)
    trouble: Mapping[str, int] = field(default_factory=dict)
    """For each weak spot, how many right answers it still takes."""


class _Stored(Struct, frozen=True):
    version: Literal[1]
    tricks: Mapping[str, Progress]


class Records:
    def __init__(self, path: Path | None = None) -> None:
        decode = partial(msgspec.json.decode, type=_Stored)
        self._file = JsonFile[_Stored](path, "The practice records", _Stored(1, {}), decode)

    def of(self, method: Method) -> Progress:
        self._file.reload()
        return self._file.content.tricks.get(trick_key(method), Progress())

    def change(self, method: Method, change: Callable[[Progress], Progress]) -> None:
        key = trick_key(method)
        self._file.change(
            lambda old: _Stored(1, {**old.tricks, key: change(old.tricks.get(key, Progress()))})
        )

    def forget(self) -> None:
        self._file.change(lambda _: _Stored(1, {}))
