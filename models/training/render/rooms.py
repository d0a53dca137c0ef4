"""What a laptop's camera sees behind a card that is held up: walls, fittings, lamps and a person."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image, Quad, box
from training.render.chance import Chance
from training.render.ink import blend, filled, resized
from training.render.paint import Shadow, lay
from training.render.tables import creased, plain_cloth, table_top
from training.render.truth import SCENE_SIZE

_WIDTH, _HEIGHT = SCENE_SIZE
_SQUARE = np.full((28, 20), 255, np.uint8)
_FLAT = Shadow(0, (0, 0), 0.3)


def _paint(chance: Chance) -> Image:
    colour = chance.colour(saturation=(0, 0.35), value=chance.choice(((0.5, 1), (0.5, 1), (0.05, 0.5))))
    return filled((20, 28), colour)


def _somewhere(chance: Chance, width: float, height: float) -> Quad:
    left, top = chance.uniform(-width / 2, _WIDTH - width / 2), chance.uniform(-height / 2, 0.7 * _HEIGHT)
    quad = box(left, top, left + width, top + height)
    quad[1:3, 1] += chance.gauss(0, 0.15) * width
    return quad


def _fitting(textures: list[Image], chance: Chance) -> Image:
    """A picture, a shelf of books, or a panel with switches."""
    style = chance.choice(("picture", "books", "panel"))
    if style == "picture":
        picture = resized(table_top(textures, chance), 60, 80)
    elif style == "books":
        spines = np.array([[chance.colour(saturation=(0, 0.7)) for _ in range(12)] for _ in range(3)])
        picture = spines.astype(np.uint8).repeat(26, 0).repeat(5, 1)
        picture[np.arange(len(picture)) % 26 < 6] = 30
    else:
        picture = resized(_paint(chance), 60, 80)
        for _ in range(chance.randint(1, 4)):
            x, y = chance.randint(8, 40), chance.randint(8, 60)
            cv2.rectangle(picture, (x, y), (x + 12, y + 14), chance.colour(saturation=(0, 0.2)), -1)
    edge = chance.randint(0, 6)
    frame = chance.colour(saturation=(0, 0.4))
    return cv2.copyMakeBorder(picture, edge, edge, edge, edge, cv2.BORDER_CONSTANT, value=frame)


def _lights(chance: Chance) -> tuple[Image, list[Quad]]:
    """A mask of windows, blinds and tubes, and their outlines."""
    glow, outlines = np.zeros((_HEIGHT, _WIDTH, 3), np.uint8), []
    for _ in range(chance.randint(1, 4)):
        panes = np.full((96, 96, 3), 255, np.uint8)
        for way in (panes, panes.swapaxes(0, 1)):
            pitch = chance.choice((8, 12, 24, 48, 96))
            way[np.arange(96) % pitch < chance.uniform(0, 5)] = 0
        outlines.append(_somewhere(chance, chance.log_uniform(30, 300), chance.log_uniform(8, 300)))
        lay(glow, panes, outlines[-1], _FLAT, _SQUARE)
    return np.ascontiguousarray(glow[..., 0]), outlines


def _add_person(canvas: Image, textures: list[Image], chance: Chance, light: float) -> None:
    x, y, head = chance.randint(80, _WIDTH - 80), chance.randint(40, 240), chance.randint(45, 110)
    shirt = (
        table_top(textures, chance)
        if chance.odds(0.4)
        else plain_cloth(textures, chance, chance.colour(), 0.1)
    )
    person = resized(creased(resized(shirt, 384, 384), chance), _WIDTH, _HEIGHT)
    skin, hair = (
        chance.colour((0.02, 0.08), (0.2, 0.6), (0.3, 0.95)),
        chance.colour((0, 0.12), value=(0, 0.4)),
    )
    mask = np.zeros((_HEIGHT, _WIDTH), np.uint8)
    cv2.ellipse(mask, (x, y + 4 * head), (3 * head, round(2.6 * head)), 0, 0, 360, 255, -1)
    # The neck, hair, face, eyes and mouth, in widths of half the head.
    for across, down, wide, tall, colour in (
        (0, 1.1, 0.55, 0.8, skin),
        (0, -0.25, 1.1, 1.2, hair),
        (0, 0.15, 0.95, 1.15, skin),
        (-0.4, -0.1, 0.2, 0.08, hair),
        (0.4, -0.1, 0.2, 0.08, hair),
        (0, 0.7, 0.33, 0.07, (60.0, 55.0, 130.0)),
    ):
        middle, axes = (
            (round(x + across * head), round(y + down * head)),
            (round(wide * head), round(tall * head)),
        )
        cv2.ellipse(person, middle, axes, 0, 0, 360, colour, -1)
        cv2.ellipse(mask, middle, axes, 0, 0, 360, 255, -1)
    blend(canvas, cv2.convertScaleAbs(person, alpha=light), mask)


def room_behind(textures: list[Image], chance: Chance, light: float) -> tuple[Image, list[Quad]]:
    """The picture, and the outlines of its fittings. `light` is how well lit the foreground is, up to 1."""
    canvas = resized(_paint(chance), _WIDTH, _HEIGHT)
    for _ in range(chance.randint(2, 7)):
        wall = _paint(chance) if chance.odds(0.8) else chance.choice(textures)
        lay(
            canvas,
            wall,
            _somewhere(chance, chance.log_uniform(10, 400), chance.uniform(200, 900)),
            _FLAT,
            _SQUARE,
        )
    fittings = [
        _somewhere(chance, width := chance.log_uniform(25, 170), width * chance.log_uniform(0.6, 1.8))
        for _ in range(chance.randint(0, 5))
    ]
    for quad in fittings:
        lay(canvas, _fitting(textures, chance), quad, Shadow(), _SQUARE)
    canvas = cv2.convertScaleAbs(canvas, alpha=min(light * chance.log_uniform(0.8, 2.5), 1))
    if light < 0.7 or chance.odds(0.4):
        glow, lamps = _lights(chance)
        halo = cv2.addWeighted(glow, 1, cv2.blur(glow, (41, 41)), 0.4, 0)
        blend(canvas, filled(SCENE_SIZE, chance.colour(saturation=(0, 0.15), value=(1, 1))), halo)
        fittings += lamps
    if chance.odds(0.75):
        _add_person(canvas, textures, chance, light)
    blurred = cv2.blur(canvas, (chance.randint(1, 5),) * 2)
    return blurred, chance.sample(fittings, len(fittings))
