"""Jokers. Makers agree on nothing but the word, and some leave even that out."""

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
from training.render.typefaces import WHITE

_BLACK, _RED = (20.0, 20.0, 20.0), (30.0, 20.0, 210.0)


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
    word = lettering(chance.choice(("JOKER", "Joker", "THE JOLLY JOKER")), chance.choice(INDEX_FONTS))
    width = chance.uniform(45, 130)
    place = MIDDLE[0], chance.choice((chance.uniform(25, 45), chance.uniform(215, 255)))
    printer = stamp_both_ends if chance.odds(0.3) else stamp
    printer(face, resized(word, width, width * chance.uniform(0.16, 0.3)), place, ink)


def joker(art: Art, chance: Chance) -> tuple[Image, IndexPlace | None]:
    """And where its index is, if it has one."""
    if chance.odds(0.2):
        return with_margin(chance.choice(art.jokers), chance), USUAL_PLACE
    face, ink = filled(FACE_SIZE, WHITE), chance.choice((_BLACK, _RED, chance.colour(value=(0.2, 0.7))))
    is_figure = chance.odds(0.75)
    left, top = chance.randint(32, 62), chance.randint(25, 80) if is_figure else chance.randint(65, 95)
    picture = (_figure if is_figure else _emblem)(art, chance, ink)
    face[top:-top, left:-left] = resized(picture, FACE_WIDTH - 2 * left, FACE_HEIGHT - 2 * top)
    has_index = chance.odds(0.82)
    if has_index:
        _print_index(face, chance, ink)
    if chance.odds(0.3) or not has_index:
        _print_caption(face, chance, ink)
    if chance.odds(0.25):
        stamp(face, resized(nonsense(chance), 90, 7), (MIDDLE[0], FACE_HEIGHT - top + 12), ink)
    return face, USUAL_PLACE if has_index else None
