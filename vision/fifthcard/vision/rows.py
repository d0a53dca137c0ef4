"""Whether cards lie in one line, and their order along it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

import numpy as np

from fifthcard.vision.geometry import Array, Place
from fifthcard.vision.table import Reading, Table

HEADINGS = {"left": (1, 0), "right": (-1, 0), "top": (0, 1), "bottom": (0, -1)}

# Distances are shares of each card's own extent that way, which allows for perspective.
MOST_OFF_LINE = 0.27
LEAST_APART = 0.3
SCRAP_OFF_LINE = 0.42
LEAST_SCRAP_HEIGHT = 0.5
"""However little of a fifth card shows beside the row, it stands half as tall as its neighbour."""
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
    """In reading order. Unread scraps on the line of a row are among them."""
    shape: Shape


def _extent(reading: Reading, direction: Array) -> float:
    reaches: list[float] = (reading.corners @ direction).tolist()
    return max(max(reaches) - min(reaches), 1)


def _line(cards: Sequence[Reading]) -> tuple[Array, Array, Array]:
    """A point on the line that best fits the cards' centres, and the directions along and across it."""
    centres = np.array([card.centre for card in cards])
    middle = centres.mean(axis=0)
    along, across = np.linalg.svd(centres - middle)[2]
    return middle, along, across


def _in_one_line(cards: Sequence[Reading], middle: Array, along: Array, across: Array) -> bool:
    if any(abs((card.centre - middle) @ across) > MOST_OFF_LINE * _extent(card, across) for card in cards):
        return False
    ordered = sorted(cards, key=lambda card: float(card.centre @ along))
    return all(
        (second.centre - first.centre) @ along
        > LEAST_APART * min(_extent(first, along), _extent(second, along))
        for first, second in pairwise(ordered)
    )


def lies_between(filler: Place, first: Place, second: Place) -> bool:
    way = (filler.centre - first.centre) / (second.centre - first.centre or 1)
    return 0.2 < way.real < 0.8 and abs(way.imag) < 0.25


def is_evenly_spaced(
    row: Sequence[Place], fillers: Sequence[Place], most_uneven: float = MOST_UNEVEN
) -> bool:
    """`row` is in order. A filler, such as a face-down card, splits the step that it lies in."""
    steps = [first.widths_to(second) for first, second in pairwise(row)]
    filled = [
        step / (1 + sum(lies_between(filler, *pair) for filler in fillers)) if step > APART else step
        for step, pair in zip(steps, pairwise(row), strict=True)
    ]
    return max(filled, default=0) <= max(APART, most_uneven * min(filled, default=0))


def lay_out(table: Table, start: str) -> Layout:
    """`start` is the side of the unmirrored picture on which the row begins."""
    heading = np.array(HEADINGS[start]) * (-1 if table.mirrored else 1, 1)
    cards, shape = list(table.cards), Shape.ROW
    line = _line(cards) if len(cards) > 1 else None
    if line and not _in_one_line(cards, *line):
        shape = Shape.SCATTERED
    elif line:
        middle, along, across = line
        for scrap in table.scraps:
            nearest = min(table.cards, key=lambda card: float(np.linalg.norm(card.centre - scrap.centre)))
            height = _extent(nearest, across)
            on_the_line = abs((scrap.centre - middle) @ across) < SCRAP_OFF_LINE * max(
                height, _extent(scrap, across)
            )
            if on_the_line and _extent(scrap, across) > LEAST_SCRAP_HEIGHT * height:
                cards.append(scrap)
        if abs(along @ heading) < LEAST_ALONG_HEADING:
            shape, heading = Shape.ACROSS, along * np.sign(along.sum())
        else:
            heading = along * np.sign(along @ heading)
    cards.sort(key=lambda card: float(card.centre @ heading))
    whole = [card.place for card in cards if card in table.cards]
    fillers = [*map(Place.of, table.backs), *(card.place for card in cards if card in table.scraps)]
    if shape is not Shape.SCATTERED and not is_evenly_spaced(whole, fillers):
        shape = Shape.GAPPED
    return Layout(tuple(cards), shape)


def find_row(table: Table, start: str, length: int) -> Layout:
    """As `lay_out`; but beside a whole row of trusted cards, what is unread matters only on its line."""
    trusted = tuple(card for card in table.cards if card.card is not None)
    unread = tuple(card for card in table.cards if card.card is None)
    if unread and len(trusted) == length:
        layout = lay_out(replace(table, cards=trusted, scraps=table.scraps + unread), start)
        if layout.shape is Shape.ROW and len(layout.cards) == length > 1:
            return layout
    return lay_out(table, start)
