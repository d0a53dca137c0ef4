"""When cards count as lying still."""

from cmath import phase
from collections.abc import Sequence
from itertools import combinations
from math import sin

from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.tracked import TrackedBack, TrackedCard

HELD_FAN = 2
HELD_SPREAD = 4
"""Times the usual wait. A hand on a straight spread is more often about to change it than holding it up."""
LEAST_FANNED = 0.26
"""The sine of 15 degrees."""


def _is_fanned(cards: Sequence[TrackedCard]) -> bool:
    return any(
        abs(sin(phase(one.place.down / other.place.down))) > LEAST_FANNED
        for one, other in combinations(cards, 2)
    )


def has_settled(card: TrackedCard | TrackedBack, for_s: float, at: float) -> bool:
    return (
        card.laid_at is not None and not card.reading.touched and at - card.still_since >= for_s - EPSILON_S
    )


def are_still(cards: Sequence[TrackedCard], for_s: float, at: float) -> bool:
    """A hand never leaves what it holds up, so that must be steady for longer."""
    if any(at - each.held_at < for_s - EPSILON_S for each in cards):
        for_s *= HELD_FAN if _is_fanned(cards) else HELD_SPREAD
    return all(each.in_view and has_settled(each, for_s, at) for each in cards)
