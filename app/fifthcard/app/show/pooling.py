"""Pools the readings of a still table, so that one bad frame changes nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fifthcard.vision.geometry import side_lengths
from fifthcard.vision.table import Doubt, Reading, Table

SAME_PLACE = 0.35
"""A share of a card's width."""


def same_place(first: Reading, second: Reading) -> bool:
    return float(np.hypot(*(first.centre - second.centre))) < SAME_PLACE * float(
        side_lengths(first.corners).min()
    )


def _vote(sightings: Sequence[Reading], frames: int) -> Reading:
    votes = Counter(sighting.card for sighting in sightings if sighting.card is not None)
    touched = 2 * sum(sighting.touched for sighting in sightings) > frames
    if votes:
        card, count = votes.most_common(1)[0]
        # One frame may dissent. A card that two frames read otherwise is not being read at all.
        if 2 * count > frames and votes.total() - count <= 1:
            return replace(next(each for each in reversed(sightings) if each.card == card), touched=touched)
    doubt = next((each.doubt for each in reversed(sightings) if each.doubt), Doubt.UNCLEAR)
    return replace(sightings[-1], doubt=doubt, touched=touched)


def pool(tables: Sequence[Table]) -> Table:
    if len(tables) < 2:
        return tables[0] if tables else Table()
    places: list[list[tuple[Reading, bool]]] = []
    for table in tables:
        earlier = list(places)
        for reading in (*table.cards, *table.scraps):
            place = next((place for place in earlier if same_place(place[-1][0], reading)), None)
            if place is None:
                places.append(place := [])
            else:
                earlier = [other for other in earlier if other is not place]
            place.append((reading, reading in table.cards))

    cards: list[Reading] = []
    scraps: list[Reading] = []
    for place in places:
        # What shows now and then may be a fifth card, so it is kept as a scrap; what showed once is dropped.
        if len(place) > 1:
            reading = _vote([sighting for sighting, _ in place], len(tables))
            whole = 2 * sum(whole for _, whole in place) > len(tables)
            (cards if whole else scraps).append(reading)
    sides = Counter(table.mirrored for table in tables)
    mirrored, count = sides.most_common(1)[0]
    return Table(tuple(cards), tuple(scraps), tables[-1].backs, mirrored if 2 * count > len(tables) else None)


class Steadier:
    """The readings since the cards last moved."""

    def __init__(self) -> None:
        self._readings: list[tuple[float, Table]] = []
        self._latest = Table()
        self.since = 0.0
        self.table = Table()
        """Pooled; or the latest reading, while there are too few to pool."""

    @property
    def count(self) -> int:
        return len(self._readings)

    def restart(self, at: float) -> None:
        self._readings, self.since = [], at

    def add(self, table: Table, at: float, span_s: float) -> None:
        # Cards that arrive where nothing was watched show no movement: two readings that agree show them.
        if (
            self._readings
            and len(table.cards) == len(self._latest.cards) > len(self.table.cards)
            and self._is_new(table)
        ):
            self._readings, self.since = self._readings[-1:], self._readings[-1][0]
        self._readings.append((at, table))
        while len(self._readings) > 3 and at - self._readings[0][0] > span_s:
            del self._readings[0]
        self._latest = table
        self.table = pool([table for _, table in self._readings]) if self.count > 2 else table

    def _is_new(self, table: Table) -> bool:
        known = (*self.table.cards, *self.table.scraps)
        return any(not any(same_place(card, other) for other in known) for card in table.cards)
