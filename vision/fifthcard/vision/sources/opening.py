"""Turns what a user typed into frames."""

import logging
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from fifthcard.vision.sources import cameras, live
from fifthcard.vision.sources.frames import Frames, SourceError
from fifthcard.vision.sources.names import stream_name, twins_of
from fifthcard.vision.sources.video import open_video

PERMISSION_WAIT_S = 20
VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".mpg", ".3gp")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    frames: Frames
    camera: str | None
    """The name under which its settings are kept. A file has none."""
    twins: tuple[str, ...] = ()
    """The other cameras of its model that were plugged in."""


def _start(link: live.Link, failure: str, wait: bool, patience_s: float = 0) -> Frames:
    deadline, waiting = time.perf_counter() + patience_s, False
    while (capture := link.open()) is None and time.perf_counter() < deadline:
        if not waiting:
            _log.warning("Waiting for the camera. If macOS asks for permission, choose Allow.")
            waiting = True
        time.sleep(1)
    if capture is not None:
        if (picture := live.first_frame(link, capture)) is not None:
            return live.follow(link, (capture, picture))
        capture.release()
    if wait:
        return live.follow(link, None, failure)
    raise SourceError(f"{failure} {cameras.TRY_THE_DEMO}")


def _open_stream(url: str, wait: bool) -> Source:
    name, stream = stream_name(url), cameras.Stream(url)
    failure = (
        f"No video comes from {name}. Check the address, and that the phone's app is running on the same "
        "network."
    )
    return Source(live.follow(stream, None, failure) if wait else _start(stream, failure, wait), name)


def _open_camera(wanted: str | None, wait: bool) -> Source:
    try:
        name = cameras.find_camera(wanted).name
    except SourceError:
        if not wait or wanted is None:
            raise
        absent = f"The camera '{wanted}' was not found. Plug it in, or choose another."
        return Source(live.follow(cameras.Webcam(wanted), None, absent), wanted)
    failure = (
        f"The camera '{name}' will not start. Close any program that is using it, and allow camera access "
        "in the privacy settings."
    )
    # macOS fails the first open at once, while it is still asking the user.
    patience_s = PERMISSION_WAIT_S if sys.platform == "darwin" and not wait else 0
    twins = twins_of(name, [camera.name for camera in cameras.list_cameras()])
    return Source(_start(cameras.Webcam(name), failure, wait, patience_s), name, twins)


def open_source(
    source: str | int | os.PathLike[str] | None, realtime: bool = False, wait: bool = False
) -> Source:
    """A video file, a stream's URL, or a camera's number or name.

    With `wait`, a camera or stream that is not up yet gives gaps until it is. Call this, and take the frames,
    on the main thread: macOS requires that.
    """
    text = None if source is None else str(source)
    if text is not None and "://" in text:
        return _open_stream(text, wait)
    if text is not None and (isinstance(source, os.PathLike) or _names_a_file(text)):
        return Source(open_video(Path(text), realtime), None)
    return _open_camera(text, wait)


def _names_a_file(text: str) -> bool:
    exists = os.path.isfile(text)  # noqa: PTH113 - Path raises on a long name
    return not text.isdecimal() and (exists or text.lower().endswith(VIDEO_SUFFIXES))
