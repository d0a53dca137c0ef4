"""Jokers. Makers agree on nothing but the word, and some leave even that out."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance, Colour
from training.render.faces import recoloured, with_margin
from training.render.indices import USUAL_PLACE, IndexPlace
from training.render.ink import (
    INDEX_FONTS,
    blend,
    filigree,
    filled,
    lettering,
    nonsense,
    resized,
    stamp,
    stamp_both_ends,
)
from training.render.tables import pattern
from training.render.typefaces import WHITE

_BLACK, _RED = (20.0, 20.0, 20.0), (30.0, 20.0, 210.0)
_CREATURES = (*range(0x1F400, 0x1F43D), *range(0x1F466, 0x1F484), *range(0x1F645, 0x1F650))
"""Unicode's animals and people."""


def _in_one_ink(picture: Image, ink: Colour) -> Image:
    printed = filled(picture.shape[1::-1], WHITE)
    blend(printed, filled(picture.shape[1::-1], ink), 255 - picture[..., 1])
    return printed


def _figure(art: Art, chance: Chance, ink: Colour) -> Image:
    """A jester, or the head and shoulders of a court."""
    if chance.odds(0.7):
        figure = chance.choice(art.jokers)[30:-30, 36:-36]
    else:
        figure = chance.choice(chance.choice(list(art.courts.values())))[:150, 25:-25]
    figure = figure[:, :: chance.choice((1, -1))]
    return recoloured(figure, chance) if chance.odds(0.55) else _in_one_ink(figure, ink)


def _cartoon(art: Art, chance: Chance, ink: Colour) -> Image:
    """Any creature at all, in outline and coloured in."""
    lines = resized(lettering(chr(chance.choice(_CREATURES)), "Symbola_hint"), 120, 152)
    lines = np.pad(lines[:, :: chance.choice((1, -1))], 4)
    closed = cv2.morphologyEx(lines, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    outlines, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    body = cv2.drawContours(np.zeros_like(lines), outlines, -1, 255, -1)
    figure = filled((128, 160), WHITE)
    for _ in range(chance.choice((0, 2, 3, 4))):
        ground = chance.choice((_BLACK, ink, chance.colour(saturation=(0.4, 1))))
        motley = pattern(chance, (128, 160), ground, chance.choice((ground, chance.colour())), 12)
        blend(figure, motley, body * (chance.clouds((128, 160), 4) > -0.2))
    stamp(figure, lines, (64, 80), chance.choice((_BLACK, ink)))
    return figure


def _emblem(art: Art, chance: Chance, ink: Colour) -> Image:
    """A maker's badge."""
    design = filled((128, 160), ink)
    if chance.odds(0.5):
        design = resized(chance.choice([*art.backs, *art.textures]), 128, 160)
    stamp(design, filigree(chance, 110, chance.randint(4, 40)), (64, 80), WHITE)
    shape = lettering(chance.choice("●■⬟⬢★♛♞☗☀⚜"), "Symbola_hint")
    badge = filled((128, 160), WHITE)
    blend(badge, design, resized(shape, 128, 160))
    return badge


def _print_index(face: Image, chance: Chance, ink: Colour) -> None:
    font, height, x = chance.choice(INDEX_FONTS), chance.log_uniform(9, 32), chance.uniform(12, 26)
    signs = chance.weighted({"JOKER": 16, "Joker": 1.5, "JOLLY": 0.5, "★": 2, "✪": 1, "⊛": 0.5})
    pitch = height * chance.uniform(1.08, 1.9 if height < 16 else 1.25)
    for column in (x, FACE_WIDTH - x)[: 1 + chance.odds(0.25)]:
        for place, sign in enumerate(signs):
            mask = lettering(sign, font if sign.isascii() else "DejaVuSans", chance.randint(0, 1))
            size = (min(height * 0.85, 22), height) if sign.isascii() else (max(height, 18),) * 2
            stamp_both_ends(face, resized(mask, *size), (column, 12 + size[1] / 2 + pitch * place), ink)


def _print_caption(face: Image, chance: Chance, ink: Colour) -> None:
    text = chance.weighted({"JOKER": 3, "Joker": 3, "THE JOLLY JOKER": 1})
    word = lettering(text, chance.choice(INDEX_FONTS), chance.randint(0, 1))
    width = chance.uniform(45, 150)
    x = MIDDLE[0] if chance.odds(0.6) else chance.uniform(width / 2 + 8, FACE_WIDTH - width / 2 - 8)
    place = x, chance.choice((chance.uniform(20, 45), chance.uniform(215, 258)))
    printer = stamp_both_ends if chance.odds(0.5) else stamp
    printer(face, resized(word, width, width * chance.uniform(0.16, 0.32)), place, ink)


def _print_ornaments(face: Image, chance: Chance) -> None:
    ink = chance.colour(saturation=(0.3, 1))
    for _ in range(chance.randint(1, 4)):
        sign, size = lettering(chance.choice("★✦☾✿❖♛♪"), "DejaVuSans"), chance.uniform(10, 22)
        stamp_both_ends(
            face, resized(sign, size, size), (chance.uniform(14, 45), chance.uniform(16, 55)), ink
        )


def joker(art: Art, chance: Chance, is_dark: bool = False) -> tuple[Image, IndexPlace | None]:
    """And where its index is, if it has one."""
    if not is_dark and chance.odds(0.15):
        return with_margin(chance.choice(art.jokers), chance), USUAL_PLACE
    face, ink = filled(FACE_SIZE, WHITE), chance.choice((_BLACK, _RED, chance.colour(value=(0.2, 0.7))))
    draw = chance.weighted({_figure: 45, _cartoon: 37, _emblem: 18})
    left, top = chance.randint(22, 62), chance.randint(65, 95) if draw is _emblem else chance.randint(25, 80)
    picture = draw(art, chance, ink)
    face[top:-top, left:-left] = resized(picture, FACE_WIDTH - 2 * left, FACE_HEIGHT - 2 * top)
    has_index = chance.odds(0.68)
    if has_index:
        _print_index(face, chance, ink)
    elif chance.odds(0.5):
        _print_ornaments(face, chance)
    if chance.odds(0.3) or not has_index:
        _print_caption(face, chance, ink)
    if chance.odds(0.25):
        stamp(face, resized(nonsense(chance), 90, 7), (MIDDLE[0], FACE_HEIGHT - top + 12), ink)
    if is_dark or chance.odds(0.1):
        face = cv2.max(255 - face, filled(FACE_SIZE, chance.colour(saturation=(0, 0.3), value=(0.03, 0.2))))
    return face, USUAL_PLACE if has_index else None
