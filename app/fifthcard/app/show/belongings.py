"""Which cards on the table belong to the present round, and which are left over from earlier ones."""

from collections.abc import Iterable
from dataclasses import replace

from fifthcard.app.show.pooling import same_place
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import area
from fifthcard.vision.table import Reading, Table


def _lies_there(known: Reading, reading: Reading) -> bool:
    alike = 0.6 < area(reading.corners) / max(area(known.corners), 1) < 1.6
    return alike and same_place(known, reading) and (known.card is None or reading.card in (None, known.card))


class Belongings:
    def __init__(self) -> None:
        self.own: set[AnyCard] = set()
        self.places: list[Reading] = []
        """Where the round's cards were last seen."""
        self._leftovers: list[Reading] = []

    def claim(self, table: Table, cards: Iterable[AnyCard] = ()) -> None:
        self.own |= {*cards, *(reading.card for reading in table.cards if reading.card is not None)}
        self.places = list(table.cards)

    def in_play(self, table: Table) -> Table:
        """The table without its leftovers, such as a face-up pile of used cards."""
        if not self._leftovers:
            return table

        def fresh(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
            return tuple(
                each for each in readings if not any(_lies_there(old, each) for old in self._leftovers)
            )

        return replace(table, cards=fresh(table.cards), scraps=fresh(table.scraps))

    def follow(self, settled: Table) -> None:
        """Keep up with nudges, and forget leftovers that have been taken away or laid out anew."""
        present = [
            each
            for each in (*settled.cards, *settled.scraps)
            if any(_lies_there(old, each) for old in self._leftovers)
        ]
        old_cards = {old.card for old in self._leftovers}
        rearranged = sum(each.card in old_cards and each not in present for each in settled.cards) > 1
        nudged = [
            each
            for each in settled.cards
            if each.card is not None
            and each.card in old_cards
            and each not in present
            and _near(each, self._leftovers)
        ]
        self._leftovers = (
            []
            if rearranged
            else [old for old in self._leftovers if any(_lies_there(old, each) for each in present)] + nudged
        )
        seen = [reading for reading in settled.cards if reading.card in self.own]
        if len(seen) > 1:
            self.places = seen + [
                place for place in self.places if all(place.card != each.card for each in seen)
            ]

    def are_gone(self, table: Table, row_length: int) -> bool:
        """One of the round's cards may still show, on top of a pile or in the next row."""
        own = sum(reading.card in self.own for reading in table.cards)
        strangers = sum(reading.card is not None for reading in table.cards) - own
        if own > 1:
            return False
        if strangers >= max(row_length - 1, 1):
            return True
        # A row that was typed in, with the camera seeing nothing, has no place to be gone from.
        return bool(self.places) and not any(
            _lies_there(place, each) for place in self.places for each in table.cards
        )

    def end_round(self, table: Table, by_key: bool) -> None:
        """`table` holds only the cards in play."""
        strangers = any(reading.card not in self.own for reading in table.cards)
        if by_key or not strangers:
            self._leftovers += table.cards
        self.own, self.places = set(), []


def _near(reading: Reading, others: list[Reading]) -> bool:
    reach = float(abs(reading.corners - reading.centre).max())
    return any(
        other.card == reading.card and abs(other.centre - reading.centre).max() < reach for other in others
    )
