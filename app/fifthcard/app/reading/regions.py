"""The part of a picture that is looked at."""

from fifthcard.app.config.setup import Region
from fifthcard.vision.geometry import Image


def origin(picture_bgr: Image, region: Region) -> tuple[int, int]:
    return int(region[0] * picture_bgr.shape[1]), int(region[1] * picture_bgr.shape[0])


def within(picture_bgr: Image, region: Region) -> Image:
    (left, top), (height, width) = origin(picture_bgr, region), picture_bgr.shape[:2]
    return picture_bgr[
        top : max(int(region[3] * height), top + 1), left : max(int(region[2] * width), left + 1)
    ]
