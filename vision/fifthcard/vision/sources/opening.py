"""Turns what a user typed into frames."""

import logging
import os
import sys
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fifthcard.vision.sources import cameras, live
from fifthcard.vision.sources.frames import Frames, SourceError
from fifthcard.vision.sources.video import open_video

PERMISSION_WAIT_S = 20
VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".mpg", ".3gp")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    frames: Frames
    camera: str | None
    """The name under which its settings are kept. A file has none."""


def _start(opener: live.Opener, failure: str, patience_s: float = 0) -> Frames:
    deadline, waiting = time.monotonic() + patience_s, False
    while (capture := opener()) is None and time.monotonic() < deadline:
        if not waiting:
            _log.warning("Waiting for the camera. If macOS asks for permission, choose Allow.")
            waiting = True
        time.sleep(1)
    if capture is not None:
        if (picture := live.first_frame(capture)) is not None:
            return live.follow(capture, picture, opener)
        capture.release()
    raise SourceError(f"{failure} {cameras.TRY_THE_DEMO}")


def open_source(source: str | int | os.PathLike[str] | None, realtime: bool = False) -> Source:
    """A video file, a stream's URL, or a camera's number or name.

    Call it on the main thread: macOS requires that.
    """
    text = None if source is None else str(source)
    if text is not None and "://" in text:
        name = cameras.without_password(text)
        failure = (
            f"No video comes from {name}. Check the address, and that the phone's app is running on the "
            "same network."
        )
        return Source(_start(partial(cameras.open_stream, text), failure), name)
    if text is not None and (isinstance(source, os.PathLike) or _names_a_file(text)):
        return Source(open_video(Path(text), realtime), None)
    name = cameras.find_camera(text).name
    failure = (
        f"The camera '{name}' will not start. Close any program that is using it, and allow camera access "
        "in the privacy settings."
    )
    # macOS fails the first open at once, while it is still asking the user.
    return Source(
        _start(partial(cameras.open_camera, name), failure, PERMISSION_WAIT_S * (sys.platform == "darwin")),
        name,
    )


def _names_a_file(text: str) -> bool:
    return not text.isdecimal() and (text.lower().endswith(VIDEO_SUFFIXES) or os.path.isfile(text))  # noqa: PTH113 - Path raises on a long name
