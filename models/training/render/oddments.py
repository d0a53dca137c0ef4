"""What people put down beside the cards. It could pass for a back, but for its outline and its finish."""

from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance
from training.render.ink import INDEX_FONTS, blend, filigree, filled, lettering, nonsense, resized, stamp
from training.render.tables import creased, icons, plain_cloth, table_top
from training.render.typefaces import WHITE


@dataclass(frozen=True)
class Oddment:
    picture: Image
    size_mm: tuple[float, float]
    mask: Image | None = None
    """None for the outline of a card."""


def _rounded(size_mm: tuple[float, float], radius_mm: float, inset_mm: float = 0) -> Image:
    across, down = (
        np.maximum(np.abs(np.linspace(-side, side, pixels, dtype=np.float32)) / 2 - side / 2 + radius_mm, 0)
        for side, pixels in zip(size_mm, FACE_SIZE, strict=True)
    )
    inside = radius_mm - inset_mm - np.hypot(across, down[:, None])
    return np.clip(128 + 600 * inside, 0, 255).astype(np.uint8)


def _crumpled(chance: Chance, most_px: float) -> Image:
    """An outline with sharp corners and uneven sides."""
    steps = np.linspace(0, 1, 5)[:-1, None]
    corners = np.array([[0, 0], [FACE_WIDTH, 0], FACE_SIZE, [0, FACE_HEIGHT]])
    outline = np.vstack([a + (b - a) * steps for a, b in zip(corners, np.roll(corners, -1, 0), strict=True)])
    outline += np.sign(MIDDLE - outline) * np.abs(chance.normal(16, 2)) * chance.uniform(0, most_px)
    return cv2.fillPoly(np.zeros(FACE_SIZE[::-1], np.uint8), [outline.astype(np.int32)], 255, cv2.LINE_AA)


def _phone(art: Art, chance: Chance) -> Oddment:
    size, radius = (chance.uniform(66, 78), chance.uniform(138, 165)), chance.uniform(8, 13)
    picture = filled(FACE_SIZE, chance.colour(saturation=(0, 0.5), value=(0.02, chance.choice((0.25, 0.9)))))
    if chance.odds(0.6):
        screen = filled(FACE_SIZE, chance.colour(saturation=(0, 0.3), value=(0.01, 0.14)))
        screen = resized(icons(art.textures, chance), *FACE_SIZE) if chance.odds(0.4) else screen
        blend(picture, screen, _rounded(size, radius, chance.uniform(1, 3.5)))
        cv2.line(picture, (85, 9), (115, 9), (70, 70, 70), chance.randint(2, 5))
    else:
        far = chance.randint(50, 105), chance.randint(40, 70)
        cv2.rectangle(picture, (14, 9), far, chance.colour(saturation=(0, 0.2), value=(0, 0.5)), -1)
        for y in (22, far[1] - 12):
            cv2.ellipse(picture, (34, y), (14, 9), 0, 0, 360, (8, 8, 8), -1, cv2.LINE_AA)
            cv2.ellipse(picture, (34, y), (14, 9), 0, 0, 360, (130, 130, 130), 1, cv2.LINE_AA)
    return Oddment(picture, size, _rounded(size, radius))


def _wallet(art: Art, chance: Chance) -> Oddment:
    size, radius = (chance.uniform(72, 100), chance.uniform(100, 125)), chance.uniform(5, 12)
    hide = chance.colour((0.01, 0.1) if chance.odds(0.7) else (0, 1), (0.1, 0.85), (0.06, 0.6))
    picture = resized(creased(plain_cloth(art.textures, chance, hide, 0.2), chance), *FACE_SIZE)
    seam = cv2.subtract(_rounded(size, radius, 3), _rounded(size, radius, 3.9))
    seam[np.add.outer(np.arange(FACE_HEIGHT), np.arange(FACE_WIDTH)) % 8 < 3] = 0
    stamp(picture, seam, MIDDLE, chance.colour((0.05, 0.14), (0, 0.5), (0.3, 0.9)))
    if chance.odds(0.5):
        cv2.rectangle(picture, (chance.randint(110, 150), 115), (FACE_WIDTH + 4, 165), (12, 12, 12), 3)
        cv2.circle(picture, (165, 140), 9, (170, 175, 180), -1, cv2.LINE_AA)
    mask = cv2.min(_rounded(size, radius), _crumpled(chance, 4))
    padding = cv2.blur(mask, (25, 25), borderType=cv2.BORDER_CONSTANT)
    return Oddment(cv2.multiply(picture, cv2.merge([padding] * 3), scale=1 / 255), size, mask)


