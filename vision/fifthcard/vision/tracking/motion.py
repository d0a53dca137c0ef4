"""Where a track lies, since when it has been still, and when it was laid there."""

from collections.abc import Iterator
from math import inf

from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Reading
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.camera_motion import CameraMotion

JITTER = 0.08
"""Less movement than this is the reader's own."""
ESTIMATE_JITTER = 0.25
"""The same for an outline that is only estimated: of something unread, or of a card in a spread."""
HELD_JITTER = 0.3
"""A steady hand sways by less."""
MOVE = 0.5
"""A card that goes further than this has been laid anew."""
REST_S = 0.3
USUAL_GAP_S = 0.1


def _stretch(then: Place, now: Place) -> float:
    return abs(abs(now.across) - abs(then.across)) + abs(abs(now.down) - abs(then.down))


class Motion:
    def __init__(self, place: Place, at: float, placements: Iterator[int]) -> None:
        self._placements = placements
        self.placement = next(placements)
        self.place = place
        self.still_since = self._rested_at = at
        self.laid_at: float | None = None
        self.moved_at: float | None = None
        self.held_at = -inf
        self.is_moving = self.has_strayed = False
        self.is_handled = False
        """Whether a hand has been on it since it last rested."""
        # Where it has been since `still_since`, and where it last rested.
        self._still_at, self._laid_on = place, place.centre

    def rests(self, at: float) -> bool:
        return at - self.still_since >= REST_S - EPSILON_S

    def follow_camera(self, camera: CameraMotion) -> None:
        self.place = camera.carried(self.place)
        self._still_at, self._laid_on = camera.carried(self._still_at), camera.moved(self._laid_on)

    def note_hands(self, before: Reading, now: Reading, at: float) -> None:
        if before.touched:
            self.still_since = max(self.still_since, at - USUAL_GAP_S)  # the hand may have only just left
        if now.touched:
            self.still_since, self.is_handled = at, True
        if now.held:
            self.held_at, self.is_handled = at, True

    def locate(self, place: Place, at: float, jitter: float = JITTER, move: float = MOVE) -> bool:
        """False if `place` is not believed yet."""
        jitter = HELD_JITTER if at - self.held_at < REST_S else jitter
        # An outline that takes in some cloth on one side shifts its centre by half as much.
        shift = abs(place.centre - self._still_at.centre) - _stretch(self._still_at, place) / 2
        stirs = shift > jitter * place.width
        # One frame cannot move a card that is at rest: it may be a poor outline, or another card misread.
        self.has_strayed = stirs and self.rests(at) and not self.has_strayed
        if self.has_strayed:
            return False
        self.place, self.is_moving = place, stirs
        if stirs:
            self._still_at, self.still_since = place, at
            if self.laid_at is not None and abs(place.centre - self._laid_on) > move * place.width:
                self.placement, self.moved_at, self.laid_at = next(self._placements), self._rested_at, None
        return True

    def settle(self, at: float) -> None:
        if self.rests(at) and not self.has_strayed:
            self.laid_at = self.still_since if self.laid_at is None else self.laid_at
            self._laid_on, self._rested_at, self.is_handled = self._still_at.centre, at, False

    def resume(self, placement: int, laid_at: float | None) -> None:
        """Carry on an earlier placement, since the card was only out of sight."""
        self.placement, self.laid_at, self.moved_at = placement, laid_at, None
        self._laid_on = self.place.centre
