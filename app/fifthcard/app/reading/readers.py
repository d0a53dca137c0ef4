"""The reader for each kind of card, and the part of a picture that it is shown."""

from functools import cache

from fifthcard.app.config.setup import CardKind, Region
from fifthcard.vision.geometry import Image
from fifthcard.vision.numbered import NumberedCardReader
from fifthcard.vision.reader import PlayingCardReader


@cache
def reader_for(cards: CardKind) -> NumberedCardReader | PlayingCardReader:
    return NumberedCardReader() if cards == "numbered" else PlayingCardReader()


def origin(picture_bgr: Image, region: Region) -> tuple[int, int]:
    return int(region[0] * picture_bgr.shape[1]), int(region[1] * picture_bgr.shape[0])


def within(picture_bgr: Image, region: Region) -> Image:
    (left, top), (height, width) = origin(picture_bgr, region), picture_bgr.shape[:2]
    right, bottom = int(region[2] * width), int(region[3] * height)
    return picture_bgr[top : max(bottom, top + 1), left : max(right, left + 1)]
