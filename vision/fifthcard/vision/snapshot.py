"""A small copy of part of a frame, to tell whether a later frame shows the same there."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image

NOTABLE = 0.12
"""A share of a picture's contrast. A swaying camera makes up to 0.08, and the likest two cards 0.22."""


class Snapshot:
    def __init__(self, picture_bgr: Image) -> None:
        # The blur takes out noise, and what a shift of half a pixel does to an edge.
        self._picture = cv2.GaussianBlur(picture_bgr, (3, 3), 0)
        self._light = cv2.norm(picture_bgr, cv2.NORM_L1) + 1

    def matches(self, later: "Snapshot") -> bool:
        """The exposure may have changed."""
        darkest, palest, *_ = cv2.minMaxLoc(self._picture.reshape(1, -1))
        return cv2.norm(self._picture, self._relit(later), cv2.NORM_INF) < NOTABLE * (palest - darkest)

    def shift_to(self, later: "Snapshot") -> Array:
        """How far its picture has slid, as (x, y) in its own pixels. It can follow a few."""
        before, after = (cv2.extractChannel(each, 1) for each in (self._picture, self._relit(later)))
        height, width = before.shape
        middle = np.array([[width / 2, height / 2]], np.float32)
        window = width * 3 // 4, height * 3 // 4
        moved, _, _ = cv2.calcOpticalFlowPyrLK(
            before, after, middle, middle.copy(), winSize=window, maxLevel=0
        )
        shift: Array = moved[0] - middle[0]
        return shift

    def _relit(self, later: "Snapshot") -> Image:
        return cv2.convertScaleAbs(later._picture, alpha=self._light / later._light)
