"""Matches the readings of each look to the tracks that are already known."""

import dataclasses
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf

from msgspec.structs import replace

from fifthcard.protocol import AnyCard
from fifthcard.vision.table import Reading, Table, stacked
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.camera_motion import CameraMotion, camera_motion
from fifthcard.vision.tracking.look import Look
from fifthcard.vision.tracking.thumbnail import Thumbnail
from fifthcard.vision.tracking.track import REST_S, Track

LOOKS_KEPT = 100
MOVE = 0.5
"""A card that goes further than this has been picked up."""
LONE_MOVE = 1.5
"""With no other card to compare it with, an untouched card that shifts less may only have been bumped."""
SAME_SIZE = 0.6
CARRIED_KEPT_S = 0.6
UNREAD_KEPT_S = 5.0
"""A mark on the cloth comes and goes. Remembered, it is not taken for something newly laid."""
BACK_KEPT_S = 60.0
FOUND_WITHIN_S = 1.0
FINDING_S = 3.0
PAN_S = 3.0
MIRROR_VOTES = 3
LEAST_MOTION = 0.05
"""Of the camera. Less is the reader's own jitter, or a slow turn that is left to add up until it shows."""
JUMP = 0.5


@dataclass(frozen=True, eq=False)
class TrackedTable:
    """What the tracker knows at one moment."""

    tracks: tuple[Track, ...] = ()
    """Also those that have gone, for as long as they may turn out to have been only hidden."""
    looks: tuple[Look, ...] = ()
    """The newest first."""
    began_at: float = inf
    """When the picture did."""
    mirrored: bool | None = None
    """None until the cards have told."""
    empty: Look | None = None
    """An old look with no card in it."""
    is_stale: bool = False
    """Whether the newest frame was set aside, since it may be corrupt."""

    @property
    def is_finding(self) -> bool:
        """Whether the picture is so new that a card which is not seen may still be there."""
        return not self.looks or self.looks[0].at < self.began_at + FINDING_S

    @cached_property
    def cards(self) -> tuple[Track, ...]:
        """The faces that have been read, in view or hidden, in no order."""
        return tuple(each for each in self.tracks if each.card is not None and not each.is_gone)

    def of(self, cards: Collection[AnyCard | None]) -> tuple[Track, ...]:
        return tuple(each for each in self.cards if each.card in cards)

    @cached_property
    def backs(self) -> tuple[Track, ...]:
        """The face-down cards and piles in view."""
        return tuple(each for each in self.tracks if each.is_back and each.is_trusted)

    @cached_property
    def unread(self) -> tuple[Track, ...]:
        """Whatever else is in view and may be part of a face, and is not just the cloth's own pattern.

        Nor is it a second opinion on a known card. Amid a spread there are none: it may be one more card.
        """
        spread = stacked(each.reading for each in self.cards)
        known = [each for each in (*self.cards, *self.backs) if each.card not in spread or each.is_missed]
        unread: list[Track] = []
        for track in self.tracks:
            is_a_face = track.card is None and not track.is_back and track.in_view
            lasts = is_a_face and (track.is_confirmed or track.last_seen > track.first_seen > -inf)
            if lasts and not any(each.place.holds(track.place.centre) for each in known + unread):
                unread.append(track)
        return tuple(each for each in unread if not self.looks[0].shows_as(each.place, self.empty))

    def was_come_upon(self, track: Track) -> bool:
        """Whether it has just come into view because the camera is moving, and nobody has put it there."""
        newest = self.looks[0]
        if track.first_seen < newest.at - FOUND_WITHIN_S or track.touched_at > -inf:
            return False
        recent = (look.motion_since(newest) for look in self.looks if look.at > newest.at - PAN_S)
        return any(motion.carried(track.place).distance_to(track.place) > MOVE for motion in recent)

    @property
    def is_stirred(self) -> bool:
        """Whether the last look showed something that only more looks can settle."""
        return self.is_stale or any(
            not (each.is_unread or each.is_gone)
            and (each.vacant_since < inf or each.has_strayed or (each.in_view and not each.is_laid))
            for each in self.tracks
        )


def _pair_up(pairs: Iterable[tuple[float, Track, Reading]]) -> dict[Track, Reading]:
    """Each pair comes with a cost, and the cheapest is served first."""
    paired: dict[Track, Reading] = {}
    for _, track, reading in sorted(pairs, key=lambda pair: pair[0]):
        if track not in paired and reading not in paired.values():
            paired[track] = reading
    return paired


def _continues(track: Track, reading: Reading, is_back: bool) -> bool:
    """By its place alone."""
    is_near = track.place.distance_to(reading.place) < SAME_PLACE
    if is_back or reading.card is not None:
        smaller, larger = sorted((track.place.width, reading.place.width))
        is_the_back = is_back and track.is_back and smaller > SAME_SIZE * larger
        return is_near and (is_the_back or (track.is_unread and track.in_view))
    # The outline of something unread changes from frame to frame.
    return not track.is_gone and (is_near or (track.is_unread and track.place.holds(reading.place.centre)))


def _is_vacant(track: Track, look: Look, empty: Look | None) -> bool:
    """Whether its place is seen without it. If not, it may only be hidden."""
    if track.is_gone or track.is_unread or track.laid_in is None:
        return False
    # The cards of a spread lie almost in each other's places.
    for other in (*look.table.cards, *look.table.backs):
        if other.doubt is None and other.place.distance_to(track.place) < SAME_PLACE:
            return not (track.reading.lies_on or other.lies_on)
    filled, place = track.laid_in
    return look.shows_bare(place, filled) or (not track.is_back and look.shows_as(track.place, empty))


