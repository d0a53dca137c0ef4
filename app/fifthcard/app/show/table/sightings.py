"""Follows each face for as long as it stays in view. Unlike a track, it need never lie still."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Reading, Table

GONE_S = 0.35
LAIN_S = 2.5
COVERED_S = 5.0
"""What had lain for the first of these, and is back in its very place within the second, was only covered."""
NEAR = 0.7
SAME_PLACE = 0.12
"""In card widths."""
FAIR_GUESS = 0.4
NOTICED_S = 1.0
"""Whoever has shown a card for this long takes it to have been counted."""
LONGEST_STEP_S = 0.25
"""One reading vouches for no longer than this."""


@dataclass(frozen=True, eq=False)
class Sighting:
    place: Place
    first_seen: float
    last_seen: float
    card: AnyCard | None = None
    """None until it has been trusted."""
    seconds: float = 0.0
    readings: int = 0
    trusted: int = 0
    touched: int = 0
    """How many of its readings were so."""
    guesses: Counter[AnyCard] = field(default_factory=Counter)
    is_in_hand: bool = False
    misses: int = 0
    """How many readings in a row have lacked it."""
    is_gone: bool = False
    is_done: bool = False
    """It has been counted, or was there before the round. It counts for nothing while it stays."""

    @property
    def is_confirmed(self) -> bool:
        """One reading alone may be a misreading."""
        return self.trusted > 1

    @property
    def is_noticed(self) -> bool:
        return self.seconds >= NOTICED_S - 1e-6

    @property
    def likely_card(self) -> AnyCard | None:
        """What most of its readings took it for."""
        return next((card for card, times in self.guesses.items() if 2 * times > self.readings), None)

    def may_become(self, card: AnyCard) -> bool:
        """For one that is unread. On a pile, another card may have been dealt over it."""
        is_held = 3 * self.touched >= self.readings
        return not self.is_noticed or self.likely_card == card or (is_held and self.likely_card is None)

    def seen_as(self, reading: Reading, at: float) -> "Sighting":
        guess = reading.guess if reading.confidence >= FAIR_GUESS else None
        return replace(
            self,
            place=reading.place,
            last_seen=at,
            card=self.card if reading.card is None else reading.card,
            seconds=self.seconds + min(at - self.last_seen, LONGEST_STEP_S),
            readings=self.readings + 1,
            trusted=self.trusted + (reading.card is not None),
            touched=self.touched + reading.touched,
            guesses=self.guesses + Counter(() if guess is None else (guess,)),
            is_in_hand=reading.touched or reading.held,
            misses=0,
            is_gone=False,
        )

    def missed(self, at: float) -> "Sighting":
        # Never for the lack of one reading, however long ago the one before it was.
        return replace(
            self, misses=self.misses + 1, is_gone=self.misses > 0 and at - self.last_seen >= GONE_S
        )

    def may_be_covered(self, at: float) -> bool:
        has_lain = self.card is None or (
            self.last_seen - self.first_seen >= LAIN_S and 2 * self.touched < self.readings
        )
        return self.is_done and has_lain and at - self.last_seen < COVERED_S


def _faces(table: Table) -> list[Reading]:
    """The trusted first. Beside a card, a fragment is a pile's edge or the rest of the packet.

    So is a card that runs out of the picture: it can be read, but may only be waiting its turn.
    """
    at_the_edge = [replace(each, doubt=each.objection) for each in table.cards if each.runs_out]
    parts = [each for each in (*at_the_edge, *table.fragments) if each.guess is not None]
    faces = [each for each in table.cards if not each.runs_out] or parts
    return sorted(faces, key=lambda each: each.card is None)


def _nearest(sightings: Iterable[Sighting], reading: Reading, within: float) -> Sighting | None:
    distances = {each: each.place.distance_to(reading.place) for each in sightings}
    return min(
        (each for each in distances if distances[each] < within), key=distances.__getitem__, default=None
    )


def _continued(reading: Reading, sightings: Sequence[Sighting]) -> Sighting | None:
    recent = [each for each in sightings if not each.is_gone]
    covered = [each for each in sightings if each.is_gone and each.card in (reading.card, reading.guess)]
    unread = [each for each in recent if each.card is None]
    if reading.card is not None:
        named = (each for each in recent if each.card == reading.card)
        unread = [each for each in unread if not each.is_done and each.may_become(reading.card)]
        return next(named, None) or _nearest(covered, reading, SAME_PLACE) or _nearest(unread, reading, NEAR)
    guessed = (each for each in recent if each.card is not None and each.card == reading.guess)
    return (
        _nearest(guessed, reading, NEAR)
        or _nearest(unread, reading, NEAR)
        or _nearest((*covered, *(each for each in sightings if each.card is None)), reading, SAME_PLACE)
    )


def follow(
    sightings: Sequence[Sighting], table: Table, at: float
) -> tuple[tuple[Sighting, ...], list[Sighting]]:
    """Those that go on, oldest first, and those that have ended."""
    unseen, seen = list(sightings), []
    for reading in _faces(table):
        if before := _continued(reading, unseen):
            unseen.remove(before)
        seen.append((before or Sighting(reading.place, at, at)).seen_as(reading, at))

    def goes_on(each: Sighting) -> bool:
        is_replaced = any(
            other.card is not None and other.place.distance_to(each.place) < NEAR for other in seen
        )
        if each.is_gone:
            return each.may_be_covered(at) and not (is_replaced and each.card is not None)
        # A few poor readings of a card that has been read again are no second card.
        return not is_replaced or each.card is not None or each.is_noticed or each.is_done

    missed = {each: each.missed(at) for each in unseen}
    kept = sorted((*seen, *filter(goes_on, missed.values())), key=lambda each: each.first_seen)
    return tuple(kept), [before for before, now in missed.items() if now not in kept]
