"""The sample row, with a white back, and a reader that doubts whichever cards a test chooses."""

from dataclasses import replace
from functools import cache
from zlib import crc32

import cv2
import numpy as np

from fifthcard.app.reading.readers import reader_for
from fifthcard.app.show import engine
from fifthcard.vision.geometry import box, homography
from fifthcard.vision.table import Doubt, Table
from phone import sample

ROW = "9S 6C 4H 10D"
"""It sends the queen of spades."""
_READ = {}


@cache
def outlines():
    """Of the five cards of the sample, by name."""
    return {str(each.card): each.corners for each in reader_for("playing").read(sample("five-cards")).cards}


def _laid(picture, face, corners):
    matrix, size = homography(box(0, 0, 200, 280), corners), picture.shape[1::-1]
    cv2.warpPerspective(face, matrix, size, picture, borderMode=cv2.BORDER_TRANSPARENT)


@cache
def face(name):
    if name == "back":
        back = np.full((280, 200, 3), 235, np.uint8)
        cv2.circle(back, (100, 120), 30, (140, 60, 20), 12, cv2.LINE_AA)
        return cv2.putText(back, "LOGO", (58, 190), cv2.FONT_HERSHEY_DUPLEX, 1, (140, 60, 20), 2)
    if name == "2C":
        corners = reader_for("playing").read(picture := sample("row-for-the-check")).cards
        corners = next(each.corners for each in corners if str(each.card) == name)
    else:
        picture, corners = sample("five-cards"), outlines()[name]
    return cv2.warpPerspective(picture, homography(corners, box(0, 0, 200, 280)), (200, 280))


@cache
def laid(cards, onto="bare-table"):
    """In the five places of the sample. "-" leaves one empty."""
    picture, places = sample(onto).copy(), sorted(outlines().values(), key=lambda each: each[0, 0])
    for name, corners in zip(cards.split(), places, strict=False):
        if name != "-":
            _laid(picture, face(name), corners)
    return picture


class Doubter:
    """It trusts no card that is `unclear`, and does not so much as outline anything that is not a card."""

    def __init__(self, monkeypatch, unclear):
        self.unclear, self.touched = unclear.split(), []
        monkeypatch.setattr(engine, "reader_for", lambda _: self)

    def for_video(self):
        return self

    def read(self, picture, at=0):
        if (key := crc32(np.ascontiguousarray(picture[::3]))) not in _READ:
            _READ[key] = reader_for("playing").read(picture)
        cards = [
            replace(
                each,
                doubt=Doubt.UNCLEAR if str(each.card) in self.unclear else None,
                touched=str(each.card) in self.touched,
            )
            for each in _READ[key].cards
            if each.card and str(each.card) != "JOKER"
        ]
        return Table(tuple(cards), mirrored=_READ[key].mirrored)
