"""What a show can be told to do. Any thread may make one."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from fifthcard.app.config.setup import BuildUpChoice, CueChoice, Region, StartChoice
from fifthcard.protocol import AnyCard


class Key(StrEnum):
    """By the name that a page, a recording and a label give it."""

    CUE = "cue"
    REPEAT = "repeat"
    NEW_ROUND = "new-round"
    TAKE_BACK = "take-back"
    """The last of the cards that have been shown one by one."""
    REVERSE = "reverse"
    CELEBRATE = "celebrate"
    """The hidden card has been turned up where the camera cannot see it."""
    FIRST_IS_ONE = "first-is-one"
    FIRST_IS_OTHER = "first-is-other"
    BACK = "back"
    """To the step before."""
    EXPERIMENT = "peek"
    """Until it ends, swapping the cards of a named row shows what each order would have sent."""
    END_EXPERIMENT = "end-peek"
    NEXT_CLUE = "next-clue"
    """Of a build-up. After the last, the card has been told."""


class Enter(Struct, frozen=True):
    """A row typed by the operator, or for the assistant a hand. It is refused as the method refuses it."""

    cards: tuple[AnyCard, ...]


class KnowHand(Struct, frozen=True):
    """The spectator's cards, which the next row must fit. With none, they are forgotten."""

    cards: tuple[AnyCard, ...]


class SetStart(Struct, frozen=True):
    start: StartChoice | None
    is_new_camera: bool = False


class HandOver(Struct, frozen=True):
    """Others have had the table. Whatever the camera next finds on it is left over."""

    theirs: frozenset[AnyCard] = frozenset()
    """The cards that they are known to have left. Not even a cue key names those."""


class Adjust(Struct, frozen=True):
    """Changes what it gives of the set-up."""

    cue: CueChoice | None = None
    build_up: BuildUpChoice | None = None
    hints: bool | None = None
    region: Region | None = None


class LoseSight(Struct, frozen=True):
    """Nothing is seen for now, but nothing has ended."""

    row: tuple[AnyCard, ...] = ()
    """What is to stay on the screen meanwhile."""


Command: TypeAlias = Key | Enter | KnowHand | SetStart | HandOver | Adjust | LoseSight
CARD_COMMANDS: dict[str, type[Enter | KnowHand]] = {"enter": Enter, "hand": KnowHand}
"""As a recording and a label call them."""
FIRST_END_KEYS = Key.FIRST_IS_ONE, Key.FIRST_IS_OTHER
LETTER_KEYS = {"r": Key.REPEAT, "n": Key.NEW_ROUND, "d": Key.REVERSE, "c": Key.CELEBRATE}
LETTER_KEYS |= dict(zip("12", FIRST_END_KEYS, strict=True))
