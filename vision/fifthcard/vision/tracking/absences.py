"""Remembers the cards that seemed to go, in case they were only out of sight."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.track import Track

AWAITED_S = 3.0
TOGETHER_S = 0.3
RETURNING_S = 1.0
LEFT_TOGETHER_S = 2.0
SAME_SHIFT = 0.15
UNDISTURBED = 0.04
"""A hand seldom puts a card back this exactly."""


class Absence(NamedTuple):
    placement: int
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
        self.found_until = inf
        """A card that is first seen by then was there all along. The next reading sets it."""

    def add(self, card: AnyCard, absence: Absence) -> None:
        self._absent[card] = absence
        together = [
            name
            for name, each in self._absent.items()
            if abs(each.last_seen - absence.last_seen) <= LEFT_TOGETHER_S
        ]
        if len(together) > 1:
            self._absent |= {name: self._absent[name]._replace(alone=False) for name in together}

    def _note(self, track: Track, place: Place | None) -> None:
        if track.identity.confirmed and (card := track.identity.card) is not None:
            motion = track.motion
            self.add(card, Absence(motion.placement, motion.laid_at, track.presence.last_seen, place))

    def note_gone(self, track: Track) -> None:
        self._note(track, track.motion.place)

    def interrupt(self, tracks: Sequence[Track]) -> None:
        if not self._is_waiting:
            self._absent = {card: each for card, each in self._absent.items() if each.place is not None}
        self._is_waiting, self.found_until = True, inf
        for track in tracks:
            self._note(track, None)

    @property
    def awaited(self) -> frozenset[int]:
        return frozenset(
            each.placement for each in self._absent.values() if self._is_waiting and each.place is None
        )

    def recognise(self, tracks: Sequence[Track], at: float) -> float | None:
        """Gives cards that never really left their old placements back. Returns when they seemed to go."""
        self.found_until = min(self.found_until, at + AWAITED_S)
        self._is_waiting = at <= self.found_until
        for track in (track for track in tracks if track.identity.confirmed):
            card, motion = track.identity.card, track.motion
            if motion.laid_at is not None and at - motion.laid_at < RETURNING_S:
                self._give_away(track)
            if card in self._absent and at - track.presence.first_seen < RETURNING_S:
                self._returning[track] = absence = self._absent.pop(card)
                motion.moved_at = absence.last_seen
        self._returning = {
            track: absence
            for track, absence in self._returning.items()
            if at - track.presence.first_seen < RETURNING_S
        }
        returned = [
            (track, absence)
            for track, absence in self._returning.items()
            if track.motion.placement != absence.placement and self._never_left(track, absence)
        ]
        for track, absence in returned:
            track.motion.resume(absence.placement, absence.laid_at)
        return min((absence.last_seen for _, absence in returned), default=None)

    def _give_away(self, newcomer: Track) -> None:
        for card, each in self._absent.items():
            if each.place and not each.alone and newcomer.distance_to(each.place) < SAME_PLACE:
                self._absent[card] = each._replace(for_good=True)

    def _never_left(self, track: Track, absence: Absence) -> bool:
        came_at = track.presence.first_seen
        company = [
            (other, was)
            for other, was in self._returning.items()
            if other is not track and abs(other.presence.first_seen - came_at) <= TOGETHER_S + EPSILON_S
        ]
        if absence.place is None:
            still_absent = sum(each.place is None for each in self._absent.values())
            returned = sum(was.place is None for _, was in company)
            return came_at <= self.found_until or returned > still_absent
        if absence.laid_at is None or absence.for_good:
            return False
        shift, width = track.motion.place.centre - absence.place.centre, absence.place.width
        # People lay cards one at a time, so cards that come back together were under a coat.
        if any(
            was.place
            and not was.for_good
            and abs(other.motion.place.centre - was.place.centre - shift) < SAME_SHIFT * width
            for other, was in company
        ):
            return True
        return absence.alone and abs(track.first_place.centre - absence.place.centre) < UNDISTURBED * width
