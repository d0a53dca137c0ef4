"""Finds and opens cameras."""

import sys
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import SourceError
from fifthcard.vision.sources.names import CameraNames, Device, folded

WIDTH, HEIGHT, RATE = 1280, 720, 30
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
    if not cameras:
        named = f"There is no camera or video called '{wanted}'. " if wanted else ""
        raise SourceError(named + NO_CAMERA)
    if wanted is None:
        return cameras[0]
    part = folded(wanted)
    exact = [camera for camera in cameras if part in (str(camera.number), folded(camera.name))]
    partial = [camera for camera in cameras if part in folded(camera.name) and not part.isdecimal()]
    if len(matches := exact or partial) == 1:
        return matches[0]
    choices = "; ".join(f"{camera.number}: {camera.name}" for camera in matches or cameras)
    problem = (
        f"Several cameras match '{wanted}'" if matches else f"There is no camera or video called '{wanted}'"
    )
    raise SourceError(f"{problem}. Choose from {choices}. {TRY_THE_DEMO}")


@dataclass(frozen=True)
class Webcam:
    """It is looked up afresh each time, since a camera that was plugged in again may have a new number."""

    name: str
    is_remote = False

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
