"""Matches each reading of a table to the cards already known."""

from collections.abc import Iterable
from itertools import count
from math import inf

from fifthcard.protocol import AnyCard
from fifthcard.vision.table import Reading, Table, stacked
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.absences import Absence, Absences
from fifthcard.vision.tracking.backs import BackTracker
from fifthcard.vision.tracking.camera_motion import Pan, camera_motion
from fifthcard.vision.tracking.cloth import Surface
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracked import TrackedBack, TrackedTable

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
        self._placements = count()
        self._tracks: list[Track] = []
        self._backs = BackTracker(self._placements)
        self._absences = Absences()
        self._pan = Pan()
        self._mirror_votes = 0
        self._read_at = 0.0

    def interrupt(self) -> TrackedTable:
        """The next picture may be from anywhere: a camera that was lost, changed or aimed anew."""
        self._absences.interrupt(self._tracks)
        self._backs.interrupt()
        self._tracks, self._pan, self._mirror_votes = [], Pan(), 0
        return TrackedTable(awaited=self._absences.awaited)

    def expect(self, card: AnyCard) -> int:
        """Await a card that was put on the table unseen, and return the placement that it will have."""
        self._tracks = [track for track in self._tracks if track.identity.card != card]
        self._absences.interrupt(())
        placement = next(self._placements)
        self._absences.add(card, Absence(placement, None, self._read_at, None))
        return placement

    def expect_backs(self) -> None:
        """Any face-down card in the next picture was put there unseen."""
        self._backs.expect()

    def update(self, table: Table, surface: Surface, at: float) -> TrackedTable:
        trusted = [reading for reading in table.cards if reading.card is not None]
        known = _pair_up(
            (track.distance_to(reading.place), track, reading)
            for reading in trusted
            for track in self._tracks
            if track.identity.card == reading.card
        )
        camera_is_followed = self._follow_camera(known, at)
        # If the faces cannot vouch for the camera, a back that seems to have moved may only have been bumped.
        if camera_is_followed or not any(track.is_laid for track in self._tracks):
            self._backs.update(table.backs, trusted, surface, at)
        self._follow_faces(table, known, self._backs.frozen(), surface, at)
        if (hidden_since := self._absences.recognise(self._tracks, at)) is not None:
            self._backs.note_only_hidden(hidden_since)
        backs = self._backs.frozen()
        if trusted and table.mirrored is not None:
            votes = self._mirror_votes + (1 if table.mirrored else -1)
            self._mirror_votes = min(max(votes, -MIRROR_VOTES), MIRROR_VOTES)
        self._read_at = at
        return TrackedTable(
            tuple(track.frozen(at) for track in self._tracks if self._is_real(track, backs)),
            backs,
            self._mirror_votes > 0 if self._mirror_votes else None,
            self._absences.awaited,
            self._absences.found_until,
            self._backs.in_question or any(track.in_question for track in self._tracks),
            table,
        )

    def _follow_camera(self, known: dict[Track, Reading], at: float) -> bool:
        """False if no untouched cards agree on how it has moved."""
        witnesses = [
            (track.motion.place, reading.place)
            for track, reading in known.items()
            if not (reading.touched or reading.held or track.reading.touched or track.motion.is_moving)
        ]
        camera = camera_motion(witnesses, at - self._read_at)
        self._pan.add(camera.moved(witnesses[0][0].centre) - witnesses[0][0].centre if camera else 0, at)
        if camera:
            self._backs.follow_camera(camera)
            for track in self._tracks:
                track.motion.follow_camera(camera)
        return camera is not None

    def _follow_faces(
        self,
        table: Table,
        known: dict[Track, Reading],
        backs: tuple[TrackedBack, ...],
        surface: Surface,
        at: float,
    ) -> None:
        trusted = [each for each in table.cards if each.card is not None]
        unread = [
            each
            for each in (*table.cards, *table.fragments)
            if each.card is None and not surface.is_pattern(each.place)
        ]
        unmatched = [each for each in (*trusted, *unread) if each not in known.values()]
        seen = known | self._continued(unmatched, known, at)
        stack, lone = stacked(trusted), sum(track.is_laid for track in self._tracks) == 1
        for track in self._tracks:
            if (reading := seen.get(track)) is None:
                track.miss([*trusted, *(back.reading for back in backs)], surface, at)
                continue
            if not track.identity.confirmed:
                track.found = self._pan.brought_into_view(reading.place, surface.in_picture)
            track.see(reading, reading in table.cards, at, lone)
            if track.identity.confirmed and track.motion.rests(at):
                track.presence.note_cloth(surface, track.motion.place, at)
            if reading.card is not None:
                track.stack = stack if reading.card in stack else frozenset()
        self._tracks = [track for track in self._tracks if self._keeps(track, at)]
        self._tracks += self._newcomers([each for each in unmatched if each not in seen.values()], table, at)

    def _continued(
        self, readings: list[Reading], known: dict[Track, Reading], at: float
    ) -> dict[Track, Reading]:
        # A card has the first claim on a reading, and then whatever has been there longest.
        return _pair_up(
            (-inf if track.identity.confirmed else track.presence.first_seen, track, reading)
            for reading in readings
            for track in self._tracks
            if track not in known and track.is_continued_by(reading, at)
        )

    def _keeps(self, track: Track, at: float) -> bool:
        if track.is_laid:
            kept = not track.presence.is_gone(at)
        else:
            patience_s = UNREAD_KEPT_S if track.identity.card is None else UNPLACED_KEPT_S
            kept = track.presence.missing_for(at) < patience_s
        if not kept:
            self._absences.note_gone(track)
        return kept

    def _newcomers(self, readings: list[Reading], table: Table, at: float) -> list[Track]:
        covered = [
            track.motion.place
            for track in self._tracks
            if track.identity.confirmed and track.presence.missing_since is not None
        ]
        return [
            Track(reading, reading in table.cards, at, self._placements)
            for reading in readings
            # What still shows of a covered card is not another one.
            if reading.card is not None or not any(place.holds(reading.place.centre) for place in covered)
        ]

    def _is_real(self, track: Track, backs: tuple[TrackedBack, ...]) -> bool:
        """Not what showed only once, nor a second opinion on a card that is already known.

        Amid a spread there are no second opinions: what is unread there may be one more card.
        """
        if track.identity.confirmed:
            return True
        presence, place = track.presence, track.motion.place
        return (
            presence.last_seen > presence.first_seen
            and not presence.hidden
            and not any(back.place.distance_to(place) < SAME_PLACE for back in backs)
            and not any(
                other is not track
                and not other.presence.hidden
                and not other.stack
                and (other.identity.confirmed or other.presence.first_seen < presence.first_seen)
                and other.distance_to(place) < SAME_PLACE
                for other in self._tracks
            )
        )
