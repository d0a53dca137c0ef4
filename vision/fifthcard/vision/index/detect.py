"""A close-up of face-up paper, for its corner indices, its extent and the hands on it."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from fifthcard.models import labels
from fifthcard.models.networks import IndexDetector
from fifthcard.vision.crops import INDEX_MAP_STRIDE, Pyramid
from fifthcard.vision.geometry import Array, Quad, area, box, share_inside, side_lengths
from fifthcard.vision.heatmaps import Heatmaps

CARD_PX = 150
"""The length at which the index detector is shown a card."""
MOST_PIXELS = 512 * 384
MOST_MARKS = 40
MOST_REGIONS = 6
MOSTLY_WITHIN = 0.7
PARTLY_WITHIN = 0.05
CARD_TO_THICKNESS = 1.15
"""A card's length over the width of the widest circle in a region: 1.4 for one card, 1 for a ribbon."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Region:
    """Cards that touch one another."""

    bounds: Quad
    """Upright, with a margin."""
    card_px: float

    def holds(self, quad: Quad) -> bool:
        return share_inside(quad, self.bounds) > MOSTLY_WITHIN


@dataclass(frozen=True)
class CloseUp:
    """What the index detector sees in a region."""

    region: Region
    maps: Heatmaps
    thresholds: IndexDetector

    @property
    def marks(self) -> Array:
        """The top and the foot of all that may be an index, likeliest first."""
        logits = self.maps.logits[labels.INDEX]
        rows, columns = np.nonzero(
            (logits > self.thresholds.index) & (logits == cv2.dilate(logits, _NEIGHBOURS))
        )
        likeliest = np.argsort(-logits[rows, columns])[:MOST_MARKS]
        cells = self.maps.logits[:, rows[likeliest], columns[likeliest]].T
        places = np.column_stack([columns, rows])[likeliest] + 0.5
        middles = cells[:, labels.INDEX_OFFSET] * INDEX_MAP_STRIDE + places
        heights = labels.USUAL_INDEX_PX * np.exp(cells[:, labels.INDEX_LOG_HEIGHT]) / INDEX_MAP_STRIDE
        ups = cells[:, labels.INDEX_UP]
        ups = ups * (heights / 2 / np.hypot(*ups.T).clip(1e-3))[:, None]
        return self.maps.to_frame(np.stack([middles + ups, middles - ups], axis=1))

    @cached_property
    def hands(self) -> list[complex]:
        """The middle of each cell where a hand covers a face, as x + yj."""
        cells: list[complex] = self.maps.points(self.maps.logits[labels.HAND_ON_PAPER] > 0).tolist()
        return cells


def regions_around(frame: Quad, card_maps: Heatmaps, doubts: list[Quad], trusted: list[Quad]) -> list[Region]:
    """The largest stretches of face-up paper that hold any of the `doubts`."""
    if not doubts:
        return []
    doubted = card_maps.mask_of(doubts)
    paper = ((card_maps.logits[labels.FACE_UP] > 0) | doubted | card_maps.mask_of(trusted)).view(np.uint8)
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(paper)
    bordered = cv2.copyMakeBorder(paper, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depths = cv2.distanceTransform(bordered, cv2.DIST_L2, 3)[1:-1, 1:-1]
    regions = []
    held = sorted({*numbers[doubted].tolist()}, key=lambda number: -stats[number, cv2.CC_STAT_AREA])
    for number in held[:MOST_REGIONS]:
        left, top, width, height, _ = stats[number]
        card_px = CARD_TO_THICKNESS * 2 * float(depths[numbers == number].max() * card_maps.cell.mean())
        low, high = card_maps.to_frame(np.array([[left, top], [left + width, top + height]]))
        if trusted:
            nearest = min(trusted, key=lambda card: float(np.abs(card.mean(axis=0) - (low + high) / 2).sum()))
            card_px = float(side_lengths(nearest).max())
        low, high = np.maximum(low - 0.2 * card_px, 0), np.minimum(high + 0.2 * card_px, frame[2])
        # A card that is cut in two could be disputed by a neighbour's index, with its own out of view.
        reached = [card for card in trusted if share_inside(card, box(*low, *high)) > PARTLY_WITHIN]
        points = np.vstack([low, high, *reached]).clip(0, frame[2])
        low, high = points.min(axis=0), points.max(axis=0)
        regions.append(Region(box(*low, *high), card_px))
    return regions


def detect_indices(detector: IndexDetector, pyramid: Pyramid, region: Region) -> CloseUp:
    zoom = min(CARD_PX / region.card_px, math.sqrt(MOST_PIXELS / area(region.bounds)))
    return CloseUp(region, Heatmaps.of(detector.run, pyramid, region.bounds, zoom), detector)