def _coaster(art: Art, chance: Chance) -> Oddment:
    side = chance.uniform(85, 108)
    radius = chance.choice((side / 2, chance.uniform(9, 22)))
    picture = resized(table_top(art.textures, chance), *FACE_SIZE).copy()
    if chance.odds(0.5):
        rim = 255 - _rounded((side, side), radius, chance.uniform(2, 8))
        stamp(picture, rim, MIDDLE, chance.colour())
    if chance.odds(0.5):
        stamp(picture, resized(nonsense(chance), 130, 45), MIDDLE, chance.colour())
    return Oddment(picture, (side, side), _rounded((side, side), radius))


def _coin(art: Art, chance: Chance) -> Oddment:
    side, metal = chance.uniform(19, 40), chance.colour((0.04, 0.14), (0, 0.7), (0.35, 0.85))
    picture = filled(FACE_SIZE, metal)
    relief = resized(filigree(chance, 70, 30), *FACE_SIZE) // 2
    stamp(picture, relief, MIDDLE, chance.choice((WHITE, (20.0, 20.0, 20.0))))
    return Oddment(picture, (side, side), _rounded((side, side), side / 2))


def _packet(art: Art, chance: Chance) -> Oddment:
    """Sweets or crisps, in creased foil with a name along it."""
    picture = filled(FACE_SIZE[::-1], chance.colour(saturation=(0.4, 1)))
    for _ in range(chance.randint(0, 9)):
        place = chance.randrange(FACE_HEIGHT), chance.randrange(FACE_WIDTH)
        cv2.circle(picture, place, chance.randint(8, 45), chance.colour(), -1, cv2.LINE_AA)
    name = "".join(chance.choices("abcdeghkmnorstuz", k=chance.randint(3, 7))).title()
    word = resized(lettering(name, chance.choice(INDEX_FONTS), 2), chance.uniform(140, 230), 80)
    stamp(picture, word, (140, chance.uniform(70, 130)), chance.choice((WHITE, chance.colour())))
    picture = resized(creased(resized(np.rot90(picture).copy(), 384, 384), chance), *FACE_SIZE)
    glints = np.clip((chance.clouds(FACE_SIZE, 12) - 1.2) * 250, 0, 200).astype(np.uint8)
    stamp(picture, glints, MIDDLE, WHITE)
    return Oddment(picture, (chance.uniform(25, 80), chance.uniform(60, 120)), _crumpled(chance, 22))


def _banknote(art: Art, chance: Chance) -> Oddment:
    """Engraved like a back, but lopsided, limp and numbered."""
    hue = chance.random()
    picture = filled(FACE_SIZE[::-1], chance.colour((0.08, 0.2), (0, 0.15), (0.75, 1)))
    left = chance.randint(0, 110)
    for value in (0.85, 0.7, 0.45):
        width = chance.randint(90, 270 - left)
        engraving = resized(chance.choice(art.textures)[..., 1], width, chance.uniform(120, 200))
        engraving = cv2.equalizeHist(engraving) if chance.odds(0.6) else engraving
        ink = chance.colour((hue - 0.06, hue + 0.06), (0.15, 0.65), (value - 0.1, value + 0.1))
        stamp(picture, engraving, (left + width / 2 + chance.uniform(0, 270 - left - width), 100), ink)
    strip = chance.randint(20, 250)
    picture[:, strip : strip + chance.randint(3, 22)] = chance.colour(saturation=(0, 0.3), value=(0.5, 1))
    number = lettering(chance.choice(("5", "10", "20", "50", "100", "500")), chance.choice(INDEX_FONTS), 1)
    for place in chance.sample(((25, 30), (25, 170), (250, 30), (250, 170), (170, 45)), 3):
        stamp(picture, resized(number, size := chance.uniform(22, 55), 1.2 * size), place, ink)
    picture = resized(creased(resized(np.rot90(picture).copy(), 384, 384), chance), *FACE_SIZE)
    return Oddment(picture, (chance.uniform(60, 78), chance.uniform(100, 155)), _crumpled(chance, 7))


def _notebook(art: Art, chance: Chance) -> Oddment:
    size = chance.uniform(75, 130), chance.uniform(125, 190)
    picture = resized(table_top(art.textures, chance), *FACE_SIZE).copy()
    if chance.odds(0.5):
        picture[np.arange(FACE_HEIGHT) % 12 < 5, :16] = chance.colour(saturation=(0, 0.1))
    else:
        picture[:, : chance.randint(12, 30)] = chance.colour()
    picture[:, -chance.randint(2, 7) :] = 225
    return Oddment(picture, size, _crumpled(chance, 1))


def oddment(art: Art, chance: Chance) -> Oddment:
    styles = {_phone: 4, _wallet: 3, _coaster: 2, _coin: 1, _packet: 3, _banknote: 4, _notebook: 1}
    return chance.weighted(styles)(art, chance)
