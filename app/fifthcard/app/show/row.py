"""What the places and times of tracked cards say about the row that they make."""

from cmath import phase
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import inf, sin

from fifthcard.app.config.setup import STARTS, Setup, Start
from fifthcard.app.reading.advice import advise
from fifthcard.app.reading.verdict import Verdict, judge
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.rows import APART, heading_of, is_evenly_spaced
from fifthcard.vision.spreads import Spread, as_spread
from fifthcard.vision.table import Table, stacked
from fifthcard.vision.tracking.track import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

USUALLY_UNEVEN = 1.45
"""Nearly every real row is more even than this."""
ONE_AT_A_TIME_S = 0.25
STEPS_BEYOND = 2.4
"""A card counts as beside a row within two steps of an end."""
ON_TOP = 0.4
"""A share of a card's side. With its edge no further than this from the row's line, it overlaps the row."""
HELD_FAN = 2
HELD_SPREAD = 4
"""Times the usual wait. A hand on a straight spread is more often about to change it than holding it up."""
LEAST_FANNED = 0.26
"""The sine of 15 degrees."""


def laid_at(card: TrackedCard) -> float:
    return inf if card.laid_at is None else card.laid_at


def is_near(first: TrackedCard, second: TrackedCard) -> bool:
    return first.place.widths_to(second.place) <= APART


def _is_fanned(cards: Sequence[TrackedCard]) -> bool:
    return any(
        abs(sin(phase(one.place.down / other.place.down))) > LEAST_FANNED
        for one, other in combinations(cards, 2)
    )


def are_still(cards: Sequence[TrackedCard], for_s: float, at: float) -> bool:
    """A hand never leaves what it holds up, so that must be steady for longer."""
    if any(at - each.held_at < for_s - EPSILON_S for each in cards):
        for_s *= HELD_FAN if _is_fanned(cards) else HELD_SPREAD
    return all(
        each.in_view
        and each.laid_at is not None
        and not each.reading.touched
        and at - each.still_since >= for_s - EPSILON_S
        for each in cards
    )


def _spread_of(cards: Sequence[TrackedCard]) -> Spread | None:
    readings = [each.reading for each in cards]
    return as_spread(readings) if stacked(readings) else None


def in_order(cards: Iterable[TrackedCard], table: TrackedTable, start: Start) -> list[TrackedCard]:
    heading, ordered = heading_of(start, table.mirrored), list(cards)
    if spread := _spread_of(ordered):
        backwards = (spread.along / heading).real < 0
        return sorted(ordered, key=lambda card: spread.cards.index(card.reading), reverse=backwards)
    return sorted(ordered, key=lambda card: (card.place.centre / heading).real)


def names(cards: Iterable[TrackedCard]) -> tuple[AnyCard, ...]:
    return tuple(each.card for each in cards if each.card is not None)


def _end_to_end(cards: Sequence[TrackedCard]) -> list[TrackedCard]:
    end, _ = max(combinations(cards, 2), key=lambda pair: abs(pair[0].place.centre - pair[1].place.centre))
    return sorted(cards, key=lambda card: abs(card.place.centre - end.place.centre))


def _along(place: Place, first: Place, last: Place) -> tuple[float, complex]:
    """The share of the way from `first` to `last` that a card has got, and their line's nearest point."""
    way = last.centre - first.centre
    share = ((place.centre - first.centre) / (way or 1)).real
    return share, first.centre + share * way


def is_a_row(cards: Sequence[TrackedCard], table: TrackedTable) -> bool:
    """By their places alone, whether or not they can be read."""
    if len(cards) < 3:
        return True
    places, backs = [card.place for card in _end_to_end(cards)], [Place.of(back) for back in table.backs]
    return all(place.holds(_along(place, places[0], places[-1])[1]) for place in places) and (
        is_evenly_spaced(places, backs, USUALLY_UNEVEN)
    )


def _side_behind(way: complex, table: TrackedTable) -> Start:
    return max(STARTS, key=lambda start: (way / heading_of(start, table.mirrored)).real)


def side_of(first: TrackedCard, last: TrackedCard, table: TrackedTable) -> Start:
    """The side of the picture on which a row that runs from `first` to `last` begins."""
    return _side_behind(last.place.centre - first.place.centre, table)


def moved_since(card: TrackedCard, at: float) -> bool:
    return card.moved_at is not None and card.moved_at > at


def laid_in_turn(cards: Sequence[TrackedCard]) -> Sequence[TrackedCard]:
    """From first to last, if they came one after another from one end of their line. Otherwise none."""
    line = _end_to_end(cards) if len(cards) > 1 else []
    for ordered in (line, line[::-1]):
        if all(laid_at(second) - laid_at(first) > ONE_AT_A_TIME_S for first, second in pairwise(ordered)):
            return ordered
    return []


def grown_from(row: Sequence[TrackedCard], table: TrackedTable) -> Start | None:
    """The end at which a row was begun, if its cards show it. A spread begins with its lowest card."""
    if (spread := _spread_of(row)) and spread.upwards is not None:
        return _side_behind(spread.upwards, table)
    begun = min(map(laid_at, row), default=inf)
    # Once the assistant has begun to rearrange, the order in which cards come to rest says nothing.
    rearranged = min((card.moved_at or inf for card in row if moved_since(card, begun)), default=inf)
    in_turn = laid_in_turn([card for card in row if laid_at(card) < rearranged])
    return side_of(in_turn[0], in_turn[-1], table) if in_turn else None


def lies_with(card: TrackedCard, row: Sequence[TrackedCard]) -> bool:
    """On top of a row, or on its line near an end; but not in the very place of one of its cards."""
    if any(card.place.widths_to(other.place) < SAME_PLACE for other in row):
        return False
    if len(row) < 2:
        return all(is_near(card, other) for other in row)
    first, *_, last = _end_to_end(row)
    share, nearest = _along(card.place, first.place, last.place)
    beyond = max(-share, share - 1) * (len(row) - 1)
    return beyond <= STEPS_BEYOND and card.place.holds(nearest, ON_TOP if beyond < 1 else 0)


def cluster_round(seeds: Sequence[TrackedCard], cards: Sequence[TrackedCard]) -> list[TrackedCard]:
    """The seeds, and every card that a chain of neighbours joins to them."""
    cluster = list(seeds)
    for member in cluster:
        cluster += [card for card in cards if card not in cluster and is_near(member, card)]
    return cluster


def _as_a_photo(cards: Iterable[TrackedCard], unread: Iterable[TrackedCard], table: TrackedTable) -> Table:
    """One that showed only these."""
    faces, scraps = (tuple(each.reading for each in some if each.in_view) for some in (cards, unread))
    return Table(faces, scraps, table.backs, table.mirrored)


def read_row(
    cards: Iterable[TrackedCard],
    unread: Iterable[TrackedCard],
    table: TrackedTable,
    setup: Setup,
    start: Start,
) -> Verdict:
    return judge(_as_a_photo(cards, unread, table), setup.method, start)


def read_hand(
    cards: Iterable[TrackedCard], unread: Iterable[TrackedCard], table: TrackedTable, setup: Setup
) -> Verdict:
    return advise(_as_a_photo(cards, unread, table), setup.method, setup.start)
