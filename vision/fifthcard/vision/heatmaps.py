"""The maps that a detector draws of part of a frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from fifthcard.models.networks import Inference
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Array, Quad, as_points, corners_of

SIDE_STEP = 32
MOST_SIDE_STEPS = 32

_CELL_CORNERS = np.array([[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]], np.float32)


@dataclass(frozen=True)
class Heatmaps:
    logits: Array
    """One map for each layer that `labels` names."""
    origin: Array
    cell: Array
    """The width and height of a cell, in pixels of the frame."""

    @classmethod
    def of(cls, detector: Inference, pyramid: Pyramid, region: Quad, zoom: float) -> Self:
        """`region` is an upright rectangle of the frame."""
        low, _, high, _ = corners_of(region)
        width, height = (
            SIDE_STEP * min(max(round(side * zoom / SIDE_STEP), 2), MOST_SIDE_STEPS)
            for side in ((high - low).real, (high - low).imag)
        )
        picture, low, high = pyramid.window(low, high, (width, height))
        logits = detector(picture[None])[0]
        cell = complex((high - low).real / logits.shape[2], (high - low).imag / logits.shape[1])
        return cls(logits, *as_points([low, cell]))

    def to_frame(self, cells: Array) -> Array:
        placed: Array = (cells * self.cell + self.origin).astype(np.float32)
        return placed

    def mask_of(self, quads: Sequence[Quad]) -> Array:
        """True in the cells that any of these quadrilaterals of the frame covers."""
        mask = np.zeros(self.logits.shape[1:], np.uint8)
        sixteenths = (np.reshape(quads, (-1, 4, 2)) - self.origin) * (16 / self.cell) - 7.5
        for corners in sixteenths.clip(-1e5, 1e5).astype(np.int32):
            cv2.fillConvexPoly(mask, corners, 1, shift=4)
        return mask.view(bool)

    def share_of(self, layer: int, quad: Quad) -> float:
        """The share of the cells in a quadrilateral where a layer is likelier than not."""
        cells = self.logits[layer][self.mask_of([quad])]
        return np.count_nonzero(cells > 0) / max(cells.size, 1)

    def at(self, layer: int, points: Array) -> Array:
        """The logit at each of some points of the frame, given as x + yj. Outside the map it is -inf."""
        (left, top), (width, height), logits = self.origin.tolist(), self.cell.tolist(), self.logits[layer]
        columns, rows = np.floor((points.real - left) / width), np.floor((points.imag - top) / height)
        inside = (columns >= 0) & (columns < logits.shape[1]) & (rows >= 0) & (rows < logits.shape[0])
        cells = (rows * logits.shape[1] + columns).astype(int)
        return np.where(inside, logits.take(cells, mode="clip"), -np.inf)

    def points(self, mask: Array) -> Array:
        """The middle of each true cell in the frame, as x + yj."""
        rows, columns = np.nonzero(mask)
        return self.to_frame(np.column_stack([columns, rows]) + 0.5).view(np.complex64).ravel()

    def boxes(self, mask: Array) -> list[Quad]:
        """A tight rectangle of the frame around each blob of more than one cell."""
        corners = [(blob + _CELL_CORNERS).reshape(-1, 2) for blob in blobs(mask) if len(blob) > 1]
        return [self.to_frame(cv2.boxPoints(cv2.minAreaRect(each.astype(np.float32)))) for each in corners]


def blobs(mask: Array) -> list[Array]:
    """The contour of each connected part of a mask."""
    if not cv2.hasNonZero(mask.view(np.uint8)):
        return []
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # Those of holes run the other way.
    return [contour for contour in contours if cv2.contourArea(contour, oriented=True) <= 0]
