"""Whether a card in a frame is the very card of a picture.

The picture is moved, bent, blurred and lit to fit the card. Then every small patch must agree, since two
cards may differ by only the shape of a pip.
"""

from functools import lru_cache

import cv2
import numpy as np

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import UNIT, Array, Image, Quad, scaled, side_lengths, to_picture
from fifthcard.vision.table import Reading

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
LOOKS = np.array([[-0.3, 0.7], [-1.2, 1.2], [-0.6, 0.9], [-1.0, 1.0], [-1.0, 1.0], [-0.7, 0.7]], np.float32)
"""How far a camera may change contrast, gamma and saturation, and blur across, down and aslant."""
SHARPEST = 0.36
"""More than this is the camera's own sharpening."""
IN_COLOUR = 0.7
"""An error in red or blue counts for this much, since a camera smears colour."""
GROSS_ERROR = 0.35
LEAST_RESEMBLANCE = 0.6
"""A fine pattern can be blurred until it fits anything plain, such as a wallet."""
DEEPEST_SLIVER = 6
"""Of cloth along an edge, in pixels of the last step."""
THUMB = 0.02, 0.22
"""The least and the most of a card that one covers."""
DEEPEST_THUMB = 28
"""It must leave the middle clear, since the pips that tell a seven from an eight are there."""
FACE_RIM, BACK_RIM = 0.04, 0.12
"""How much of the picture's edge is left out, as a share of its width. A face's indices lie close to it."""
MOST_FACE_ERROR, MOST_BACK_ERROR = 0.52, 1.2
"""Of any patch, as a share of the contrast, for each unit of sharpness, since blur hides a difference.

A spade in place of a club gives 0.6 or more. The lettering of a logo fits less well, but an ace gives 1.5.
"""


@lru_cache(maxsize=256)  # more than can be remembered
def picture_of(jpeg: bytes) -> Image:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("That is not a picture.")
    return cv2.resize(picture, PICTURE_SIZE, interpolation=cv2.INTER_AREA)


def _smoothed(picture: Image, width: int, margin: float = 1.0) -> Array:
    size = round(width * margin), round(1.4 * width * margin)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small.astype(np.float32), (5, 5), 0.7)


def _spread(values: Array, width: float) -> Array:
    size = (int(width) | 1,) * 2
    return cv2.blur(cv2.blur(values, size), size)


def _unlit(picture: Image) -> Array:
    """With its paper at 1 and its darkest ink at 0, whatever the lamp and however faint the print."""
    small = cv2.resize(picture, (20, 28), interpolation=cv2.INTER_AREA)
    paper = _spread(cv2.dilate(small, np.ones((15, 15), np.uint8)).astype(np.float32), 7)
    unlit = picture / (cv2.resize(paper, picture.shape[1::-1]) + 1)
    ink = min(float(_smoothed(unlit, 80)[6:-6, 6:-6, 1].min()), 1 - LEAST_CONTRAST)
    return np.asarray((unlit - ink) / (1 - ink))


def sharpness_of(picture: Image, corners: Quad | None = None) -> float:
    """The steepest step between neighbouring pixels, as a share of the contrast.

    It is 0 if the card is too small, faint or blurred to be told from others.
    """
    green = _smoothed(cv2.extractChannel(picture, 1), 80)[6:-6, 6:-6]
    darkest, palest, *_ = cv2.minMaxLoc(green)
    # The weaker direction counts, because a shake blurs only one.
    steepest = min(float(np.abs(np.diff(green, axis=axis)).max()) for axis in (0, 1))
    is_large = corners is None or side_lengths(corners).min() >= NARROWEST_PX
    is_plain = palest - darkest > LEAST_CONTRAST * palest and steepest > LEAST_SHARPNESS * (palest - darkest)
    return steepest / (palest - darkest) if is_large and is_plain else 0.0


def _bends(x: Array, y: Array) -> Array:
    """The ways in which a card's points can move together. It reaches from -1 to 1."""
    return np.stack([x**0, x, y, x * y, x * x, y * y, x * x * y / 2, x * y * y / 2], axis=-1)


