"""A row as the camera finds it: every card read, but with no first end yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from fifthcard.app.config.setup import OPPOSITE, Start
from fifthcard.app.reading.verdict import check_row
from fifthcard.app.show.table import holdups, signs
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.places import as_a_photo, names, side_behind
from fifthcard.app.show.table.settling import has_settled
from fifthcard.protocol import AnyCard, RefusedError
from fifthcard.vision.geometry import dot
from fifthcard.vision.layout.rows import LEAST_ALONG_HEADING, Layout, find_row, heading_of
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable


class End(IntEnum):
    """One end of a row: its left or top in the picture, or the other."""

    ONE = 0
    OTHER = 1

    @property
    def opposite(self) -> "End":
        return End(1 - self)


@dataclass(frozen=True)
class Row:
    cards: tuple[AnyCard, ...]
    """From `End.ONE`."""
    placements: Mapping[int, AnyCard]
    along: complex
    """The way from `End.ONE` in the picture, as x + yj of length 1."""
    mirrored: bool | None
    laid_from: End | None
    """The first end, to judge by the order of laying."""
    laid_in_turn: bool
    """Whether every card came after its neighbour."""
    has_cue_card: bool
    cued_from: End | None
    """The first end, to judge by the cue card, which goes after the last."""
    has_older_back: bool
    """Whether a face-down card lies where the cue card goes, but was there before the row."""

    @property
    def ends(self) -> tuple[AnyCard, AnyCard]:
        return self.cards[0], self.cards[-1]

    def read_from(self, first: End) -> tuple[AnyCard, ...]:
        return self.cards if first is End.ONE else self.cards[::-1]

    def seen_again(self, now: "Row") -> "Row | None":
        """As it lies in the present picture, with its ends numbered as before. None in another order."""
        way = {self.cards[::-1]: -1, self.cards: 1}.get(now.cards)
        return None if way is None else replace(self, along=way * now.along, mirrored=now.mirrored)

    def side_of(self, end: End) -> Start:
        return side_behind(self.along if end is End.ONE else -self.along, self.mirrored)

    def end_at(self, side: Start | None) -> End | None:
        """None if the row runs across that side's way, or no side is given."""
        cosine = dot(self.along, heading_of(side, self.mirrored)) if side else 0
        return None if abs(cosine) < LEAST_ALONG_HEADING else End(cosine < 0)


@lru_cache(maxsize=4)
def _checked(photo: Table, start: Start, length: int) -> tuple[Layout, RefusedError | None]:
    """Cached, since a still table gives the very same readings many times."""
    layout = find_row(photo, start, length)
    try:
        check_row(photo, layout, start, length)
    except RefusedError as refused:
        return layout, refused.with_traceback(None)
    return layout, None


def read_row(
    cards: Sequence[TrackedCard],
    unread: Sequence[TrackedCard],
    table: TrackedTable,
    *,
    length: int,
    counted_from: Start | None,
    settle_s: float,
    at: float,
) -> Row | Holdup:
    """`counted_from` only numbers the cards of a refusal. The cue card must have lain for `settle_s`."""
    photo = as_a_photo(cards, unread, table)
    centres = [each.centre for each in photo.cards]
    spans = (one - other for one in centres for other in centres)
    span = max(spans, key=abs, default=0j)
    one: Start = "left" if abs(span.real) >= abs(span.imag) else "top"
    start = OPPOSITE[one] if counted_from == OPPOSITE[one] else one
    layout, refused = _checked(photo, start, length)
    if refused:
        return holdups.refused(cards, layout.cards, refused)
    tracked = {each.reading: each for each in cards}
    row = [tracked[reading] for reading in layout.cards][:: 1 if start == one else -1]
    way = row[-1].place.centre - row[0].place.centre or heading_of(one, table.mirrored)
    grown, backs = signs.way_grown(row), signs.backs_beside(row, table)
    cues = [share for back, share in backs if signs.came_after(back, row) and has_settled(back, settle_s, at)]
    cued_from = {End(share < 0) for share in cues if not 0 <= share <= 1}
    return Row(
        cards=names(row),
        placements=dict(zip((each.placement for each in row), names(row), strict=True)),
        along=way / abs(way),
        mirrored=table.mirrored,
        laid_from=None if grown is None else End(dot(grown, way) < 0),
        laid_in_turn=bool(signs.laid_in_turn(row)),
        has_cue_card=bool(cues),
        cued_from=cued_from.pop() if len(cued_from) == 1 else None,
        has_older_back=not all(signs.came_after(back, row) for back, _ in backs),
    )
