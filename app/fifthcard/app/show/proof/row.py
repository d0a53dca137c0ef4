"""The first condition: trusted cards in one line or spread, with no other face on their line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from fifthcard.app.config.setup import OPPOSITE, STARTS, Start
from fifthcard.app.reading.checks import check_row
from fifthcard.app.show.proof.fifth_place import FifthPlace, Spot
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.protocol import AnyCard, Refusal, RefusedError
from fifthcard.vision.geometry import dot
from fifthcard.vision.layout.rows import APART, LEAST_ALONG_HEADING, Layout, find_row, heading_of
from fifthcard.vision.layout.spreads import Spread, as_spread
from fifthcard.vision.table import Reading, Table, stacked
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import TrackedTable

LEAST_FANNED = 0.34
"""The sine of 20 degrees, from the first card to the last."""
SMALLEST_CARD = 0.7
"""A share of a card's side. A back is often outlined inside its white border."""
TOGETHER_S = 0.6
SCENERY_S = 5.0
"""What cannot be read, and was there this long before the row, is no part of it."""


class End(IntEnum):
    """One end of a row: its left or top in the picture, or the other."""

    ONE = 0
    OTHER = 1


@dataclass(frozen=True, eq=False)
class Row:
    """Every card has been read, but it has no first end yet."""

    tracks: tuple[Track, ...]
    """From `End.ONE`."""
    along: complex
    """The way from `End.ONE` in the picture, as x + yj of length 1."""
    mirrored: bool | None
    fifth_place: FifthPlace
    has_unread_fifth: bool
    """Whether something unreadable lies in the fifth place. It may be a white back, or one more face."""

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return names(self.tracks)

    @property
    def is_a_fan(self) -> bool:
        turn = self.tracks[0].place.down / self.tracks[-1].place.down
        return any(each.reading.lies_on for each in self.tracks) and abs(turn.imag / abs(turn)) > LEAST_FANNED

    def is_joined_by(self, card: Track) -> bool:
        """Whether that lies on the row, or in its fifth place."""
        return self.fifth_place.spot_of(card.place) in Spot.FIFTH | Spot.ON_THE_ROW

    def cued_from(self, cue_card: Track | None) -> End | None:
        """The first end, to judge by a cue card, which goes after the last."""
        spot = self.fifth_place.spot_of(cue_card.place) if cue_card else None
        return End.ONE if spot is Spot.AFTER else End.OTHER if spot is Spot.BEFORE else None

    def read_from(self, first: End) -> tuple[AnyCard, ...]:
        return self.cards if first is End.ONE else self.cards[::-1]

    def orders(self, first: End | None) -> list[tuple[AnyCard, ...]]:
        """Both, if its first end is not known."""
        return [self.read_from(end) for end in End if first in (None, end)]

    def side_of(self, end: End) -> Start:
        return side_behind(self.along if end is End.ONE else -self.along, self.mirrored)

    def end_at(self, side: Start | None) -> End | None:
        """None if the row runs across that side's way, or no side is given."""
        cosine = dot(self.along, heading_of(side, self.mirrored)) if side else 0
        return None if abs(cosine) < LEAST_ALONG_HEADING else End(cosine < 0)


def names(tracks: Iterable[Track]) -> tuple[AnyCard, ...]:
    return tuple(each.card for each in tracks if each.card is not None)


def is_near(one: Track, other: Track) -> bool:
    return one.place.widths_to(other.place) <= APART


def side_behind(way: complex, mirrored: bool | None) -> Start:
    """The side of the picture on which a row that runs this way begins."""
    return max(STARTS, key=lambda start: (way / heading_of(start, mirrored)).real)


def spread_of(readings: Sequence[Reading]) -> Spread | None:
    return as_spread(readings) if stacked(readings) else None


def in_order(readings: Sequence[Reading], way: complex) -> list[Reading]:
    if spread := spread_of(readings):
        return spread.cards[:: 1 if dot(spread.along, way) > 0 else -1]
    return sorted(readings, key=lambda each: dot(each.centre, way))


