"""Rough outlines of cards, from the card detector's maps."""

import math
import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models.labels import BODY, CORE, FACE_UP
from fifthcard.models.networks import CardDetector, Outliner
from fifthcard.vision.crops import BODY_SHARE, Pyramid
from fifthcard.vision.geometry import (
    Array,
    Quad,
    area,
    box,
    box_around,
    enclosing_quad,
    is_convex,
    same_card,
    scaled,
    side_lengths,
)
from fifthcard.vision.heatmaps import Heatmaps, blobs

PIXELS = 320 * 192
"""How much the detector is shown, whatever the size of the frame."""
COARSE_PIXELS = 160 * 128
SMALL_CARD_CELLS = 6.5
"""A card narrower than this on the map is looked at again, closer."""
MOST_OUTLINES = 80
AGAIN_PIXELS = 160 * 128
AROUND = 1.8
"""At a second look it is shown that much of one outline, with its surroundings to this scale."""
SMALLEST_CORE = 0.02
"""A share of the body that it lies in."""
STEPS_IN_A_CELL = 2
"""Logits change smoothly, so they place an edge more finely than their cells do."""

_TAPER = np.outer([1, -1, 1, -1], [1, -1, 1, -1]).astype(np.float32) / 4
"""Takes the part of four corners that keeps them from being a parallelogram."""


@dataclass(frozen=True)
class Detection:
    maps: Heatmaps
    outlines: list[Quad]
    """Rough, and the largest first."""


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


def _outlines(maps: Heatmaps, thresholds: Outliner) -> list[Quad]:
    finer = cv2.resize(maps.logits[BODY], None, fx=STEPS_IN_A_CELL, fy=STEPS_IN_A_CELL)
    cores = [cv2.boundingRect(core) for core in blobs(maps.logits[CORE] > thresholds.core)]
    bodies = [enclosing_quad(part) for body in blobs(finer > thresholds.body) for part in _split(body, cores)]
    if not bodies:
        return []
    corners = (np.array(bodies) + 0.5) / STEPS_IN_A_CELL
    inner = maps.to_frame(corners - thresholds.false_taper * (_TAPER @ corners))
    quads = [scaled(quad, thresholds.shrink / BODY_SHARE) for quad in inner if is_convex(quad)]
    return sorted(filter(is_convex, quads), key=area, reverse=True)[:MOST_OUTLINES]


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
    region = box(
        *np.maximum(paper.min(axis=0) - margin, 0), *np.minimum(paper.max(axis=0) + margin, frame[2])
    )
    return region if area(region) < 0.7 * area(frame) else None


def detect_cards(detector: CardDetector, pyramid: Pyramid) -> Detection:
    def detect(region: Quad, pixels: float) -> Detection:
        maps = Heatmaps.of(detector.run, pyramid, region, math.sqrt(pixels / area(region)))
        return Detection(maps, _outlines(maps, detector))

    wide = detect(pyramid.frame, PIXELS)
    region = _closer_region(pyramid.frame, wide.maps, wide.outlines, detector.faint_paper)
    return wide if region is None else detect(region, PIXELS * min(7 * area(region) / area(pyramid.frame), 1))


def detect_coarsely(detector: Outliner, pyramid: Pyramid) -> list[Quad]:
    """Cards that only their outlines give away: plain backs, dark cards, and those that fill the picture."""
    maps = Heatmaps.of(detector.run, pyramid, pyramid.frame, math.sqrt(COARSE_PIXELS / area(pyramid.frame)))
    return _outlines(maps, detector)


def detect_again(detector: CardDetector, pyramid: Pyramid, unread: Quad) -> list[Quad]:
    """What lies there, at a scale that suits it. From afar, two steep cards that touch can pass for one."""
    region = box_around(unread, AROUND, pyramid.frame)
    if not area(region):
        return []
    maps = Heatmaps.of(detector.run, pyramid, region, math.sqrt(AGAIN_PIXELS / area(region)))
    return [quad for quad in _outlines(maps, detector) if same_card(quad, unread)]
