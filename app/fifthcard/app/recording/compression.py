"""Keeps a recording's pictures small enough to hold and to pass on, and otherwise as they were."""

from bisect import bisect_right
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import cv2
import numpy as np

from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.recording.rounds import Moment
from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame

QUALITIES = range(5, 91, 5)
USUAL_BYTES = 100_000
"""Of a frame. A minute in which every frame is read then fits in memory."""
LARGEST_AS_IT_CAME = 160_000
BYTES_A_MINUTE = 23_000_000
SAMPLES = 12


class Compressor:
    """It works on a thread of its own, at most one frame behind."""

    def __init__(self) -> None:
        self._thread, self._quality = ThreadPoolExecutor(1, "compressor"), QUALITIES[-1]
        self._busy: Future[None] | None = None

    def fill(self, moment: Moment, frame: Frame) -> None:
        if frame.jpeg and len(frame.jpeg) <= LARGEST_AS_IT_CAME:
            moment.jpeg = frame.jpeg
        else:
            self.wait()
            self._busy = self._thread.submit(self._compress, moment, frame.picture_bgr)

    def _compress(self, moment: Moment, picture_bgr: Image) -> None:
        moment.jpeg = as_jpeg(picture_bgr, self._quality)
        share = len(moment.jpeg) / USUAL_BYTES
        wanted = self._quality + QUALITIES.step * ((share < 0.8) - (share > 1))
        self._quality = wanted if wanted in QUALITIES else self._quality

    def wait(self) -> None:
        if self._busy:
            self._busy.result()

    def close(self) -> None:
        self._thread.shutdown()


def _again(jpeg: bytes, quality: int) -> bytes:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    settings = [cv2.IMWRITE_JPEG_QUALITY, quality]
    return min(jpeg, cv2.imencode(".jpg", picture, settings)[1].tobytes(), key=len)


def within_limit(jpegs: Sequence[bytes], seconds: float) -> Sequence[bytes]:
    """A recording of less than a minute may be as large as a minute's."""
    limit, total = BYTES_A_MINUTE * max(seconds / 60, 1), sum(map(len, jpegs))
    if total <= limit:
        return jpegs
    some = jpegs[:: max(len(jpegs) // SAMPLES, 1)]

    def expected_bytes(quality: int) -> float:
        return total * sum(len(_again(each, quality)) for each in some) / sum(map(len, some))

    for quality in reversed(QUALITIES[: bisect_right(QUALITIES, limit, key=expected_bytes) or 1]):
        smaller = [_again(each, quality) for each in jpegs]
        if sum(map(len, smaller)) <= limit:
            break
    return smaller
