"""Whether a hand lies on a card, or holds a fan."""

from dataclasses import replace

from fifthcard.models.networks import Models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Place, Quad, box_around, side_lengths
from fifthcard.vision.index.detect import Region, detect_indices
from fifthcard.vision.layout.spreads import as_spread
from fifthcard.vision.table import Reading, stacked

FEWEST_HELD = 3


def is_touched(models: Models, pyramid: Pyramid, corners: Quad, log_odds: float) -> bool:
    """`log_odds` is the card classifier's. In doubt the index detector decides: it sees more of the hand."""
    thresholds, suspected = models.card_classifier, log_odds > 0
    if not thresholds.untouched < log_odds < thresholds.touched:
        return suspected
    region = Region(box_around(corners, 1.4, pyramid.frame), float(side_lengths(corners).max()))
    cells = sum(map(Place.of(corners).holds, detect_indices(models.index_detector, pyramid, region).hands))
    return cells >= (1 if suspected else models.index_detector.fingertip_cells)


def with_holds(cards: list[Reading]) -> list[Reading]:
    """A hand that holds a fan up never leaves it, so those cards are `held` and not `touched`."""
    names = stacked(cards)
    stack = [card for card in cards if card.card in names]
    if len(stack) < FEWEST_HELD or not any(card.touched for card in stack) or not as_spread(stack):
        return cards
    return [replace(card, touched=False, held=True) if card in stack else card for card in cards]
