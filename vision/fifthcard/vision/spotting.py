"""A close look at face-up paper, for its corner indices and the edges of its cards."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models import labels
from fifthcard.models.loader import Network
from fifthcard.vision.crops import SPOTTER_STRIDE, Pyramid
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import Array, Quad, area, box, share_inside, side_lengths

CARD_PX = 150
"""The length at which the spotter is shown a card."""
MOST_PIXELS = 512 * 384
FAINTEST_MARK = -1.5
"""A logit. It is lenient, since the index reader has the last word."""
MOST_MARKS = 40
MOST_PATCHES = 6
MOSTLY_WITHIN = 0.7
CARD_TO_THICKNESS = 1.15
"""A card's length over the width of the widest circle in a patch: 1.4 for one card, 1 for a ribbon."""


@dataclass(frozen=True)
class Patch:
    """Cards that touch one another."""

    region: Quad
    """Upright, with a margin."""
    card_px: float

    def holds(self, quad: Quad) -> bool:
        return share_inside(quad, self.region) > MOSTLY_WITHIN


@dataclass(frozen=True)
class CloseLook(Look):
    """One pass of the spotter, with its maps in place of the finder's."""

    def marks(self) -> Array:
        """The top and the foot of all that may be an index, likeliest first."""
        logits = self.maps[labels.INDEX]
        rows, columns = np.nonzero((logits > FAINTEST_MARK) & (logits == cv2.dilate(logits, np.ones((3, 3)))))
        likeliest = np.argsort(-logits[rows, columns])[:MOST_MARKS]
        cells = self.maps[:, rows[likeliest], columns[likeliest]].T
        middles = (
            cells[:, labels.INDEX_OFFSET] * SPOTTER_STRIDE + np.column_stack([columns, rows])[likeliest] + 0.5
        )
        heights = labels.USUAL_INDEX_PX * np.exp(cells[:, labels.INDEX_LOG_HEIGHT]) / SPOTTER_STRIDE
        ups = cells[:, labels.INDEX_UP]
        ups = ups * (heights / 2 / np.hypot(*ups.T).clip(1e-3))[:, None]
        return self.to_frame(np.stack([middles + ups, middles - ups], axis=1))

    def hands_on_paper(self) -> list[complex]:
        """The middle of each cell where a hand covers a face, as x + yj."""
        rows, columns = np.nonzero(self.maps[labels.HAND_ON_PAPER] > 0)
        cells: list[complex] = (
            self.to_frame(np.column_stack([columns, rows]) + 0.5).view(np.complex64).ravel().tolist()
        )
        return cells


def patches_around(pyramid: Pyramid, look: Look, suspects: list[Quad], cards: list[Quad]) -> list[Patch]:
    """The largest stretches of face-up paper that hold any of the `suspects`. `cards` are trusted."""
    if not suspects:
        return []
    suspected = np.zeros(look.maps.shape[1:], np.uint8)
    look.paint(suspected, suspects, 1)
    paper = (look.maps[labels.FACE_UP] > 0) | suspected
    look.paint(paper, cards, 1)
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(paper)
    bordered = cv2.copyMakeBorder(paper, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depths = cv2.distanceTransform(bordered, cv2.DIST_L2, 3)[1:-1, 1:-1]
    patches = []
    held = sorted({*numbers[suspected > 0].tolist()}, key=lambda number: -stats[number, cv2.CC_STAT_AREA])
    for number in held[:MOST_PATCHES]:
        left, top, width, height, _ = stats[number]
        card_px = CARD_TO_THICKNESS * 2 * float(depths[numbers == number].max() * look.cell.mean())
        low, high = look.to_frame(np.array([[left, top], [left + width, top + height]]))
        if cards:
            nearest = min(cards, key=lambda card: float(np.abs(card.mean(axis=0) - (low + high) / 2).sum()))
            card_px = float(side_lengths(nearest).max())
        low, high = np.maximum(low - 0.2 * card_px, 0), np.minimum(high + 0.2 * card_px, pyramid.frame[2])
        patches.append(Patch(box(*low, *high), card_px))
    return patches


def look_closely(spotter: Network, pyramid: Pyramid, patch: Patch) -> CloseLook:
    zoom = min(CARD_PX / patch.card_px, math.sqrt(MOST_PIXELS / area(patch.region)))
    return CloseLook.through(spotter, pyramid, patch.region, zoom)
