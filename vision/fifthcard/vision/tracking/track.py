"""One thing on the table, followed through time: a face, a back, or something that cannot be read."""

import dataclasses
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place, as_points, corners_of
from fifthcard.vision.table import Doubt, Reading, stacked
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.look import Look

JITTER = 0.08
"""Less movement than this is the reader's own."""
ESTIMATE_JITTER = 0.25
"""The same for an outline that is only estimated, as in a spread, and for the sway of a steady hand."""
UNDISTURBED = 0.15
REST_S = 0.3
USUAL_GAP_S = 0.1
HIDDEN_S = 0.25
GONE_S = 0.5
DOUBTFUL_LOOKS = 3


class Track(Struct, frozen=True, eq=False, kw_only=True):
    reading: Reading
    """The latest that was believed, moved with the camera."""
    is_back: bool
    guess: AnyCard | None
    """What a trusted reading last took it for."""
    is_confirmed: bool = False
    """Whether two looks running have agreed on what it is. One alone may be a misreading."""
    doubts: tuple[Doubt, ...] = ()
    """Of the last few looks, if they could not tell what it is."""

    first_seen: float
    """Minus infinity if it was found when the picture came back."""
    last_seen: float
    is_missed: bool = False
    """Whether the last look lacked it."""
    is_hidden: bool = False
    vacant_since: float = inf
    """Since when its place has been seen without it."""
    is_gone: bool = False

    still_since: float
    still_at: Place
    is_moving: bool = False
    has_strayed: bool = False
    laid_at: float | None = None
    """When it came to rest where it is. None while it is being carried."""
    laid_in: tuple[Look, Place] | None = None
    """The latest look in which it lay at rest, and where."""
    was_moved: bool = False
    """Whether it has lain anywhere else."""
    touched_at: float = -inf
    held_at: float = -inf
    """When it was last in a spread or a fan that had a hand on it."""

    @staticmethod
    def begun(reading: Reading, is_back: bool, at: float, first_seen: float) -> "Track":
        return Track(
            reading=reading,
            is_back=is_back,
            guess=reading.card,
            first_seen=first_seen,
            last_seen=at,
            still_since=at,
            still_at=reading.place,
            touched_at=at if reading.touched else -inf,
            held_at=at if reading.held else -inf,
        )

    @property
    def place(self) -> Place:
        return self.reading.place

    @property
    def card(self) -> AnyCard | None:
        """What it has been read as, even if it is doubted just now."""
        return self.guess if self.is_confirmed else None

    @property
    def is_unread(self) -> bool:
        return self.guess is None and not self.is_back

    @property
    def is_laid(self) -> bool:
        return self.laid_at is not None

    @property
    def came_at(self) -> float:
        """When it was laid, or else when it last moved."""
        return self.laid_at or self.still_since

    @property
    def in_view(self) -> bool:
        return not (self.is_hidden or self.is_gone)

    @property
    def is_trusted(self) -> bool:
        return self.in_view and self.is_confirmed and not self.is_unread and len(self.doubts) < DOUBTFUL_LOOKS

    @property
    def verdict(self) -> Reading:
        """Its reading, with the doubt of several looks and not of one."""
        if self.is_trusted or self.reading.doubt:
            return self.reading
        return dataclasses.replace(self.reading, doubt=self.doubts[-1] if self.doubts else Doubt.UNCLEAR)

    def has_been_still(self, seconds: float, at: float) -> bool:
        return not self.is_hidden and at - self.still_since >= seconds - EPSILON_S

    def carried(self, camera: CameraMotion) -> "Track":
        corners = as_points([camera.moved(corner) for corner in corners_of(self.reading.corners)])
        reading = dataclasses.replace(self.reading, corners=corners)
        return replace(self, reading=reading, still_at=camera.carried(self.still_at))

    def missed(self, is_vacant: bool, at: float) -> "Track":
        """A track is never hidden for the lack of one look, however long ago the one before it was."""
        vacant_since = min(self.vacant_since, at) if is_vacant or self.is_gone else inf
        return replace(
            self,
            is_missed=True,
            has_strayed=False,
            is_hidden=self.is_missed and at - self.last_seen >= HIDDEN_S,
            vacant_since=vacant_since,
            is_gone=at - vacant_since >= GONE_S - EPSILON_S,
        )

    def seen(self, reading: Reading, look: Look, move: float) -> "Track":
        """If it has gone further than `move` from where it lay, it has been picked up."""
        at = look.at
        is_back = reading in look.table.backs
        is_read = is_back or reading.card is not None
        if self.is_gone and (reading.touched or self.place.distance_to(reading.place) > UNDISTURBED):
            return Track.begun(reading, is_back, at, at)
        if is_read and self.is_unread and (is_back or self.reading.is_fragment):
            return Track.begun(reading, is_back, at, at)  # what was here may have been a mark on the cloth
        # One look cannot lay a hand on a card that is at rest. A hand that was there may only just have left.
        is_touched = reading.touched and (self.reading.touched or self.laid_at is None)
        left_at = max(at - USUAL_GAP_S, self.last_seen)
        was_touched = self.reading.touched and self.touched_at == self.last_seen
        touched_at = left_at if was_touched else self.touched_at
        held_at = left_at if self.reading.held else self.held_at
        track = replace(
            self,
            last_seen=at,
            is_missed=False,
            is_hidden=False,
            vacant_since=self.vacant_since if self.is_gone else inf,
            still_since=at if self.is_hidden else self.still_since,
            touched_at=at if is_touched else touched_at,
            held_at=at if reading.held else held_at,
        )
        if not is_read and not self.is_unread:
            # It keeps the place where it was read, since doubtful outlines wander.
            doubts = (*self.doubts[1 - DOUBTFUL_LOOKS :], reading.doubt or Doubt.UNCLEAR)
            as_read = dataclasses.replace(self.reading, touched=reading.touched)
            return replace(track, doubts=doubts, reading=as_read)
        is_read_twice = not (self.is_missed or self.doubts) and self.guess == reading.card
        is_confirmed = (self.is_confirmed and self.guess == reading.card) or is_read_twice or not is_read
        track = replace(track, guess=reading.card, is_confirmed=is_confirmed, doubts=())
        is_estimate = not is_read or reading.held or reading.card in stacked(look.table.cards)
        return track._located(reading, look, ESTIMATE_JITTER if is_estimate else JITTER, move)

    def _located(self, reading: Reading, look: Look, jitter: float, move: float) -> "Track":
        place, was, at = reading.place, self.still_at, look.at
        # An outline that takes in some cloth on one side shifts its centre by half as much.
        stretch = abs(abs(place.across) - abs(was.across)) + abs(abs(place.down) - abs(was.down))
        track = replace(self, reading=reading, is_moving=False, has_strayed=False)
        if abs(place.centre - was.centre) - stretch / 2 <= jitter * place.width:
            if not self.has_been_still(REST_S, at) or (self.is_laid and reading.touched):
                return track
            laid_at = self.still_since if self.laid_at is None else self.laid_at
            return replace(track, laid_at=laid_at, laid_in=(look, place))
        if not (self.is_moving or self.has_strayed):
            # One look cannot move a card that is still: it may be a poor outline, or a corrupt frame.
            return replace(self, has_strayed=True)
        track = replace(track, is_moving=True, still_at=place, still_since=at)
        lay_at = self.laid_in and look.motion_since(self.laid_in[0]).carried(self.laid_in[1])
        was_picked_up = lay_at and lay_at.distance_to(place) > move
        return replace(track, laid_at=None, was_moved=True) if was_picked_up else track
