"""Replays a video file by its own timestamps."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2

from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame, Frames, SourceError

USUAL_RATE = 30
MOST_MISSING_S = 0.5
MOST_LOST_IN_A_ROW = 1000
"""A read fails alike at a damaged frame and at the end. Only further reads tell which, and they are quick."""
MATROSKA_ELEMENTS = bytes.fromhex("1a45dfa3"), bytes.fromhex("18538067")
BACKENDS = cv2.CAP_FFMPEG, cv2.CAP_AVFOUNDATION, cv2.CAP_OPENCV_MJPEG
"""The wheels for Intel Macs have no FFmpeg, and those for Windows on ARM have only the last."""


def open_video(path: Path, realtime: bool = False) -> Frames:
    """Raises `SourceError` now if the file will not open, and after its last frame if it is cut off."""
    if not path.is_file():
        raise SourceError(f"There is no video at {path}. Check the name, or try `fifthcard demo`.")
    backends = [backend for backend in BACKENDS if cv2.videoio_registry.hasBackend(backend)]
    for backend in backends:
        # An absolute path cannot be taken for one of FFmpeg's protocols.
        if (capture := cv2.VideoCapture(str(path.resolve()), backend)).isOpened():
            return _replay(capture, path, realtime)
    if backends == [cv2.CAP_OPENCV_MJPEG]:
        raise SourceError(
            f"{path} cannot be played: on this kind of computer OpenCV reads only Motion JPEG. Save it as an "
            "AVI of that kind, with no accents in its name or its folders'."
        )
    raise SourceError(f"{path} is not a video, or it is cut off. Copy it again, or save it as an H.264 MP4.")


def _is_a_whole_matroska(path: Path) -> bool:
    """MKV and WebM give only the length of their longest track, which may be the sound.

    They are two elements, a header and a segment: each an id of four bytes, its size, and its content.
    """
    with path.open("rb") as file:
        for element_id in MATROSKA_ELEMENTS:
            if file.read(4) != element_id or not (first := file.read(1)):
                return False
            more = 8 - first[0].bit_length()  # the leading zeros count the further bytes of the size
            size = int.from_bytes(first + file.read(more)) & ((1 << 7 * (more + 1)) - 1)
            end = file.seek(min(file.tell() + size, path.stat().st_size + 1))
    return end <= path.stat().st_size


def _next_picture(capture: cv2.VideoCapture) -> Image | None:
    try:
        is_read, picture = capture.read()
    except cv2.error:  # OpenCV's own AVI reader, where a frame's size is damaged
        return None
    return picture if is_read else None


def _decoded(capture: cv2.VideoCapture, period: float) -> Iterator[tuple[int, float, Image]]:
    """Each frame's number, which counts the lost ones too, its time, and its picture."""
    at, last, is_damaged = -period, 0, False
    for number in count(1):
        if (picture := _next_picture(capture)) is None:
            if number - last > MOST_LOST_IN_A_ROW:
                return
            is_damaged = True
            continue
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        # After a lost key frame, H.264 gives up the pictures from before it late, among newer ones.
        if not (is_damaged and 0 < stamp < at):
            at, last = stamp if stamp > at else at + (number - last) * period, number
            yield number, at, picture


def _replay(capture: cv2.VideoCapture, path: Path, realtime: bool) -> Frames:
    rate = capture.get(cv2.CAP_PROP_FPS)
    period = 1 / (rate if 0 < rate < 1000 else USUAL_RATE)
    promised = capture.get(cv2.CAP_PROP_FRAME_COUNT)
    began, at, passed, shown = time.perf_counter(), 0.0, 0, 0
    try:
        for passed, at, picture in _decoded(capture, period):  # noqa: B007 - the last is judged below
            shown += 1
            if realtime:
                time.sleep(max(began + at - time.perf_counter(), 0))
            yield Frame(at, picture)
    finally:
        capture.release()
    if not shown:
        raise SourceError(f"{path} has no frame that can be decoded. Save it as an H.264 MP4.")
    if shown == 1:
        raise SourceError(f"{path} holds a single picture. For photos use `fifthcard read`.")
    # At a variable rate either the count or the length may be a guess, so both must fall short.
    is_short = min((promised - passed) * period, (promised - 1) * period - at) > MOST_MISSING_S
    if is_short and not _is_a_whole_matroska(path):
        raise SourceError(
            f"{path} is cut off after {at:.1f} of {promised * period:.1f} seconds. Copy it again."
        )
