"""Where tracked cards lie in relation to each other. What makes a row is decided in `vision.layout.rows`."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from math import inf

from fifthcard.app.config.setup import STARTS, Start
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.layout.rows import APART, Shape, heading_of, lay_out
from fifthcard.vision.layout.spreads import Spread, as_spread
from fifthcard.vision.table import Table, stacked
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

STEPS_BEYOND = 2.4
"""A card counts as beside a row within two steps of an end."""
ON_TOP = 0.4
"""A share of a card's side. With its edge no further than this from the row's line, it overlaps the row."""


def names(cards: Iterable[TrackedCard]) -> tuple[AnyCard, ...]:
    return tuple(each.card for each in cards if each.card is not None)


def laid_at(card: TrackedCard) -> float:
    return inf if card.laid_at is None else card.laid_at


def moved_since(card: TrackedCard, at: float) -> bool:
    return card.moved_at is not None and card.moved_at > at


def is_near(first: TrackedCard, second: TrackedCard) -> bool:
    return first.place.widths_to(second.place) <= APART


def cluster_round(seeds: Sequence[TrackedCard], cards: Sequence[TrackedCard]) -> list[TrackedCard]:
    """The seeds, and every card that a chain of neighbours joins to them."""
    cluster = list(seeds)
    for member in cluster:
        cluster += [card for card in cards if card not in cluster and is_near(member, card)]
    return cluster


def as_a_photo(cards: Iterable[TrackedCard], unread: Iterable[TrackedCard], table: TrackedTable) -> Table:
    """One that showed only these faces."""
    faces, fragments = (tuple(each.reading for each in some if each.in_view) for some in (cards, unread))
    return Table(faces, fragments, tuple(back.reading for back in table.backs), table.mirrored)


def is_a_row(cards: Sequence[TrackedCard], table: TrackedTable) -> bool:
    """By their places alone, whether or not they can be read."""
    photo = Table(tuple(each.reading for each in cards), (), tuple(back.reading for back in table.backs))
    return len(cards) < 3 or lay_out(photo, "left").shape in (Shape.ROW, Shape.ACROSS)


def spread_of(cards: Sequence[TrackedCard]) -> Spread | None:
    readings = [each.reading for each in cards]
    return as_spread(readings) if stacked(readings) else None


def in_order(cards: Iterable[TrackedCard], table: TrackedTable, start: Start) -> list[TrackedCard]:
    heading, ordered = heading_of(start, table.mirrored), list(cards)
    if spread := spread_of(ordered):
        backwards = (spread.along / heading).real < 0
        return sorted(ordered, key=lambda card: spread.cards.index(card.reading), reverse=backwards)
    return sorted(ordered, key=lambda card: (card.place.centre / heading).real)


def end_to_end(cards: Sequence[TrackedCard]) -> list[TrackedCard]:
    pairs = combinations_with_replacement(cards, 2)
    end, _ = max(pairs, key=lambda pair: abs(pair[0].place.centre - pair[1].place.centre))
    return sorted(cards, key=lambda card: abs(card.place.centre - end.place.centre))


def side_behind(way: complex, mirrored: bool | None) -> Start:
    """The side of the picture on which a row that runs this way begins."""
    return max(STARTS, key=lambda start: (way / heading_of(start, mirrored)).real)


def place_along(place: Place, row: Sequence[TrackedCard]) -> float | None:
    """0 at the first card and 1 at the last. None unless it is on the row, or on its line near an end."""
    first, last = row[0].place, row[-1].place
    if len(row) < 2:
        return 0.5 if place.widths_to(first) <= STEPS_BEYOND else None
    way = last.centre - first.centre
    share = ((place.centre - first.centre) / (way or 1)).real
    # A spread's steps are too short to measure by.
    step = max(abs(way) / (len(row) - 1), (last if share > 0.5 else first).width)
    beyond = max(-share, share - 1) * abs(way) / step
    on_the_line = place.holds(first.centre + share * way, ON_TOP if beyond < 1 else 0)
    return share if beyond <= STEPS_BEYOND and on_the_line else None
