"""Finds and opens cameras and streams."""

import sys
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlsplit

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from fifthcard.vision.sources.frames import SourceError

WIDTH, HEIGHT, RATE = 1280, 720, 30
STREAM_TIMEOUT_MS = 2500
TRY_THE_DEMO = "`fifthcard demo` works without a camera."
NO_CAMERA = f"No camera was found. Plug one in and try again. {TRY_THE_DEMO}"
# Each in turn is tried. Media Foundation is slow or fails with some cameras that DirectShow opens.
BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}


@dataclass(frozen=True)
class Camera:
    number: int
    name: str
    """Unique, and unlike the number it survives unplugging."""


def _backends() -> tuple[int, ...]:
    return BACKENDS.get(sys.platform, (cv2.CAP_V4L2,))


def _indices(backend: int) -> dict[str, int]:
    indices, seen = {}, Counter[str]()
    for found in sorted(enumerate_cameras(backend), key=lambda found: found.index):
        seen[found.name] += 1
        indices[found.name if seen[found.name] == 1 else f"{found.name} ({seen[found.name]})"] = found.index
    return indices


def list_cameras() -> list[Camera]:
    cameras: list[Camera] = []
    for backend in _backends():
        for name, index in _indices(backend).items():
            if all(name != camera.name for camera in cameras):
                taken = {camera.number for camera in cameras}
                cameras.append(Camera(max(taken) + 1 if index in taken else index, name))
    return cameras


def find_camera(wanted: str | None) -> Camera:
    """By number, by part of its name, or else the first."""
    cameras = list_cameras()
    if not cameras:
        named = f"There is no camera or video called '{wanted}'. " if wanted else ""
        raise SourceError(named + NO_CAMERA)
    if wanted is None:
        return cameras[0]
    exact = [
        camera for camera in cameras if wanted.casefold() in (str(camera.number), camera.name.casefold())
    ]
    partial = [
        camera for camera in cameras if wanted.casefold() in camera.name.casefold() and not wanted.isdecimal()
    ]
    if len(matches := exact or partial) == 1:
        return matches[0]
    choices = "; ".join(f"{camera.number}: {camera.name}" for camera in matches or cameras)
    problem = (
        f"Several cameras match '{wanted}'" if matches else f"There is no camera or video called '{wanted}'"
    )
    raise SourceError(f"{problem}. Choose from {choices}. {TRY_THE_DEMO}")


def open_camera(name: str) -> cv2.VideoCapture | None:
    """Looks the name up afresh, since a camera that was plugged in again may have a new index."""
    for backend in _backends():
        if (index := _indices(backend).get(name)) is None:
            continue
        capture = cv2.VideoCapture(index, backend)
        if not capture.isOpened():
            continue
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        capture.set(cv2.CAP_PROP_FPS, RATE)
        # USB 2 carries 720p30 only compressed. This comes last, because setting the rate discards the format.
        if backend in (cv2.CAP_V4L2, cv2.CAP_DSHOW):
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        return capture
    return None


def open_stream(url: str) -> cv2.VideoCapture | None:
    timeouts = [
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
        2 * STREAM_TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC,
        STREAM_TIMEOUT_MS,
    ]
    # One decoding thread: each further one holds a frame back.
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [*timeouts, cv2.CAP_PROP_N_THREADS, 1])
    return capture if capture.isOpened() else None


def without_password(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise SourceError(
            "That is not a stream address. Copy it from the phone's app, as http://... or rtsp://..."
        ) from None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
