"""The lettering and the colours in which a deck is printed."""

from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import Art
from training.render.chance import Chance, Colour
from training.render.ink import CYRILLIC_FONTS, INDEX_FONTS, lettering, resized, trimmed

WHITE = (255.0, 255.0, 255.0)

# Ace, jack, queen and king. V is a French jack and a Dutch queen: only the picture tells them apart.
LANGUAGES = {
    ("A", "J", "Q", "K"): 44, ("1", "V", "D", "R"): 10, ("A", "V", "D", "R"): 2, ("A", "B", "D", "K"): 13,
    ("A", "W", "D", "K"): 7, ("Т", "В", "Д", "К"): 6, ("E", "Kn", "D", "K"): 4, ("Es", "B", "D", "K"): 1,
    ("A", "Kn", "D", "K"): 1, ("A", "B", "V", "H"): 4, ("1", "J", "Q", "K"): 1,
}  # fmt: skip


def _squarer(glyph: Image, squareness: float) -> Image:
    """Pushes curves out into the corners of their box, as card makers do to fill a narrow margin."""
    height, width = glyph.shape
    x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in (width, height)))
    x, y = x * (1 - squareness * y**4), y * (1 - 0.5 * squareness * x**2 * y**2)
    return cv2.remap(glyph, (x + 1) * (width - 1) / 2, (y + 1) * (height - 1) / 2, cv2.INTER_LINEAR)


class Typeface:
    """From a font, or traced from the corners of an existing deck."""

    def __init__(self, art: Art, chance: Chance) -> None:
        letters = chance.weighted(LANGUAGES)
        self._texts = dict(zip("AJQK", letters, strict=True)) | {
            "10": chance.choice(("10", "10", "I0", "l0"))
        }
        self._font = chance.choice(CYRILLIC_FONTS if "Д" in letters else INDEX_FONTS)
        self._embolden = chance.choice((0, 0, 1, 1, 2))
        self._squareness = chance.uniform(0.1, 0.3) if chance.odds(0.3) else 0
        self._traced = chance.choice(art.glyphs) if chance.odds(0.4) else {}

    def may_be_ambiguous(self, rank: str) -> bool:
        return rank in self._traced or self._texts.get(rank) == "V"

    def rank(self, rank: str, width: float, height: float) -> Image:
        if rank in self._traced:
            glyph = self._traced[rank]
            width *= min(glyph.shape[1] / self._traced["8"].shape[1], 1.35)
            glyph = cv2.dilate(np.pad(glyph, 2), np.ones((1 + self._embolden,) * 2, np.uint8))
            return resized(trimmed(glyph), width, height)
        text = self._texts.get(rank, rank)
        glyph = lettering(text, self._font, self._embolden)
        width *= 1.25 if len(text) > 1 else {"1": 0.6, "J": 0.8, "W": 1.2}.get(text, 1)
        return resized(_squarer(glyph, self._squareness) if self._squareness else glyph, width, height)


@dataclass(frozen=True)
class Palette:
    paper: Colour
    inks: dict[str, Colour]
    """By suit."""

    @property
    def is_dark(self) -> bool:
        return self.paper != WHITE


def dark_palette(chance: Chance) -> Palette:
    paper = chance.colour(saturation=(0, 0.4), value=(0.03, 0.3))
    pale = chance.colour(saturation=(0, 0.2), value=(0.6, 1))
    gold = chance.colour((0.08, 0.15), (0.35, 0.85), (0.65, 1))
    red = chance.colour((-0.04, 0.03), (0.7, 1), (0.7, 1))
    bright = chance.choice(
        (gold, gold, gold, red, red, pale, chance.colour(saturation=(0.6, 1), value=(0.7, 1)))
    )
    pale = gold if chance.odds(0.15) else pale
    return Palette(paper, {"C": pale, "D": bright, "H": bright, "S": pale})


def random_palette(chance: Chance) -> Palette:
    if chance.odds(0.15):
        return dark_palette(chance)
    black = chance.colour(saturation=(0, 0.4), value=(0.02, 0.22))
    red = chance.colour((-0.04, 0.03), (0.7, 1), (0.5, 1))
    inks = {"C": black, "D": red, "H": red, "S": black}
    if chance.odds(0.1):
        inks["D"] = chance.colour(chance.choice(((0.55, 0.66), (0.06, 0.13))), (0.7, 1), (0.6, 0.95))
        inks[chance.choice("CCS")] = chance.colour((0.28, 0.42), (0.7, 1), (0.35, 0.7))
    return Palette(WHITE, inks)
