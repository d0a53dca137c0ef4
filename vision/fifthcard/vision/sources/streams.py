"""Phones' apps and network cameras."""

from dataclasses import dataclass

import cv2

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import SourceError

TIMEOUT_MS = 2500


@dataclass(frozen=True)
class Stream:
    url: str
    is_remote = True

    def __post_init__(self) -> None:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise SourceError(
                "OpenCV is built without FFmpeg for this kind of computer, so it cannot read a stream. Use "
                "the phone as a webcam instead, and choose it in the stage's set-up."
            )

    def open(self) -> cv2.VideoCapture | None:
        timeouts = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            2 * TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            TIMEOUT_MS,
        ]
        # One decoding thread: each further one holds a frame back.
        capture = cv2.VideoCapture(self.url, cv2.CAP_FFMPEG, [*timeouts, cv2.CAP_PROP_N_THREADS, 1])
        return capture if capture.isOpened() else None

    def is_plugged_in(self) -> bool:
        return True

    def is_a_picture(self, frame: Image) -> bool:
        return True
