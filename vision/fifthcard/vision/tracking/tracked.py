"""What the tracker knows of a table at one moment."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Reading, Table


class TrackedCard(NamedTuple):
    placement: int
    card: AnyCard | None
    """What it has been read as, even if it is doubted just now. None if it has never been trusted."""
    reading: Reading
    """The latest, with the doubt of several frames and not of one."""
    place: Place
    whole: bool
    """False for a fragment of a face."""
    laid_at: float | None
    """None until it has come to rest."""
    first_seen: float
    moved_at: float | None
    """When it left the place that it had before this one, if it had one."""
    found: bool
    """Whether it came into view because the camera moved, so that nobody was seen to lay it."""
    still_since: float
    hidden_since: float | None
    held_at: float
    """When it was last in a spread or a fan that had a hand on it."""

    @property
    def in_view(self) -> bool:
        return self.hidden_since is None

    @property
    def trusted(self) -> bool:
        return self.hidden_since is None and self.reading.doubt is None


class TrackedBack(NamedTuple):
    reading: Reading
    place: Place
    laid_at: float
    still_since: float


@dataclass(frozen=True, eq=False)
class TrackedTable:
    cards: tuple[TrackedCard, ...] = ()
    """All that is face up, in view or hidden, in no order."""
    backs: tuple[TrackedBack, ...] = ()
    """The face-down cards and piles that have come to rest, and are in view."""
    mirrored: bool | None = False
    """None until the cards have told."""
    awaited: frozenset[int] = frozenset()
    """The placements that were on the table when the picture was interrupted, and may yet be found again."""
    found_until: float = -inf
    """A card that was first seen by then may have been laid before the picture began."""
    stirred: bool = False
    """Whether this reading showed something that only more readings can confirm."""
    read: Table = field(default_factory=Table)
    """That reading alone."""

    @property
    def placements(self) -> frozenset[int]:
        """All that are on the table, as far as is known."""
        return self.awaited.union(each.placement for each in self.cards)
