"""What the tracker knows of a table at one moment."""

from dataclasses import dataclass
from typing import NamedTuple

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place, Quad
from fifthcard.vision.table import Reading


class TrackedCard(NamedTuple):
    laying: int
    """Numbers this stay on the table. A card that is moved, or goes and comes back, gets a new one."""
    card: AnyCard | None
    """What it has been read as, even if it is doubted just now. None if it has never been trusted."""
    reading: Reading
    """The latest, with the doubt of several frames and not of one."""
    place: Place
    whole: bool
    """False for a scrap of a face."""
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


@dataclass(frozen=True, eq=False)
class TrackedTable:
    cards: tuple[TrackedCard, ...] = ()
    """All that is face up, in view or hidden, in no order."""
    backs: tuple[Quad, ...] = ()
    mirrored: bool | None = False
    """None until the cards have told."""
    awaited: frozenset[int] = frozenset()
    """The layings that were on the table when the picture was interrupted, and may yet be found again."""
    stirred: bool = False
    """Whether this reading showed something that only more readings can confirm."""

    @property
    def layings(self) -> frozenset[int]:
        """All that are on the table, as far as is known."""
        return self.awaited.union(each.laying for each in self.cards)
