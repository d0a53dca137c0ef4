"""A recorded round, as docs/formats.md describes it: a video, with a journal of all else."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from fifthcard import models, vision
from fifthcard.app.config.options import Options, read_option, setup_from
from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.commands import CARD_COMMANDS, Command, Key
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Answer, Answered, Laid, Named, Revealed
from fifthcard.app.show.proof.direction import Basis, Direction
from fifthcard.app.show.proof.play import Leftovers
from fifthcard.app.store import avi
from fifthcard.app.store.files import StoreError
from fifthcard.protocol import AnyCard, Trick, parse_card
from fifthcard.protocol.cards import spelt
from fifthcard.vision.memory.memory import Pictures
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.tracker import FOUND_WITHIN_S

FRAME, UNREAD, CAMERA_LOST = "frame", "unread", "camera-lost"

_JOURNAL, _READINGS = b"fcjn", b"fcrd"

_Cards = tuple[str | int, ...]


def _spelt(cards: Iterable[AnyCard]) -> _Cards:
    return tuple(map(spelt, cards))


def _parsed(cards: _Cards) -> tuple[AnyCard, ...]:
    return tuple(parse_card(str(card)) for card in cards)


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that the show was given."""

    at: Annotated[float, Meta(ge=0)]
    what: str
    """`FRAME`, `UNREAD`, `CAMERA_LOST`, or the name of a key."""
    cards: _Cards = ()

    @staticmethod
    def of_key(at: float, command: Command) -> "Step | None":
        """None for a command that is no key."""
        for name, kind in CARD_COMMANDS.items():
            if isinstance(command, kind):
                return Step(at, name, _spelt(command.cards))
        return Step(at, command.value) if isinstance(command, Key) else None

    @property
    def command(self) -> Command | None:
        """Raises `ValueError` for a name that means nothing."""
        if self.what in (FRAME, UNREAD, CAMERA_LOST):
            return None
        return kind(_parsed(self.cards)) if (kind := CARD_COMMANDS.get(self.what)) else Key(self.what)


class LastRound(Struct, frozen=True, omit_defaults=True):
    row: _Cards
    hidden: str | int
    coin: str | None
    start: Start | None
    reveal: str | int | None
    is_on_show: bool
    stands: bool
    is_final: bool

    @staticmethod
    def of(game: Game, last: Answered) -> "LastRound":
        trick, reveal = last.answer.trick, spelt(last.card) if isinstance(last, Revealed) else None
        named = _spelt(trick.row), spelt(trick.hidden), trick.coin, game.read_from
        return LastRound(*named, reveal, game.on_show is not None, game.last_is_open, game.is_final)

    def put_into(self, game: Game) -> Game:
        answer = Answer(Trick(_parsed(self.row), parse_card(str(self.hidden)), self.coin), self.start)
        last: Answered = Named(answer) if game.setup.is_magician else Laid(answer)
        last = last if self.reveal is None else Revealed(answer, parse_card(str(self.reveal)))
        game = replace(game, last=last, last_is_open=self.stands, is_final=self.is_final)
        return replace(game, phase=last, staged=game.last_cards) if self.is_on_show else game


class Situation(Struct, frozen=True, kw_only=True):
    """What the show knew as the recording began."""

    start: Start | None
    start_basis: Basis
    is_start_doubted: bool
    leftovers: _Cards
    barred: _Cards
    peeked: _Cards
    had_cards: bool
    others_had_the_table: bool
    last_round: LastRound | None
    hand: _Cards = ()

    @staticmethod
    def of(game: Game) -> "Situation":
        # One by one, what is being held up has had its turn.
        is_showing_old_cards = game.setup.one_by_one and bool(game.count.ignored)
        # A replay takes all that comes in its first second for old. The show may have seen it laid.
        faces = [each for each in game.table.tracks if not each.is_back]
        has_found_none = game.at > game.table.began_at + FOUND_WITHIN_S and not faces
        return Situation(
            start=game.direction.start,
            start_basis=game.direction.basis,
            is_start_doubted=game.direction.is_doubted,
            leftovers=_spelt(game.leftovers.cards),
            barred=_spelt(game.leftovers.barred),
            peeked=_spelt(game.peeked),
            had_cards=game.had_cards,
            others_had_the_table=(game.others_had_the_table and not has_found_none) or is_showing_old_cards,
            last_round=None if game.last is None else LastRound.of(game, game.last),
            hand=_spelt(game.hand),
        )

    def game(self, setup: Setup, at: float) -> Game:
        game = Game(
            setup=setup,
            at=at,
            since=at,
            direction=Direction(self.start_basis, self.start, self.is_start_doubted),
            leftovers=Leftovers().plus(_parsed(self.leftovers), _parsed(self.barred)),
            peeked=frozenset(_parsed(self.peeked)),
            had_cards=self.had_cards,
            hand=frozenset(_parsed(self.hand)),
            others_had_the_table=self.others_had_the_table,
        )
        return self.last_round.put_into(game) if self.last_round else game


class Journal(Struct, frozen=True, kw_only=True):
    version: Literal[1]
    settings: dict[str, Any]
    before: Situation
    deck: Pictures
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    events: tuple[dict[str, Any], ...]
    """As `watch --json` gave them, without their messages."""

    @property
    def options(self) -> Options:
        return {name: read_option(name, value) for name, value in self.settings.items()}

    @property
    def frame_times(self) -> list[float]:
        return [step.at for step in self.steps if step.what == FRAME]


class _Readings(Struct):
    """What the reader made of each frame. It is a cache, which only the same reader may use.

    A compressed picture is read a little differently, which can move an event or hide a misreading.
    """

    reader: int
    tables: list[Table]


@cache
def _this_reader() -> int:
    """A checksum of its code and its networks."""
    checksum = 0
    for package in (vision, models):
        for path in sorted(Path(package.__path__[0]).rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".onnx", ".json"):
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


def packed(journal: Journal, jpegs: list[bytes], tables: list[Table]) -> bytes:
    readings = msgspec.json.encode(_Readings(_this_reader(), tables), enc_hook=lambda array: array.tolist())
    return avi.pack(jpegs, journal.frame_times, {_JOURNAL: msgspec.json.encode(journal), _READINGS: readings})


def load_journal(path: Path) -> Journal | None:
    """None if it is only a video."""
    if not (found := avi.load_chunks(path, _JOURNAL)):
        return None
    with suppress(ValueError, KeyError, msgspec.DecodeError, RecursionError):
        journal = msgspec.json.decode(found[0], type=Journal)
        # These raise if a setting, a card or a key means nothing.
        journal.before.game(setup_from(journal.options), 0)
        _ = [step.command for step in journal.steps]
        if journal.steps[0].what == FRAME:
            return journal
    raise StoreError(
        f"The recording {path} is damaged, or a newer fifthcard made it. Copy it again, or use the newer one."
    )


def _as_quad(_: type, corners: Any) -> Any:
    return np.array(corners, np.float32).reshape(4, 2)


def load_readings(path: Path) -> list[Table]:
    """Nothing, unless this very reader made them."""
    text = b"".join(avi.load_chunks(path, _READINGS))
    with suppress(msgspec.DecodeError, RecursionError):
        readings = msgspec.json.decode(text, type=_Readings, dec_hook=_as_quad)
        if readings.reader == _this_reader():
            return readings.tables
    return []