def _is_kept(track: Track, at: float) -> bool:
    if track.is_unread and track.is_confirmed:
        kept_s = UNREAD_KEPT_S
    elif not track.is_laid or not track.is_confirmed:
        kept_s = CARRIED_KEPT_S
    else:
        kept_s = BACK_KEPT_S if track.is_back else inf
    return not track.is_hidden or at - track.last_seen < kept_s


def _with_returns(tracks: list[Track], at: float) -> list[Track]:
    """People lay cards one at a time, so cards that come back together to their places were under a coat."""
    gone = [each for each in tracks if each.is_gone]
    returned = [each for each in gone if not each.is_missed]
    if len(returned) > 1:
        return [replace(each, is_gone=False, vacant_since=inf) if each in gone else each for each in tracks]
    if returned and (alone := returned[0]).has_been_still(REST_S, at):
        anew = Track.begun(alone.reading, alone.is_back, alone.still_since, alone.still_since)
        others = [each for each in tracks if each not in gone]
        return [*others, replace(anew, is_confirmed=True, last_seen=at)]
    is_newly_laid = any(each.card is not None and not each.is_laid and not each.is_missed for each in tracks)
    return [each for each in tracks if not (is_newly_laid and each.is_gone and each.is_missed)]


class Tracker:
    def __init__(self, was_bare: bool = True) -> None:
        """Unless the table `was_bare` when it was last seen, what is on it at first may be old."""
        self._was_bare = was_bare
        self._mirror_votes = 0
        self._aimed: Thumbnail | None = None
        """The picture that the tracks' places belong to."""
        self._has_jumped = False
        self.table = TrackedTable()

    def update(self, read: Table, thumbnail: Thumbnail, at: float) -> TrackedTable:
        before, began_at = self.table, min(self.table.began_at, at)
        by_name = _pair_up(
            (track.place.distance_to(reading.place), track, reading)
            for reading in read.cards
            for track in before.tracks
            if reading.card is not None and track.guess == reading.card
        )
        if (motion := self._follow_camera(by_name, thumbnail, at)) is None:
            self.table = dataclasses.replace(before, is_stale=True)
            return self.table
        look = Look(at, read, thumbnail, before.looks[0].camera.then(motion) if before.looks else motion)
        carried = {each: each if motion == CameraMotion() else each.carried(motion) for each in before.tracks}
        matches = {carried[track]: reading for track, reading in by_name.items()}
        readings = [each for each in read.cards + read.fragments + read.backs if each not in matches.values()]
        # What has been read has the first claim on a reading, and then whatever has been there longest.
        matches |= _pair_up(
            (track.first_seen if track.is_unread else -inf, track, reading)
            for reading in readings
            for track in carried.values()
            if track not in matches and _continues(track, reading, reading in read.backs)
        )
        tracks = [self._followed(track, matches.get(track), look) for track in carried.values()]
        first_seen = at if self._was_bare or at > began_at + FOUND_WITHIN_S else -inf
        unmatched = (each for each in readings if each not in matches.values())
        tracks += (Track.begun(each, each in read.backs, at, first_seen) for each in unmatched)
        tracks = _with_returns([each for each in tracks if _is_kept(each, at)], at)
        if read.mirrored is not None and any(each.card is not None for each in read.cards):
            votes = self._mirror_votes + (1 if read.mirrored else -1)
            self._mirror_votes = min(max(votes, -MIRROR_VOTES), MIRROR_VOTES)
        mirrored = self._mirror_votes > 0 if self._mirror_votes else None
        looks = look, *before.looks[: LOOKS_KEPT - 1]
        empty = before.empty if looks[-1].table.cards else looks[-1]
        self.table = TrackedTable(tuple(tracks), looks, began_at, mirrored, empty)
        return self.table

    def _follow_camera(self, named: dict[Track, Reading], now: Thumbnail, at: float) -> CameraMotion | None:
        """The untouched cards show its motion, if the picture bears them out. None if it may be corrupt."""
        witnesses = [
            (track.still_at, reading.place)
            for track, reading in named.items()
            if not (reading.touched or reading.held or track.reading.touched or track.is_moving)
        ]
        motion = camera_motion(witnesses, at - self.table.looks[0].at) if witnesses else None
        widths = max(motion.carried(was).distance_to(was) for was, _ in witnesses) if motion else 0
        had_jumped, self._has_jumped = self._has_jumped, widths > JUMP
        if self._has_jumped and not had_jumped:
            return None
        has_moved = motion and self._aimed and widths >= LEAST_MOTION and now.has_moved(motion, self._aimed)
        if not (LEAST_MOTION / 3 < widths < LEAST_MOTION if motion else self.table.cards):
            self._aimed = now
        return motion if has_moved else CameraMotion()

    def _followed(self, track: Track, reading: Reading | None, look: Look) -> Track:
        if reading is None:
            return track.missed(_is_vacant(track, look, self.table.empty), look.at)
        is_handled = look.at - max(track.touched_at, track.held_at) <= REST_S or reading.touched
        return track.seen(reading, look, LONE_MOVE if len(self.table.cards) == 1 and not is_handled else MOVE)