def unread_with(cards: Sequence[Track], table: TrackedTable) -> list[Track]:
    """What cannot be read, and may have been laid with these."""
    begun_at = min((each.first_seen for each in cards), default=table.began_at)
    return [each for each in table.unread if each.first_seen >= begun_at - SCENERY_S]


def as_a_photo(cards: Iterable[Track], unread: Sequence[Track], table: TrackedTable) -> Table:
    """One that showed only these faces."""
    whole = [each for each in unread if not each.reading.is_fragment]
    return Table(
        tuple(each.verdict for each in (*cards, *whole)),
        tuple(each.verdict for each in unread if each not in whole),
        tuple(each.reading for each in table.backs),
        table.mirrored,
    )


def fault(cards: Sequence[Track], ordered: Sequence[Reading], why: RefusedError) -> Missing:
    """Laying is not a fault, so cards that are still being handled are only waited for."""
    is_touched = any(each.reading.touched for each in cards)
    if is_touched or not all(each.is_laid for each in cards):
        return Missing(Wait.HANDS if is_touched else Wait.STILLNESS, tuple(cards))
    doubts = (each.objection for each in ordered if each.objection and why.refusal is Refusal.DOUBTFUL_CARD)
    return Missing(next(doubts, why.refusal), tuple(cards), refused=why)


def _was_laid_among(unread: Track, row: Sequence[Track]) -> bool:
    """The fifth card comes last. One that came before may be the row's own, with the fifth turned up."""
    is_a_card = unread.place.width > SMALLEST_CARD * min(each.place.width for each in row)
    return is_a_card and unread.first_seen < max(each.first_seen for each in row) - TOGETHER_S


def _checked(photo: Table, start: Start, length: int) -> tuple[Layout, RefusedError | None]:
    layout = find_row(photo, start, length)
    try:
        check_row(photo, layout, start, length)
    except RefusedError as refused:
        return layout, refused.with_traceback(None)
    return layout, None


@lru_cache(maxsize=4)  # a still table is read far less often than it is judged
def read_row(
    cards: tuple[Track, ...],
    table: TrackedTable,
    length: int,
    start: Start | None = None,
    allows_unread_fifth: bool = True,
) -> Row | Missing:
    """`start` only numbers the cards of a refusal."""
    unread = unread_with(cards, table)
    if not all(each.in_view for each in cards):
        return Missing(Wait.HIDDEN, cards)
    if len(cards) < length:
        unread = [each for each in unread if not cards or any(is_near(each, card) for card in cards)]
        if len(cards) + len(unread) < length:
            return Missing(Wait.CARDS, cards)
    places = [each.place for each in cards or unread]
    span = max((one.centre - other.centre for one in places for other in places), key=abs)
    one: Start = "left" if abs(span.real) >= abs(span.imag) else "top"
    start = OPPOSITE[one] if start == OPPOSITE[one] else one

    layout, refused = _checked(photo := as_a_photo(cards, (), table), start, length)
    if not refused:
        by_reading = {each.reading: each for each in cards}
        row = tuple(by_reading[reading] for reading in layout.cards)[:: 1 if start == one else -1]
        way = row[-1].place.centre - row[0].place.centre or heading_of(one, table.mirrored)
        fifth_place = FifthPlace([each.place for each in row], way / abs(way))
        in_the_way = [
            each
            for each in (unread if allows_unread_fifth else ())
            if fifth_place.spot_of(each.place) in Spot.FIFTH and not _was_laid_among(each, row)
        ]
        others = [each for each in unread if each not in in_the_way]
        photo = replace(photo, fragments=tuple(each.verdict for each in others))
        layout, refused = _checked(photo, start, length)
        if not refused:
            return Row(row, way / abs(way), table.mirrored, fifth_place, bool(in_the_way))
    elif len(cards) < length:
        layout, refused = _checked(as_a_photo(cards, unread, table), start, length)
    if refused is None or refused.refusal is Refusal.TOO_FEW_CARDS:
        return Missing(Wait.CARDS, cards)
    return fault(cards if len(cards) >= length else (*cards, *unread), layout.cards, refused)
