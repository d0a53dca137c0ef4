"""Table tops: photographs of wood, cloth and stone, and invented cloths."""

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


def _plain_cloth(textures: list[Image], chance: Chance, colour: Colour, weave: float) -> Image:
    grain = cv2.cvtColor(chance.choice(textures), cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(
        filled((TILE, TILE), colour), 1, cv2.merge([grain] * 3), weave, -weave * float(grain.mean())
    )


def _keyboard(chance: Chance) -> Image:
    top = filled((TILE, TILE), chance.colour(saturation=(0, 0.1)))
    key, ink = chance.choice((((25, 25, 25), (230, 230, 230)), ((235, 235, 235), (40, 40, 40))))
    font = chance.choice(INDEX_FONTS)
    for y in range(20, 240, 40):
        for x in range(chance.randint(0, 30), TILE, 40):
            cv2.rectangle(top, (x, y), (x + 33, y + 33), key, -1)
            stamp(
                top, resized(lettering(chance.choice("AQKJWD23456789"), font), 8, 11), (x + 14, y + 14), ink
            )
    return top


def table_top(textures: list[Image], chance: Chance) -> Image:
    style = chance.weighted(
        {"photo": 32, "dark": 13, "white": 25, "felt": 9, "pattern": 11, "blotches": 9, "keys": 3}
    )
    if style == "photo":
        photo = chance.choice(textures)
        return cv2.convertScaleAbs(photo, alpha=chance.uniform(0.4, 1.15))
    if style == "pattern":
        ink = chance.colour(saturation=(0, 0.1), value=(0.8, 1)) if chance.odds(0.5) else chance.colour()
        return pattern(chance, (TILE, TILE), chance.colour(), ink, chance.choice((8, 12, 16, 24, 32, 48, 64)))
    if style == "keys":
        return _keyboard(chance)
    if style == "white":
        return _plain_cloth(
            textures,
            chance,
            chance.colour(saturation=(0, 0.1), value=(0.72, 1)),
            chance.choice((0, 0.05, 0.15)),
        )
    if style == "dark":
        return _plain_cloth(
            textures, chance, chance.colour(saturation=(0, 0.5), value=(0.02, 0.25)), chance.uniform(0, 0.4)
        )
    top = _plain_cloth(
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
    return cv2.remap(top, np.clip(places, -3000, 3000), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)  # type: ignore[call-overload,no-any-return]
