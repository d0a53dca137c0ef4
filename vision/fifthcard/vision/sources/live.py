"""Keeps only the newest frame of a camera or stream, notices when it fails, and reopens it."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

import cv2

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame, Frames, Gap, Sameness

SILENT_S = 2.0
WARM_UP_S = 2.5
"""A camera's first reads may fail while it wakes."""
REOPEN_EVERY_S = 0.5
GAP_S = 0.1
STOPPED = "The camera has stopped sending pictures. Check its cable or its app."
_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 2: cv2.COLOR_YUV2BGR_YUY2, 4: cv2.COLOR_BGRA2BGR}


class Link(ABC):
    """The way to one camera or stream."""

    is_remote = False
    """Then it is opened in the background. Drivers want their cameras listed and opened by one thread."""

    @abstractmethod
    def open(self) -> cv2.VideoCapture | None: ...

    def is_plugged_in(self) -> bool:
        return True

    def is_a_picture(self, frame: Image) -> bool:
        return True


def _read(link: Link, capture: cv2.VideoCapture) -> Image | None:
    grabbed, frame = capture.read()
    if not grabbed or not link.is_a_picture(frame):
        return None
    channels = frame.shape[2] if frame.ndim > 2 else 1
    return frame if channels == 3 else cv2.cvtColor(frame, _TO_BGR[channels])


def first_frame(link: Link, capture: cv2.VideoCapture, stop: threading.Event | None = None) -> Image | None:
    deadline, stop = time.perf_counter() + WARM_UP_S, stop or threading.Event()
    while (picture := _read(link, capture)) is None:
        if time.perf_counter() > deadline or stop.wait(0.05):
            break
    return picture


class _Grabber(threading.Thread):
    """Reads one capture until it fails. A thread keeps the driver's queue empty, and blocks nothing."""

    def __init__(self, link: Link, connect: Callable[[], cv2.VideoCapture | None]) -> None:
        super().__init__(name="camera", daemon=True)
        self._link, self._connect = link, connect
        self.newest: tuple[float, Image] | None = None
        self.arrived, self.stop = threading.Event(), threading.Event()
        self.start()

    def run(self) -> None:
        # A device that vanishes may raise where it usually just fails. The silence is reported.
        with suppress(cv2.error, OSError):
            if capture := self._connect():
                try:
                    self._follow(capture)
                finally:
                    capture.release()
        self.stop.wait(REOPEN_EVERY_S)

    def _follow(self, capture: cv2.VideoCapture) -> None:
        picture = first_frame(self._link, capture, self.stop)
        while picture is not None and not self.stop.is_set():
            self.newest = time.perf_counter(), picture
            self.arrived.set()
            picture = _read(self._link, capture)


def _reopened(link: Link) -> _Grabber:
    if link.is_remote:
        return _Grabber(link, link.open)
    capture = None
    with suppress(cv2.error, OSError):
        capture = link.open()
    return _Grabber(link, lambda: capture)


def follow(link: Link, opened: tuple[cv2.VideoCapture, Image] | None, fault: str = STOPPED) -> Frames:
    """Never ends. `opened` is a capture and a frame from it; without one, `fault` says why."""
    began, sameness = time.perf_counter(), Sameness()
    grabber = _Grabber(link, lambda: opened[0]) if opened else _reopened(link)
    last, at, seen_at, listed_at = None, 0.0, 0.0 if opened else -SILENT_S, 0.0
    try:
        if opened:
            yield Frame(0.0, opened[1])
        while True:
            grabber.arrived.wait(GAP_S)
            grabber.arrived.clear()
            if (newest := grabber.newest) is None or newest is last:
                grabber = grabber if grabber.is_alive() else _reopened(link)
                at = time.perf_counter() - began
                yield Gap(at, fault if at - seen_at > SILENT_S else None)
                continue
            last, fault = newest, STOPPED
            at = seen_at = max(newest[0] - began, at)
            frame = sameness.frame(at, newest[1])
            # An unplugged camera may go on repeating its last picture.
            if frame.unchanging and at - listed_at > SILENT_S:
                listed_at = at
                if not link.is_plugged_in():
                    grabber.stop.set()
            yield frame
    finally:
        grabber.stop.set()
        grabber.join(SILENT_S + 1)
