"""One frame that was read, kept so that the table can be compared with how it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from math import ceil

from fifthcard.vision.geometry import CARD_ASPECT, Place
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.thumbnail import SURROUNDINGS, Patch, Thumbnail

NEARLY_ALL = 0.9
REACH = 1.1 * CARD_ASPECT
"""In card widths, from the edge of the cards."""
REACHING_S = 0.5
"""A hand is in view for this long before the card that it brings comes to rest."""
CALM_LOOKS = 40
MOST_COMPARED = 8


@dataclass(frozen=True, eq=False)
class Look:
    at: float
    table: Table
    thumbnail: Thumbnail
    camera: CameraMotion
    """All that it has moved since the picture began."""

    def motion_since(self, other: "Look") -> CameraMotion:
        """It carries a place in the other look to the same place on the table in this one."""
        return other.camera.undone().then(self.camera)

    @property
    def places(self) -> list[Place]:
        """Of the cards that were read in it, face up or down."""
        return [each.place for each in (*self.table.cards, *self.table.backs) if each.doubt is None]

    def patch(self, area: Place, card_width: float, of: "Look", without: Sequence[Place]) -> Patch:
        """The area, and the places to leave out of it, are as they lie in the look `of`."""
        camera = self.motion_since(of)
        return self.thumbnail.patch(area, card_width, camera, [*map(camera.carried, without)])

    def share_alike(self, place: Place, other: "Look", without: Sequence[Place] = ()) -> float:
        """How much of a place of this look is the same in the other."""
        now, then = (look.patch(place, place.width, self, without) for look in (self, other))
        return now.share_alike(then)

    def shows_as(self, place: Place, other: "Look | None") -> bool:
        """Whether a place of this look, clear of its cards, is as it was in the other."""
        return other is not None and self.share_alike(place, other, self.places) >= NEARLY_ALL

    def shows_bare(self, place: Place, filled: "Look") -> bool:
        """Whether there is only cloth, and no hand or card, where the look `filled` has a card."""
        area = place.scaled(SURROUNDINGS)
        patch = self.thumbnail.patch(area, place.width, self.motion_since(filled), self.places)
        return patch.is_bare(filled.patch(area, place.width, filled, [place, *filled.places]))


def _some(looks: Sequence[Look]) -> Sequence[Look]:
    return looks[:: ceil(len(looks) / MOST_COMPARED) or 1]


def _is_calm(look: Look) -> bool:
    return not any(each.touched or each.held for each in look.table.cards)


class Surroundings:
    """The cloth within a card's length of some cards, through time. A hand shows there as a change."""

    def __init__(self, cards: Sequence[Place], of: Look) -> None:
        """The cards lie in a line in the look `of`."""
        span = max((one.centre - other.centre for one in cards for other in cards), key=abs) or 1
        along, width = span / abs(span), cards[0].width
        points = [corner / along for card in cards for corner in card.corners]
        low = complex(min(each.real for each in points), min(each.imag for each in points))
        high = complex(max(each.real for each in points), max(each.imag for each in points))
        size = high - low + 2 * REACH * width * (1 + 1j)
        area = Place((low + high) / 2 * along, size.real * along, size.imag * 1j * along)
        without = [*cards, *(back.place for back in of.table.backs)]
        patch = cache(lambda look: look.patch(area, width, of, without))
        self._differ = cache(lambda one, other: patch(one).differs_from(patch(other)))

    def are_unchanged(self, looks: Sequence[Look]) -> bool:
        return not any(self._differ(looks[0], look) for look in _some(looks[:0:-1]))

    def have_cleared(self, since: Sequence[Look], looks: Sequence[Look], brought_at: float) -> bool:
        """Whether any look `since` is as two `looks` running were, before a hand brought a card."""
        before = (look for look in looks if look.at < brought_at - REACHING_S)
        # A hand passes one place on its way to a card and back, so no look may lie between the two.
        calm = [*islice((pair for pair in pairwise(before) if all(map(_is_calm, pair))), CALM_LOOKS)]
        pairs = calm if len(calm) < 2 * MOST_COMPARED else calm[::2]
        return any(self.are_unchanged((now, *pair)) for now in _some(since) for pair in pairs)
