"""Tells what is only the table: a place that is bare and not just hidden, or a pattern taken for a card."""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import Protocol, TypeAlias

import numpy as np

from fifthcard.vision.geometry import Array, Place
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.thumbnail import Thumbnail, brightness

Colour: TypeAlias = Array
"""Blue, green and red, as logarithms. So are the four limits below."""

MOST_RELIT = 0.45
"""A larger change is a shadow falling, or a blackout."""
MOST_TINTED = 0.1
SAME_COLOUR = 0.13
PATTERNED = 0.08
"""The spread of a cloth on which white paper could not lie unnoticed."""
MOSTLY = 0.7
NEARLY_ALL = 0.9
FEWEST_POINTS = 5
EMPTY_FOR_S = 5.0
REMEMBER_EVERY_S = 1.0
REMEMBERED = 12

_INSIDE = np.array([complex(x, y) for x in np.linspace(-0.36, 0.36, 5) for y in np.linspace(-0.4, 0.4, 7)])
_RING = np.array(
    [complex(x, y) for x in (-0.75, 0.75) for y in np.linspace(-0.5, 0.5, 5)]
    + [complex(x, y) for x in np.linspace(-0.6, 0.6, 7) for y in (-0.7, 0.7)]
)


class Surface(Protocol):
    def in_picture(self, point: complex) -> bool: ...

    def colour_round(self, place: Place) -> Colour | None: ...

    def is_bare(self, place: Place, ringed_by: Colour) -> bool: ...

    def is_pattern(self, place: Place) -> bool: ...

    def looked_so_since(self, place: Place, after: float) -> float: ...


def _is_only_relit(change: Colour) -> bool:
    return bool(abs(change.mean()) <= MOST_RELIT and np.abs(change - change.mean()).max() <= MOST_TINTED)


def _share_within(differences: Array, limit: float) -> float:
    return float(np.mean(np.abs(differences).max(axis=1) < limit))


def _on(place: Place, offsets: Array) -> list[complex]:
    points: list[complex] = (place.centre + offsets.real * place.across + offsets.imag * place.down).tolist()
    return points


class Cloth:
    """Its thumbnails of the empty table and of the last seconds serve only while the camera stays put."""

    def __init__(self, first: Thumbnail) -> None:
        self._now = first
        self._empty: Thumbnail | None = None
        self._empty_since: float | None = None
        self._cards: Sequence[Place] = ()
        self._past: deque[tuple[float, Thumbnail]] = deque(maxlen=REMEMBERED)

    def look(self, thumbnail: Thumbnail, table: Table, changed: bool, at: float) -> None:
        self._now = thumbnail
        if not self._past or at - self._past[-1][0] >= REMEMBER_EVERY_S:
            self._past.append((at, thumbnail))
        self._cards = [each.place for each in table.cards if each.card is not None]
        self._cards += [back.place for back in table.backs]
        if changed or table.cards or table.backs:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = at
        elif self._empty is None or at - self._empty_since >= EMPTY_FOR_S:
            self._empty = thumbnail

    def _points(self, place: Place, offsets: Array) -> Array | None:
        """Those in the picture and under no card."""
        near = [card for card in self._cards if abs(card.centre - place.centre) < 2.5 * card.width]
        free = [
            point
            for point in _on(place, offsets)
            if self.in_picture(point) and not any(card.holds(point, 0.08) for card in near)
        ]
        return np.array(free) if len(free) >= FEWEST_POINTS else None

    def _is_as_in(self, earlier: Thumbnail | None, points: Array) -> bool:
        if earlier is None or not earlier.is_of_same_size(self._now):
            return False
        light = self._now.light_against(earlier)
        change = self._now.colours_at(points) - earlier.colours_at(points) - light
        return _is_only_relit(light) and _share_within(change, SAME_COLOUR) >= NEARLY_ALL

    def in_picture(self, point: complex) -> bool:
        return self._now.holds(point)

    def colour_round(self, place: Place) -> Colour | None:
        ring = self._points(place, _RING)
        return None if ring is None else np.median(self._now.colours_at(ring), axis=0)

    def is_bare(self, place: Place, ringed_by: Colour) -> bool:
        inside, ring = self._points(place, _INSIDE), self._points(place, _RING)
        if inside is None or ring is None:
            return False
        around = self._now.colours_at(ring)
        colour = np.median(around, axis=0)
        # Logarithms flatten what is nearly black, where a dark cloth differs little from a blackout.
        if brightness(colour) < brightness(ringed_by) / 2:
            return False
        allowed = SAME_COLOUR + 2 * float(np.median(np.abs(around - colour).max(axis=1)))
        like_its_ring = _share_within(self._now.colours_at(inside) - colour, allowed) >= MOSTLY
        return (like_its_ring and _is_only_relit(colour - ringed_by)) or self._is_as_in(self._empty, inside)

    def is_pattern(self, place: Place) -> bool:
        points = None if self._empty is None else self._points(place, _INSIDE)
        return (
            points is not None
            and self._now.colours_at(points).std(axis=0).max() > PATTERNED
            and self._is_as_in(self._empty, points)
        )

    def looked_so_since(self, place: Place, after: float) -> float:
        """The first time after `after` at which the place looked as it does now.

        It is infinite if there was none, and `after` itself if that is longer ago than is remembered.
        """
        points = np.array([point for point in _on(place, _INSIDE) if self.in_picture(point)])
        for number, (at, earlier) in enumerate(self._past):
            if at > after and len(points) >= FEWEST_POINTS and self._is_as_in(earlier, points):
                return after if number == 0 and len(self._past) == REMEMBERED else at
        return inf
