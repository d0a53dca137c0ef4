"""Reads the printed deck of numbered cards by the ArUco marker on each."""

from typing import Self

import cv2
import numpy as np

from fifthcard.vision.geometry import Image, box, homography, transform
from fifthcard.vision.table import Basis, Reading, Table

CARD_MM = 63.0, 88.0
MARKER_MM = box(19.5, 54, 43.5, 78)
"""Where the marker is printed on a card. Its id is the card's number."""
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
MARKER_COUNT = 250


def marker_cells(number: int) -> Image:
    """A pixel to a cell, with the black border."""
    return cv2.aruco.generateImageMarker(MARKERS, number, MARKERS.markerSize + 2)


class NumberedCardReader:
    def __init__(self) -> None:
        parameters = cv2.aruco.DetectorParameters()
        parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        # Mending at most one cell keeps a smudged or mirrored marker from passing as another.
        parameters.errorCorrectionRate = 0.2
        self._detector = cv2.aruco.ArucoDetector(MARKERS, parameters)

    def for_video(self) -> Self:
        """Markers are so quick to find that nothing is worth reusing."""
        return self

    def read(self, frame_bgr: Image, at: float = 0) -> Table:
        grey = cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2GRAY)
        if cards := self._detect(grey):
            return Table(cards)
        cards = self._detect(cv2.flip(grey, 1))
        return Table(cards).flipped_back(grey.shape[1]) if cards else Table()

    def _detect(self, grey: Image) -> tuple[Reading, ...]:
        markers, numbers, _ = self._detector.detectMarkers(grey)
        cards = []
        for marker, number in zip(markers, np.ravel(numbers) if markers else (), strict=True):
            corners = transform(box(0, 0, *CARD_MM), homography(MARKER_MM, marker.reshape(4, 2) + 0.5))
            cards.append(Reading(corners, int(number), 1.0, None, basis=Basis.MARKER))
        return tuple(cards)
