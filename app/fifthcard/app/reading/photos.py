"""Reads one still picture."""

import time
from dataclasses import replace

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.advice import advise
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.reading.regions import origin, within
from fifthcard.app.reading.verdict import SeenCard, Verdict, judge
from fifthcard.protocol import Refusal
from fifthcard.vision.pictures import Picture, PictureError


def _moved(seen: SeenCard, left: float, top: float) -> SeenCard:
    return replace(seen, corners=tuple((round(x + left, 1), round(y + top, 1)) for x, y in seen.corners))


def read_picture(picture: Picture, setup: Setup, act: Act | None = None) -> Verdict:
    reader, act = reader_for(setup.cards), act or shipped_act()
    began = time.perf_counter()
    decide, word = (judge, act.answer) if setup.is_magician else (advise, act.advice)
    table = reader.read(within(picture.frame_bgr, setup.region))
    verdict = decide(table, setup.method, setup.start or "left", picture.scale)
    left, top = (side * picture.scale for side in origin(picture.frame_bgr, setup.region))
    cards = tuple(_moved(seen, left, top) for seen in verdict.cards) if left or top else verdict.cards
    message = word(trick) if (trick := verdict.trick) else verdict.message
    return replace(verdict, cards=cards, message=message, ms=1000 * (time.perf_counter() - began))


def unreadable(error: PictureError) -> Verdict:
    return Verdict(refusal=Refusal.UNREADABLE_FILE, message=str(error))
