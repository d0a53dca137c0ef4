"""Keeps only the newest frame of a camera or stream, notices when it fails, and reopens it."""

import threading
import time
from collections.abc import Callable

import cv2

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame, Frames, Gap

SILENT_S = 2.0
FROZEN_S = 2.0
WARM_UP_S = 2.5
"""A camera's first reads may fail while it wakes."""
REOPEN_EVERY_S = 0.5
GAP_S = 0.1
BLACK = 24

Opener = Callable[[], cv2.VideoCapture | None]


def first_frame(capture: cv2.VideoCapture, stop: threading.Event | None = None) -> Image | None:
    deadline, stop = time.monotonic() + WARM_UP_S, stop or threading.Event()
    while time.monotonic() < deadline:
        grabbed, picture = capture.read()
        if grabbed:
            return picture
        if stop.wait(0.05):
            break
    return None


def _is_repeat(picture: Image, last: Image) -> bool:
    """A live sensor's noise never repeats, however still the table. Only a black picture does."""
    if picture.shape != last.shape or not (picture[::16, ::16] == last[::16, ::16]).all():
        return False
    return bool(picture[::16, ::16].max() > BLACK and cv2.norm(picture, last, cv2.NORM_INF) == 0)


class _Grabber(threading.Thread):
    """Reading in a thread keeps the driver's queue empty, and a read that blocks holds nothing else up."""

    def __init__(self, capture: cv2.VideoCapture, picture: Image, reopen: Opener) -> None:
        super().__init__(name="camera", daemon=True)
        self._capture: cv2.VideoCapture | None = capture
        self._reopen = reopen
        self._began = time.monotonic()
        self._changed_at = 0.0
        self.newest = Frame(0.0, picture)
        self.frozen = False
        self.arrived, self.stop = threading.Event(), threading.Event()

    def now(self) -> float:
        return time.monotonic() - self._began

    def run(self) -> None:
        capture, self._capture = self._capture, None
        while not self.stop.is_set():
            try:
                if capture := capture or self._reopen():
                    self._follow(capture)
            except (cv2.error, OSError):
                pass  # a device that vanishes may raise where it usually just fails; the silence is reported
            if capture:
                capture.release()
            capture = None
            self.stop.wait(REOPEN_EVERY_S)

    def _follow(self, capture: cv2.VideoCapture) -> None:
        opened_at, picture = self.now(), first_frame(capture, self.stop)
        while picture is not None and not self.stop.is_set():
            at = self.now()
            if not _is_repeat(picture, self.newest.picture_bgr):
                self._changed_at = at
            self.frozen = at - self._changed_at > FROZEN_S
            if not self.frozen:
                self.newest = Frame(at, picture)
                self.arrived.set()
            elif at - opened_at > FROZEN_S:
                return
            grabbed, next_picture = capture.read()
            picture = next_picture if grabbed else None


def follow(capture: cv2.VideoCapture, picture: Image, reopen: Opener) -> Frames:
    """Never ends. `picture` is the frame that showed the capture to work."""
    grabber = _Grabber(capture, picture, reopen)
    grabber.start()
    try:
        last, at = grabber.newest, 0.0
        yield last
        while True:
            grabber.arrived.wait(GAP_S)
            grabber.arrived.clear()
            if (newest := grabber.newest) is not last:
                last, at = newest, max(newest.at, at)
                yield Frame(at, newest.picture_bgr)
                continue
            at = grabber.now()
            if grabber.frozen:
                yield Gap(at, "The camera is repeating one frozen picture.")
            else:
                yield Gap(at, "The camera has stopped sending pictures." if at - last.at > SILENT_S else None)
    finally:
        grabber.stop.set()
        grabber.join(SILENT_S + 1)
