"""Finds roughly where, and which way up, a remembered card may lie. Only `Likeness` says that it does."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import CARD_ASPECT, UNIT, Array, Image, Quad, box, to_picture, turned
from fifthcard.vision.memory.likeness import Likeness

CELLS = 16, 22
"""Across and down a card."""
RIM = 2
WINDOW = CELLS[1] - 2 * RIM, CELLS[0] - 2 * RIM
LEAST_FIT = 0.6
MOST_TRIED = 5
NEARLY_AS_GOOD = 0.12
DEGREES = -18, -9, 0, 9, 18
_WAYS_UP = [0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]
"""Of its corners: as it was, upside down, and both of those in a mirror."""


class Pose(NamedTuple):
    corners: Quad
    reach: int = 0
    """By how many cells the card may be off, each way."""


def poses_at(outline: Quad) -> list[Pose]:
    """The reader may have taken a long side for a short one."""
    return [Pose(outline, 1), Pose(turned(outline, 1), 1)]


def rotated(corners: Quad, degrees: float) -> Quad:
    """On the table, about its middle."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    return to_picture((UNIT - 0.5) * (1, CARD_ASPECT) @ turn / (1, CARD_ASPECT) + 0.5, corners)


def poses_near(place: Quad, widths: float) -> list[Pose]:
    return [Pose(rotated(place, degrees), round(widths * CELLS[0])) for degrees in DEGREES]


def _shades(picture: Image, size: tuple[int, int]) -> Array:
    small = cv2.resize(cv2.extractChannel(picture, 1), size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0.7)


@cache
def _weights(is_held: bool) -> Array:
    """In a hand the middle counts most, or a thumb would outweigh the logo of a white back."""
    weights = np.outer(*(np.hanning(cells + 2)[1:-1] for cells in WINDOW)) if is_held else np.ones(WINDOW)
    return np.asarray(weights.ravel() / weights.sum(), np.float32)


@lru_cache(maxsize=4)
def _patterns(likenesses: tuple[Likeness, ...], is_held: bool) -> Array:
    """A column for each way up of each, weighted, with a mean of 0 and a spread of 1."""
    cards = [_shades(each.picture, CELLS)[RIM:-RIM, RIM:-RIM] for each in likenesses]
    ways = [way for card in cards for way in (card, card[::-1, ::-1], card[:, ::-1], card[::-1])]
    weights = _weights(is_held)
    patterns = np.array(ways, np.float32).reshape(-1, weights.size).T
    patterns -= weights @ patterns
    return np.asarray(weights[:, None] * patterns / np.sqrt(weights @ patterns**2 + 1e-6))


def _fits(patterns: Array, weights: Array, pyramid: Pyramid, pose: Pose) -> Array:
    """The correlation of each pattern at each shift."""
    beyond = np.divide(pose.reach - RIM, CELLS)
    size = WINDOW[1] + 2 * pose.reach, WINDOW[0] + 2 * pose.reach
    region = to_picture(box(*-beyond, *1 + beyond), pose.corners)
    shades = _shades(pyramid.crop(region, (2 * size[0], 2 * size[1])), size)
    windows = sliding_window_view(shades - shades.mean(), WINDOW).reshape(-1, weights.size)
    spread = (windows * windows) @ weights - (windows @ weights) ** 2
    # The constant keeps the grain of a bare cloth from passing for a picture.
    return np.asarray(windows @ patterns / np.sqrt(np.abs(spread) + 4)[:, None])


def best_poses(
    likenesses: tuple[Likeness, ...], pyramid: Pyramid, poses: Sequence[Pose], is_held: bool
) -> list[tuple[int, Quad]]:
    """The likeliest few, each as the number of a likeness and corners in that likeness's own order."""
    fits = [_fits(_patterns(likenesses, is_held), _weights(is_held), pyramid, pose) for pose in poses]
    by_pose = np.array([each.max(axis=0) for each in fits])
    best, found = by_pose.max(axis=0), []
    for pattern in np.argsort(-best)[:MOST_TRIED].tolist():
        if best[pattern] > max(LEAST_FIT, best.max() - NEARLY_AS_GOOD):
            corners, reach = poses[chosen := int(by_pose[:, pattern].argmax())]
            down, across = divmod(int(fits[chosen][:, pattern].argmax()), 2 * reach + 1)
            shifted = to_picture(UNIT + np.divide((across - reach, down - reach), CELLS), corners)
            number, way_up = divmod(pattern, len(_WAYS_UP))
            found.append((number, shifted[_WAYS_UP[way_up]]))
    return found
