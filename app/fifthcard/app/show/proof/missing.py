"""The first thing that a proof lacks. The status, the hints and the audience's lines are worded from it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from fifthcard.protocol import AnyCard, Refusal, RefusedError, Trick
from fifthcard.vision.table import Doubt
from fifthcard.vision.tracking.track import Track

if TYPE_CHECKING:
    from fifthcard.app.show.proof.row import Row


class Wait(StrEnum):
    """What is only to be waited for. A `Refusal` or a `Doubt` is a fault that someone must put right."""

    # The row.
    CARDS = "cards"
    HIDDEN = "hidden"
    LEFTOVER = "leftover"
    STRAY = "stray"
    """A card lay there long before the others, so it may be no part of their row."""
    REVEALED_CARD = "revealed-card"
    ONE_AT_A_TIME = "one-at-a-time"
    # Agreement, and hands off.
    STILLNESS = "stillness"
    HANDS = "hands"
    # Which end is first.
    WHICH_END = "which-end"
    SLIP = "slip"
    """The row does not send the rest of the hand that the operator has entered."""
    # With the roles swapped, the row that was advised.
    ORDER = "order"
    OTHER_END = "other-end"


class CueWait(StrEnum):
    """Why a row that is ready has not had its cue."""

    KEY = "key"
    CUE_CARD = "cue-card"
    OLD_BACK = "old-back"
    """A back lies in the fifth place, which was not seen empty."""
    BACK_OUTSIDE = "back-outside"
    UNREAD_FIFTH = "unread-fifth"
    KEY_FOR_A_FAN = "key-for-a-fan"
    KEY_FOR_OLD_CARDS = "key-for-old-cards"


UNSETTLED = frozenset([Wait.HIDDEN, Wait.STILLNESS, Wait.HANDS])


class Condition(StrEnum):
    """The five of a proof, in order."""

    ROW = "row"
    AGREEMENT = "agreement"
    HANDS_OFF = "hands-off"
    CUE = "cue"
    DIRECTION = "direction"


CONDITIONS: dict[str, Condition] = {
    Wait.STILLNESS: Condition.AGREEMENT,
    Wait.HANDS: Condition.HANDS_OFF,
    **dict.fromkeys(CueWait, Condition.CUE),
    Wait.WHICH_END: Condition.DIRECTION,
}
"""Any other cause is the row's."""


@dataclass(frozen=True, eq=False)
class Missing:
    cause: Wait | CueWait | Refusal | Doubt
    tracks: tuple[Track, ...] = ()
    """The cards in play."""
    about: tuple[AnyCard, ...] = ()
    """The leftovers that would complete the row, or the order that is ready or at fault."""
    refused: RefusedError | None = None
    """Set for a fault."""
    row: "Row | None" = None
    offer: Trick | None = None
    """What the cue will name, if that is sure already."""
    is_cued: bool = False

    @property
    def is_ordinary(self) -> bool:
        """Whether it is only what laying a row looks like."""
        return self.cause in UNSETTLED or self.cause is Wait.CARDS
