"""Follows the face-down cards. They all look alike, so each is known only by its place.

One that is newly laid cues the show. So wherever there is doubt, a back is taken to have been there before.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Reading
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.cloth import Surface
from fifthcard.vision.tracking.motion import Motion
from fifthcard.vision.tracking.presence import GONE_S, Presence
from fifthcard.vision.tracking.tracked import TrackedBack

FORGOTTEN_S = 60.0
FOUND_WITHIN_S = 1.0
"""Of the first reading after an interruption."""
DEPARTURES_KEPT = 8


class _Departure(NamedTuple):
    place: Place
    at: float
    laid_at: float


class _Back:
    def __init__(self, reading: Reading, at: float, placements: Iterator[int]) -> None:
        self.reading = reading
        self.motion, self.presence = Motion(reading.place, at, placements), Presence(at)
        self.laid_by = inf
        """It is known to have been there by then, though it was seen only later."""

    def see(self, reading: Reading, at: float) -> None:
        if self.presence.hidden:
            self.motion.still_since = at
        self.presence.see(at)
        self.motion.note_hands(self.reading, reading, at)
        placement = self.motion.placement
        self.motion.locate(reading.place, at)
        self.laid_by = self.laid_by if placement == self.motion.placement else inf
        self.motion.settle(at)
        self.reading = reading

    @property
    def laid_at(self) -> float | None:
        return None if self.motion.laid_at is None else min(self.motion.laid_at, self.laid_by)

    def is_kept(self, at: float) -> bool:
        patience_s = GONE_S if self.motion.laid_at is None else FORGOTTEN_S
        return not self.presence.is_gone(at) and self.presence.missing_for(at) < patience_s


class BackTracker:
    def __init__(self, placements: Iterator[int]) -> None:
        self._placements = placements
        self._backs: list[_Back] = []
        self._departures: deque[_Departure] = deque(maxlen=DEPARTURES_KEPT)
        self._expected_until: float | None = -inf
        """Backs that are there by then were laid unseen. None until the next reading."""

    @property
    def in_question(self) -> bool:
        return any(
            back.motion.laid_at is None or back.presence.vacant_since is not None for back in self._backs
        )

    def expect(self) -> None:
        """Any back in the next picture has been lying there for a long time."""
        self._expected_until = None

    def interrupt(self) -> None:
        if self._backs:
            self.expect()
        self._backs = []
        self._departures.clear()

    def follow_camera(self, camera: CameraMotion) -> None:
        for back in self._backs:
            back.motion.follow_camera(camera)

    def update(
        self, readings: Sequence[Reading], faces: Sequence[Reading], surface: Surface, at: float
    ) -> None:
        if self._expected_until is None:
            self._expected_until = at + FOUND_WITHIN_S
        for reading in readings:
            unseen = (back for back in self._backs if back.presence.last_seen < at)
            back = min(unseen, key=lambda back: back.motion.place.distance_to(reading.place), default=None)
            if back and back.motion.place.distance_to(reading.place) < SAME_PLACE:
                self._see(back, reading, surface, at)
            else:
                self._backs.append(back := _Back(reading, at, self._placements))
                back.laid_by = -inf if at <= self._expected_until else inf
        for back in self._backs:
            if back.presence.last_seen < at:
                self._miss(back, faces, surface, at)
        self._backs = [back for back in self._backs if back.is_kept(at)]

    def _see(self, back: _Back, reading: Reading, surface: Surface, at: float) -> None:
        was_laid = back.laid_at is not None
        back.see(reading, at)
        if back.laid_at is None:
            return
        back.presence.note_cloth(surface, place := back.motion.place, at)
        if not was_laid:
            # The reader can overlook a back for a long time, and seeing it at last is not laying it.
            left_at = (each.at for each in self._departures if each.place.distance_to(place) < 1)
            back.laid_by = min(back.laid_by, surface.looked_so_since(place, max(left_at, default=-inf)))

    def _miss(self, back: _Back, faces: Sequence[Reading], surface: Surface, at: float) -> None:
        place = back.motion.place
        replaced = any(place.distance_to(face.place) < SAME_PLACE for face in faces)
        back.presence.miss(replaced or back.presence.is_bare(surface, place), at)
        if back.presence.is_gone(at) and back.laid_at is not None:
            self._departures.append(_Departure(place, at - GONE_S, back.laid_at))

    def note_only_hidden(self, since: float) -> None:
        """The faces that seemed to go then have come back, so a back that went with them never left."""
        went = [each.laid_at for each in self._departures if each.at >= since]
        went += [
            back.laid_at
            for back in self._backs
            if back.laid_at is not None and back.presence.missing_since is not None
        ]
        for back in self._backs:
            if back.presence.first_seen > since:
                back.laid_by = min([back.laid_by, *went])

    def frozen(self) -> tuple[TrackedBack, ...]:
        return tuple(
            TrackedBack(back.reading, back.motion.place, back.laid_at, back.motion.still_since)
            for back in self._backs
            if back.laid_at is not None and not back.presence.hidden
        )
