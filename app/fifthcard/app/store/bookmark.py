"""A cache of the round in progress, from which a restart goes on. One that does not fit is dropped."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.count import Count, Shown
from fifthcard.app.show.game import Game, Round
from fifthcard.app.show.proof.direction import Basis, Direction
from fifthcard.app.store.files import settings_path, write_atomically

LAPSES_S = 600
REFRESH_EVERY_S = 60
"""So that a round that has lasted long is still known to have been going on just now."""

ModeName = Literal["performance", "demo", "set-up", "practice"]
SetUpStep = Literal["assistant", "learn", "camera", "sound", "cards", "screens", "more", "act"]


class Bookmark(Struct, frozen=True):
    rules: str = ""
    round: Round | None = None
    shown: tuple[Shown, ...] = ()
    """The cards that have been counted one by one."""
    camera: str | None = None
    direction: Direction = field(default_factory=lambda: Direction(Basis.UNKNOWN))
    muted: bool = False
    blackout: bool = False
    mode: ModeName = "performance"
    step: SetUpStep | None = None

    @staticmethod
    def of(
        game: Game, camera: str | None, muted: bool, blackout: bool, mode: ModeName, step: SetUpStep | None
    ) -> "Bookmark":
        round_ = Round(**{name: getattr(game, name) for name in Round.__dataclass_fields__})
        shown, direction = game.count.shown, game.direction
        return Bookmark(_rules(game.setup), round_, shown, camera, direction, muted, blackout, mode, step)

    def resumed(self, setup: Setup, camera: str | None) -> Game:
        game = Game.begin(setup)
        if self.round and self.rules == _rules(setup):
            game = replace(game, **vars(self.round), count=Count(self.shown, counted_at=0.0))
        # A direction that the user has given overrules one that a reveal has shown.
        is_shown = setup.start == "auto" and self.direction.basis in (Basis.CONFIRMED, Basis.UNKNOWN)
        is_the_same = replace(self.direction, is_doubted=False) == game.direction
        is_kept = camera == self.camera and (is_shown or is_the_same)
        return replace(game, direction=self.direction) if is_kept else game


def _rules(setup: Setup) -> str:
    return repr((setup.method, setup.cards, setup.play, setup.one_by_one))


def _as_pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _from_pair(_: type, pair: Any) -> complex:
    return complex(*pair)


class BookmarkFile:
    """Of two stages, it is that of the last to do anything."""

    def __init__(self) -> None:
        self._path = settings_path().with_suffix(".round.json")
        self._saved_at = time.time()
        self._noted: Bookmark | None = None
        self._written = b""
        self.found = Bookmark()
        with suppress(OSError, msgspec.DecodeError, RecursionError):
            if time.time() - self._path.stat().st_mtime < LAPSES_S:
                self._written = self._path.read_bytes()
                self.found = msgspec.json.decode(self._written, type=Bookmark, dec_hook=_from_pair)

    def note(self, bookmark: Bookmark) -> None:
        """Called all the time. Only to have started is no news, so an idle stage writes nothing."""
        noted, self._noted = self._noted, bookmark
        with suppress(OSError):  # the show goes on without it
            if noted not in (None, bookmark):
                self._saved_at = time.time()
                self._written = msgspec.json.encode(bookmark, enc_hook=_as_pair)
                write_atomically(self._path, self._written)
            elif time.time() - self._saved_at > REFRESH_EVERY_S:
                self._saved_at = time.time()
                if self._path.read_bytes() == self._written:
                    self._path.touch()
