"""What each learner has done, kept in a file that the pages and the terminal share."""

import unicodedata
from collections.abc import Callable, Mapping
from copy import copy
from pathlib import Path

import msgspec
from msgspec import Struct, field

from fifthcard.app.store.files import settings_path
from fifthcard.app.store.json_file import JsonFile
from fifthcard.protocol import Method
from fifthcard.protocol.errors import FifthcardError

FIRST_LEARNER = "Learner 1"
LONGEST_NAME = 30


def records_path() -> Path:
    return settings_path().with_suffix(".practice.json")


def _key(method: Method) -> str:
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
    untimed: int = 0
    """Answers that came after a break, and are no part of `seconds`."""

    def after(self, right: bool, seconds: float | None) -> "Record":
        streak = self.streak + 1 if right else 0
        fastest = min(self.fastest or seconds, seconds) if right and seconds is not None else self.fastest
        return Record(
            self.answered + 1,
            self.right + right,
            streak,
            max(self.best_streak, streak),
            round(self.seconds + (seconds or 0), 2),
            round(fastest, 2),
            self.untimed + (seconds is None),
        )


class Progress(Struct, frozen=True):
    """With one trick."""

    learnt: bool = False
    """Whether its lesson has been finished."""
    drills: Mapping[str, Record] = field(default_factory=dict)
    trouble: Mapping[str, int] = field(default_factory=dict)
    """For each weak spot, how many right answers it still takes."""


_Learners = Mapping[str, Mapping[str, Progress]]
"""By name, the first learner first, and then by trick."""


class _Version1(Struct, frozen=True, tag_field="version", tag=1):
    tricks: Mapping[str, Progress]


class _Stored(Struct, frozen=True, tag_field="version", tag=2, omit_defaults=True):
    learners: _Learners
    renamed: Mapping[str, str] = field(default_factory=dict)
    """From each name that has been given up to the present one, for a page or terminal that still has it."""


def _decode(text: str) -> _Stored:
    stored: _Version1 | _Stored = msgspec.json.decode(text, type=_Version1 | _Stored)
    return _Stored({FIRST_LEARNER: stored.tricks}) if isinstance(stored, _Version1) else stored


def _tidied(typed: object) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split()) if isinstance(typed, str) else ""
    kinds = set(map(unicodedata.category, name))
    if not 0 < len(name) <= LONGEST_NAME or kinds & {"Cc", "Cs"}:
        raise FifthcardError(f"Give a name of 1 to {LONGEST_NAME} letters.")
    return name


class Records:
    """Those of one learner. At first that is the first learner."""

    def __init__(self, path: Path | None = None) -> None:
        self._file = JsonFile[_Stored](path, "The practice records", _Stored({}), _decode)
        self._name = ""

    @property
    def learners(self) -> list[str]:
        self._file.reload()
        return list(self._file.content.learners) or [FIRST_LEARNER]

    @property
    def learner(self) -> str:
        first = self.learners[0]
        self._name = self._file.content.renamed.get(self._name, self._name)
        return self._name or first

    def _change(self, change: Callable[[_Learners], _Learners], renaming: Mapping[str, str] = {}) -> None:
        def changed(old: _Stored) -> _Stored:
            learners = change(old.learners or {FIRST_LEARNER: {}})
            renamed = {was: renaming.get(now, now) for was, now in {**old.renamed, **renaming}.items()}
            in_use = {was: now for was, now in renamed.items() if now in learners and was not in learners}
            return _Stored(learners, in_use)

        self._file.change(changed)

    def _known_as(self, name: str) -> str | None:
        return next((known for known in self.learners if known.casefold() == name.casefold()), None)

    def of_learner(self, typed: object) -> "Records":
        """A new name is added. Capitals make no difference."""
        name, theirs = _tidied(typed), copy(self)
        if not self._known_as(name):
            self._change(lambda learners: {**learners, name: learners.get(name, {})})
        theirs._name = self._known_as(name) or name
        return theirs

    def returning(self, name: str | None) -> "Records":
        """Of whoever has, or had, that name; or else of the first learner."""
        learners, name = self.learners, name and self._file.content.renamed.get(name, name)
        return self.of_learner(name if name in learners else learners[0])

    def renamed(self, typed: object) -> "Records":
        old, new = self.learner, _tidied(typed)
        if self._known_as(new) not in (None, old):
            raise FifthcardError(f"There is a learner called {new} already. Choose another name.")

        def changed(learners: _Learners) -> _Learners:
            return {new if name == old else name: tricks for name, tricks in learners.items()}

        self._change(changed, {old: new})
        return self.of_learner(new)

    def of(self, method: Method) -> Progress:
        name = self.learner
        return self._file.content.learners.get(name, {}).get(_key(method), Progress())

    def change(self, method: Method, change: Callable[[Progress], Progress]) -> None:
        name, key = self.learner, _key(method)

        def changed(learners: _Learners) -> _Learners:
            tricks = learners.get(name, {})
            return {**learners, name: {**tricks, key: change(tricks.get(key, Progress()))}}

        self._change(changed)

    def forget(self) -> None:
        name = self.learner
        self._change(lambda learners: {**learners, name: {}})

    def remove(self) -> None:
        name = self.learner
        self._change(lambda learners: {other: each for other, each in learners.items() if other != name})
