"""What a learner has done, kept in a file that the pages and the terminal share."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock

from fifthcard.app.config.files import write_atomically
from fifthcard.app.config.settings import settings_path
from fifthcard.protocol import Method

VERSION = 1
LOCK_PATIENCE_S = 2

_log = logging.getLogger(__name__)


def records_path() -> Path:
    return settings_path().with_suffix(".practice.json")


def trick_key(method: Method) -> str:
    return f"{method.name}-{method.row_length + 1}"


@dataclass(frozen=True)
class Record:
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


@dataclass
class Progress:
    """With one trick."""

    learnt: bool = False
    """Whether its lesson has been finished."""
    drills: dict[str, Record] = field(default_factory=dict)
    trouble: Counter[str] = field(default_factory=Counter)
    """For each weak spot, how many right answers it still takes."""


def _parsed(text: str) -> dict[str, Progress]:
    stored = json.loads(text)
    if stored["version"] != VERSION:
        raise ValueError("unknown version")
    return {
        key: Progress(
            each["learnt"] is True,
            {
                name: Record(**{part: type(blank)(drill[part]) for part, blank in asdict(Record()).items()})
                for name, drill in each["drills"].items()
            },
            Counter({spot: int(count) for spot, count in each["trouble"].items()}),
        )
        for key, each in stored["tricks"].items()
    }


class Records:
    """With no path, or a file that cannot be used, they last as long as the program."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._tricks: dict[str, Progress] = {}

    def _give_up(self, why: str) -> None:
        _log.warning("The practice records in %s %s. Practice goes on without them.", self._path, why)
        self._path = None

    def _load(self) -> None:
        try:
            if self._path and self._path.exists():
                self._tricks = _parsed(self._path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError):
            self._give_up("cannot be read, and are left as they are; delete the file to keep records again")

    def _save(self, path: Path) -> None:
        tricks = {
            key: {
                "learnt": each.learnt,
                "drills": {name: asdict(record) for name, record in each.drills.items()},
                "trouble": dict(+each.trouble),
            }
            for key, each in self._tricks.items()
        }
        write_atomically(path, json.dumps({"version": VERSION, "tricks": tricks}, indent=1).encode())

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                if self._path:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(
                        FileLock(self._path.with_name(f".{self._path.name}.lock"), LOCK_PATIENCE_S)
                    )
            except OSError as error:
                self._give_up(f"cannot be saved ({error.strerror or 'they are in use'})")
            self._load()
            yield
            try:
                if self._path:
                    self._save(self._path)
            except OSError as error:
                _log.warning("The practice records cannot be saved in %s (%s).", self._path, error.strerror)

    def of(self, method: Method) -> Progress:
        self._load()
        return self._tricks.get(trick_key(method), Progress())

    @contextmanager
    def changing(self, method: Method) -> Iterator[Progress]:
        with self._changing():
            yield self._tricks.setdefault(trick_key(method), Progress())

    def forget(self) -> None:
        with self._changing():
            self._tricks = {}
