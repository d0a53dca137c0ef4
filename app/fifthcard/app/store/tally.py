"""The day's score. Two stages may share the file, and each adds its own rounds."""

import time
from functools import partial
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from fifthcard.app.show.phases import Score
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile

_Count = Annotated[int, Meta(ge=0, le=10**9)]


class _Stored(Struct, frozen=True, kw_only=True):
    """Every version has these. The earlier ones also held the round in progress, which has lapsed."""

    version: Literal[1, 2, 3, 4]
    date: str = ""
    rounds: _Count = 0
    right: _Count = 0
    wrong: _Count = 0


def _today() -> str:
    return time.strftime("%Y-%m-%d")


def _score_on(date: str, stored: _Stored) -> Score:
    return Score(stored.rounds, stored.right, stored.wrong) if stored.date == date else Score()


def _after(stored: _Stored, *, date: str, gained: Score) -> _Stored:
    rounds, right, wrong = (
        max(sum(counts), 0) for counts in zip(_score_on(date, stored), gained, strict=True)
    )
    rounds = max(rounds, right + wrong)  # one that was named before midnight may be revealed after it
    return _Stored(version=4, date=date, rounds=rounds, right=right, wrong=wrong)


class Tally:
    def __init__(self) -> None:
        path, decode = settings_path().with_suffix(".tally.json"), partial(msgspec.json.decode, type=_Stored)
        self._file: JsonFile[_Stored] = JsonFile(path, "The tally", _Stored(version=4), decode)
        self.has_counted = self._file.content.rounds > 0

    @property
    def score(self) -> Score:
        return _score_on(_today(), self._file.content)

    @property
    def notice(self) -> str:
        return self._file.notice

    def add(self, gained: Score) -> None:
        if any(gained):
            self._file.change(partial(_after, date=_today(), gained=gained))
        self._file.refresh()

    def reset(self) -> None:
        self._file.change(lambda _: _Stored(version=4, date=_today()))
