"""Whether a track is in view, hidden or gone. It is gone only when its place is seen without it."""

from math import inf

from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.cloth import Colour, Surface

HIDDEN_S = 0.25
GONE_S = 0.5
CLOTH_EVERY_S = 0.5


class Presence:
    def __init__(self, at: float) -> None:
        self.first_seen = self.last_seen = at
        self.missing_since: float | None = None
        self.vacant_since: float | None = None
        self.hidden = False
        self._cloth: Colour | None = None
        self._cloth_noted_at = -inf

    def missing_for(self, at: float) -> float:
        return 0 if self.missing_since is None else at - self.missing_since + EPSILON_S

    def is_gone(self, at: float) -> bool:
        return self.vacant_since is not None and at - self.vacant_since >= GONE_S - EPSILON_S

    def see(self, at: float) -> None:
        self.missing_since = self.vacant_since = None
        self.last_seen, self.hidden = at, False

    def miss(self, vacant: bool, at: float) -> None:
        # Never for the lack of one reading, however long ago the one before it was.
        self.hidden = self.missing_since is not None and at - self.last_seen >= HIDDEN_S
        self.missing_since = at if self.missing_since is None else self.missing_since
        if not vacant:
            self.vacant_since = None
        elif self.vacant_since is None:
            self.vacant_since = at

    def note_cloth(self, surface: Surface, place: Place, at: float) -> None:
        if at - self._cloth_noted_at >= CLOTH_EVERY_S:
            colour = surface.colour_round(place)
            self._cloth, self._cloth_noted_at = self._cloth if colour is None else colour, at

    def forget_cloth(self) -> None:
        self._cloth = None

    def is_bare(self, surface: Surface, place: Place) -> bool:
        return self._cloth is not None and surface.is_bare(place, self._cloth)
