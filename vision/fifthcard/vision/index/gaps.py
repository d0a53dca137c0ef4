"""Checks the gaps between the indices of a spread for a card whose own index is covered."""

import statistics
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from fifthcard.models.networks import GapClassifier
from fifthcard.vision.crops import GAP_SIZE, Pyramid, beside_index
from fifthcard.vision.geometry import Array, Quad, as_points, dot, share_inside
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.group import IndexedCard
from fifthcard.vision.layout.spreads import as_spread
from fifthcard.vision.table import Reading

CLOSE = 0.7
"""How far beyond a card, as a share of its sides, the middle of one that nearly touches it may lie."""
LEAST_ALIGNMENT = 0.4
OVERLAPPING = 0.2
DOUBLE_STEP = 1.5
AS_WIDE = 0.8
GAP_WIDTH = 0.9
GAP_LENGTH = 1.5
STRIP = 0.3
"""Where a covered card is supposed to lie: this many heights of an index beyond the card above it."""
CLOSER = 0.85


@dataclass(eq=False)
class _Chain:
    """Cards that overlap in turn, each with its index at the same corner."""

    indices: dict[IndexedCard, Index]
    links: dict[tuple[Index, Index], float]
    """The fewest pairs that hold it together, and the step between each."""

    @property
    def step(self) -> float:
        return statistics.mean(self.links.values())


def _are_spread(first: IndexedCard, second: IndexedCard) -> bool:
    """They overlap or nearly do, and one at least may be lying under something."""
    return not (first.whole and second.whole) and first.place.holds(second.place.centre, CLOSE)


def _chains(cards: list[IndexedCard], pairs: list[tuple[IndexedCard, IndexedCard]]) -> list[_Chain]:
    """The widest chain of each spread, and any as wide. At a fan's feet, known cards show as mere strips."""
    links = [
        (one, other)
        for first, second in pairs
        for one, other in product(first.indices, second.indices)
        if one.on_the_right == other.on_the_right and one.alignment(other) > LEAST_ALIGNMENT
    ]
    chain_of = {index: _Chain({card: index}, {}) for card in cards for index in card.indices}
    for one, other in sorted(links, key=lambda link: link[0].apart(link[1])):
        first, second = chain_of[one], chain_of[other]
        if first.indices.keys().isdisjoint(second.indices):
            first.indices |= second.indices
            first.links |= second.links | {(one, other): abs(one.middle - other.middle)}
            chain_of |= dict.fromkeys(second.indices.values(), first)
    chains = (chain for chain in dict.fromkeys(chain_of.values()) if chain.links)
    heads: list[_Chain] = []
    for chain in sorted(chains, key=lambda each: (-len(each.indices), -each.step)):
        wider = (head for head in heads if chain.indices.keys() <= head.indices.keys())
        if all(
            len(chain.indices) == len(head.indices) and chain.step > AS_WIDE * head.step for head in wider
        ):
            heads.append(chain)
    return heads


def _too_wide(chain: _Chain) -> list[Quad]:
    """A step with room for two cards may be two, with something over the index between."""
    return [
        (as_points(one.corners()) + as_points(other.corners())) / 2
        for (one, other), step in chain.links.items()
        if len(chain.links) > 2 and step > DOUBLE_STEP * statistics.median(chain.links.values())
    ]


def _out_of_order(chain: _Chain) -> list[Quad]:
    """The cards are put in order by their outlines, which are only estimates. Their indices must agree."""
    indices = {Reading(card.outline, card.guess, 0, None): index for card, index in chain.indices.items()}
    if (spread := as_spread(list(indices))) is None:
        return []
    return [
        first.corners
        for (first, one), (second, other) in combinations(zip(spread.cards, spread.heads, strict=True), 2)
        if dot(other - one, indices[second].middle - indices[first].middle) <= 0
    ]


def is_in_a_gap(mark: Index, card: IndexedCard, cards: list[IndexedCard]) -> bool:
    """Whether it lies at the edge of a card above this one, which is where covered cards are looked for."""
    return any(
        abs(((mark.middle - index.middle) / index.down).imag) < GAP_WIDTH and mark.apart(index) < GAP_LENGTH
        for other in cards
        if other.lies_on(card)
        for index in other.indices
    )


def _look_beside(
    classifier: GapClassifier, pyramid: Pyramid, seen: list[tuple[IndexedCard, Index]], scale: float
) -> Array:
    """Log odds of a covered card beside each index."""
    regions = [
        beside_index(index.ends, index.on_the_right, scale * abs(card.place.down)) for card, index in seen
    ]
    return classifier.rows([pyramid.crop(region, GAP_SIZE) for region in regions])[:, 0]


def covered_cards(classifier: GapClassifier, pyramid: Pyramid, cards: list[IndexedCard]) -> list[Quad]:
    """Where a card whose index is hidden shows beside its neighbours' indices, or may for all we know."""
    pairs = [pair for pair in combinations(cards, 2) if _are_spread(*pair)]
    chains, covered = _chains(cards, pairs), []
    for first, second in pairs:
        # Cards that overlap may have no like indices to look beside.
        is_checked = any(first in chain.indices and second in chain.indices for chain in chains)
        if not is_checked and share_inside(first.outline, second.outline) > OVERLAPPING:
            covered += [under.outline for under in (first, second) if not under.whole]
    covered += [quad for chain in chains for quad in _too_wide(chain)]
    covered += [quad for chain in chains for quad in _out_of_order(chain)]

    seen = [each for chain in chains for each in chain.indices.items()]
    log_odds = _look_beside(classifier, pyramid, seen, 1)
    # A second, closer look finds more of the thin strips.
    unclear = np.flatnonzero(log_odds > classifier.clear_gap)
    closer = _look_beside(classifier, pyramid, [seen[number] for number in unclear], CLOSER)
    log_odds[unclear] = (log_odds[unclear] + closer) / 2
    # A ribbon of cards with four indices shows each gap at both ends.
    for card, index in dict(seen).items():
        if log_odds[[other is card for other, _ in seen]].mean() > classifier.covered_card:
            outwards = index.down * (-1j if index.on_the_right else 1j)
            covered.append(as_points([corner + STRIP * outwards for corner in index.corners()]))
    return covered