class _Level:
    """The picture at one width, and the ways in which it can be made to differ."""

    def __init__(self, unlit: Array, width: int, rim: float) -> None:
        self._width, edge = width, max(round(rim * width), 2)
        whole = _smoothed(unlit, width)
        across, down = (np.gradient(whole, axis=axis) for axis in (1, 0))
        curves = [np.gradient(slope, axis=axis) for slope, axis in ((across, 1), (down, 0), (across, 0))]
        looks = [1 - whole, whole * (1 - whole), whole - whole.mean(axis=2, keepdims=True), *curves]
        rows, columns = np.indices(whole.shape[:2], np.float32)
        bends = _bends(*(2 * each / each.max() - 1 for each in (columns, rows)))
        moves = [slope[..., None] * bends[:, :, None] * width for slope in (across, down)]
        inside = np.s_[edge:-edge, edge:-edge]
        self._picture = whole[inside].copy()
        places = np.dstack([columns, rows]) + np.multiply(whole.shape[1::-1], (MARGIN - 1) / 2)
        self._places, self._bends, self._ways = (
            np.ascontiguousarray(each[inside].reshape(-1, each.shape[-1]).T, np.float32)
            for each in (places, bends * width, np.concatenate([*moves, np.stack(looks, 3)], 3))
        )

    def fit(self, seen: Array, bend: Array, look: Array, passes: int) -> tuple[Array, Array, Array, float]:
        """A better `bend` and `look`, by least squares; each pixel's error, as a share of the contrast; and
        how what is seen correlates with the picture as it was, unblurred.
        """
        shape, count = self._picture.shape, bend.size
        stiffness = np.diag([STIFFNESS * self._width**2] * count + [0.002] * len(LOOKS)) * self._width

        def errors_with(weights: Array) -> tuple[Array, Array]:
            x, y = (self._places + bend @ self._bends).reshape(2, *shape[:2])
            card = cv2.remap(seen, x, y, cv2.INTER_LINEAR)
            expected = self._picture + (look @ self._ways[count:]).reshape(shape)
            lit, reach = weights * weights * expected, self._width / 4
            light = _spread(lit * card, reach) / (_spread(lit * expected, reach) + 1e-4)
            errors = card / (np.abs(light) + 1) - expected
            blue, green, red = cv2.split(np.abs(errors))
            return errors, cv2.max(green, IN_COLOUR * cv2.max(blue, red))

        errors, worst = errors_with(np.ones(shape, np.float32))
        for _ in range(passes):
            # What does not fit, such as a thumb, must not drag the rest.
            misfit = np.square(cv2.blur(worst, (3, 3)) / 0.2)
            weights = cv2.merge([1 / np.sqrt(1 + misfit * misfit)] * 3)
            ways = self._ways * weights.ravel()
            step = np.linalg.solve(ways @ ways.T + stiffness, ways @ (errors * weights).ravel())
            bend = (bend - step[:count].reshape(2, -1)).astype(np.float32)
            look = np.clip(look + step[count:], *LOOKS.T).astype(np.float32)
            errors, worst = errors_with(weights)
        fitting = worst < GROSS_ERROR
        expected = self._picture + (look @ self._ways[count:]).reshape(shape)
        design, shown = (each[fitting, 1][None] for each in (self._picture, expected + errors))
        resemblance = cv2.matchTemplate(design, shown, cv2.TM_CCOEFF_NORMED).item() if fitting.any() else 0
        return bend, look, worst / (1 - look[0]), resemblance


@lru_cache(maxsize=12)  # each takes some megabytes
def _levels(jpeg: bytes, rim: float) -> list[_Level]:
    unlit = _unlit(picture_of(jpeg))
    return [_Level(unlit, width, rim) for width, *_ in STEPS]


def _flaws(errors: Array, most_error: float) -> list[Array]:
    """The depth from the edge of each pixel of each patch that disagrees, but for slivers of cloth."""
    disagrees = cv2.blur(errors * errors, (3, 3)) > most_error**2
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(disagrees.astype(np.uint8))
    depths = cv2.distanceTransform(np.pad(np.ones(errors.shape, np.uint8), 1), cv2.DIST_C, 3)[1:-1, 1:-1]
    flaws = []
    for label in range(1, count):
        depth, length = depths[labels == label], max(boxes[label, 2:4])
        if depth.min() > 1 or depth.max() > min(DEEPEST_SLIVER, max(length / 3, 2)):
            flaws.append(depth)
    return flaws


def match(jpeg: bytes, is_a_back: bool, pyramid: Pyramid, corners: Quad, may_be_held: bool) -> Reading | None:
    """Just where it lies, and whether a thumb is on it. The rough corners must be in the picture's order."""
    rim, most_error = (BACK_RIM, MOST_BACK_ERROR) if is_a_back else (FACE_RIM, MOST_FACE_ERROR)
    around = pyramid.crop(scaled(corners, MARGIN), (168, 235))
    bend, look = np.zeros((2, 8), np.float32), np.zeros(len(LOOKS), np.float32)
    for level, (width, passes, most) in zip(_levels(jpeg, rim), STEPS, strict=True):
        bend, look, errors, resemblance = level.fit(_smoothed(around, width, MARGIN), bend, look, passes)
        if np.median(errors) > most or np.mean(errors > GROSS_ERROR) > THUMB[1]:
            return None
    corners = to_picture(UNIT + _bends(*(2 * UNIT - 1).T) @ bend.T / (1, 1.4), corners)
    seen = sharpness_of(pyramid.crop(corners, PICTURE_SIZE), corners)
    if resemblance < LEAST_RESEMBLANCE or not seen:
        return None
    flaws = _flaws(errors, most_error * min((seen + sharpness_of(picture_of(jpeg))) / 2, SHARPEST))
    is_at_the_edge = len(flaws) == 1 and flaws[0].min() == 1 and flaws[0].max() < DEEPEST_THUMB
    is_a_thumb = may_be_held and is_at_the_edge and THUMB[0] < flaws[0].size / errors.size < THUMB[1]
    return Reading(corners, None, 1.0, None, is_a_thumb) if is_a_thumb or not flaws else None
