"""Decks with no pips to count and no court pictures: for poor sight, and for casinos' cameras."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance
from training.render.indices import IndexPlace
from training.render.ink import filigree, filled, resized, stamp, stamp_both_ends
from training.render.pips import random_pips
from training.render.typefaces import Typeface, random_palette


class LargePrintDeck:
    def __init__(self, art: Art, chance: Chance) -> None:
        self._chance, self._typeface, self._palette = chance, Typeface(art, chance), random_palette(chance)
        self._pips = random_pips(art, chance)
        self._style = chance.weighted({"suit beside": 4, "suit below": 3, "giant middle": 2})
        self._height = chance.uniform(
            *{"suit beside": (58, 105), "suit below": (55, 80)}.get(self._style, (24, 42))
        )
        self._width = min(self._height * chance.uniform(0.55, 0.95), 76)
        self._corner = chance.uniform(7, 18) + self._width * 0.55, chance.uniform(9, 22)
        self._pip_width = min(
            self._width * chance.uniform(0.8, 1.25), 82 if self._style == "suit beside" else 58
        )
        self._middle = chance.choice(("blank", "code", "emblem", "suit"))

    @property
    def index_place(self) -> IndexPlace | None:
        """None where the suit is not below the rank."""
        if self._style == "suit beside":
            return None
        (x, top), half = self._corner, self._width / 2
        foot = top + self._height + 5 + 1.1 * self._pip_width
        return IndexPlace(
            (x - half) / FACE_WIDTH, top / FACE_HEIGHT, (x + half) / FACE_WIDTH, foot / FACE_HEIGHT, False
        )

    def _pip(self, suit: str, width: float) -> Image:
        return resized(self._pips[suit], width, 1.1 * width)

    def face(self, name: str) -> Image:
        rank, suit = name[:-1], name[-1]
        face, ink, (x, top) = filled(FACE_SIZE, self._palette.paper), self._palette.inks[suit], self._corner
        pip = self._pip(suit, self._pip_width)
        if self._style == "suit beside":
            place = FACE_WIDTH - 12 - self._pip_width / 2, top + self._height / 2
        else:
            place = x, top + self._height + 5 + len(pip) / 2
        stamp_both_ends(
            face, self._typeface.rank(rank, self._width, self._height), (x, top + self._height / 2), ink
        )
        stamp_both_ends(face, pip, place, ink)
        if self._style == "giant middle":
            stamp(face, self._typeface.rank(rank, 2 * self._width + 18, 105), (MIDDLE[0], 88), ink)
            stamp(face, self._pip(suit, 2 * self._width + 14), (MIDDLE[0], 196), ink)
        else:
            self._draw_middle(face, suit)
        return face

    def _draw_middle(self, face: Image, suit: str) -> None:
        chance, size = self._chance, self._chance.randint(36, 64)
        if self._middle == "code":
            bars = (chance.normal(1, 24) > 0).astype(np.uint8) * 255
            mark = cv2.resize(
                bars if chance.odds(0.6) else bars.T, (size, size), interpolation=cv2.INTER_NEAREST
            )
            stamp(face, mark, MIDDLE, self._palette.inks["S"])
        elif self._middle == "emblem":
            stamp(face, filigree(chance, size, 20), MIDDLE, chance.colour())
        elif self._middle == "suit":
            stamp(face, self._pip(suit, size), MIDDLE, self._palette.inks[suit])
