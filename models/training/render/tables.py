"""Table tops: photographs of wood, cloth and stone, and invented cloths."""

import math

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image
from training.render.chance import Chance, Colour
from training.render.ink import INDEX_FONTS, blend, filled, lettering, nonsense, resized, stamp

TILE = 384


def pattern(chance: Chance, size: tuple[int, int], ground: Colour, ink: Colour, period: int) -> Image:
    """A repeating print of lines, checks or dots."""
    cell = filled((period, period), ground)
    for _ in range(chance.randint(1, 4)):
        start, end = ([chance.choice((0, period // 2, period)) for _ in "xy"] for _ in range(2))
        shape = chance.weighted({"line": 4, "block": 1, "dot": 1})
        if shape == "line":
            cv2.line(cell, start, end, ink, max(period // chance.randint(6, 30), 1), cv2.LINE_AA)
        elif shape == "block":
            cv2.rectangle(cell, start, end, ink, -1)
        else:
            cv2.circle(cell, start, period // chance.randint(2, 6), ink, chance.choice((-1, 1)), cv2.LINE_AA)
    return cv2.copyMakeBorder(cell, 0, size[1] - period, 0, size[0] - period, cv2.BORDER_REFLECT)


def plain_cloth(textures: list[Image], chance: Chance, colour: Colour, weave: float) -> Image:
    grain = cv2.cvtColor(chance.choice(textures), cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(
        filled((TILE, TILE), colour), 1, cv2.merge([grain] * 3), weave, -weave * float(grain.mean())
    )


def _keyboard(chance: Chance) -> Image:
    top = filled((TILE, TILE), chance.colour(saturation=(0, 0.1)))
    key: Colour
    ink: Colour
    key, ink = chance.choice((((25, 25, 25), (230, 230, 230)), ((235, 235, 235), (40, 40, 40))))
    font = chance.choice(INDEX_FONTS)
    if chance.odds(0.35):  # lit from within
        top[:250], key, ink = 12, (25, 25, 25), chance.colour(value=(0.6, 1))
    for y in range(20, 240, 40):
        for x in range(chance.randint(0, 30), TILE, 40):
            cv2.rectangle(top, (x, y), (x + 33, y + 33), key, -1)
            stamp(
                top, resized(lettering(chance.choice("AQKJWD23456789"), font), 8, 11), (x + 14, y + 14), ink
            )
    return top


def icons(textures: list[Image], chance: Chance) -> Image:
    """A screen of them."""
    screen = filled((TILE, TILE), chance.colour()) if chance.odds(0.6) else chance.choice(textures).copy()
    pitch = chance.choice((48, 64, 96))
    for left in range(0, TILE, pitch):
        for top in range(0, TILE, pitch):
            width, height = round(pitch * chance.uniform(0.5, 0.7)), round(pitch * 0.72)
            tile = filled((width, height), (250, 250, 250) if chance.odds(0.5) else chance.colour())
            if chance.odds(0.4):
                tile[4:-4, 4:-4] = resized(chance.choice(textures), width - 8, height - 8)
            sign = resized(lettering(chance.choice("★☀♪✉☎⚙✿●▶eWf"), "DejaVuSans"), 0.6 * width, 0.55 * height)
            stamp(tile, sign, (width / 2, height / 2), chance.colour(saturation=(0.5, 1)))
            if chance.odds(0.7):
                screen[top + 4 : top + 4 + height, left + 6 : left + 6 + width] = tile
    return screen


def _floral(chance: Chance) -> Image:
    pale = chance.colour((0.05, 0.15), (0, 0.3), (0.7, 1))
    ground, *inks = chance.sample(
        [pale, chance.colour(), chance.colour((-0.05, 0.05), (0.5, 1), (0.2, 0.9))], 3
    )
    top, size = filled((TILE, TILE), ground), chance.log_uniform(12, 70)
    for _ in range(round(chance.uniform(0.15, 0.5) * (TILE / size) ** 2) + 2):
        middle, petals = (
            complex(chance.uniform(0, TILE), chance.uniform(0, TILE)),
            chance.choice((2, 4, 5, 6, 12)),
        )
        ink, turn, reach = chance.choice(inks), chance.uniform(0, 360), size * chance.uniform(0.3, 0.6)
        for degrees in turn + np.arange(petals) * 360 / petals:
            at = middle + reach * np.exp(1j * math.radians(degrees))
            axes = round(0.8 * reach), round(reach * min(2.2 / petals, 0.5)) + 1
            cv2.ellipse(top, (round(at.real), round(at.imag)), axes, degrees, 0, 360, ink, -1, cv2.LINE_AA)
    return top


def _striped(textures: list[Image], chance: Chance) -> Image:
    """Broad pale stripes, each of which could pass for the margin of a card."""
    top = plain_cloth(textures, chance, chance.colour(), chance.uniform(0, 0.3))
    pale = chance.colour(saturation=(0, 0.15), value=(0.75, 1))
    period = round(chance.log_uniform(16, 130))
    top[:, np.arange(TILE) % period < period * chance.uniform(0.12, 0.6)] = pale
    return top


def creased(top: Image, chance: Chance) -> Image:
    """Folds, and the patches of sheen on a satin or plastic cloth."""
    waves = chance.clouds((TILE, TILE // 4), chance.randint(3, 8))
    folds = resized(np.tanh(waves * chance.log_uniform(1, 12)) - waves * chance.uniform(0, 0.6), TILE, TILE)
    shade = cv2.convertScaleAbs(200 + folds * chance.uniform(6, 30))
    return cv2.multiply(top, cv2.merge([shade] * 3), scale=1 / 208)


def table_top(textures: list[Image], chance: Chance) -> Image:
    top = _flat_top(textures, chance)
    return creased(top, chance) if chance.odds(0.2) else top


def _flat_top(textures: list[Image], chance: Chance) -> Image:
    style = chance.weighted(
        {
            "photo": 32,
            "dark": 13,
            "white": 25,
            "felt": 9,
            "pattern": 11,
            "stripes": 4,
            "blotches": 5,
            "floral": 7,
            "keys": 3,
            "icons": 2,
        }
    )
    if style == "floral":
        return _floral(chance)
    if style == "stripes":
        return _striped(textures, chance)
    if style == "icons":
        return icons(textures, chance)
    if style == "photo":
        photo = chance.choice(textures)
        return cv2.convertScaleAbs(photo, alpha=chance.uniform(0.4, 1.15))
    if style == "pattern":
        ink = chance.colour(saturation=(0, 0.1), value=(0.8, 1)) if chance.odds(0.5) else chance.colour()
        return pattern(chance, (TILE, TILE), chance.colour(), ink, chance.choice((8, 12, 16, 24, 32, 48, 64)))
    if style == "keys":
        return _keyboard(chance)
    if style == "white":
        return plain_cloth(
            textures,
            chance,
            chance.colour(saturation=(0, 0.1), value=(0.72, 1)),
            chance.choice((0, 0.05, 0.15)),
        )
    if style == "dark":
        return plain_cloth(
            textures, chance, chance.colour(saturation=(0, 0.5), value=(0.02, 0.25)), chance.uniform(0, 0.4)
        )
    top = plain_cloth(
        textures, chance, chance.colour(saturation=(0.3, 1), value=(0.2, 0.9)), chance.uniform(0, 0.5)
    )
    for _ in range(chance.randint(1, 3) if style == "blotches" else 0):
        blotches = cv2.convertScaleAbs(
            np.maximum(chance.clouds((TILE, TILE), chance.randint(6, 24)) - 0.4, 0), alpha=2500
        )
        blend(top, filled((TILE, TILE), chance.colour()), blotches)
    if chance.odds(0.25):
        stamp(top, resized(nonsense(chance), 250, 35), (TILE / 2, chance.uniform(0, TILE)), chance.colour())
    return top


def lay_table(top: Image, view: Array, size: tuple[int, int], tile_mm: float, angle: float = 0) -> Image:
    """The table as the camera sees it; `view` maps millimetres on the table to pixels."""
    placing = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, tile_mm / top.shape[1]), (0, 0, 1)])
    placing[:2, 2] = -placing[:2, :2] @ (top.shape[1] / 2, top.shape[0] / 2)
    # Remapping by hand keeps far-off points cheap: OpenCV reflects them into the tile one period at a time.
    columns, rows = np.meshgrid(np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32))
    places = cv2.perspectiveTransform(cv2.merge([columns, rows]), np.linalg.inv(view @ placing))
    return cv2.remap(top, np.clip(places, -3000, 3000), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)  # type: ignore[call-overload,no-any-return,unused-ignore]
