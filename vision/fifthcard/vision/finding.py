"""Rough outlines, from the finder network's maps."""

import math
import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models.labels import BODY, BURIED, CORE, FACE_UP
from fifthcard.models.loader import Network
from fifthcard.vision.crops import BODY_SHARE, FINDER_STRIDE, Pyramid
from fifthcard.vision.geometry import (
    Array,
    Quad,
    area,
    box,
    enclosing_quad,
    is_convex,
    scaled,
    side_lengths,
    to_picture,
)

PIXELS = 320 * 192
"""How much the finder sees at a look, whatever the size of the frame."""
SIDE_STEP = 32
SMALL_CARD_CELLS = 6.5
"""A card narrower than this on the map is looked at again, closer."""
MOST_OUTLINES = 80
FAINT_TRACE = -1.5
"""The logit at which something may be part of a card."""
FAINTLY_BURIED = -0.5
UNTRUE_TAPER = 0.65

_ACROSS_A_QUAD = np.dstack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2)).reshape(-1, 2)
_ALTERNATING = np.array([[1], [-1], [1], [-1]], np.float32)
_CELL_CORNERS = np.array([[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]], np.float32)


@dataclass(frozen=True)
class Look:
    """One pass of the finder over part of a frame."""

    maps: Array
    """Logits, indexed by BODY, CORE, FACE_UP and BURIED."""
    origin: Array
    cell: Array
    """The width and height of a cell of the maps, in pixels of the frame."""

    def to_frame(self, quad: Quad) -> Quad:
        placed: Quad = (quad * self.cell + self.origin).astype(np.float32)
        return placed

    def paint(self, mask: Array, quad: Quad, value: int) -> None:
        sixteenths = (quad - self.origin) * (16 / self.cell) - 7.5
        cv2.fillConvexPoly(mask, sixteenths.clip(-1e5, 1e5).astype(np.int32), value, shift=4)

    def outlines(self) -> list[Quad]:
        body = (self.maps[BODY] > -0.2).view(np.uint8)
        _, cores = cv2.connectedComponents((self.maps[CORE] > -0.5).view(np.uint8), connectivity=4)
        quads = [_grown(cells) for blob in _patches(body) for cells in _split(blob, cores)]
        largest = sorted((quad for quad in quads if is_convex(quad)), key=area, reverse=True)[:MOST_OUTLINES]
        return [self.to_frame(quad) for quad in largest]

    def shows(self, layer: int, points: Array) -> Array:
        """Whether a map is set at each of some points of the frame, given as x + yj."""
        (left, top), (width, height), logits = self.origin.tolist(), self.cell.tolist(), self.maps[layer]
        columns, rows = np.floor((points.real - left) / width), np.floor((points.imag - top) / height)
        inside = (columns >= 0) & (columns < logits.shape[1]) & (rows >= 0) & (rows < logits.shape[0])
        shown: Array = inside & (logits.take((rows * logits.shape[1] + columns).astype(int), mode="clip") > 0)
        return shown

    def share_of(self, layer: int, quad: Quad) -> float:
        return float(self.shows(layer, to_picture(_ACROSS_A_QUAD, quad).view(np.complex64)).mean())

    def buried(self) -> list[Quad]:
        """Whatever may be showing of a face that lies under other cards."""
        return self._boxes((self.maps[BURIED] > FAINTLY_BURIED).view(np.uint8), fewest=2)

    def unexplained(self, outlines: list[Quad]) -> list[Quad]:
        """Face-up paper that lies outside every outline."""
        paper = np.maximum(self.maps[FACE_UP], self.maps[BURIED])
        return self.patches_outside(paper, [scaled(quad, 1.1) for quad in outlines])

    def patches_outside(self, logits: Array, quads: list[Quad]) -> list[Quad]:
        mask = (logits > 0).view(np.uint8)
        for quad in quads:
            self.paint(mask, quad, 0)
        return self._boxes(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)), fewest=4)

    def _boxes(self, mask: Array, fewest: int) -> list[Quad]:
        if not cv2.hasNonZero(mask):
            return []
        return [
            self.to_frame(cv2.boxPoints(cv2.minAreaRect(_corners_of(cells))))
            for cells in _patches(mask, fewest)
        ]


def _patches(mask: Array, fewest: int = 2) -> list[Array]:
    """The (x, y) cells of each connected patch."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    patches = []
    for number, (left, top, width, height, cells) in enumerate(stats.tolist()):
        if number and cells >= fewest:
            own = numbers[top : top + height, left : left + width] == number
            patches.append(np.add(cv2.findNonZero(own.view(np.uint8)).reshape(-1, 2), (left, top)))
    return patches


def _split(blob: Array, cores: Array) -> list[Array]:
    """Touching cards whose bodies have run together still have a core each.

    `cores` numbers them on the map.
    """
    owners = cores[blob[:, 1], blob[:, 0]]
    numbers = [
        number
        for number, cells in enumerate(np.bincount(owners).tolist())
        if number and cells > 0.02 * len(blob)
    ]
    if len(numbers) < 2:
        return [blob]
    centres = np.array([blob[owners == number].mean(axis=0) for number in numbers])
    nearest = np.linalg.norm(blob[:, None] - centres, axis=2).argmin(axis=1)
    return [blob[nearest == number] for number in np.unique(nearest)]


def _corners_of(cells: Array) -> Array:
    hull = cv2.convexHull(cells.astype(np.float32)).reshape(-1, 1, 2)
    corners: Array = (hull + _CELL_CORNERS).reshape(-1, 2)
    return corners


def _grown(body_cells: Array) -> Quad:
    quad = enclosing_quad(_corners_of(body_cells))
    # A blob's round corners often make a kite of it. Most of that taper is not perspective.
    taper = (quad[0] - quad[1] + quad[2] - quad[3]) / 4 * _ALTERNATING
    quad = quad - UNTRUE_TAPER * taper
    return scaled(quad, 1 / BODY_SHARE) if is_convex(quad) else quad


def look(finder: Network, pyramid: Pyramid, region: Quad, pixels: int = PIXELS) -> Look:
    """`region` is an upright rectangle of the frame."""
    extent = region[2] - region[0]
    zoom = math.sqrt(pixels / extent.prod())
    width, height = (SIDE_STEP * min(max(round(side * zoom / SIDE_STEP), 2), 32) for side in extent)
    picture, seen = pyramid.window(region, (width, height))
    return Look(finder(picture[None])[0], seen[0], (seen[2] - seen[0]) / (width, height) * FINDER_STRIDE)


def _closer_region(pyramid: Pyramid, wide: Look, outlines: list[Quad]) -> Quad | None:
    if (
        outlines
        and statistics.median(min(side_lengths(quad / wide.cell).tolist()) for quad in outlines)
        >= SMALL_CARD_CELLS
    ):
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
