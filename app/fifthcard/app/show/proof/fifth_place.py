"""Where the fifth card goes: in a gap of the row, or just beyond an end."""

from collections.abc import Sequence
from enum import Flag, auto
from itertools import pairwise
from statistics import mean, median_low

from fifthcard.vision.geometry import Place, dot
from fifthcard.vision.layout.rows import APART, lies_between

NEAREST_STEPS, FURTHEST_STEPS = 0.6, 1.6
MOST_OFF_LINE = 0.5
"""A share of the height of a card of the row."""
JUST_OUTSIDE_STEPS, JUST_OFF_LINE = 2.4, 1.1


class Spot(Flag):
    BEFORE = auto()
    AFTER = auto()
    GAP = auto()
    ON_THE_ROW = auto()
    JUST_OUTSIDE = auto()
    AWAY = auto()
    FIFTH = BEFORE | AFTER | GAP


class FifthPlace:
    def __init__(self, row: Sequence[Place], along: complex) -> None:
        self._row, self._along = row, along

    def _step_beyond(self, end: Place) -> float:
        """In pixels. It is at least a card's width, since a spread's steps are too short to measure by."""
        width = end.extent(self._along)
        steps = [
            abs(second.centre - first.centre) / mean((first.extent(self._along), second.extent(self._along)))
            for first, second in pairwise(self._row)
        ]
        return width * max(median_low(steps or [1.2]), 1)

    def beyond(self, is_after: bool) -> Place:
        """Where a card would lie that carried the row on."""
        end = self._row[-1 if is_after else 0]
        reach = max(self._step_beyond(end), 1.1 * end.extent(self._along))
        return end._replace(centre=end.centre + (reach if is_after else -reach) * self._along)

    def spot_of(self, place: Place) -> Spot:
        first, last = self._row[0], self._row[-1]
        is_after = dot(place.centre - (first.centre + last.centre) / 2, self._along) > 0
        end = last if is_after else first
        way = place.centre - end.centre
        steps = dot(way, self._along if is_after else -self._along) / self._step_beyond(end)
        off_line = abs(dot(way, self._along * 1j)) / end.extent(self._along * 1j)
        if steps > JUST_OUTSIDE_STEPS or off_line > JUST_OFF_LINE:
            return Spot.AWAY
        gaps = ((one, other) for one, other in pairwise(self._row) if one.widths_to(other) > APART)
        if any(lies_between(place, *gap) for gap in gaps):
            return Spot.GAP
        if steps < NEAREST_STEPS:
            return Spot.ON_THE_ROW if off_line < 0.9 else Spot.AWAY
        if steps > FURTHEST_STEPS or off_line > MOST_OFF_LINE:
            return Spot.JUST_OUTSIDE
        return Spot.AFTER if is_after else Spot.BEFORE
