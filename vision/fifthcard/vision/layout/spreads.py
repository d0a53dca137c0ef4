"""Whether overlapping cards make a spread or a fan, and their order along its line or arc."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product

import numpy as np

from fifthcard.vision.geometry import CARD_ASPECT, Array, area, dot, shared_area
from fifthcard.vision.table import Reading

LEAST_OVERLAP = 0.08
SPREAD_OVERLAP = 0.3
"""Every card overlaps the next by the first share, and one at least by the second. Less is only a row."""
MOST_CROSSED = 0.6
"""Cards fanned about their middles spread as far at both ends, in opposite orders. Feet over heads."""
MOST_TURN = np.radians(55)
# Steps from one card's head to the next, in card widths.
LEAST_STEP = 0.06
"""No index fits in less, and the order would be a guess."""
MOST_SIDESTEP = 0.15
"""And as much again as the step is long."""


@dataclass(frozen=True)
class Spread:
    cards: list[Reading]
    """From one end to the other."""
    heads: list[complex]
    """The middle of the end of each that puts them in order, as x + yj."""

    @property
    def along(self) -> complex:
        """The direction from the first to the last."""
        span = self.heads[-1] - self.heads[0]
        return span / abs(span)

    @property
    def upwards(self) -> complex | None:
        """The direction from the lowest card to the top one, if each is seen to lie on the one before."""
        for way in (1, -1):
            steps = pairwise(self.cards[::way])
            if all(under.card in over.lies_on and over.card not in under.lies_on for under, over in steps):
                return self.along * way
        return None


def _downs(cards: Sequence[Reading], overlaps: Array) -> Array:
    """Each card's length as x + yj, all the same way up, however far round a fan they lie."""
    downs = {0: cards[0].place.down}
    while unknown := [number for number in range(len(cards)) if number not in downs]:
        known, new = max(product(downs, unknown), key=lambda pair: overlaps[pair])
        down = cards[new].place.down
        downs[new] = down if dot(down, downs[known]) > 0 else -down
    return np.array([downs[number] for number in range(len(cards))])


def as_spread(cards: Sequence[Reading]) -> Spread | None:
    overlaps = np.zeros((len(cards), len(cards)))
    for (one, first), (other, second) in combinations(enumerate(cards), 2):
        if shared := shared_area(first.corners, second.corners):
            smaller = min(area(first.corners), area(second.corners))
            overlaps[one, other] = overlaps[other, one] = shared / max(smaller, 1)
    if overlaps.max(initial=0) < SPREAD_OVERLAP:
        return None
    downs, centres = _downs(cards, overlaps), np.array([card.place.centre for card in cards])
    # The feet of a fan lie in a heap; its heads are apart.
    ends = (each - each.sum() / len(cards) for each in (centres - downs / 2, centres + downs / 2))
    feet, heads = sorted(ends, key=lambda each: float(np.vdot(each, each).real))
    if np.vdot(heads, feet).real < -MOST_CROSSED * np.vdot(heads, heads).real:
        return None
    # Measured against the two cards' own direction, every step round an arc points the same way.
    between = np.add.outer(downs, downs) / 2
    steps = np.subtract.outer(heads, heads) / np.where(between, between, 1) * CARD_ASPECT
    steps /= np.exp(0.5j * np.angle(np.sum(np.square(steps) * overlaps)))
    order = np.argsort(np.sign(steps.real).sum(axis=1), kind="stable")
    for first, second in pairwise(order):
        step = steps[second, first]
        if (
            overlaps[first, second] < LEAST_OVERLAP
            or abs(np.angle(downs[second] / downs[first])) > MOST_TURN
            or step.real < LEAST_STEP
            or abs(step.imag) > MOST_SIDESTEP + step.real
        ):
            return None
    return Spread([cards[number] for number in order], heads[order].tolist())
