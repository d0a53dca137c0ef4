"""Checks the gaps between the indices of a spread for a card whose own index is covered."""

import statistics
from collections.abc import Iterable, Iterator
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

Link = tuple[Index, Index]
Chain = dict[IndexedCard, Index]
"""Cards that overlap in turn, each with its index at the same corner."""


def _are_spread(first: IndexedCard, second: IndexedCard) -> bool:
    """They overlap or nearly do, and one at least may be lying under something."""
    return not (first.whole and second.whole) and first.place.holds(second.place.centre, CLOSE)


def _chains(cards: list[IndexedCard]) -> Iterator[tuple[Chain, list[Link]]]:
    """With the fewest links that hold each together. A spread has one for each corner that shows."""
    links = [
        (one, other)
        for first, second in combinations(cards, 2)
        if _are_spread(first, second)
        for one, other in product(first.indices, second.indices)
        if one.on_the_right == other.on_the_right and one.alignment(other) > LEAST_ALIGNMENT
    ]
    chains: dict[Index, tuple[Chain, list[Link]]] = {
        index: ({card: index}, []) for card in cards for index in card.indices
    }
    for one, other in sorted(links, key=lambda link: link[0].apart(link[1])):
        (first, before), (second, after) = chains[one], chains[other]
        if first.keys().isdisjoint(second):
            joined = first | second, [*before, *after, (one, other)]
            chains.update(dict.fromkeys(joined[0].values(), joined))
    return iter({id(chain): chain for chain in chains.values() if chain[1]}.values())


def _step(links: list[Link]) -> float:
    return statistics.mean(abs(one.middle - other.middle) for one, other in links)


def _heads(cards: list[IndexedCard]) -> list[tuple[Chain, list[Link]]]:
    """The widest chain of each spread, and any as wide. At a fan's feet, known cards show as mere strips."""
    heads: list[tuple[Chain, list[Link]]] = []
    for chain, links in sorted(_chains(cards), key=lambda each: (-len(each[0]), -_step(each[1]))):
        wider = [(other, others) for other, others in heads if chain.keys() <= other.keys()]
        if all(
            len(chain) == len(other) and _step(links) > AS_WIDE * _step(others) for other, others in wider
        ):
            heads.append((chain, links))
    return heads


def _too_wide(links: list[Link]) -> list[Quad]:
    """A step with room for two cards may be two, with something over the index between."""
    steps = [abs(one.middle - other.middle) for one, other in links]
    return [
        (one.outline() + other.outline()) / 2
        for (one, other), step in zip(links, steps, strict=True)
        if len(steps) > 2 and step > DOUBLE_STEP * statistics.median(steps)
    ]


def _unchecked(cards: list[IndexedCard], chains: list[Chain]) -> list[Quad]:
    """Cards that overlap, with no like indices to look beside."""
    return [
        under.outline
        for first, second in combinations(cards, 2)
        if _are_spread(first, second)
        and share_inside(first.outline, second.outline) > OVERLAPPING
        and not any(first in chain and second in chain for chain in chains)
        for under in (first, second)
        if not under.whole
    ]


def _out_of_order(chain: Chain) -> list[Quad]:
    """The cards are put in order by their outlines, which are only estimates. Their indices must agree."""
    indices = {Reading(card.outline, card.guess, 0, None): index for card, index in chain.items()}
    if (spread := as_spread(list(indices))) is None:
        return []
    return [
        first.corners
        for (first, one), (second, other) in combinations(zip(spread.cards, spread.heads, strict=True), 2)
        if dot(other - one, indices[second].middle - indices[first].middle) <= 0
    ]


def _beneath(index: Index) -> Quad:
    outwards = index.down * (-1j if index.on_the_right else 1j)
    return as_points([corner + STRIP * outwards for corner in index.corners()])


def is_in_a_gap(mark: Index, card: IndexedCard, cards: list[IndexedCard]) -> bool:
    """Whether it lies at the edge of a card above this one, which is where covered cards are looked for."""
    return any(
        abs(((mark.middle - index.middle) / index.down).imag) < GAP_WIDTH and mark.apart(index) < GAP_LENGTH
        for other in cards
        if other.lies_on(card)
        for index in other.indices
    )


def _classify_gaps(
    classifier: GapClassifier, pyramid: Pyramid, seen: list[tuple[IndexedCard, Index]]
) -> Array:
    """Log odds of a covered card beside each index. A second, closer look finds more of the thin strips."""

    def look(numbers: Iterable[int], scale: float) -> Array:
        regions = [
            beside_index(index.ends, index.on_the_right, scale * abs(card.place.down))
            for card, index in (seen[number] for number in numbers)
        ]
        return classifier.run(np.stack([pyramid.crop(region, GAP_SIZE) for region in regions]))[:, 0]

    log_odds = look(range(len(seen)), 1)
    if unclear := np.flatnonzero(log_odds > classifier.clear_gap).tolist():
        log_odds[unclear] = (log_odds[unclear] + look(unclear, CLOSER)) / 2
    return log_odds


def covered_cards(classifier: GapClassifier, pyramid: Pyramid, cards: list[IndexedCard]) -> list[Quad]:
    """Where a card whose index is hidden shows beside its neighbours' indices, or may for all we know."""
    heads = _heads(cards)
    covered = _unchecked(cards, [chain for chain, _ in heads])
    covered += [quad for _, links in heads for quad in _too_wide(links)]
    covered += [quad for chain, _ in heads for quad in _out_of_order(chain)]
    seen = [each for chain, _ in heads for each in chain.items()]
    if seen:
        log_odds = _classify_gaps(classifier, pyramid, seen)
        # A ribbon of cards with four indices shows each gap at both ends.
        for card, index in dict(seen).items():
            if log_odds[[other is card for other, _ in seen]].mean() > classifier.covered_card:
                covered.append(_beneath(index))
    return covered
