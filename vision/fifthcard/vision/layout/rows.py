"""Whether cards lie in one line or spread, and their order along it."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from fifthcard.models.labels import DOUBTED
from fifthcard.vision.geometry import Place, area, corners_of, dot, scaled, shared_area
from fifthcard.vision.layout.spreads import Spread, as_spread
from fifthcard.vision.table import Reading, Table

HEADINGS = {"left": 1 + 0j, "right": -1 + 0j, "top": 1j, "bottom": -1j}
"""Like all points and directions here, as x + yj."""

# Distances are shares of each card's own extent that way, which allows for perspective.
MOST_OFF_LINE = 0.35
LEAST_APART = 0.3
FRAGMENT_OFF_LINE = 0.42
LEAST_FRAGMENT_HEIGHT = 0.5
"""However little of a fifth card shows beside the row, it stands half as tall as its neighbour."""
CARD_SIZED = 0.75
"""The least ratio of two areas, the smaller to the larger."""
BESIDE_A_SPREAD = 1.4
"""Any fragment that touches a card of a spread, grown this much, may be a card of it."""
LEAST_ALONG_HEADING = 0.5
"""The cosine of the steepest slant, 60 degrees, at which a row still has a clear first end."""
APART = 1.9
"""In card widths, from centre to centre. Beyond this another card would fit between two."""
MOST_UNEVEN = 1.75
"""The widest step over the narrowest. A card missing from a row makes it 2."""


class Shape(Enum):
    ROW = auto()
    ACROSS = auto()
    """One line, but across the direction in which it should be read."""
    SCATTERED = auto()
    GAPPED = auto()
    """One line, but with a card or two lying away from the rest."""


@dataclass(frozen=True)
class Layout:
    cards: tuple[Reading, ...]
    """In reading order. With them are fragments on the line of a row, or card-sized ones in a scatter."""
    shape: Shape


def heading_of(start: str, mirrored: bool | None) -> complex:
    """The way that a row runs in the picture, given the side of the unmirrored picture on which it begins."""
    return -HEADINGS[start].conjugate() if mirrored else HEADINGS[start]


def _extent(reading: Reading, direction: complex) -> float:
    reaches = [(corner / direction).real for corner in corners_of(reading.corners)]
    return max(max(reaches) - min(reaches), 1)


def _line(cards: Sequence[Reading]) -> tuple[complex, complex]:
    """A point on the line that best fits the cards' centres, and its direction."""
    middle = sum(card.centre for card in cards) / len(cards)
    # Squaring doubles every angle, so that cards on either side of the middle pull the same way.
    return middle, cmath.rect(1, cmath.phase(sum((card.centre - middle) ** 2 for card in cards)) / 2)


def _in_one_line(cards: Sequence[Reading], middle: complex, along: complex) -> bool:
    across = along * 1j
    if any(abs(dot(card.centre - middle, across)) > MOST_OFF_LINE * _extent(card, across) for card in cards):
        return False
    ordered = sorted((dot(card.centre, along), _extent(card, along)) for card in cards)
    return all(
        second - first > LEAST_APART * min(first_extent, second_extent)
        for (first, first_extent), (second, second_extent) in pairwise(ordered)
    )


def lies_between(filler: Place, first: Place, second: Place) -> bool:
    way = (filler.centre - first.centre) / (second.centre - first.centre or 1)
    return 0.2 < way.real < 0.8 and abs(way.imag) < 0.25


def _is_evenly_spaced(row: Sequence[Place], fillers: Sequence[Place]) -> bool:
    """`row` is in order. A filler, such as a face-down card, splits the step that it lies in."""
    steps = [first.widths_to(second) for first, second in pairwise(row)]
    filled = [
        step / (1 + sum(lies_between(filler, *pair) for filler in fillers)) if step > APART else step
        for step, pair in zip(steps, pairwise(row), strict=True)
    ]
    return max(filled, default=0) <= max(APART, MOST_UNEVEN * min(filled, default=0))


