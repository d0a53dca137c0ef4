"""Quadrilaterals, and the coordinates of the card that each one outlines."""

from collections.abc import Sequence
from itertools import starmap
from math import hypot
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]
"""Rows of 8-bit BGR pixels, unless its name says otherwise."""

Quad: TypeAlias = NDArray[Any]
"""Four (x, y) corners, clockwise on screen. Whole numbers fall on the edges of pixels, not their centres."""

Array: TypeAlias = NDArray[Any]

CARD_ASPECT = 1.45
"""Length to width, between a poker card's and a bridge card's."""
SAME_CARD_OVERLAP = 0.72
SAME_OUTLINE_OVERLAP = 0.65


def box(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


UNIT = box(0, 0, 1, 1)
_TURNS = [np.roll(np.arange(4), -quarters) for quarters in range(4)]


def as_points(points: Sequence[complex]) -> Array:
    """Rows of (x, y), from x + yj."""
    return np.array(points, np.complex64).view(np.float32).reshape(-1, 2)


def homography(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(np.asarray(source, np.float32), np.asarray(target, np.float32))


def transform(points: Array, matrix: Array) -> Array:
    moved: Array = cv2.perspectiveTransform(np.asarray(points, np.float32)[None], matrix)[0]
    return moved


def to_picture(points: Array, quad: Quad) -> Array:
    """Map points from a card's own coordinates, where it is the unit square, into the picture."""
    return transform(points, homography(UNIT, quad))


def to_card(points: Array, quad: Quad) -> Array:
    return transform(points, homography(quad, UNIT))


def scaled(quad: Quad, factor: float) -> Quad:
    """The outline of a card `factor` times the size, about the same centre on the table."""
    return to_picture((UNIT - 0.5) * factor + 0.5, quad)


def turned(quad: Quad, quarters: int) -> Quad:
    """The same outline, starting from a later corner."""
    return quad.take(_TURNS[quarters % 4], axis=0)


def rotated(corners: Quad, degrees: float) -> Quad:
    """On the table, about its middle."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    return to_picture((UNIT - 0.5) * (1, CARD_ASPECT) @ turn / (1, CARD_ASPECT) + 0.5, corners)


def area(quad: Quad) -> float:
    """Negative where the corners run anticlockwise."""
    return cv2.contourArea(np.asarray(quad, np.float32), oriented=True)


def is_convex(quad: Quad) -> bool:
    return area(quad) > 1 and cv2.isContourConvex(np.asarray(quad, np.float32))


def shared_area(first: Quad, second: Quad) -> float:
    return cv2.intersectConvexConvex(np.asarray(first, np.float32), np.asarray(second, np.float32))[0]


def side_lengths(quad: Quad) -> Array:
    first, second, third, fourth = corners_of(quad)
    return np.array([abs(second - first), abs(third - second), abs(fourth - third), abs(first - fourth)])


def enclosing_quad(contour: Array) -> Quad:
    """A tight clockwise quadrilateral around some points."""
    hull = cv2.convexHull(np.asarray(contour, np.float32))
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2) if len(hull) >= 4 else hull
    if len(quad) != 4:
        quad = cv2.boxPoints(cv2.minAreaRect(hull))
    return np.asarray(quad if area(quad) > 0 else quad[::-1], np.float32)


def corners_of(quad: Quad) -> list[complex]:
    """As x + yj. On four points, plain Python is several times quicker than NumPy."""
    return [*starmap(complex, quad.tolist())]


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


def centre(quad: Quad) -> complex:
    """Where the diagonals cross: the middle of the card itself, whatever the perspective."""
    first, second, third, fourth = corners_of(quad)
    normal = (fourth - second) * 1j
    reach = dot(third - first, normal)
    return first + (third - first) * (dot(second - first, normal) / reach if reach else 0.5)


def nearest(cards: Sequence[Quad], point: complex) -> Quad:
    return min(cards, key=lambda card: abs(centre(card) - point))


def moved_to(card: Quad, point: complex) -> Quad:
    return np.asarray(card + as_points([point - centre(card)]), np.float32)


def share_inside(quad: Quad, *others: Quad) -> float:
    """The share of its area that lies in each of the others, summed."""
    return sum(shared_area(quad, other) for other in others) / max(abs(area(quad)), 1)


def box_around(quad: Quad, scale: float, frame: Quad) -> Quad:
    """The upright box that holds the quad at that scale, cut to the frame."""
    around = np.clip(scaled(quad, scale), 0, frame[2])
    return box(*around.min(axis=0), *around.max(axis=0))


def same_card(first: Quad, second: Quad) -> bool:
    shared = shared_area(first, second)
    return shared > 0 and shared > SAME_CARD_OVERLAP * min(area(first), area(second))


def same_outline(first: Quad, second: Quad) -> bool:
    """Unlike `same_card`, neither may be only a part of the other."""
    shared = shared_area(first, second)
    return shared > 0 and shared > SAME_OUTLINE_OVERLAP * max(area(first), area(second))


class Place(NamedTuple):
    """Where a card lies, without its perspective taper. Points and vectors are x + yj, in pixels."""

    centre: complex
    across: complex
    """Along a short side."""
    down: complex
    """Along a long side."""

    @staticmethod
    def of(quad: Quad) -> "Place":
        first, second, third, fourth = corners_of(quad)
        return Place(
            (first + second + third + fourth) / 4,
            (second - first + third - fourth) / 2,
            (fourth - first + third - second) / 2,
        )

    @property
    def width(self) -> float:
        """Judged by the side that is less foreshortened."""
        return max(abs(self.across), abs(self.down) / CARD_ASPECT, 1)

    @property
    def corners(self) -> list[complex]:
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.centre + (x * self.across + y * self.down) / 2 for x, y in signs]

    def scaled(self, factor: float) -> "Place":
        return Place(self.centre, factor * self.across, factor * self.down)

    def extent(self, direction: complex) -> float:
        """How far it reaches from edge to edge, along a direction of length 1."""
        return max(abs(dot(self.across, direction)) + abs(dot(self.down, direction)), 1)

    def offset_of(self, point: complex) -> complex:
        """From the centre, as shares of the card's own sides: the card reaches 0.5 each way."""
        step, across, down = point - self.centre, self.across.conjugate(), self.down.conjugate()
        return complex(-(down * step).imag, (across * step).imag) / ((across * self.down).imag or 1)

    def holds(self, point: complex, margin: float = 0.0) -> bool:
        offset = self.offset_of(point)
        return max(abs(offset.real), abs(offset.imag)) < 0.5 + margin

    def distance_to(self, other: "Place") -> float:
        """Between the centres in the picture, in this card's widths."""
        return abs(other.centre - self.centre) / self.width

    def widths_to(self, other: "Place") -> float:
        """The distance between two cards' centres on the table itself, in card widths."""
        there, back = self.offset_of(other.centre), other.offset_of(self.centre)
        return (hypot(there.real, there.imag * CARD_ASPECT) + hypot(back.real, back.imag * CARD_ASPECT)) / 2
