"""The phases of a round. Each holds only what exists in it, and is stored as it is in the bookmark."""

from typing import NamedTuple, TypeAlias

from msgspec import Struct

from fifthcard.app.config.setup import Start
from fifthcard.app.show.proof.row import End, Row
from fifthcard.protocol import AnyCard, Refusal, Trick


class Score(NamedTuple):
    rounds: int = 0
    right: int = 0
    wrong: int = 0


class Answer(Struct, frozen=True):
    trick: Trick
    start: Start | None = None
    """The side from which the camera read the row."""
    is_typed: bool = False
    is_counted: bool = True
    """False for a round that was over, and is only being named again."""
    cue_card_seen_at: float | None = None
    """When its cue card was first seen, which tells that back from any other."""
    is_typed_blind: bool = False
    """If the camera had no picture then, the row does not overrule what it sees later."""


class _Phase(Struct, frozen=True, tag=True):
    pass


class Waiting(_Phase, frozen=True):
    pass


class Peeked(_Phase, frozen=True):
    """More cards than a row have been face up together."""


class Miscounted(_Phase, frozen=True):
    """The cards that were shown one by one were cued, and made no row."""

    refusal: Refusal
    message: str


class Ready(_Phase, frozen=True):
    """A row waits for its cue."""

    cards: tuple[AnyCard, ...]
    offer: Trick | None


class Typed(_Phase, frozen=True):
    """A row that the operator gave waits for the cue key."""

    answer: Answer


class AskingWhichEnd(_Phase, frozen=True):
    cards: tuple[AnyCard, ...]
    sides: tuple[Start, Start]
    """Of the picture, at which its two ends lie."""

    @staticmethod
    def about(row: Row) -> "AskingWhichEnd":
        return AskingWhichEnd(row.cards, (row.side_of(End.ONE), row.side_of(End.OTHER)))

    @property
    def ends(self) -> tuple[AnyCard, AnyCard]:
        return self.cards[0], self.cards[-1]


class Named(_Phase, frozen=True):
    answer: Answer


class Revealed(_Phase, frozen=True):
    answer: Answer
    card: AnyCard
    is_seen: bool = True
    """If not, the operator has vouched for it."""

    @property
    def is_right(self) -> bool:
        return self.card == self.answer.trick.hidden


class Advised(_Phase, frozen=True):
    """As the assistant, it is showing how to lay the hand."""

    trick: Trick


class Laid(_Phase, frozen=True):
    """That row is on the table, for a person to read."""

    answer: Answer


Answered: TypeAlias = Named | Revealed | Laid
Phase: TypeAlias = Waiting | Peeked | Miscounted | Ready | Typed | AskingWhichEnd | Advised | Answered


def is_right(phase: Phase | None) -> bool:
    return isinstance(phase, Revealed) and phase.is_right
