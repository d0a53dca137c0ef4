"""Reads one still picture."""

import time
from dataclasses import replace

from fifthcard.app.config.setup import Region, Setup
from fifthcard.app.reading.advice import advise
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.reading.verdict import SeenCard, Verdict, judge
from fifthcard.protocol import Refusal
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import Picture, PictureError


def _origin(picture_bgr: Image, region: Region) -> tuple[int, int]:
    return int(region[0] * picture_bgr.shape[1]), int(region[1] * picture_bgr.shape[0])


def within(picture_bgr: Image, region: Region) -> Image:
    (left, top), (height, width) = _origin(picture_bgr, region), picture_bgr.shape[:2]
    return picture_bgr[
        top : max(int(region[3] * height), top + 1), left : max(int(region[2] * width), left + 1)
    ]


def _moved(seen: SeenCard, left: float, top: float) -> SeenCard:
    return replace(seen, corners=tuple((round(x + left, 1), round(y + top, 1)) for x, y in seen.corners))


def read_picture(picture: Picture, setup: Setup) -> Verdict:
    reader = reader_for(setup.cards)
    began = time.perf_counter()
    decide, word = (advise, setup.act.advice) if setup.play == "assistant" else (judge, setup.act.answer)
    table = reader.read(within(picture.frame_bgr, setup.region))
    verdict = decide(table, setup.method, setup.start, picture.scale)
    left, top = (side * picture.scale for side in _origin(picture.frame_bgr, setup.region))
    cards = tuple(_moved(seen, left, top) for seen in verdict.cards) if left or top else verdict.cards
    message = word(trick) if (trick := verdict.trick) else verdict.message
    return replace(verdict, cards=cards, message=message, ms=1000 * (time.perf_counter() - began))


def unreadable(error: PictureError) -> Verdict:
    return Verdict(refusal=Refusal.UNREADABLE_FILE, message=str(error))
