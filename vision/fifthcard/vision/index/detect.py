"""A close-up of face-up paper, for its corner indices, its extent and the hands on it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models import labels
from fifthcard.models.networks import Models
from fifthcard.vision.crops import INDEX_MAP_STRIDE, Pyramid
from fifthcard.vision.geometry import Array, Place, Quad, area, box, share_inside, side_lengths
from fifthcard.vision.heatmaps import Heatmaps

CARD_PX = 150
"""The length at which the index detector is shown a card."""
MOST_PIXELS = 512 * 384
MOST_MARKS = 40
MOST_REGIONS = 6
PARTLY_WITHIN = 0.05
CARD_TO_THICKNESS = 1.15
"""A card's length over the width of the widest circle in a region: 1.4 for one card, 1 for a ribbon."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class CloseUp:
    """What the index detector sees in an upright region of a frame."""

    models: Models
    pyramid: Pyramid
    region: Quad
    maps: Heatmaps

    @property
    def marks(self) -> list[Array]:
        """The top and the foot of all that may be an index, likeliest first."""
        logits = self.maps.logits[labels.INDEX]
        is_a_peak = logits == cv2.dilate(logits, _NEIGHBOURS)
        rows, columns = np.nonzero(is_a_peak & (logits > self.models.index_detector.index))
        likeliest = np.argsort(-logits[rows, columns])[:MOST_MARKS]
        cells = self.maps.logits[:, rows[likeliest], columns[likeliest]].T
        places = np.column_stack([columns, rows])[likeliest] + 0.5
        middles = cells[:, labels.INDEX_OFFSET] * INDEX_MAP_STRIDE + places
        heights = labels.USUAL_INDEX_PX * np.exp(cells[:, labels.INDEX_LOG_HEIGHT]) / INDEX_MAP_STRIDE
        ups = cells[:, labels.INDEX_UP]
        ups = ups * (heights / 2 / np.hypot(*ups.T).clip(1e-3))[:, None]
        return list(self.maps.to_frame(np.stack([middles + ups, middles - ups], axis=1)))

    def hand_cells_on(self, card: Quad) -> int:
        """How many cells of the map show a hand covering a face there."""
        cells = self.maps.points(self.maps.logits[labels.HAND_ON_PAPER] > 0).tolist()
        return sum(map(Place.of(card).holds, cells))


def regions_around(
    frame: Quad, card_maps: Heatmaps, doubts: list[Quad], trusted: list[Quad]
) -> Iterator[tuple[Quad, float]]:
    """The largest stretches of face-up paper that hold any of the `doubts`, and a card's length in each."""
    if not doubts:
        return
    doubted = card_maps.mask_of(doubts)
    paper = ((card_maps.logits[labels.FACE_UP] > 0) | doubted | card_maps.mask_of(trusted)).view(np.uint8)
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(paper)
    bordered = cv2.copyMakeBorder(paper, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    depths = cv2.distanceTransform(bordered, cv2.DIST_L2, 3)[1:-1, 1:-1]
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
        yield box(*points.min(axis=0), *points.max(axis=0)), card_px


def detect_indices(models: Models, pyramid: Pyramid, region: Quad, card_px: float) -> CloseUp:
    zoom = min(CARD_PX / card_px, math.sqrt(MOST_PIXELS / area(region)))
    return CloseUp(models, pyramid, region, Heatmaps.of(models.index_detector.run, pyramid, region, zoom))
