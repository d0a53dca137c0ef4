"""Whether a card in a frame is the very card of a picture.

The picture is moved, bent, blurred and lit to fit the card. Then every small patch must agree, since two
cards may differ by only the shape of a pip.
"""

from functools import cached_property, reduce
from typing import NamedTuple

import cv2
import numpy as np

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import UNIT, Array, Image, Quad, scaled, side_lengths, to_picture

PICTURE_SIZE = 120, 168
NARROWEST_PX = 50
"""With fewer pixels across a card, or less of these two, a club may look like a spade."""
LEAST_SHARPNESS = 0.2
LEAST_CONTRAST = 0.3

MARGIN = 1.4
"""The outline is scaled by this, to leave the picture room to move."""
STEPS = (20, 6, 0.1), (40, 3, 0.08), (80, 2, 0.08)
"""A width at which to fit, how many times, and the median error beyond which it is another card."""
STIFFNESS = 0.02
LOOKS = np.array([[-0.7, 0.5], [-1.2, 1.2], [-0.6, 0.9], [-1.0, 1.0], [-1.0, 1.0], [-0.7, 0.7]], np.float32)
"""How far a camera may change contrast, gamma and saturation, and blur across, down and aslant."""
MOST_ERROR = 0.165
"""Of any patch, as a share of the contrast. A spade in place of a club gives 0.2 or more."""
DEEPEST_SLIVER = 6
"""Of cloth along an edge, in pixels of the last step."""
THUMB = 0.02, 0.22
"""The least and the most of a card that one covers."""
DEEPEST_THUMB = 28
"""It must leave the middle clear, since the pips that tell a seven from an eight are there."""


class Match(NamedTuple):
    corners: Quad
    is_touched: bool


def _smoothed(picture: Image, width: int, margin: float = 1.0) -> Array:
    size = round(width * margin), round(1.4 * width * margin)
    return cv2.GaussianBlur(
        cv2.resize(picture, size, interpolation=cv2.INTER_AREA).astype(np.float32), (5, 5), 0.7
    )


def _spread(values: Array, width: float) -> Array:
    size = (int(width) | 1,) * 2
    return cv2.blur(cv2.blur(values, size), size)


def _unlit(picture: Image) -> Array:
    """With its paper at 1, whatever the lamp."""
    small = cv2.resize(picture, (20, 28), interpolation=cv2.INTER_AREA)
    paper = _spread(cv2.dilate(small, np.ones((15, 15), np.uint8)).astype(np.float32), 7)
    unlit: Array = picture / (cv2.resize(paper, picture.shape[1::-1]) + 1)
    return unlit


def is_plain_to_see(picture: Image, corners: Quad) -> bool:
    """Whether a card is large, sharp and dark enough in its ink to be told from others."""
    green = _smoothed(picture, 80)[6:-6, 6:-6, 1]
    darkest, palest, *_ = cv2.minMaxLoc(green)
    # The weaker direction counts, because a shake blurs only one.
    steepest = min(float(np.abs(np.diff(green, axis=axis)).max()) for axis in (0, 1))
    return bool(
        side_lengths(corners).min() >= NARROWEST_PX
        and palest - darkest > LEAST_CONTRAST * palest
        and steepest > LEAST_SHARPNESS * (palest - darkest)
    )


def _bends(x: Array, y: Array) -> Array:
    """The ways in which a card's points can move together. It reaches from -1 to 1."""
    return np.stack([x**0, x, y, x * y, x * x, y * y, x * x * y / 2, x * y * y / 2], axis=-1)


