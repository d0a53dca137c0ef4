"""What a source yields."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

import cv2

from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image

UNCHANGING_S = 3.0
BLACK = 24


class SourceError(FifthcardError, RuntimeError):
    """A camera, stream or video cannot be used. The message says what to do."""


@dataclass(frozen=True, eq=False)
class Frame:
    at: float
    """Seconds into the source."""
    picture_bgr: Image
    unchanging: bool = False
    """A live source has sent these very pixels for some time. A phone's app does so over a still table."""
    jpeg: bytes = b""
    """What it was decoded from, if that is at hand."""


@dataclass(frozen=True)
class Gap:
    """Time passing with no new frame, so that keys still work while a camera is silent."""

    at: float
    fault: str | None = None
    """What is wrong, once the wait is too long to be chance."""


class Sameness:
    """A sensor's noise never repeats, however still the table, unless the picture is black or compressed."""

    def __init__(self) -> None:
        self._last: Image | None = None
        self._changed_at = 0.0

    def _repeats(self, picture: Image) -> bool:
        last, sample = self._last, picture[::16, ::16]
        if last is None or picture.shape != last.shape or not (sample == last[::16, ::16]).all():
            return False
        return bool(sample.max() > BLACK and cv2.norm(picture, last, cv2.NORM_INF) == 0)

    def frame(self, at: float, picture_bgr: Image, jpeg: bytes = b"") -> Frame:
        if not self._repeats(picture_bgr):
            self._last, self._changed_at = picture_bgr, at
        return Frame(at, picture_bgr, at - self._changed_at > UNCHANGING_S, jpeg)


Frames: TypeAlias = Generator[Frame | Gap, None, None]
