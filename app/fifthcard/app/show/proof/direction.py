"""The fifth condition: which end of a row is first. Nothing else decides that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from fifthcard.app.config.setup import Start, StartChoice
from fifthcard.app.show.proof.row import End, Row, spread_of
from fifthcard.vision.geometry import dot
from fifthcard.vision.tracking.track import Track

ONE_AT_A_TIME_S = 0.25
CLEAR_GROWTH = 0.8
"""No card came before one that is nearer to the first end, and at most two of four came together."""
SUSPECT_GROWTH = 0.6
"""At most two neighbours of four came in the other order."""


def growth_of(cards: Sequence[Track]) -> complex:
    """The way in which a row grew, as x + yj. Its length is the share of pairs that bear that out."""
    pairs = [*combinations(sorted(cards, key=lambda each: each.came_at), 2)]
    ways = (
        later.place.centre - earlier.place.centre
        for earlier, later in pairs
        if later.came_at - earlier.came_at > ONE_AT_A_TIME_S
    )
    return sum((way / abs(way) for way in ways if way), 0j) / max(len(pairs), 1)


class Basis(StrEnum):
    UNKNOWN = "unknown"
    ASSUMED = "assumed"
    """A video file's, for which nobody has given one."""
    CONFIRMED = "confirmed"
    """By a right reveal."""
    GIVEN = "given"
    """By a flag, the settings or a person."""


@dataclass(frozen=True)
class Direction:
    basis: Basis
    start: Start | None = None
    is_doubted: bool = False
    """Whether the last reveal showed that its row was read backwards."""

    @staticmethod
    def chosen(start: StartChoice | None) -> "Direction":
        if start is None:
            return Direction(Basis.ASSUMED, "left")
        return Direction(Basis.UNKNOWN) if start == "auto" else Direction(Basis.GIVEN, start)

    @property
    def is_known(self) -> bool:
        return self.basis in (Basis.CONFIRMED, Basis.GIVEN)

    @property
    def given(self) -> Start | None:
        """What is worth saving with the camera."""
        return self.start if self.basis is Basis.GIVEN else None

    def first_end(self, row: Row, growth: complex, by_cue_card: End | None, is_cued: bool) -> End | None:
        """By the side that rows start on, the way this one grew, and its cue card. None if it must ask."""
        if len(row.cards) < 2:
            return End.ONE
        spread = spread_of([each.reading for each in row.tracks])  # it grows from its lowest card
        grown = dot((spread and spread.upwards) or growth, row.along)
        by_side = row.end_at(self.start)
        grew_from = End.OTHER if grown < 0 else End.ONE
        by_growth = grew_from if abs(grown) > CLEAR_GROWTH else None
        is_opposed = abs(grown) > SUSPECT_GROWTH and grew_from is not by_side
        if self.is_doubted and (by_side is None or by_growth is not by_side):
            return None
        if by_cue_card is None:
            return None if is_opposed and (is_cued or not self.is_known) else by_side
        # A cue card needs a second witness.
        witness = by_side if self.is_known or (by_growth is None and not is_opposed) else by_growth
        return by_cue_card if by_cue_card is witness else None

    def after_reveal(self, read_from: Start, was_right: bool) -> "Direction":
        """For a card that the row sends from only one end. What is known is changed only by a person."""
        if self.is_known:
            return replace(self, is_doubted=was_right != (read_from == self.start))
        if was_right:
            return Direction(Basis.CONFIRMED, read_from)
        return Direction(Basis.UNKNOWN, is_doubted=True)
