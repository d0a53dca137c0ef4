"""Keeps a recording's pictures small enough to hold and to pass on, and otherwise as they were."""

import io

from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import decode_picture
from fifthcard.vision.sources.frames import Frame

BEST_QUALITY = 90
QUALITY_STEP = 5
USUAL_BYTES = 100_000
"""Of a frame. A minute in which every frame is read then fits in memory."""
LARGEST_AS_IT_CAME = 160_000
BYTES_A_MINUTE = 23_000_000


class Compressor:
    """A picture is much like the last, so it begins with the quality that suited that."""

    def __init__(self) -> None:
        self._quality = BEST_QUALITY

    def fitted(self, picture_bgr: Image, most_bytes: float) -> bytes:
        while len(jpeg := as_jpeg(picture_bgr, self._quality)) > most_bytes and self._quality > QUALITY_STEP:
            self._quality -= QUALITY_STEP
        # With less room to spare, the next would often be too large, and be compressed twice.
        if len(jpeg) < 0.7 * most_bytes and self._quality < BEST_QUALITY:
            self._quality += QUALITY_STEP
        return jpeg

    def to_hold(self, frame: Frame) -> bytes:
        if frame.jpeg and len(frame.jpeg) <= LARGEST_AS_IT_CAME:
            return frame.jpeg
        return self.fitted(frame.picture_bgr, USUAL_BYTES)


def within_limit(jpegs: list[bytes], seconds: float) -> list[bytes]:
    """A recording of less than a minute may be as large as a minute's."""
    share = BYTES_A_MINUTE * max(seconds / 60, 1) / sum(map(len, jpegs))
    if share >= 1:
        return jpegs
    again = Compressor()
    return [again.fitted(decode_picture(io.BytesIO(each)).frame_bgr, share * len(each)) for each in jpegs]
