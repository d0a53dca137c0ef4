"""Rough outlines of cards, from the card detector's maps."""

import math
import statistics

import cv2
import numpy as np

from fifthcard.models.labels import BODY, CORE, FACE_UP
from fifthcard.models.networks import CardDetector, Outliner
from fifthcard.vision.crops import BODY_SHARE, Pyramid
from fifthcard.vision.geometry import Array, Quad, area, box, enclosing_quad, is_convex, scaled, side_lengths
from fifthcard.vision.heatmaps import Heatmaps, blobs

PIXELS = 320 * 192
"""How much the detector is shown, whatever the size of the frame."""
SMALL_CARD_CELLS = 6.5
"""A card narrower than this on the map is looked at again, closer."""
MOST_OUTLINES = 80
SMALLEST_CORE = 0.02
"""A share of the body that it lies in."""
STEPS_IN_A_CELL = 2
"""Logits change smoothly, so they place an edge more finely than their cells do."""

_TAPER = np.outer([1, -1, 1, -1], [1, -1, 1, -1]).astype(np.float32) / 4
"""Takes the part of four corners that keeps them from being a parallelogram."""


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


def detect_in(
    detector: Outliner, pyramid: Pyramid, region: Quad, pixels: float
) -> tuple[Heatmaps, list[Quad]]:
    """The maps of a region that is shown in so many pixels, and rough outlines, the largest first."""
    maps = Heatmaps.of(detector.run, pyramid, region, math.sqrt(pixels / area(region)))
    finer = cv2.resize(maps.logits[BODY], None, fx=STEPS_IN_A_CELL, fy=STEPS_IN_A_CELL)
    cores = [cv2.boundingRect(core) for core in blobs(maps.logits[CORE] > detector.core)]
    bodies = [enclosing_quad(part) for body in blobs(finer > detector.body) for part in _split(body, cores)]
    corners = (np.reshape(bodies, (-1, 4, 2)) + 0.5) / STEPS_IN_A_CELL
    inner = maps.to_frame(corners - detector.false_taper * (_TAPER @ corners))
    quads = [scaled(quad, detector.shrink / BODY_SHARE) for quad in inner if is_convex(quad)]
    return maps, sorted(filter(is_convex, quads), key=area, reverse=True)[:MOST_OUTLINES]


def _closer_region(frame: Quad, maps: Heatmaps, outlines: list[Quad], faint_paper: float) -> Quad | None:
    widths = [min(side_lengths(quad)) for quad in outlines]
    if widths and statistics.median(widths) >= SMALL_CARD_CELLS * sum(maps.cell.tolist()) / 2:
        return None
    # Even faint paper is kept in view, lest the closer look leave a fifth card out.
    points = maps.points(np.maximum(maps.logits[BODY], maps.logits[FACE_UP]) > faint_paper)
    if not len(points):
        return None
    paper = points.view(np.float32).reshape(-1, 2)
    margin = np.maximum(maps.cell * 7, (frame[2] * 0.3 - np.ptp(paper, axis=0)) / 2)
    low, high = np.maximum(paper.min(axis=0) - margin, 0), np.minimum(paper.max(axis=0) + margin, frame[2])
    region = box(*low, *high)
    return region if area(region) < 0.7 * area(frame) else None


def detect_cards(detector: CardDetector, pyramid: Pyramid) -> tuple[Heatmaps, list[Quad]]:
    """In the whole frame, and again where they lie if they are small."""
    maps, outlines = detect_in(detector, pyramid, pyramid.frame, PIXELS)
    if (region := _closer_region(pyramid.frame, maps, outlines, detector.faint_paper)) is None:
        return maps, outlines
    return detect_in(detector, pyramid, region, PIXELS * min(7 * area(region) / area(pyramid.frame), 1))
