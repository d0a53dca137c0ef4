"""Finds and opens webcams, and opens the streams of phones and network cameras."""

import sys
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import SourceError
from fifthcard.vision.sources.live import Link
from fifthcard.vision.sources.names import CameraNames, Device, folded

WIDTH, HEIGHT, RATE = 1280, 720, 30
STREAM_TIMEOUT_MS = 2500
TRY_THE_DEMO = "`fifthcard demo` works without a camera."
NO_CAMERA = f"No camera was found. Plug one in and try again. {TRY_THE_DEMO}"
BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}

_names = CameraNames()


@dataclass(frozen=True)
class Camera:
    number: int
    name: str
    """Unique, and unlike the number it survives unplugging."""


def _backend() -> int:
    return BACKENDS.get(sys.platform, cv2.CAP_V4L2)


def list_cameras() -> list[Camera]:
    """On macOS the list is brought up to date only by a call on the main thread."""
    found = sorted(enumerate_cameras(_backend()), key=lambda each: each.index)
    names = _names.of([Device(each.name, each.path or str(each.index)) for each in found])
    return [Camera(each.index, name) for each, name in zip(found, names, strict=True)]


def find_camera(wanted: str | None) -> Camera:
    """By number, by part of its name, or else the first."""
    cameras = list_cameras()
    unknown = f"There is no camera or video called '{wanted}'"
    if not cameras:
        raise SourceError(f"{unknown}. {NO_CAMERA}" if wanted else NO_CAMERA)
    if wanted is None:
        return cameras[0]
    part = folded(wanted)
    exact = [camera for camera in cameras if part in (str(camera.number), folded(camera.name))]
    partial = [camera for camera in cameras if part in folded(camera.name) and not part.isdecimal()]
    if len(matches := exact or partial) == 1:
        return matches[0]
    choices = "; ".join(f"{camera.number}: {camera.name}" for camera in matches or cameras)
    problem = f"Several cameras match '{wanted}'" if matches else unknown
    raise SourceError(f"{problem}. Choose from {choices}. {TRY_THE_DEMO}")


@dataclass(frozen=True)
class Webcam(Link):
    """It is looked up afresh each time, since a camera that was plugged in again may have a new number."""

    name: str

    def _number(self) -> int | None:
        return next((each.number for each in list_cameras() if folded(each.name) == folded(self.name)), None)

    def open(self) -> cv2.VideoCapture | None:
        if (number := self._number()) is None:
            return None
        capture = cv2.VideoCapture(number, _backend())
        if not capture.isOpened():
            return None
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        # USB 2 carries 720p30 only compressed. DirectShow forgets the format when the rate is set, and V4L2
        # the rate when the format is.
        rate, compressed = (cv2.CAP_PROP_FPS, RATE), (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        in_turn = {cv2.CAP_DSHOW: (rate, compressed), cv2.CAP_V4L2: (compressed, rate)}
        for setting in in_turn.get(_backend(), (rate,)):
            capture.set(*setting)
        return capture

    def is_plugged_in(self) -> bool:
        return self._number() is not None

    def is_a_picture(self, frame: Image) -> bool:
        """DirectShow gives pure black, and no error, for a camera that another program is using."""
        return _backend() != cv2.CAP_DSHOW or bool(frame[::8, ::8].any())


class Stream(Link):
    is_remote = True

    def __init__(self, url: str) -> None:
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise SourceError(
                "OpenCV is built without FFmpeg for this kind of computer, so it cannot read a stream. Use "
                "the phone as a webcam instead, and choose it in the stage's set-up."
            )
        self._url = url

    def open(self) -> cv2.VideoCapture | None:
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * STREAM_TIMEOUT_MS]
        settings += cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS
        settings += cv2.CAP_PROP_N_THREADS, 1  # each further thread holds a frame back
        capture = cv2.VideoCapture(self._url, cv2.CAP_FFMPEG, settings)
        return capture if capture.isOpened() else None
