"""Strips of face that no index accounts for. Any of them may be a fifth card."""

import statistics
from itertools import combinations

import numpy as np

from fifthcard.models.labels import FACE_UP, HAND_ON_PAPER, PAPER
from fifthcard.models.loader import Network
from fifthcard.vision.crops import GAP_SIZE, Pyramid, across_gap, past_the_end
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import Quad, area, box, share_inside, to_picture
from fifthcard.vision.indices import Index
from fifthcard.vision.joining import Joined
from fifthcard.vision.spotting import CloseLook

KNOWN_MARGIN = 0.04
GUESSED_MARGIN = 0.14
"""Shares of a card's sides, beyond an edge that an index stands beside and beyond one that it does not."""
SMALLEST_STRIP = 0.025
"""A share of a card's area."""
CLOSE = 0.7
"""How far beyond a card, as a share of its sides, the middle of one that nearly touches it may lie."""
DOUBLE_STEP = 1.7
PERHAPS_A_HAND = -1.0
"""A logit."""


def _with_margins(card: Joined) -> Quad:
    corners = range(4) if card.outlined else [card.corner_of(index) for index in card.indices]
    top, right, bottom, left = (
        KNOWN_MARGIN if side in corners or (side + 1) % 4 in corners else GUESSED_MARGIN for side in range(4)
    )
    return to_picture(box(-left, -top, 1 + right, 1 + bottom), card.outline)


def strips_around(wide: Look, close: CloseLook, cards: list[Joined]) -> list[Quad]:
    """Face-up paper outside the cards. Close up a white cloth can pass for it, so both looks must agree.

    What is only supposed to lie under a hand does not count: a palm would be one more card in every fan.
    """
    smallest = SMALLEST_STRIP * min(area(card.outline) for card in cards)
    showing = np.minimum(close.maps[PAPER], PERHAPS_A_HAND - close.maps[HAND_ON_PAPER])
    patches = close.patches_outside(showing, [_with_margins(card) for card in cards])
    return [patch for patch in patches if area(patch) > smallest and wide.share_of(FACE_UP, patch) > 0.2]


def _are_spread(first: Joined, second: Joined) -> bool:
    """They overlap or nearly do, and one at least may be lying under something."""
    return not (first.outlined and second.outlined) and first.place.holds(second.place.centre, CLOSE)


def _neighbours(cards: list[Joined]) -> tuple[list[tuple[Index, Index]], list[tuple[Joined, Joined]]]:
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

    def link(first: Joined, second: Joined) -> bool:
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


def _lowest_ends(cards: list[Joined], pairs: list[tuple[Index, Index]]) -> list[tuple[Index, Index]]:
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


def strips_by_indices(gap_checker: Network, pyramid: Pyramid, cards: list[Joined]) -> list[Quad]:
    """Where a card whose index is hidden shows beside its neighbours' indices, or may for all we know."""
    pairs, unchecked = _neighbours(cards)
    strips = [under.outline for pair in unchecked for under in pair if not under.outlined]
    strips += _too_wide(pairs)
    gaps = [(across_gap(one.ends, other.ends), (one.outline() + other.outline()) / 2) for one, other in pairs]
    gaps += [
        (region := past_the_end(last.ends, other.ends), region) for last, other in _lowest_ends(cards, pairs)
    ]
    if gaps:
        log_odds = gap_checker(np.stack([pyramid.crop(region, GAP_SIZE) for region, _ in gaps]))[:, 0]
        strips += [strip for (_, strip), odds in zip(gaps, log_odds, strict=True) if odds > 0]
    return strips
