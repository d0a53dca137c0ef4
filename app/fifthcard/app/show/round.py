"""The phases of a round. Each holds only what exists in it."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeAlias

from fifthcard.app.config.setup import Start
from fifthcard.app.show.table.row import Row
from fifthcard.protocol import AnyCard, Trick


class Score(NamedTuple):
    rounds: int = 0
    right: int = 0
    wrong: int = 0


@dataclass(frozen=True)
class Answer:
    """A row, the card that it sends, and what the camera knows of it."""

    trick: Trick
    cards: frozenset[AnyCard] = frozenset()
    """Those on the table whose going ends the round. None, for a typed row that is out of sight."""
    order: tuple[AnyCard, ...] = ()
    """As this camera last saw them, from `End.ONE`."""
    start: Start | None = None
    """The side from which this camera read the row."""
    typed: bool = False
    final: bool = False
    """Whether swaps have been invited, so that even with no cue they change nothing."""


@dataclass(frozen=True)
class Waiting:
    pass


@dataclass(frozen=True)
class Peeked:
    """More cards than a row have been face up together."""

    cards: frozenset[AnyCard]


@dataclass(frozen=True)
class Ready:
    """A row waits for its cue."""

    row: Row


@dataclass(frozen=True)
class Typed:
    """A row that the operator gave waits for the cue key."""

    answer: Answer


@dataclass(frozen=True)
class AskingWhichEnd:
    row: Row


@dataclass(frozen=True)
class Named:
    answer: Answer


@dataclass(frozen=True)
class Revealed:
    answer: Answer
    card: AnyCard
    lasts_until: float = -inf
    """A celebration that the operator called for outlasts its cards."""

    @property
    def is_right(self) -> bool:
        return self.card == self.answer.trick.hidden


@dataclass(frozen=True)
class Advised:
    """As the assistant, it is showing how to lay the hand."""

    trick: Trick
    hand_seen_at: float


@dataclass(frozen=True)
class Laid:
    """That row is on the table, for a person to read."""

    answer: Answer


Answered: TypeAlias = Named | Revealed | Laid
Round: TypeAlias = Waiting | Peeked | Ready | Typed | AskingWhichEnd | Advised | Answered


def cards_of(round_: Answered) -> frozenset[AnyCard]:
    """All that it is known to have had face up."""
    turned_up = (round_.card,) if isinstance(round_, Revealed) else ()
    return round_.answer.cards.union(round_.answer.trick.row, turned_up)


def is_right(round_: Round | None) -> bool:
    return isinstance(round_, Revealed) and round_.is_right


def score_of(round_: Round | None) -> Score:
    if isinstance(round_, Revealed):
        return Score(1, int(round_.is_right), int(not round_.is_right))
    return Score(int(isinstance(round_, Named)))
