"""Notices movement cheaply, so that a still table needs almost no reading."""

from collections.abc import Sequence

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Quad, scaled

THUMBNAIL = 160, 90
CHANGED_CELLS = 6
MOVED_SHARE = 0.004
DARK = 22


def thumbnail(frame_bgr: Image) -> Array:
    # Green alone: red ink is dark in it, and so is skin against paper.
    sampled = cv2.resize(frame_bgr, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]))
    return cv2.resize(sampled[..., 1], THUMBNAIL, interpolation=cv2.INTER_AREA).astype(np.float32)


def _changed(now: Array, before: Array) -> int:
    """How many cells differ by more than noise or a change of lamp would explain."""
    darker, brighter = sorted((now, before), key=np.mean)
    lifted = darker * ((brighter.mean() + 1) / (darker.mean() + 1))
    return int(np.count_nonzero(np.abs(lifted - brighter) > 11 + 0.12 * brighter))


def differs(now: Array, before: Array) -> bool:
    return _changed(now, before) >= CHANGED_CELLS


def is_blackout(small: Array, lit: Array | None) -> bool:
    """`lit` is the last thumbnail that showed cards. A dark cloth no darker than before is only bare."""
    return bool(small.max() < DARK and (lit is None or np.median(small) <= np.median(lit) / 2 + 1))


class Stillness:
    """Watches only the places given, so that an audience in the background holds nothing up."""

    def __init__(self) -> None:
        self._watched = np.zeros(THUMBNAIL[::-1], bool)
        self._anchor: Array | None = None
        self._strayed = False

    def watch(self, places: Sequence[Quad], frame_size: tuple[int, int]) -> None:
        mask = np.zeros(THUMBNAIL[::-1], np.uint8)
        for quad in places:
            corners = scaled(quad, 1.1) / frame_size * THUMBNAIL - 0.5
            cv2.fillConvexPoly(mask, np.rint(np.clip(corners, -1e4, 1e4)).astype(np.int32), 1)
        self._watched = mask > 0

    def moved(self, small: Array) -> bool:
        """Compares with the moment that the stillness began, so slow drift counts too.

        One odd frame does not.
        """
        if self._anchor is None or not self._watched.any():
            self._anchor = small
            return False
        now = small[self._watched]
        strays = _changed(now, self._anchor[self._watched]) >= max(3, MOVED_SHARE * len(now))
        moved, self._strayed = strays and self._strayed, strays
        if moved:
            self._anchor = small
        return moved
