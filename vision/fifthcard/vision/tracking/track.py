"""One card, followed through time."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from math import inf

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Doubt, Reading
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.cloth import Colour, Surface
from fifthcard.vision.tracking.tracked import TrackedCard

SAME_PLACE = 0.35
STIR = 0.08
"""Less movement than this is the reader's own jitter."""
ESTIMATE_STIR = 0.25
"""The same for an outline that is only estimated: of something unread, or of a card in a spread."""
HELD_STIR = 0.3
"""A steady hand sways by less."""
MOVE = 0.5
LONE_MOVE = 1.5
"""With no other card to compare it with, an untouched card that shifts less may only have been bumped."""
REST_S = 0.3
HIDDEN_S = 0.25
USUAL_GAP_S = 0.1
CLOTH_EVERY_S = 0.5
VOTES = 8
EPSILON_S = 1e-3
"""So that three frames of a tenth of a second count as 0.3 s."""


class _Vote(Enum):
    TRUSTED = auto()
    AGREES = auto()
    UNSURE = auto()
    DISSENTS = auto()


def _stretch(then: Place, now: Place) -> float:
    return abs(abs(now.across) - abs(then.across)) + abs(abs(now.down) - abs(then.down))


class Track:
    def __init__(self, reading: Reading, whole: bool, at: float, layings: Iterator[int]) -> None:
        self._layings = layings
        self.laying = next(layings)
        self.card: AnyCard | None = reading.card
        self.reading, self.whole = reading, whole
        self.first_place = self.place = reading.place
        self.first_seen = self.last_seen = self.still_since = self._rested_at = at
        self.laid_at: float | None = None
        self.moved_at: float | None = None
        self.was_moving = self.confirmed = self.hidden = self.found = False
        self.held_at = -inf
        self.stack: frozenset[AnyCard] = frozenset()
        """The cards that were lying on one another when it was last seen, if it was one of them."""
        self.missing_since: float | None = None
        self.vacant_since: float | None = None
        self._cloth: Colour | None = None
        self._cloth_noted_at = -inf
        # Where it has been still since `still_since`, and where it last rested.
        self._still_at, self._laid_on = self.place, self.place.centre
        self._strayed = self._handled = False
        self._votes = deque([_Vote.UNSURE if self.card is None else _Vote.TRUSTED], VOTES)

    def distance_to(self, place: Place) -> float:
        return abs(place.centre - self.place.centre) / self.place.width

    def is_continued_by(self, reading: Reading, at: float) -> bool:
        """For a reading that is not trusted to be this very card."""
        near = self.distance_to(reading.place) < SAME_PLACE
        if reading.card is not None:
            return near and self.card is None and self.rests(at) and not self.hidden
        # The outline of something unread changes from frame to frame.
        return near or (self.card is None and self.place.holds(reading.place.centre))

    def is_replaced_by(self, reading: Reading) -> bool:
        """For a trusted reading of another card. The cards of a spread lie almost in each other's places."""
        return reading.card not in self.stack and self.distance_to(reading.place) < SAME_PLACE

    def follow_camera(self, motion: CameraMotion) -> None:
        self.place = motion.carried(self.place)
        self._still_at, self._laid_on = motion.carried(self._still_at), motion.moved(self._laid_on)

    def rests(self, at: float) -> bool:
        return at - self.still_since >= REST_S - EPSILON_S

    @property
    def in_question(self) -> bool:
        """Whether the next readings may settle something about it."""
        if self.missing_since is not None:
            return self.confirmed and (not self.hidden or self.vacant_since is not None)
        being_won_over = self.reading.card is not None and not self._is_trusted()
        return self.card is not None and (self._strayed or self.was_moving or being_won_over)

    def see(self, reading: Reading, whole: bool, at: float, lone: bool) -> None:
        """`lone` says that no other card has a place on the table."""
        if self.hidden:
            self.still_since = at
            if self.laid_at is not None:
                self._votes.clear()  # another card may have been put in its place
        if self.reading.touched:
            self.still_since = max(self.still_since, at - USUAL_GAP_S)  # the hand may have only just left
        self.missing_since = self.vacant_since = None
        self.last_seen, self.hidden = at, False
        if reading.touched:
            self.still_since, self._handled = at, True
        if reading.held:
            self.held_at, self._handled = at, True
        if self.card is None and reading.card is not None and not self.whole:
            # The scrap that was here may have been only a mark on the cloth.
            self.first_seen, self.still_since, self.laid_at = at, at, None
        self.card = self.card if reading.card is None else reading.card
        agrees = _Vote.AGREES if reading.guess == self.card and whole else _Vote.UNSURE
        self._votes.append(agrees if reading.card is None else _Vote.TRUSTED)
        self.confirmed |= self._is_trusted()
        # A card that has been read keeps the place where it was read: doubtful outlines wander.
        if reading.card is None and self.card is not None:
            self.reading = replace(self.reading, doubt=reading.doubt, touched=reading.touched)
        else:
            self._locate(reading, whole, at, lone)
        if self.rests(at) and not self._strayed:
            self.laid_at = self.still_since if self.laid_at is None else self.laid_at
            self._laid_on, self._rested_at, self._handled = self._still_at.centre, at, False

    def _locate(self, reading: Reading, whole: bool, at: float, lone: bool) -> None:
        place = reading.place
        is_estimated = self.card is None or self.stack
        jitter = HELD_STIR if at - self.held_at < REST_S else ESTIMATE_STIR if is_estimated else STIR
        # An outline that takes in some cloth on one side shifts its centre by half as much.
        stirs = (
            abs(place.centre - self._still_at.centre) - _stretch(self._still_at, place) / 2
            > jitter * place.width
        )
        # One frame cannot move a card that is at rest: it may be a poor outline, or another card misread.
        self._strayed = stirs and self.rests(at) and not self._strayed
        if self._strayed:
            return
        self.reading, self.whole, self.place, self.was_moving = reading, whole, place, stirs
        if not stirs:
            return
        self._still_at, self.still_since = place, at
        # What cannot be read is only continued in its own place, so it has not moved, however it wanders.
        farthest = LONE_MOVE if self.card is None or (lone and not self._handled) else MOVE
        if self.laid_at is not None and abs(place.centre - self._laid_on) > farthest * place.width:
            self.laying, self.moved_at = next(self._layings), self._rested_at
            self.laid_at = self._cloth = None

    def note_cloth(self, surface: Surface, at: float) -> None:
        if self.confirmed and self.rests(at) and at - self._cloth_noted_at >= CLOTH_EVERY_S:
            colour = surface.colour_round(self.place)
            self._cloth, self._cloth_noted_at = self._cloth if colour is None else colour, at

    def miss(self, replaced: bool, surface: Surface, at: float) -> None:
        """`replaced` says that another card was read in its place."""
        # Never for the lack of one reading, however long ago the one before it was.
        self.hidden = self.missing_since is not None and at - self.last_seen >= HIDDEN_S
        self.missing_since = at if self.missing_since is None else self.missing_since
        if replaced:
            self._votes.append(_Vote.DISSENTS)
        if not (replaced or (self._cloth is not None and surface.is_bare(self.place, self._cloth))):
            self.vacant_since = None
        elif self.vacant_since is None:
            self.vacant_since = at

    def resume(self, laying: int, laid_at: float | None) -> None:
        """Carry on an earlier stay on the table, since the card was only out of sight."""
        self.laying, self.laid_at, self.moved_at, self._laid_on = laying, laid_at, None, self.place.centre

    def _is_trusted(self) -> bool:
        votes = self._votes
        trusted, dissent = votes.count(_Vote.TRUSTED), votes.count(_Vote.DISSENTS)
        # One frame may dissent. A card that two frames read otherwise is not being read at all.
        if dissent > 1 or trusted < 2 + 2 * dissent:
            return False
        return 2 * votes.count(_Vote.UNSURE) < len(votes) or votes[-1] is votes[-2] is _Vote.TRUSTED

    def frozen(self, at: float) -> TrackedCard:
        doubt = None if self._is_trusted() else self.reading.doubt or Doubt.UNCLEAR
        return TrackedCard(
            self.laying,
            self.card if self.confirmed else None,
            self.reading if doubt is self.reading.doubt else replace(self.reading, doubt=doubt),
            self.place,
            self.whole,
            self.laid_at,
            self.first_seen,
            self.moved_at,
            self.found and self.moved_at is None,
            at if self.hidden else self.still_since,
            self.missing_since if self.hidden else None,
            self.held_at,
        )
