"""How a show is to be played and watched. `options` checks the values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.methods import default_method

Start = Literal["left", "right", "top", "bottom"]
STARTS: tuple[Start, ...] = get_args(Start)
StartChoice = Literal["auto", "left", "right", "top", "bottom"]
OPPOSITE: dict[Start, Start] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
CueChoice = bool | Literal["card"]
"""What a finished row waits for: the fifth card face down, or if True a key, or if False nothing."""
BuildUpChoice = bool | Literal["cue"]
"""Whether the card is narrowed down before it is named: by itself, or a step for each cue."""
CardKind = Literal["playing", "numbered"]
Part = Literal["magician", "assistant", "coach"]
"""A coach is an assistant who then leads an untrained magician to the card."""
Region = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the picture."""

SETTLE_S = 0.8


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
    build_up: BuildUpChoice = False
    hints: bool = False
    region: Region = (0.0, 0.0, 1.0, 1.0)

    def __post_init__(self) -> None:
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
        return self.method.row_length if self.is_magician else self.method.row_length + 1

    @property
    def deck(self) -> Sequence[AnyCard]:
        return self.method.cards(self.cards == "numbered")
