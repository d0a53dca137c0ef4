"""The tally file: the day's counts, and a bookmark from which a restart goes on with the round."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from fifthcard.app.config.setup import Start
from fifthcard.app.show.direction import Basis

Count = Annotated[int, Meta(ge=0, le=10**9)]
Spelt: TypeAlias = (
    Annotated[str, Meta(pattern=r"^((10|[2-9AJQK])[CDHS]|JOKER)\Z")] | Annotated[int, Meta(ge=0, lt=10**6)]
)
Cards = tuple[Spelt, ...]
ModeName = Literal["performance", "demo", "set-up", "practice"]


class StoredTrick(Struct, frozen=True):
    row: Cards
    hidden: Spelt
    coin: Annotated[str, Meta(pattern=r"^[HT]\Z")] | None


class StoredAnswer(Struct, frozen=True):
    trick: StoredTrick
    cards: Cards = ()
    order: Cards = ()
    start: Start | None = None
    typed: bool = False
    final: bool = False


class _Phase(Struct, frozen=True, tag_field="phase", tag=str.lower):
    pass


class Waiting(_Phase, frozen=True):
    pass


class Peeked(_Phase, frozen=True):
    cards: Cards


class Advised(_Phase, frozen=True):
    trick: StoredTrick


class Typed(_Phase, frozen=True):
    answer: StoredAnswer


class Named(_Phase, frozen=True):
    answer: StoredAnswer


class Laid(_Phase, frozen=True):
    answer: StoredAnswer


class Revealed(_Phase, frozen=True):
    answer: StoredAnswer
    card: Spelt


StoredRound: TypeAlias = Waiting | Peeked | Advised | Typed | Named | Laid | Revealed


class StoredDirection(Struct, frozen=True):
    basis: Basis = Basis.UNKNOWN
    start: Start | None = None
    questioned: Cards = ()
    contradicted: bool = False


class Bookmark(Struct, frozen=True, kw_only=True):
    round: StoredRound = Waiting()
    last: Named | Laid | Revealed | None = None
    dismissed: bool = False
    experiment: Cards | None = None
    leftovers: Cards = ()
    foreign: Cards = ()
    """Those of the leftovers that were laid in another mode."""
    cards_in_play: bool = False
    """If so, a face-down card that is found beside them may have been there before them."""
    counted: Cards = ()
    """The cards that have been shown one by one."""
    muted: bool = False
    blackout: bool = False
    camera: str | None = None
    direction: StoredDirection = StoredDirection()
    mode: ModeName = "performance"


class Counts(Struct, frozen=True, kw_only=True, tag_field="version"):
    """Every version begins with these."""

    date: str = ""
    rounds: Count = 0
    right: Count = 0
    wrong: Count = 0


class StoredTally(Counts, frozen=True, kw_only=True, tag=3):
    saved_at: float = 0.0
    bookmark: Bookmark = Bookmark()
