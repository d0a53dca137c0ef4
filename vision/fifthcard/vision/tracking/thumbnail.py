"""A frame in miniature: enough to notice a change, and to tell the colour of the cloth."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image

SIZE = 160, 90
NOTABLE = 0.15
RELIT_CONTRAST = 0.1
"""Near black the logarithms flatten, so more light also gives ink more contrast."""
FEWEST_CHANGED = 6
"""Sway, flicker and shadow change at most 4 cells, and a new card of the usual size over 80."""
_NEIGHBOURS = np.ones((5, 5), np.uint8)
_NOISE_FLOOR = 16
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _NOISE_FLOOR)


def brightness(colour: Array) -> float:
    """Of a thumbnail's colour, from 0 to 255."""
    return float(np.exp(colour).mean()) - _NOISE_FLOOR


def _unlike(detail: Array, other: Array) -> int:
    """How many cells lie well outside the range of their neighbours in the other picture."""
    highest, lowest = cv2.dilate(other, _NEIGHBOURS), cv2.erode(other, _NEIGHBOURS)
    margin = NOTABLE + RELIT_CONTRAST * (highest - lowest)
    return int(np.count_nonzero((detail > highest + margin) | (detail < lowest - margin)))


class Thumbnail:
    def __init__(self, frame_bgr: Image) -> None:
        self._frame_size = frame_bgr.shape[1::-1]
        sampled = cv2.resize(frame_bgr, (2 * SIZE[0], 2 * SIZE[1]))
        # In logarithms a change of light adds the same everywhere, and the band-pass then takes it out.
        self._colours = cv2.LUT(cv2.resize(sampled, SIZE, interpolation=cv2.INTER_AREA), _LOGARITHMS)
        # Green alone: red ink is dark in it, and so is skin against paper.
        green = cv2.extractChannel(self._colours, 1)
        self._detail = cv2.GaussianBlur(green, (0, 0), 1) - cv2.GaussianBlur(green, (0, 0), 3)

    def differs_from(self, earlier: "Thumbnail") -> bool:
        """Detail that has only shifted by a cell or two is the camera swaying."""
        return (
            max(_unlike(self._detail, earlier._detail), _unlike(earlier._detail, self._detail))
            >= FEWEST_CHANGED
        )

    def is_of_same_size(self, other: "Thumbnail") -> bool:
        return self._frame_size == other._frame_size

    def holds(self, point: complex) -> bool:
        return 0 <= point.real < self._frame_size[0] and 0 <= point.imag < self._frame_size[1]

    def colours_at(self, points: Array) -> Array:
        """Points are x + yj, in pixels of the frame."""
        columns, rows = (
            points.real * SIZE[0] // self._frame_size[0],
            points.imag * SIZE[1] // self._frame_size[1],
        )
        colours: Array = self._colours[rows.astype(int), columns.astype(int)]
        return colours

    def light_against(self, other: "Thumbnail") -> Array:
        """How much more of each colour falls on most of the picture."""
        light: Array = np.median(self._colours[::8, ::8] - other._colours[::8, ::8], axis=(0, 1))
        return light
