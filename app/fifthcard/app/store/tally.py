"""The day's score. Two stages may share the file, and each adds its own rounds."""

import time
from functools import partial
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from fifthcard.app.show.phases import Score
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile

VERSION: Final = 4
_Count = Annotated[int, Meta(ge=0, le=10**9)]


class _Stored(Struct, frozen=True):
    """Every version has these. The earlier ones also held the round in progress, which has lapsed."""

    version: Literal[1, 2, 3, 4]
    date: str = ""
    rounds: _Count = 0
    right: _Count = 0
    wrong: _Count = 0

    def score_on(self, date: str) -> Score:
        return Score(self.rounds, self.right, self.wrong) if self.date == date else Score()

    def plus(self, gained: Score, date: str) -> "_Stored":
        rounds, right, wrong = (max(sum(each), 0) for each in zip(self.score_on(date), gained, strict=True))
        # A round that was named before midnight may be revealed after it.
        return _Stored(VERSION, date, max(rounds, right + wrong), right, wrong)


def _today() -> str:
    return time.strftime("%Y-%m-%d")


class Tally(JsonFile[_Stored]):
    def __init__(self) -> None:
        path = settings_path().with_suffix(".tally.json")
        super().__init__(path, "The tally", _Stored(VERSION), partial(msgspec.json.decode, type=_Stored))
        self.has_counted = self.content.rounds > 0

    @property
    def score(self) -> Score:
        return self.content.score_on(_today())

    def add(self, gained: Score) -> None:
        if any(gained):
            self.change(partial(_Stored.plus, gained=gained, date=_today()))
        self.refresh()

    def reset(self) -> None:
        self.change(lambda _: _Stored(VERSION, _today()))
