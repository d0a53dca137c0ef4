"""The third condition: no hand is on the cards, and the last to touch them has gone or come to rest."""

from cmath import phase
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil, sin
from typing import TypeVar

from fifthcard.app.show.proof.agreement import agrees
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.row import Row
from fifthcard.vision.geometry import CARD_ASPECT, Place
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.look import Look
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import LOOKS_KEPT

REACH = 1.1 * CARD_ASPECT
"""In card widths, from the edge of the cards."""
RESTED_S = 2.0
HELD_FAN = 2
HELD_SPREAD = 4
"""Times the settle time. A hand on a straight spread is more often about to change it than holding it up."""
LEAST_FANNED = 0.34
"""The sine of 20 degrees, from the first card to the last."""
REACHING_S = 0.5
"""A hand is in view for this long before the card that it brings comes to rest."""
CALM_LOOKS = 40
COMPARED = 8
"""The most looks that are tried, of those since the hand let go."""

Item = TypeVar("Item")


def is_a_fan(row: Row) -> bool:
    first, last = row.tracks[0].place, row.tracks[-1].place
    is_spread = any(each.reading.lies_on for each in row.tracks)
    return is_spread and abs(sin(phase(first.down / last.down))) > LEAST_FANNED


def _some(items: Sequence[Item], most: int = COMPARED) -> Sequence[Item]:
    return items[:: ceil(len(items) / most) or 1]


class Surroundings:
    """The cloth within a card's length of some cards. A hand shows there as a change."""

    def __init__(self, row: Row, backs: Sequence[Track], looks: Sequence[Look]) -> None:
        places = [each.place for each in (*row.tracks, *backs)]
        without = [*places, *(back.place for back in looks[0].table.backs)]
        self._width, self._looks = row.tracks[0].place.width, looks
        points = [corner / row.along for place in places for corner in place.corners]
        low = complex(min(each.real for each in points), min(each.imag for each in points))
        high = complex(max(each.real for each in points), max(each.imag for each in points))
        size = high - low + 2 * REACH * self._width * (1 + 1j)
        self._area = Place((low + high) / 2 * row.along, size.real * row.along, size.imag * 1j * row.along)
        self._patch = cache(lambda look: look.patch(self._area, self._width, looks[0], without))

    def are_alike(self, one: Look, other: Look) -> bool:
        return not self._patch(one).differs_from(self._patch(other))

    def have_cleared(self, since: Sequence[Look], brought_at: float) -> bool:
        """Whether any of these looks is as things were, twice running, before a hand brought a card."""
        before = (look for look in self._looks if look.at < brought_at - REACHING_S)
        calm = [look for look in before if not any(each.touched or each.held for each in look.table.cards)]
        return any(
            self.are_alike(now, then) and self.are_alike(now, earlier)
            for now in _some(since)
            for then, earlier in _some([*pairwise(calm[:CALM_LOOKS])], 2 * COMPARED)
        )


@lru_cache(maxsize=1)
def _hand_is_near(row: Row, backs: tuple[Track, ...], looks: tuple[Look, ...]) -> bool:
    cards, surroundings = (*row.tracks, *backs), Surroundings(row, backs, looks)
    let_go_at = max(max(each.touched_at, each.held_at, each.still_since) for each in cards)
    brought_at = max(each.laid_at or each.still_since for each in cards)
    since = [look for look in looks if look.at >= let_go_at and agrees(look, row, looks[0])]
    if sum(look.at < brought_at - REACHING_S for look in looks) < 2 and len(looks) < LOOKS_KEPT:
        return False  # the cards were there when the picture began
    if surroundings.have_cleared(since, brought_at):
        return False
    resting = sum(look.at > looks[0].at - RESTED_S + EPSILON_S for look in since) + 1
    has_rested = resting <= len(since) and all(
        surroundings.are_alike(since[0], look) for look in _some(since[:resting])
    )
    return not has_rested


def is_in_a_hand(row: Row, backs: Sequence[Track], looks: Sequence[Look], settle_s: float, at: float) -> bool:
    """The reader can miss the hand that holds a fan, so a fan must be seen to have been left."""
    if _is_held(row, settle_s, at):
        return True
    brought_at = min(each.first_seen for each in row.tracks)
    return is_a_fan(row) and not Surroundings(row, backs, looks).have_cleared(looks[:2], brought_at)


def _is_held(row: Row, settle_s: float, at: float) -> bool:
    return any(each.reading.held or at - each.held_at < settle_s - EPSILON_S for each in row.tracks)


def lacks_hands_off(
    row: Row, backs: Sequence[Track], looks: Sequence[Look], settle_s: float, at: float
) -> Missing | None:
    """`backs` are those in the fifth place."""
    if any(
        each.reading.touched or at - each.touched_at < settle_s - EPSILON_S for each in (*row.tracks, *backs)
    ):
        is_off = False
    elif is_a_fan(row) or _is_held(row, settle_s, at):
        # A hand never leaves what it holds up, so that must be steady for longer.
        steady_s = settle_s * (HELD_FAN if is_a_fan(row) else HELD_SPREAD)
        is_off = all(each.has_been_still(steady_s, at) for each in row.tracks)
        is_off = is_off and all(each.has_been_still(settle_s, at) for each in backs)
    else:
        is_off = all(each.has_been_still(settle_s, at) for each in backs) and not _hand_is_near(
            row, (*backs,), (*looks,)
        )
    return None if is_off else Missing(Wait.HANDS, row.tracks, row=row)
