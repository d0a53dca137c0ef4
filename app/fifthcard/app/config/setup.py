"""How a show is to be played and watched."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, get_args

from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.method import check_method
from fifthcard.protocol.methods import default_method

Start = Literal["left", "right", "top", "bottom"]
STARTS: tuple[Start, ...] = get_args(Start)
StartChoice = Literal["auto", "left", "right", "top", "bottom"]
START_CHOICES: tuple[StartChoice, ...] = get_args(StartChoice)
OPPOSITE: dict[Start, Start] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
CueChoice = bool | Literal["card"]
"""What a finished row waits for: the fifth card face down, or if True a key, or if False nothing."""
BuildUp = bool | Literal["cue"]
"""Whether the card is narrowed down before it is named: by itself, or a step for each cue."""
CardKind = Literal["playing", "numbered"]
CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)
Part = Literal["magician", "assistant", "coach"]
"""A coach is an assistant who then leads an untrained magician to the card."""
PARTS: tuple[Part, ...] = get_args(Part)
Region = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture."""

WHOLE_PICTURE: Region = (0.0, 0.0, 1.0, 1.0)
SETTLE_S = 0.8
LONGEST_SETTLE_S = 60
SMALLEST_REGION = 0.05


class SetupError(FifthcardError, ValueError):
    """A choice that cannot work. The message says what is allowed."""


@dataclass(frozen=True, kw_only=True)
class Setup:
    method: Method = field(default_factory=default_method())
    play: Part = "magician"
    """The computer's own part."""
    start: StartChoice | None = None
    """As it was when the show began. None for a photo or a file about which nobody has said."""
    cards: CardKind = "playing"
    settle: float = SETTLE_S
    cue: CueChoice = False
    one_by_one: bool = False
    build_up: BuildUp = False
    hints: bool = False
    region: Region = WHOLE_PICTURE

    def __post_init__(self) -> None:
        check_method(self.method)
        if self.start is not None:
            check_start(self.start)
        if self.play not in PARTS:
            raise SetupError(f"The computer cannot play {self.play!r}. Choose from {', '.join(PARTS)}.")
        if self.cards not in CARD_KINDS:
            raise SetupError(f"There are no '{self.cards}' cards. Choose from {', '.join(CARD_KINDS)}.")
        if not _is_between(self.settle, 0, LONGEST_SETTLE_S):
            raise SetupError(
                f"The settle time cannot be {self.settle!r}. Give 0 to {LONGEST_SETTLE_S} seconds."
            )
        if not _is_region(self.region):
            raise SetupError(
                "A region is four numbers from 0 to 1: its left, top, right and bottom, at least 0.05 apart."
            )
        object.__setattr__(self, "region", tuple(map(float, self.region)))
        if self.cue not in ("card", True, False):
            raise SetupError(f'The cue cannot be {self.cue!r}. Give "card", True or False.')
        if self.one_by_one not in (True, False):
            raise SetupError(f"One by one cannot be {self.one_by_one!r}. Give True or False.")
        self.method.cards(self.cards == "numbered")  # raises if it cannot be played with them

    @property
    def is_magician(self) -> bool:
        return self.play == "magician"

    @property
    def waits_for_cue(self) -> bool:
        return bool(self.cue) and self.is_magician

    @property
    def sees_cue_card(self) -> bool:
        """The printed deck has plain backs, which cannot be told from any other paper."""
        return self.cue == "card" and self.cards == "playing"

    @property
    def cards_awaited(self) -> int:
        """A row, or as the assistant a whole hand."""
        return self.method.row_length + (not self.is_magician)

    @property
    def deck(self) -> Sequence[AnyCard]:
        return self.method.cards(self.cards == "numbered")


def check_start(start: StartChoice) -> StartChoice:
    if start not in START_CHOICES:
        raise SetupError(f"A row cannot start at '{start}'. Choose from {', '.join(START_CHOICES)}.")
    return start


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high


def _is_region(region: Region) -> bool:
    if (
        not isinstance(region, Sized)
        or len(region) != 4
        or not all(_is_between(each, 0, 1) and not isinstance(each, bool) for each in region)
    ):
        return False
    return min(region[2] - region[0], region[3] - region[1]) >= SMALLEST_REGION