class _Level:
    """The picture at one width, and the ways in which it can be made to differ."""

    def __init__(self, unlit: Array, width: int, rim: float) -> None:
        self.width, edge = width, max(round(rim * width), 2)
        whole = _smoothed(unlit, width)
        across, down = (np.gradient(whole, axis=axis) for axis in (1, 0))
        curves = [np.gradient(slope, axis=axis) for slope, axis in ((across, 1), (down, 0), (across, 0))]
        looks = [1 - whole, whole * (1 - whole), whole - whole.mean(axis=2, keepdims=True), *curves]
        rows, columns = np.indices(whole.shape[:2], np.float32)
        bends = _bends(*(2 * each / each.max() - 1 for each in (columns, rows)))
        moves = [slope[..., None] * bends[:, :, None] * width for slope in (across, down)]
        inside = np.s_[edge:-edge, edge:-edge]
        self.picture, self.bends = whole[inside].copy(), bends[inside] * width
        self.places = (np.dstack([columns, rows]) + np.multiply(whole.shape[1::-1], (MARGIN - 1) / 2))[
            inside
        ].astype(np.float32)
        self.ways = np.concatenate([*moves, np.stack(looks, 3)], 3)[inside].reshape(self.picture.size, -1)

    def fit(self, seen: Array, bend: Array, passes: int) -> tuple[Array, Array]:
        """A better `bend`, and the error of each pixel as a share of the picture's contrast."""
        shape, look, count = self.picture.shape, np.zeros(len(LOOKS), np.float32), bend.size
        weights = np.ones((*shape[:2], 1), np.float32)
        stiffness = np.diag([STIFFNESS * self.width**2] * count + [0.002] * len(LOOKS)) * self.width
        for left in range(passes, -1, -1):
            places = self.places + self.bends @ bend.T
            card = cv2.remap(seen, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
            expected = self.picture + (self.ways[:, count:] @ look).reshape(shape)
            lit = weights * expected
            light = _spread(lit * card, self.width / 4) / (_spread(lit * expected, self.width / 4) + 1e-4)
            errors = card / (np.abs(light) + 1) - expected
            worst = reduce(cv2.max, cv2.split(np.abs(errors)))
            if not left:
                break
            # What does not fit, such as a thumb, must not drag the rest.
            weights = 1 / (1 + (cv2.blur(worst, (3, 3))[..., None] / 0.2) ** 4)
            weighted = self.ways * np.repeat(weights.ravel(), 3)[:, None]
            step = np.linalg.solve(weighted.T @ self.ways + stiffness, errors.ravel() @ weighted)
            bend = (bend - step[:count].reshape(2, -1)).astype(np.float32)
            look = np.clip(look + step[count:], *LOOKS.T).astype(np.float32)
        return bend, worst / (1 - look[0])


def _flaws(errors: Array) -> list[Array]:
    """The depth from the edge of each pixel of each patch that disagrees, but for slivers of cloth."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(
        (cv2.blur(errors * errors, (3, 3)) > MOST_ERROR**2).astype(np.uint8)
    )
    depths = cv2.distanceTransform(np.pad(np.ones(errors.shape, np.uint8), 1), cv2.DIST_C, 3)[1:-1, 1:-1]
    flaws = [(depths[labels == label], max(boxes[label, 2:4])) for label in range(1, count)]
    return [
        depth
        for depth, length in flaws
        if depth.min() > 1 or depth.max() > min(DEEPEST_SLIVER, max(length / 3, 2))
    ]


class Likeness:
    def __init__(self, picture: Image, rim: float) -> None:
        """`rim` is how much of the picture's edge to leave out, as a share of its width."""
        self.picture, self._rim = picture, rim

    @cached_property
    def _levels(self) -> list[_Level]:
        unlit = _unlit(self.picture)
        return [_Level(unlit, width, self._rim) for width, *_ in STEPS]

    def match(self, pyramid: Pyramid, corners: Quad, may_be_held: bool) -> Match | None:
        """The corners need only be roughly right, but must be in the picture's own order."""
        around, bend = pyramid.crop(scaled(corners, MARGIN), (168, 235)), np.zeros((2, 8), np.float32)
        for level, (width, passes, most) in zip(self._levels, STEPS, strict=True):
            bend, errors = level.fit(_smoothed(around, width, MARGIN), bend, passes)
            if np.median(errors) > most or np.mean(errors > 2 * MOST_ERROR) > THUMB[1]:
                return None
        flaws = _flaws(errors)
        is_a_thumb = (
            may_be_held
            and len(flaws) == 1
            and flaws[0].min() == 1
            and flaws[0].max() < DEEPEST_THUMB
            and THUMB[0] < flaws[0].size / errors.size < THUMB[1]
        )
        corners = to_picture(UNIT + _bends(*(2 * UNIT - 1).T) @ bend.T / (1, 1.4), corners)
        if (flaws and not is_a_thumb) or not is_plain_to_see(pyramid.crop(corners, PICTURE_SIZE), corners):
            return None
        return Match(corners, is_a_thumb)
