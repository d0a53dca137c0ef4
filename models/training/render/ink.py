"""Lettering, and printing a shape on a picture."""

import math
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PilImage
from PIL import ImageDraw, ImageFont

from fifthcard.vision.geometry import Image
from training.render.chance import Chance, Colour

FONT_FOLDERS = (Path.home() / ".local/share/fonts", Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
CYRILLIC_FONTS = (
    "RobotoSlab-Regular", "RobotoSlab-Bold", "cmuntb", "cmunobx", "cmunbx", "C059-Bold", "C059-Roman",
    "URWBookman-Demi", "NimbusRoman-Bold", "NimbusRoman-Regular", "DejaVuSerifCondensed",
    "DejaVuSerifCondensed-Bold", "CharisSIL-Bold", "OldStandard-Bold", "RobotoCondensed-Regular",
    "RobotoCondensed-Bold", "OpenSans-CondBold", "LiberationSansNarrow-Bold", "LiberationSans-Regular",
    "PTN77F",
)  # fmt: skip
INDEX_FONTS = (
    *CYRILLIC_FONTS, "lmmonoltcond10-regular", "lmmonolt10-bold", "RobotoSlab-Light", "BebasNeue-Regular",
    "routed-gothic-narrow", "FreeMonoBold", "URWGothic-Demi", "LinLibertine_RB",
)  # fmt: skip
SUIT_FONTS = (
    "latinmodern-math", "DejaVuSans", "DejaVuSerif", "FreeSerif", "Symbola_hint", "LiberationSans-Regular",
    "NimbusRoman-Regular", "VL-Gothic-Regular", "ipag", "Go-Regular",
)  # fmt: skip


@cache
def _font_files() -> dict[str, Path]:
    return {path.stem: path for folder in FONT_FOLDERS for path in sorted(folder.rglob("*.[ot]tf"))}


def missing_fonts() -> list[str]:
    return sorted({*INDEX_FONTS, *SUIT_FONTS} - _font_files().keys())


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_files()[name], 64)


def trimmed(mask: Image) -> Image:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]


@lru_cache(maxsize=20_000)
def lettering(text: str, font: str, embolden: int = 0) -> Image:
    """The text as a tight mask."""
    page = PilImage.new("L", (70 * len(text) + 30, 130))
    ImageDraw.Draw(page).text((12, 90), text, 255, _font(font), anchor="ls", stroke_width=embolden)
    return trimmed(np.array(page))


def nonsense(chance: Chance) -> Image:
    """A line of small print."""
    words = ("PLAYING CARDS", "Made in Europe", "No. 92 Club", "POKER", "TRADE MARK", "Quality since 1885")
    return lettering(chance.choice(words), chance.choice(INDEX_FONTS))


def filigree(chance: Chance, size: int, strokes: int) -> Image:
    """A symmetric tangle of curls, as a mask."""
    mask = np.zeros((size, size), np.uint8)
    for _ in range(strokes):
        angle, reach = chance.uniform(0, math.tau), 0.4 * size * math.sqrt(chance.random())
        centre = round(size / 2 + reach * math.cos(angle)), round(size / 2 + reach * math.sin(angle))
        axes = chance.randint(2, size // 8 + 2), chance.randint(2, size // 10 + 2)
        cv2.ellipse(
            mask,
            centre,
            axes,
            chance.uniform(0, 360),
            0,
            chance.uniform(150, 360),
            255,
            chance.choice((1, 1, 2)),
        )
    return np.maximum(mask, mask[:, ::-1])


def resized(picture: Image, width: float, height: float) -> Image:
    size = max(round(width), 1), max(round(height), 1)
    # Halving first is several times quicker than INTER_AREA at an odd ratio, and nearly as smooth.
    while picture.shape[1] > 2 * size[0] and picture.shape[0] > 2 * size[1]:
        picture = cv2.pyrDown(picture)
    return cv2.resize(picture, size)


def filled(size: tuple[int, int], colour: Colour) -> Image:
    return cv2.rectangle(np.empty((size[1], size[0], 3), np.uint8), (0, 0), size, colour, -1)


def blend(under: Image, over: Image, mask: Image) -> None:
    """Cover `under`, in place, with `over` as far as `mask` says."""
    weight = mask.astype(np.float32) / 255
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def stamp(picture: Image, mask: Image, centre: tuple[float, float], colour: Colour) -> None:
    left, top = round(centre[0] - mask.shape[1] / 2), round(centre[1] - mask.shape[0] / 2)
    mask = mask[
        max(-top, 0) : max(picture.shape[0] - top, 0), max(-left, 0) : max(picture.shape[1] - left, 0)
    ]
    if mask.size:
        left, top = max(left, 0), max(top, 0)
        height, width = mask.shape
        blend(picture[top : top + height, left : left + width], filled((width, height), colour), mask)


def stamp_both_ends(picture: Image, mask: Image, centre: tuple[float, float], colour: Colour) -> None:
    stamp(picture, mask, centre, colour)
    stamp(picture, mask[::-1, ::-1], (picture.shape[1] - centre[0], picture.shape[0] - centre[1]), colour)