def _is_in_the_way(fragment: Reading, cards: Sequence[Reading], shape: Shape) -> bool:
    """It lies on the line of a row, or is the size of a card among scattered ones."""
    nearest = min(cards, key=lambda card: abs(card.centre - fragment.centre))
    if shape is Shape.SCATTERED:
        smaller, larger = sorted((area(fragment.corners), area(nearest.corners)))
        return smaller > CARD_SIZED * larger
    middle, along = _line(cards)
    height, own_height = _extent(nearest, along * 1j), _extent(fragment, along * 1j)
    is_on_line = abs(dot(fragment.centre - middle, along * 1j)) < FRAGMENT_OFF_LINE * max(height, own_height)
    return is_on_line and own_height > LEAST_FRAGMENT_HEIGHT * height


def _direction(along: complex, heading: complex) -> tuple[Shape, complex]:
    if abs(dot(along, heading)) < LEAST_ALONG_HEADING:
        return Shape.ACROSS, along if dot(along, 1 + 1j) > 0 else -along
    return Shape.ROW, along if dot(along, heading) > 0 else -along


def _lay_out_spread(spread: Spread, fragments: Sequence[Reading], heading: complex) -> Layout:
    cards, (shape, heading) = spread.cards, _direction(spread.along, heading)
    row = cards[:: 1 if dot(spread.along, heading) > 0 else -1]
    for fragment in fragments:
        touches = any(shared_area(fragment.corners, scaled(card.corners, BESIDE_A_SPREAD)) for card in cards)
        if touches or _is_in_the_way(fragment, cards, shape):
            row.insert(sum(dot(fragment.centre - card.centre, heading) > 0 for card in row), fragment)
    return Layout(tuple(row), shape)


def lay_out(table: Table, start: str) -> Layout:
    """`start` is the side of the unmirrored picture on which the row begins, or "auto".

    Then a spread begins with its lowest card, and anything else on the left.
    """
    heading = heading_of("left" if start == "auto" else start, table.mirrored)
    if spread := as_spread(table.cards):
        if start == "auto" and spread.upwards is not None:
            heading = spread.upwards
        return _lay_out_spread(spread, table.fragments, heading)
    # Cards that are fanned about their middles each lie on all below. That pile has layers but no ends.
    if len(table.cards) > 2 and {len(card.lies_on) for card in table.cards} == {*range(len(table.cards))}:
        return Layout(tuple(sorted(table.cards, key=lambda card: len(card.lies_on))), Shape.SCATTERED)
    cards, shape = list(table.cards), Shape.ROW
    if len(cards) > 1:
        middle, along = _line(cards)
        is_a_line = _in_one_line(cards, middle, along)
        shape, heading = _direction(along, heading) if is_a_line else (Shape.SCATTERED, heading)
        cards += [fragment for fragment in table.fragments if _is_in_the_way(fragment, table.cards, shape)]
    elif not cards:
        cards += [fragment for fragment in table.fragments if fragment.confidence > DOUBTED]
    cards.sort(key=lambda card: dot(card.centre, heading))
    whole = [card.place for card in cards if card in table.cards]
    fillers = [each.place for each in (*table.backs, *(card for card in cards if card in table.fragments))]
    if shape is not Shape.SCATTERED and not _is_evenly_spaced(whole, fillers):
        shape = Shape.GAPPED
    return Layout(tuple(cards), shape)


def find_row(table: Table, start: str, length: int) -> Layout:
    """As `lay_out`; but beside a whole row of trusted cards, what is in doubt matters only on its line."""
    trusted = tuple(card for card in table.cards if not card.objection)
    unread = tuple(card for card in table.cards if card.objection)
    if unread and len(trusted) == length:
        layout = lay_out(replace(table, cards=trusted, fragments=table.fragments + unread), start)
        if layout.shape is Shape.ROW and len(layout.cards) == length > 1:
            return layout
    return lay_out(table, start)
