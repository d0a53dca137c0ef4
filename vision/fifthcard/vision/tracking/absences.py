"""Remembers the cards that seemed to go, in case they were only out of sight."""

from collections.abc import Sequence
from typing import NamedTuple

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking.track import EPSILON_S, SAME_PLACE, Track

AWAITED_S = 3.0
TOGETHER_S = 0.3
RETURNING_S = 1.0
LEFT_TOGETHER_S = 2.0
SAME_SHIFT = 0.15
UNDISTURBED = 0.04
"""A hand seldom puts a card back this exactly."""


class Absence(NamedTuple):
    laying: int
    laid_at: float | None
    last_seen: float
    place: Place | None
    """None if the picture itself was interrupted, so that the card may now be anywhere."""
    alone: bool = True
    """False if other cards went at about the same time."""
    for_good: bool = False
    """Whether another card has had its place since, so that it cannot have been only hidden."""


class Absences:
    """Holds each card at most once, so it cannot grow with time."""

    def __init__(self) -> None:
        self._absent: dict[AnyCard, Absence] = {}
        self._returning: dict[Track, Absence] = {}
        self._is_waiting = False
        self._awaited_until: float | None = None
        """None until the first reading after an interruption."""

    def add(self, card: AnyCard, absence: Absence) -> None:
        if absence.place is None:
            if not self._is_waiting:
                self._absent = {card: each for card, each in self._absent.items() if each.place is not None}
            self._is_waiting, self._awaited_until = True, None
        self._absent[card] = absence
        together = [
            name
            for name, each in self._absent.items()
            if abs(each.last_seen - absence.last_seen) <= LEFT_TOGETHER_S
        ]
        if len(together) > 1:
            self._absent |= {name: self._absent[name]._replace(alone=False) for name in together}

    @property
    def awaited(self) -> frozenset[int]:
        return frozenset(
            each.laying for each in self._absent.values() if self._is_waiting and each.place is None
        )

    def recognise(self, tracks: Sequence[Track], at: float) -> None:
        """Gives their old layings back to the new tracks of cards that never really left."""
        if self._awaited_until is None:
            self._awaited_until = at + AWAITED_S
        self._is_waiting = at <= self._awaited_until
        for track in tracks:
            if track.confirmed and track.laid_at is not None and at - track.laid_at < RETURNING_S:
                self._give_away(track)
            if track.confirmed and track.card in self._absent and at - track.first_seen < RETURNING_S:
                self._returning[track] = absence = self._absent.pop(track.card)
                track.moved_at = absence.last_seen
        self._returning = {
            track: absence
            for track, absence in self._returning.items()
            if at - track.first_seen < RETURNING_S
        }
        for track, absence in self._returning.items():
            if track.laying != absence.laying and self._never_left(track, absence, self._awaited_until):
                track.resume(absence.laying, absence.laid_at)

    def _give_away(self, newcomer: Track) -> None:
        for card, each in self._absent.items():
            if each.place and not each.alone and newcomer.distance_to(each.place) < SAME_PLACE:
                self._absent[card] = each._replace(for_good=True)

    def _never_left(self, track: Track, absence: Absence, awaited_until: float) -> bool:
        company = [
            (other, was)
            for other, was in self._returning.items()
            if other is not track and abs(other.first_seen - track.first_seen) <= TOGETHER_S + EPSILON_S
        ]
        if absence.place is None:
            still_absent = sum(each.place is None for each in self._absent.values())
            returned = sum(was.place is None for _, was in company)
            return track.first_seen <= awaited_until or returned > still_absent
        if absence.laid_at is None or absence.for_good:
            return False
        shift, width = track.place.centre - absence.place.centre, absence.place.width
        # People lay cards one at a time, so cards that come back together were under a coat.
        if any(
            was.place
            and not was.for_good
            and abs(other.place.centre - was.place.centre - shift) < SAME_SHIFT * width
            for other, was in company
        ):
            return True
        return absence.alone and abs(track.first_place.centre - absence.place.centre) < UNDISTURBED * width
