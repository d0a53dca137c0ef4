"""Reads ordinary playing cards, in a photo or in one frame after another."""

import cv2

from fifthcard.models.networks import Models, load_models
from fifthcard.vision.geometry import Image
from fifthcard.vision.reuse import ReusingReader
from fifthcard.vision.table import Table


class PlayingCardReader:
    def __init__(self, models: Models | None = None) -> None:
        self._models = models or load_models()
        self._plain, self._flipped = ReusingReader(self._models), ReusingReader(self._models)
        self._was_mirrored = False

    def for_video(self) -> "PlayingCardReader":
        """One that has seen no frame yet."""
        return PlayingCardReader(self._models)

    def read(self, frame_bgr: Image, at: float | None = None) -> Table:
        """A photo has no time, and is read by itself."""
        if at is None:
            return self.for_video().read(frame_bgr, 0)
        # A mirrored frame is flipped and read afresh, which gives it exactly the answers of a plain one.
        if not (self._was_mirrored and (table := self._read_flipped(frame_bgr, at)).mirrored):
            table = self._plain.read(frame_bgr, at)
            table = self._read_flipped(frame_bgr, at) if table.mirrored else table
        self._was_mirrored = bool(table.mirrored)
        return table

    def _read_flipped(self, frame_bgr: Image, at: float) -> Table:
        return self._flipped.read(cv2.flip(frame_bgr, 1), at).flipped_back(frame_bgr.shape[1])
