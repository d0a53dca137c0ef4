"""The cloth within a card's length of some cards, through time. A hand shows there as a change."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from math import ceil

from fifthcard.vision.geometry import CARD_ASPECT, Place
from fifthcard.vision.tracking.look import Look

REACH = 1.1 * CARD_ASPECT
"""In card widths, from the edge of the cards."""
REACHING_S = 0.5
"""A hand is in view for this long before the card that it brings comes to rest."""
CALM_LOOKS = 40
MOST_COMPARED = 8


def _some(looks: Sequence[Look]) -> Sequence[Look]:
    return looks[:: ceil(len(looks) / MOST_COMPARED) or 1]


def _is_calm(look: Look) -> bool:
    return not any(each.touched or each.held for each in look.table.cards)


class Surroundings:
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
        pairs = calm[:: 1 if len(calm) < 2 * MOST_COMPARED else 2]
        return any(self.are_unchanged((now, *pair)) for now in _some(since) for pair in pairs)
