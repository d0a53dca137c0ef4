"""What each network is shown. Training cuts its examples with this same code."""

import math
from functools import lru_cache

import cv2
import numpy as np

from fifthcard.vision.geometry import UNIT, Array, Image, Quad, area, as_points, box, corners_of, homography

BODY_SHARE = 0.7
"""The card detector marks only this much of each side of a card, which keeps touching cards apart."""
HALF_SIZE = (112, 72)
INDEX_MAP_STRIDE = 4
INDEX_SIZE = (40, 56)
_AROUND_INDEX = corners_of(box(-0.6, -0.88, 0.6, 0.8))
"""In heights of the index, from its middle. It takes in the corner of the card."""
GAP_SIZE = (80, 80)
BESIDE_INDEX = box(-0.33, -0.25, 0.12, 0.42)
"""From the top of an index on the left, and reaching to the index of the card below.

In lengths of the card, not of the index, or a strip of a large-print deck would shrink out of sight.
"""
_RECTIFYING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Framing:
    """A crop's width and height, and what it takes in, in shares of the outline that it is cut by."""

    def __init__(self, size: tuple[int, int], extent: Quad = UNIT) -> None:
        self.size = size
        self.outline = ((UNIT - extent[0]) / (extent[2] - extent[0]) * size - 0.5).astype(np.float32)
        self.pixels = area(self.outline)


SURROUND = Framing((64, 64), box(-0.25, -0.25, 1.25, 1.25))
"""A rough outline with a wide margin, for the aligner."""
CONTEXT = Framing((96, 128), box(-0.2, -0.15, 1.2, 1.15))
"""A whole outline and what lies round it, for the kind classifier."""
_WHOLE_CARD = Framing((112, 132), box(-0.05, -0.04, 1.05, 1.04))
_filled = lru_cache(maxsize=16)(Framing)


class Pyramid:
    """A frame and its halvings, made as they are needed, so that small crops do not alias."""

    def __init__(self, frame_bgr: Image) -> None:
        self.height, self.width = frame_bgr.shape[:2]
        self.frame = box(0, 0, self.width, self.height)
        self._levels = [frame_bgr]
        self._deepest = int(math.log2(min(self.height, self.width)))

    def cut(self, quad: Quad, framing: Framing) -> Image:
        """What lies beyond the frame is black."""
        depth = self._depth(abs(area(quad)) / framing.pixels)
        matrix = homography(framing.outline, quad / 2**depth - 0.5)
        return cv2.warpPerspective(self._level(depth), matrix, framing.size, flags=_RECTIFYING)

    def crop(self, region: Quad, size: tuple[int, int]) -> Image:
        """Rectify `region` to `size` (width, height)."""
        return self.cut(region, _filled(size))

    def window(self, low: complex, high: complex, size: tuple[int, int]) -> tuple[Image, complex, complex]:
        """A quicker `crop` of an upright region of the frame, and its corners as rounded to whole pixels."""
        depth = self._depth((high - low).real * (high - low).imag / (size[0] * size[1]))
        level, step = self._level(depth), 2**depth
        left = min(int(low.real / step), level.shape[1] - 1)
        top = min(int(low.imag / step), level.shape[0] - 1)
        part = level[top : max(int(high.imag / step), top + 1), left : max(int(high.real / step), left + 1)]
        corner = complex(left, top)
        return cv2.resize(part, size), corner * step, (corner + complex(*part.shape[1::-1])) * step

    def _depth(self, pixels_to_one: float) -> int:
        return min(int(math.log(max(pixels_to_one, 1), 4) + 0.3), self._deepest)

    def _level(self, depth: int) -> Image:
        while len(self._levels) <= depth:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_LINEAR_EXACT))
        return self._levels[depth]


def both_halves(pyramid: Pyramid, quads: list[Quad]) -> Array:
    """The two ends of each card, upright, for the card classifier."""
    width, height = HALF_SIZE
    halves = np.empty((len(quads), 2, height, width, 3), np.uint8)
    for quad, (top, bottom) in zip(quads, halves, strict=True):
        card = pyramid.cut(quad, _WHOLE_CARD)
        top[:] = card[:height]
        cv2.flip(card[-height:], -1, bottom)
    return halves.reshape(-1, height, width, 3)


def around_index(pyramid: Pyramid, ends: Array) -> Image:
    """An index stood upright, for the index classifier."""
    top, foot = corners_of(ends)
    corners = [(top + foot) / 2 + (foot - top) * -1j * corner for corner in _AROUND_INDEX]
    return pyramid.crop(as_points(corners), INDEX_SIZE)


def beside_index(ends: Array, on_the_right: bool, card_px: float) -> Quad:
    """What the gap classifier is shown. An index on the right of its card is mirrored to the left."""
    top, foot = corners_of(ends)
    across = (foot - top) / abs(foot - top) * -1j * card_px
    corners = [-each.conjugate() if on_the_right else each for each in corners_of(BESIDE_INDEX)]
    return as_points([top + across * corner for corner in corners])
