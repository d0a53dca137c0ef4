"""Reads one still picture."""

import time
from dataclasses import replace

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.advice import advise
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.reading.verdict import Verdict, judge
from fifthcard.protocol import Refusal
from fifthcard.vision.pictures import Picture, PictureError


def read_picture(picture: Picture, setup: Setup) -> Verdict:
    reader = reader_for(setup.cards)
    began = time.perf_counter()
    decide, word = (advise, setup.act.advice) if setup.play == "assistant" else (judge, setup.act.answer)
    verdict = decide(reader.read(picture.frame_bgr), setup.method, setup.start, picture.scale)
    if verdict.trick:
        verdict = replace(verdict, message=word(verdict.trick))
    return replace(verdict, ms=1000 * (time.perf_counter() - began))


def unreadable(error: PictureError) -> Verdict:
    return Verdict(refusal=Refusal.UNREADABLE_FILE, message=str(error))
