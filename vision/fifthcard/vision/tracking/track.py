"""One face-up card, followed through time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Doubt, Reading
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.cloth import Surface
from fifthcard.vision.tracking.identity import Identity
from fifthcard.vision.tracking.motion import ESTIMATE_JITTER, JITTER, MOVE, Motion
from fifthcard.vision.tracking.presence import Presence
from fifthcard.vision.tracking.tracked import TrackedCard

LONE_MOVE = 1.5
"""With no other card to compare it with, an untouched card that shifts less may only have been bumped."""


class Track:
    def __init__(self, reading: Reading, whole: bool, at: float, placements: Iterator[int]) -> None:
        self.identity = Identity(reading.card)
        self.motion = Motion(reading.place, at, placements)
        self.presence = Presence(at)
        self.reading, self.whole, self.first_place = reading, whole, reading.place
        self.found = False
        self.stack: frozenset[AnyCard] = frozenset()
        """The cards that were lying on one another when it was last seen, if it was one of them."""

    @property
    def is_laid(self) -> bool:
        """Whether it is a known card with a place on the table."""
        return self.identity.confirmed and self.motion.laid_at is not None

    @property
    def in_question(self) -> bool:
        """Whether the next readings may settle something about it."""
        identity, motion, presence = self.identity, self.motion, self.presence
        if presence.missing_since is not None:
            return identity.confirmed and (not presence.hidden or presence.vacant_since is not None)
        being_won_over = self.reading.card is not None and not identity.is_trusted
        return identity.card is not None and (motion.has_strayed or motion.is_moving or being_won_over)

    def distance_to(self, place: Place) -> float:
        return self.motion.place.distance_to(place)

    def is_continued_by(self, reading: Reading, at: float) -> bool:
        """For a reading that is not trusted to be this very card."""
        near, unread = self.distance_to(reading.place) < SAME_PLACE, self.identity.card is None
        if reading.card is not None:
            return near and unread and self.motion.rests(at) and not self.presence.hidden
        # The outline of something unread changes from frame to frame.
        return near or (unread and self.motion.place.holds(reading.place.centre))

    def see(self, reading: Reading, whole: bool, at: float, lone: bool) -> None:
        """`lone` says that no other card has a place on the table."""
        identity, motion, presence = self.identity, self.motion, self.presence
        if presence.hidden:
            motion.still_since = at
            if motion.laid_at is not None:
                identity.forget_votes()  # another card may have been put in its place
        presence.see(at)
        motion.note_hands(self.reading, reading, at)
        if identity.card is None and reading.card is not None and not self.whole:
            # The fragment that was here may have been only a mark on the cloth.
            presence.first_seen, motion.still_since, motion.laid_at = at, at, None
        identity.see(reading, whole)
        # A card that has been read keeps the place where it was read: doubtful outlines wander.
        if reading.card is None and identity.card is not None:
            self.reading = replace(self.reading, doubt=reading.doubt, touched=reading.touched)
        else:
            self._locate(reading, whole, at, lone)
        motion.settle(at)

    def _locate(self, reading: Reading, whole: bool, at: float, lone: bool) -> None:
        unread, placement = self.identity.card is None, self.motion.placement
        jitter = ESTIMATE_JITTER if unread or self.stack else JITTER
        # What cannot be read is only continued in its own place, so it has not moved, however it wanders.
        move = LONE_MOVE if unread or (lone and not self.motion.is_handled) else MOVE
        if self.motion.locate(reading.place, at, jitter, move):
            self.reading, self.whole = reading, whole
        if self.motion.placement != placement:
            self.presence.forget_cloth()

    def miss(self, others: Sequence[Reading], surface: Surface, at: float) -> None:
        """`others` are the cards that were seen for sure, face up or down."""
        # The cards of a spread lie almost in each other's places.
        replaced = any(
            other.card not in self.stack and self.distance_to(other.place) < SAME_PLACE for other in others
        )
        if replaced:
            self.identity.dissent()
        self.presence.miss(replaced or self.presence.is_bare(surface, self.motion.place), at)

    def frozen(self, at: float) -> TrackedCard:
        identity, motion, presence = self.identity, self.motion, self.presence
        doubt = None if identity.is_trusted else self.reading.doubt or Doubt.UNCLEAR
        return TrackedCard(
            motion.placement,
            identity.card if identity.confirmed else None,
            self.reading if doubt is self.reading.doubt else replace(self.reading, doubt=doubt),
            motion.place,
            self.whole,
            motion.laid_at,
            presence.first_seen,
            motion.moved_at,
            self.found and motion.moved_at is None,
            at if presence.hidden else motion.still_since,
            presence.missing_since if presence.hidden else None,
            motion.held_at,
        )
