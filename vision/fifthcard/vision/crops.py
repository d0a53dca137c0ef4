"""What each network is shown. Training cuts its examples with this same code."""

import math
from functools import lru_cache

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Quad, area, as_points, box, homography, to_picture

FINDER_STRIDE = 4
BODY_SHARE = 0.7
"""The finder marks only this much of each side of a card, which keeps touching cards apart."""
CORE_SHARE = 0.35

SURROUND_SIZE = (64, 64)
SURROUND = box(-0.25, -0.25, 1.25, 1.25)
HALF_SIZE = (112, 72)
TOP_HALF = box(-0.05, -0.04, 1.05, 0.55)
_WHOLE_SIZE = (112, 132)
_WHOLE_CARD = box(-0.05, -0.04, 1.05, 1.04)
PIP_COLUMNS = slice(24, 88)
"""The part of a half that lies between its indices."""

SPOTTER_STRIDE = 4
INDEX_SIZE = (40, 56)
AROUND_INDEX = box(-0.6, -0.88, 0.6, 0.8)
"""In heights of the index, from its middle. It takes in the corner of the card."""
GAP_SIZE = (80, 48)


@lru_cache(maxsize=16)
def _pixel_edges(size: tuple[int, int]) -> Quad:
    return box(0, 0, *size) - 0.5


class Pyramid:
    """A frame and its halvings, made as they are needed, so that small crops do not alias."""

    def __init__(self, frame_bgr: Image) -> None:
        self.height, self.width = frame_bgr.shape[:2]
        self.frame = box(0, 0, self.width, self.height)
        self._levels = [frame_bgr]

    def crop(self, region: Quad, size: tuple[int, int]) -> Image:
        """Rectify `region` to `size` (width, height). What lies beyond the frame is black."""
        depth = self._depth(region, size)
        matrix = homography(_pixel_edges(size), region / 2**depth - 0.5)
        return cv2.warpPerspective(
            self._level(depth), matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )

    def window(self, region: Quad, size: tuple[int, int]) -> tuple[Image, Quad]:
        """A quicker `crop` of an upright region within the frame, and that region as rounded to whole
        pixels.
        """
        depth = self._depth(region, size)
        level, step = self._level(depth), 2**depth
        left, top = (
            min(int(region[0, 0] / step), level.shape[1] - 1),
            min(int(region[0, 1] / step), level.shape[0] - 1),
        )
        part = level[
            top : max(int(region[2, 1] / step), top + 1), left : max(int(region[2, 0] / step), left + 1)
        ]
        return cv2.resize(part, size), box(left, top, left + part.shape[1], top + part.shape[0]) * step

    def _depth(self, region: Quad, size: tuple[int, int]) -> int:
        shrink = math.sqrt(max(abs(area(region)), 1) / (size[0] * size[1]))
        return min(max(int(math.log2(shrink) + 0.3), 0), int(math.log2(min(self.height, self.width))))

    def _level(self, depth: int) -> Image:
        while len(self._levels) <= depth:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[depth]


def surround(pyramid: Pyramid, quad: Quad) -> Image:
    """A rough outline with a wide margin, for the aligner."""
    return pyramid.crop(to_picture(SURROUND, quad), SURROUND_SIZE)


def top_half(pyramid: Pyramid, quad: Quad) -> Image:
    """The end of a card that lies between its first two corners, for the reader."""
    return pyramid.crop(to_picture(TOP_HALF, quad), HALF_SIZE)


def both_halves(pyramid: Pyramid, quads: list[Quad]) -> Array:
    """As `top_half` gives them for each end of each card, but with one warp to a card."""
    width, height = HALF_SIZE
    halves = np.empty((len(quads), 2, height, width, 3), np.uint8)
    for quad, (top, bottom) in zip(quads, halves, strict=True):
        card = pyramid.crop(to_picture(_WHOLE_CARD, quad), _WHOLE_SIZE)
        top[:] = card[:height]
        cv2.flip(card[-height:], -1, bottom)
    return halves.reshape(-1, height, width, 3)


def index_axes(ends: Array) -> Array:
    """Rows of one height across an index and one height down it, given its top and its foot."""
    down = ends[1] - ends[0]
    return np.array([[down[1], -down[0]], down], np.float32)


def around_index(pyramid: Pyramid, ends: Array) -> Image:
    """An index stood upright, for the index reader."""
    return pyramid.crop(AROUND_INDEX @ index_axes(ends) + ends.mean(axis=0), INDEX_SIZE)


def across_gap(first: Array, second: Array) -> Quad:
    """What lies between two indices, given the top and the foot of each, with the first on the left."""
    start, end = (complex(*ends.mean(axis=0)) for ends in (first, second))
    height = (math.dist(*first) + math.dist(*second)) / 2
    way = (end - start) / (abs(end - start) or 1) * height
    corners = (
        start - (0.25 + 1j) * way,
        end + (0.25 - 1j) * way,
        end + (0.25 + 1j) * way,
        start - (0.25 - 1j) * way,
    )
    return as_points(corners)


def past_the_end(last: Array, neighbour: Array) -> Quad:
    """As `across_gap`, from the last index of a spread to where one more would be."""
    step = last.mean(axis=0) - neighbour.mean(axis=0)
    return across_gap(last, last + step * (math.dist(*last) / max(math.hypot(*step), 1)))


def without_pips(half: Image) -> Image:
    """A half with its middle painted over in the colour of its paper, leaving the indices."""
    blanked = half.copy()
    blanked[:, PIP_COLUMNS] = np.percentile(half[::4, ::4], 75, axis=(0, 1))
    return blanked
