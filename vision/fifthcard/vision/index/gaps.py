"""Checks the gaps between the indices of a spread for a card whose own index is covered."""

import statistics
from itertools import combinations

import numpy as np

from fifthcard.models.loader import Network
from fifthcard.models.thresholds import GapClassification
from fifthcard.vision.crops import GAP_SIZE, Pyramid, across_gap, past_the_end
from fifthcard.vision.geometry import Quad, share_inside
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.group import IndexedCard

CLOSE = 0.7
"""How far beyond a card, as a share of its sides, the middle of one that nearly touches it may lie."""
DOUBLE_STEP = 1.7


def _are_spread(first: IndexedCard, second: IndexedCard) -> bool:
    """They overlap or nearly do, and one at least may be lying under something."""
    return not (first.whole and second.whole) and first.place.holds(second.place.centre, CLOSE)


def _neighbours(
    cards: list[IndexedCard],
) -> tuple[list[tuple[Index, Index]], list[tuple[IndexedCard, IndexedCard]]]:
    """Like indices of overlapping cards, no more pairs than link them up; and overlaps that none links."""
    spread = [pair for pair in combinations(cards, 2) if _are_spread(*pair)]
    links = [
        (one.apart(other), one, other, first, second)
        for first, second in spread
        for one in first.indices
        for other in second.indices
        if one.on_the_right == other.on_the_right and one.alignment(other) > 0.4
    ]
    chains = {card: {card} for card in cards}

    def link(first: IndexedCard, second: IndexedCard) -> bool:
        is_new = second not in chains[first]
        chain = chains[first] | chains[second]
        chains.update(dict.fromkeys(chain, chain))
        return is_new

    pairs = [(one, other) for _, one, other, *ends in sorted(links, key=lambda each: each[0]) if link(*ends)]
    deep = [
        pair
        for pair in spread
        if pair[1] not in chains[pair[0]] and share_inside(*(each.outline for each in pair)) > 0.5
    ]
    return pairs, [pair for pair in deep if link(*pair)]


def _lowest_ends(cards: list[IndexedCard], pairs: list[tuple[Index, Index]]) -> list[tuple[Index, Index]]:
    """The index of each card that ends a spread and lies on no other, with its neighbour."""
    ends = []
    for card in cards:
        links = [(one, other) for pair in pairs for one, other in (pair, pair[::-1]) if one in card.indices]
        if len(links) == 1 and not any(map(card.lies_on, cards)):
            ends += links
    return ends


def _too_wide(pairs: list[tuple[Index, Index]]) -> list[Quad]:
    """A step with room for two cards may be two, with something over the index between."""
    steps = [abs(one.middle - other.middle) for one, other in pairs]
    return [
        (one.outline() + other.outline()) / 2
        for (one, other), step in zip(pairs, steps, strict=True)
        if len(steps) > 2 and step > DOUBLE_STEP * statistics.median(steps)
    ]


def covered_cards(
    classifier: Network[GapClassification], pyramid: Pyramid, cards: list[IndexedCard]
) -> list[Quad]:
    """Where a card whose index is hidden shows beside its neighbours' indices, or may for all we know."""
    pairs, unchecked = _neighbours(cards)
    covered = [under.outline for pair in unchecked for under in pair if not under.whole]
    covered += _too_wide(pairs)
    gaps = [(across_gap(one.ends, other.ends), (one.outline() + other.outline()) / 2) for one, other in pairs]
    gaps += [
        (region := past_the_end(last.ends, other.ends), region) for last, other in _lowest_ends(cards, pairs)
    ]
    if gaps:
        least = classifier.thresholds.covered_card
        log_odds = classifier.run(np.stack([pyramid.crop(region, GAP_SIZE) for region, _ in gaps]))[:, 0]
        covered += [card for (_, card), odds in zip(gaps, log_odds, strict=True) if odds > least]
    return covered
