"""What a source yields."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image


class SourceError(FifthcardError, RuntimeError):
    """A camera, stream or video cannot be used. The message says what to do."""


@dataclass(frozen=True, eq=False)
class Frame:
    at: float
    """Seconds into the source."""
    picture_bgr: Image


@dataclass(frozen=True)
class Gap:
    """Time passing with no new frame, so that keys still work while a camera is silent."""

    at: float
    fault: str | None = None
    """What is wrong, once the wait is too long to be chance."""


Frames: TypeAlias = Generator[Frame | Gap, None, None]
