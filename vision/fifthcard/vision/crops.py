"""What each network is shown. Training cuts its examples with this same code."""

import math

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Quad, area, box, homography, to_picture, turned

FINDER_STRIDE = 4
BODY_SHARE = 0.7
"""The finder marks only this much of each side of a card, which keeps touching cards apart."""
CORE_SHARE = 0.35

SURROUND_SIZE = (64, 64)
SURROUND = box(-0.25, -0.25, 1.25, 1.25)
HALF_SIZE = (112, 72)
TOP_HALF = box(-0.05, -0.04, 1.05, 0.55)
PIP_COLUMNS = slice(24, 88)
"""The part of a half that lies between its indices."""


class Pyramid:
    """A frame and its halvings, made as they are needed, so that small crops do not alias."""

    def __init__(self, frame_bgr: Image) -> None:
        self.height, self.width = frame_bgr.shape[:2]
        self.frame = box(0, 0, self.width, self.height)
        self._levels = [frame_bgr]

    def crop(self, region: Quad, size: tuple[int, int]) -> Image:
        """Rectify `region` to `size` (width, height). What lies beyond the frame is black."""
        depth = self._depth(region, size)
        matrix = homography(box(-0.5, -0.5, size[0] - 0.5, size[1] - 0.5), region / 2**depth - 0.5)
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
    return np.stack([top_half(pyramid, turned(quad, quarters)) for quad in quads for quarters in (0, 2)])


def without_pips(half: Image) -> Image:
    """A half with its middle painted over in the colour of its paper, leaving the indices."""
    blanked = half.copy()
    blanked[:, PIP_COLUMNS] = np.percentile(half[::4, ::4], 75, axis=(0, 1))
    return blanked
