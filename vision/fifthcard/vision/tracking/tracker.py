"""Matches each reading of a table to the cards already known."""

from collections.abc import Iterable
from itertools import count
from math import inf

from fifthcard.protocol import AnyCard
from fifthcard.vision.table import Reading, Table, stacked
from fifthcard.vision.tracking.absences import Absence, Absences
from fifthcard.vision.tracking.camera_motion import Pan, camera_motion
from fifthcard.vision.tracking.cloth import Surface
from fifthcard.vision.tracking.track import EPSILON_S, SAME_PLACE, Track
from fifthcard.vision.tracking.tracked import TrackedTable

GONE_S = 0.5
UNPLACED_KEPT_S = 0.5
UNREAD_KEPT_S = 5.0
"""A mark on the cloth comes and goes. Remembered, it is not taken for something newly laid."""
MIRROR_VOTES = 3


def _pair_up(pairs: Iterable[tuple[float, Track, Reading]]) -> dict[Track, Reading]:
    """Each pair comes with a cost, and the cheapest is served first."""
    paired: dict[Track, Reading] = {}
    for _, track, reading in sorted(pairs, key=lambda pair: pair[0]):
        if track not in paired and reading not in paired.values():
            paired[track] = reading
    return paired


class Tracker:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._absences = Absences()
        self._pan = Pan()
        self._layings = count()
        self._mirror_votes = 0
        self._read_at = 0.0

    def interrupt(self) -> TrackedTable:
        """The next picture may be from anywhere: a camera that was lost, changed or aimed anew."""
        for track in self._tracks:
            if track.card is not None and track.confirmed:
                self._absences.add(track.card, Absence(track.laying, track.laid_at, track.last_seen, None))
        self._tracks, self._pan, self._mirror_votes = [], Pan(), 0
        return TrackedTable(awaited=self._absences.awaited)

    def expect(self, card: AnyCard) -> int:
        """Await a card that was put on the table unseen, and return the laying that it will have."""
        self._tracks = [track for track in self._tracks if track.card != card]
        laying = next(self._layings)
        self._absences.add(card, Absence(laying, None, self._read_at, None))
        return laying

    def update(self, table: Table, surface: Surface, at: float) -> TrackedTable:
        trusted = [reading for reading in table.cards if reading.card is not None]
        unread = [
            each
            for each in (*table.cards, *table.scraps)
            if each.card is None and not surface.is_pattern(each.place)
        ]
        known = _pair_up(
            (track.distance_to(reading.place), track, reading)
            for reading in trusted
            for track in self._tracks
            if track.card == reading.card
        )
        self._follow_camera(known, at)
        unmatched = [each for each in (*trusted, *unread) if each not in known.values()]
        seen = known | self._continued(unmatched, known, at)
        stack = stacked(trusted)
        lone = sum(track.confirmed and track.laid_at is not None for track in self._tracks) == 1
        for track in self._tracks:
            if reading := seen.get(track):
                if not track.confirmed:
                    track.found = self._pan.brought_into_view(reading.place, surface.in_picture)
                track.see(reading, reading in table.cards, at, lone)
                track.note_cloth(surface, at)
                if reading.card is not None:
                    track.stack = stack if reading.card in stack else frozenset()
            else:
                track.miss(any(map(track.is_replaced_by, trusted)), surface, at)
        self._tracks = [track for track in self._tracks if self._keeps(track, at)]
        self._tracks += self._newcomers([each for each in unmatched if each not in seen.values()], table, at)
        self._absences.recognise(self._tracks, at)
        if trusted and table.mirrored is not None:
            votes = self._mirror_votes + (1 if table.mirrored else -1)
            self._mirror_votes = min(max(votes, -MIRROR_VOTES), MIRROR_VOTES)
        self._read_at = at
        return TrackedTable(
            tuple(track.frozen(at) for track in self._tracks if self._is_real(track)),
            table.backs,
            self._mirror_votes > 0 if self._mirror_votes else None,
            self._absences.awaited,
            any(track.in_question for track in self._tracks),
        )

    def _follow_camera(self, known: dict[Track, Reading], at: float) -> None:
        witnesses = [
            (track.place, reading.place)
            for track, reading in known.items()
            if not (reading.touched or reading.held or track.reading.touched or track.was_moving)
        ]
        motion = camera_motion(witnesses, at - self._read_at)
        self._pan.add(motion.moved(witnesses[0][0].centre) - witnesses[0][0].centre if motion else 0, at)
        if motion:
            for track in self._tracks:
                track.follow_camera(motion)

    def _continued(
        self, readings: list[Reading], known: dict[Track, Reading], at: float
    ) -> dict[Track, Reading]:
        # A card has the first claim on a reading, and then whatever has been there longest.
        return _pair_up(
            (-inf if track.confirmed else track.first_seen, track, reading)
            for reading in readings
            for track in self._tracks
            if track not in known and track.is_continued_by(reading, at)
        )

    def _keeps(self, track: Track, at: float) -> bool:
        if track.missing_since is None:
            return True
        if track.card is None:
            kept = at - track.missing_since < UNREAD_KEPT_S
        elif track.laid_at is None or not track.confirmed:
            kept = at - track.missing_since < UNPLACED_KEPT_S - EPSILON_S
        else:
            kept = track.vacant_since is None or at - track.vacant_since < GONE_S - EPSILON_S
        if not kept and track.confirmed and track.card is not None:
            self._absences.add(track.card, Absence(track.laying, track.laid_at, track.last_seen, track.place))
        return kept

    def _newcomers(self, readings: list[Reading], table: Table, at: float) -> list[Track]:
        covered = [
            track.place for track in self._tracks if track.confirmed and track.missing_since is not None
        ]
        return [
            Track(reading, reading in table.cards, at, self._layings)
            for reading in readings
            # What still shows of a covered card is not another one.
            if reading.card is not None or not any(place.holds(reading.place.centre) for place in covered)
        ]

    def _is_real(self, track: Track) -> bool:
        """Not what showed only once, nor a second opinion on a card that is already known.

        Amid a spread there are no second opinions: what is unread there may be one more card.
        """
        if track.confirmed:
            return True
        return (
            track.last_seen > track.first_seen
            and not track.hidden
            and not any(
                other is not track
                and not other.hidden
                and not other.stack
                and (other.confirmed or other.first_seen < track.first_seen)
                and other.distance_to(track.place) < SAME_PLACE
                for other in self._tracks
            )
        )
