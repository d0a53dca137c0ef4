"""Rough outlines, from the finder network's maps."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from fifthcard.models.labels import BODY, BURIED, CORE, FACE_UP
from fifthcard.models.loader import Network
from fifthcard.vision.crops import BODY_SHARE, Pyramid
from fifthcard.vision.geometry import (
    Array,
    Quad,
    area,
    as_points,
    box,
    corners_of,
    enclosing_quad,
    is_convex,
    scaled,
    side_lengths,
    to_picture,
)

PIXELS = 320 * 192
"""How much the finder sees at a look, whatever the size of the frame."""
SIDE_STEP = 32
MOST_SIDE_STEPS = 32
SMALL_CARD_CELLS = 6.5
"""A card narrower than this on the map is looked at again, closer."""
MOST_OUTLINES = 80
FAINT_TRACE = -1.5
"""The logit at which something may be part of a card."""
FAINTLY_BURIED = -0.5
WITH_HALO = 1.3
STEPS_IN_A_CELL = 2
"""Logits change smoothly, so they place an edge more finely than their cells do."""
SMALLEST_CORE = 0.02
"""A share of the body that it lies in."""
UNTRUE_TAPER = 0.65
TIGHTER = 0.96
"""A quadrilateral around a blob is a little larger than the blob."""

_ACROSS_A_QUAD = np.dstack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2)).reshape(-1, 2)
_UNTAPERED = (np.eye(4) - UNTRUE_TAPER / 4 * np.outer([1, -1, 1, -1], [1, -1, 1, -1])).astype(np.float32)
_TWO_BY_TWO = np.ones((2, 2), np.uint8)
_CELL_CORNERS = np.array([[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]], np.float32)


@dataclass(frozen=True)
class Look:
    """One pass of the finder over part of a frame."""

    maps: Array
    """Logits, indexed by BODY, CORE, FACE_UP and BURIED."""
    origin: Array
    cell: Array
    """The width and height of a cell of the maps, in pixels of the frame."""

    @classmethod
    def through(cls, network: Network, pyramid: Pyramid, region: Quad, zoom: float) -> Self:
        """`region` is an upright rectangle of the frame."""
        low, _, high, _ = corners_of(region)
        width, height = (
            SIDE_STEP * min(max(round(side * zoom / SIDE_STEP), 2), MOST_SIDE_STEPS)
            for side in ((high - low).real, (high - low).imag)
        )
        picture, low, high = pyramid.window(low, high, (width, height))
        maps = network(picture[None])[0]
        cell = complex((high - low).real / maps.shape[2], (high - low).imag / maps.shape[1])
        return cls(maps, *as_points([low, cell]))

    def to_frame(self, quad: Quad) -> Quad:
        placed: Quad = (quad * self.cell + self.origin).astype(np.float32)
        return placed

    def paint(self, mask: Array, quads: Sequence[Quad] | Array, value: int) -> None:
        sixteenths = (np.reshape(quads, (-1, 4, 2)) - self.origin) * (16 / self.cell) - 7.5
        for corners in sixteenths.clip(-1e5, 1e5).astype(np.int32):
            cv2.fillConvexPoly(mask, corners, value, shift=4)

    def outlines(self) -> list[Quad]:
        cores = [cv2.boundingRect(core) for core in _rims(self.maps[CORE] > -0.5)]
        finer = cv2.resize(self.maps[BODY], None, fx=STEPS_IN_A_CELL, fy=STEPS_IN_A_CELL)
        bodies = [enclosing_quad(part) for body in _rims(finer > -0.2) for part in _split(body, cores)]
        if not bodies:
            return []
        # A blob's round corners often make a kite of it. Most of that taper is not perspective.
        inner = self.to_frame(_UNTAPERED @ (np.array(bodies) + 0.5) / STEPS_IN_A_CELL)
        quads = [scaled(quad, TIGHTER / BODY_SHARE) for quad in inner if is_convex(quad)]
        return sorted(filter(is_convex, quads), key=area, reverse=True)[:MOST_OUTLINES]

    def shows(self, layer: int, points: Array) -> Array:
        """Whether a map is set at each of some points of the frame, given as x + yj."""
        (left, top), (width, height), logits = self.origin.tolist(), self.cell.tolist(), self.maps[layer]
        columns, rows = np.floor((points.real - left) / width), np.floor((points.imag - top) / height)
        inside = (columns >= 0) & (columns < logits.shape[1]) & (rows >= 0) & (rows < logits.shape[0])
        shown: Array = inside & (logits.take((rows * logits.shape[1] + columns).astype(int), mode="clip") > 0)
        return shown

    def share_of(self, layer: int, quad: Quad) -> float:
        return float(self.shows(layer, to_picture(_ACROSS_A_QUAD, quad).view(np.complex64)).mean())

    def share_beside(self, layer: int, quad: Quad, others: list[Quad]) -> float:
        """As `share_of`, for the part of `quad` that lies outside the others. With no such part it is 1."""
        mask = np.zeros(self.maps.shape[1:], np.uint8)
        self.paint(mask, [quad], 1)
        self.paint(mask, others, 0)
        beside = self.maps[layer][mask > 0]
        return float((beside > 0).mean()) if len(beside) else 1

    def buried(self) -> list[Quad]:
        """Whatever may be showing of a face that lies under other cards."""
        return self._boxes(self.maps[BURIED] > FAINTLY_BURIED)

    def unexplained(self, outlines: list[Quad]) -> list[Quad]:
        """Face-up paper that lies outside every outline."""
        paper = np.maximum(self.maps[FACE_UP], self.maps[BURIED])
        return self.patches_outside(paper, [scaled(quad, 1.1) for quad in outlines])

    def traces(self, outlines: list[Quad]) -> list[Quad]:
        """Faint signs of paper, clear of the halo that every card has on the map."""
        clear = [scaled(quad, WITH_HALO) for quad in outlines]
        return self.patches_outside(self.maps[FACE_UP] - FAINT_TRACE, clear)

    def patches_outside(self, logits: Array, quads: list[Quad]) -> list[Quad]:
        mask = (logits > 0).view(np.uint8)
        self.paint(mask, quads, 0)
        # OpenCV's own opening would shift every patch by a cell, and one at the edge out of the picture.
        return self._boxes(cv2.dilate(cv2.erode(mask, _TWO_BY_TWO), _TWO_BY_TWO, anchor=(0, 0)))

    def _boxes(self, mask: Array) -> list[Quad]:
        corners = [(rim + _CELL_CORNERS).reshape(-1, 2) for rim in _rims(mask) if len(rim) > 1]
        return [self.to_frame(cv2.boxPoints(cv2.minAreaRect(each.astype(np.float32)))) for each in corners]


def _rims(mask: Array) -> list[Array]:
    """The contour of each connected patch. Those of holes run the other way."""
    if not cv2.hasNonZero(mask.view(np.uint8)):
        return []
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return [rim for rim in contours if cv2.contourArea(rim, oriented=True) <= 0]


def _split(body: Array, cores: list[cv2.typing.Rect]) -> list[Array]:
    """Touching cards whose bodies have run together still have a core each."""
    smallest = SMALLEST_CORE * cv2.contourArea(body) / STEPS_IN_A_CELL**2
    centres = [
        centre
        for left, top, width, height in cores
        for centre in [(STEPS_IN_A_CELL * (left + width / 2), STEPS_IN_A_CELL * (top + height / 2))]
        if width * height > smallest and cv2.pointPolygonTest(body, centre, False) >= 0
    ]
    if len(centres) < 2:
        return [body]
    filled = cv2.fillPoly(np.zeros(body.max(axis=(0, 1))[::-1] + 1, np.uint8), [body], 1)
    points = cv2.findNonZero(filled).reshape(-1, 1, 2)
    nearest = np.linalg.norm(points - centres, axis=2).argmin(axis=1)
    return [points[nearest == number] for number in np.unique(nearest)]


def look(finder: Network, pyramid: Pyramid, region: Quad, pixels: int = PIXELS) -> Look:
    return Look.through(finder, pyramid, region, math.sqrt(pixels / area(region)))


def _closer_region(pyramid: Pyramid, wide: Look, outlines: list[Quad]) -> Quad | None:
    widths = [min(side_lengths(quad)) for quad in outlines]
    if widths and statistics.median(widths) >= SMALL_CARD_CELLS * sum(wide.cell.tolist()) / 2:
        return None
    # Even a faint trace is kept in view, lest the closer look leave a fifth card out.
    rows, columns = np.nonzero(np.maximum(wide.maps[BODY], wide.maps[FACE_UP]) > FAINT_TRACE)
    if not len(rows):
        return None
    traces = wide.to_frame(np.column_stack([columns, rows]) + 0.5)
    margin = np.maximum(wide.cell * 7, (pyramid.frame[2] * 0.3 - np.ptp(traces, axis=0)) / 2)
    low, high = (
        np.maximum(traces.min(axis=0) - margin, 0),
        np.minimum(traces.max(axis=0) + margin, pyramid.frame[2]),
    )
    region = box(*low, *high)
    return region if area(region) < 0.7 * area(pyramid.frame) else None


def find(finder: Network, pyramid: Pyramid) -> tuple[Look, list[Quad]]:
    wide = look(finder, pyramid, pyramid.frame)
    outlines = wide.outlines()
    region = _closer_region(pyramid, wide, outlines)
    if region is None:
        return wide, outlines
    close = look(finder, pyramid, region, min(PIXELS, round(7 * PIXELS * area(region) / area(pyramid.frame))))
    return close, close.outlines()
