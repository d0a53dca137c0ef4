"""Whether overlapping cards make a spread or a fan, and their order along its line or arc."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from fifthcard.vision.geometry import CARD_ASPECT, Array, area, shared_area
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
    along: complex
    """The direction from the first to the last, as x + yj."""

    @property
    def upwards(self) -> complex | None:
        """The direction from the lowest card to the top one, if each is seen to lie on the one before."""
        for way in (1, -1):
            steps = pairwise(self.cards[::way])
            if all(under.card in over.lies_on and over.card not in under.lies_on for under, over in steps):
                return self.along * way
        return None


def _overlap(first: Reading, second: Reading) -> float:
    return shared_area(first.corners, second.corners) / max(min(area(first.corners), area(second.corners)), 1)


def _downs(cards: Sequence[Reading], overlaps: Array) -> Array:
    """Each card's length as x + yj, all the same way up, however far round a fan they lie."""
    downs, done = np.array([card.place.down for card in cards]), np.arange(len(cards)) == 0
    while not done.all():
        known, new = np.unravel_index(np.where(np.outer(done, ~done), overlaps, -1).argmax(), overlaps.shape)
        downs[new] *= 1 if (downs[new] / downs[known]).real > 0 else -1
        done[new] = True
    return downs


def as_spread(cards: Sequence[Reading]) -> Spread | None:
    if len(cards) < 2:
        return None
    overlaps = np.zeros((len(cards), len(cards)))
    for (one, first), (other, second) in combinations(enumerate(cards), 2):
        if abs(first.place.centre - second.place.centre) < CARD_ASPECT * (
            first.place.width + second.place.width
        ):
            overlaps[one, other] = overlaps[other, one] = _overlap(first, second)
    if overlaps.max() < SPREAD_OVERLAP:
        return None
    downs, centres = _downs(cards, overlaps), np.array([card.place.centre for card in cards])
    # The feet of a fan lie in a heap; its heads are apart.
    feet, heads = sorted((centres - downs / 2, centres + downs / 2), key=lambda ends: float(np.var(ends)))
    if (np.vdot(heads - heads.mean(), feet - feet.mean()) / len(cards)).real < -MOST_CROSSED * np.var(heads):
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
    span = heads[order[-1]] - heads[order[0]]
    return Spread([cards[number] for number in order], complex(span / abs(span)))
