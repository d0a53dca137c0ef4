"""How good the picture of a card is: the likely cause when it cannot be read."""

from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from fifthcard.vision.crops import Framing, Pyramid
from fifthcard.vision.geometry import Array, Image, Quad, box, scaled, share_inside, side_lengths
from fifthcard.vision.table import Doubt

SHORTEST_LENGTH_PX = 66
NARROWEST_PX = 34
NEAR_THE_EDGE = 0.03
"""A share of a card's length. The outline of a clipped card may stop just short of the edge."""
DARKEST_PAPER = 45
PALEST_INK = 0.62
LEAST_SHARPNESS = 0.2
DARK_PAPER = 0.5
HOPELESS_INK = 0.75
HOPELESS_SHARPNESS = 0.125
EDGE_CONTRAST = 0.15
_WITH_EDGES = Framing((60, 60), box(-0.1, -0.1, 1.1, 1.1))
"""The outline lies five pixels in."""


@dataclass(frozen=True)
class Quality:
    length_px: float
    narrowest_px: float
    in_frame: float
    paper: float
    """Brightness, from 0 to 255."""
    ink: float
    """The brightness of the darkest ink at the card's paler end, as a share of the paper's."""
    sharpness: float
    """The steepest step between neighbouring pixels of a card at most 96 wide, as a share of its contrast."""

    @property
    def flaw(self) -> Doubt | None:
        flaws = {
            Doubt.CUT_OFF: self.in_frame < 0.92,
            Doubt.TOO_SMALL: self.length_px < SHORTEST_LENGTH_PX or self.narrowest_px < NARROWEST_PX,
            Doubt.TOO_DARK: self.paper < DARKEST_PAPER,
            Doubt.GLARE: self.ink > PALEST_INK and self.paper > 200,
            Doubt.BLURRED: self.sharpness < LEAST_SHARPNESS,
        }
        return next((flaw for flaw, present in flaws.items() if present), None)


def is_past_reading(halves: Array) -> bool:
    """Blurred until a club is a spade, or burnt until black is pink: the network may be sure, and wrong."""
    green = np.ascontiguousarray(halves[:, 10:, 18:-18, 1])  # clear of any table in a loose outline
    shades = green[:, ::6, ::6].flatten()
    shades.sort(kind="stable")  # a radix sort, for bytes
    darkest, brightest, *_ = cv2.minMaxLoc(green.reshape(1, -1))
    palest = float(shades[-len(shades) // 6])  # paler still is glare
    if float(shades[len(shades) // 2]) < DARK_PAPER * brightest:
        palest = max(palest, DARK_PAPER * brightest)  # it may be a dark deck, and that its ink
    sharp = 2 * HOPELESS_SHARPNESS * (palest - darkest)
    return (
        darkest > HOPELESS_INK * palest
        or all(cv2.norm(half[2:], half[:-2], cv2.NORM_INF) < sharp for half in green)
        or all(cv2.norm(half[:, 2:], half[:, :-2], cv2.NORM_INF) < sharp for half in green)
    )


def is_washed_out(index: Image) -> bool:
    """The same for the picture around an index, whose ink may be darker than its paper or paler."""
    darkest, palest, *_ = cv2.minMaxLoc(index[12:-10, 12:-12, 1])
    return darkest > HOPELESS_INK * palest


def _percentile(values: Array, percent: float) -> float:
    """NumPy's own interpolates, and takes several times as long."""
    place = round((values.size - 1) * percent / 100)
    return float(np.partition(values, place, axis=None)[place])


def measure(pyramid: Pyramid, quad: Quad) -> Quality:
    sides = side_lengths(quad)
    # Never enlarged, or a small card would seem blurred as well.
    width, length = np.clip((sides[:2] + sides[2:]) / 2, 6, (96, 132)).astype(int).tolist()
    face = pyramid.crop(scaled(quad, 0.94), (width, length))
    darkest, palest = reduce(cv2.min, cv2.split(face)), reduce(cv2.max, cv2.split(face))
    ends = darkest[: length // 3], darkest[-length // 3 :]
    white = _percentile(darkest, 90)
    contrast = max(white - _percentile(darkest, 0.5), 1)
    smooth = cv2.blur(darkest.astype(np.float32), (2, 2))
    # The weaker direction counts, because a shake blurs only one.
    steepest = min(_percentile(np.abs(np.diff(smooth, axis=axis)), 99.8) for axis in (0, 1))
    rim = NEAR_THE_EDGE * float(sides.max())
    return Quality(
        length_px=float(sides.max()),
        narrowest_px=float(sides.min()),
        in_frame=share_inside(quad, box(rim, rim, pyramid.width - rim, pyramid.height - rim)),
        paper=_percentile(palest, 90),
        ink=max(_percentile(end, 1) for end in ends) / max(white, 1),
        sharpness=steepest / contrast,
    )


def stands_out(pyramid: Pyramid, corners: Quad) -> bool:
    """Whether the colour changes at each side. If not, it outlines cloth, or part of a larger thing."""
    picture = pyramid.cut(corners, _WITH_EDGES)
    sides = np.array([np.rot90(picture, quarters)[:, 16:-16] for quarters in range(4)])
    outside, inside = (np.median(sides[:, rows], axis=(1, 2)) for rows in (slice(2, 5), slice(8, 12)))
    change = np.abs(outside - inside).max(axis=1)
    return bool((change > EDGE_CONTRAST * (np.maximum(outside, inside).max(axis=1) + 30)).all())
