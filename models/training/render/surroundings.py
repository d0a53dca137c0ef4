"""What lies round the cards and is no face: the table, print on the cloth, chips, and reflections."""

import math

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Quad, box, to_picture, transform
from training.render.chance import Chance
from training.render.ink import INDEX_FONTS, filled, lettering, resized, stamp
from training.render.layouts import Pose
from training.render.paint import Shadow, card_corners, in_front, lay
from training.render.tables import lay_table, table_top
from training.render.typefaces import WHITE

NO_SHADOW = Shadow(0, (0, 0), 0.3)
PALE = 130
BANNERS = (
    "BLACKJACK",
    "DEALER",
    "PAYS 3 TO 2",
    "MATHS FAIR",
    "POKER",
    "14:25:09",
    "JACKPOT 10",
    "A K Q J",
    "♠ ♥ ♣ ♦",
)


def table(
    textures: list[Image], chance: Chance, view: Array, size: tuple[int, int], is_pale: bool = False
) -> Image:
    top = table_top(textures, chance)
    while is_pale and top.mean() < PALE:
        top = table_top(textures, chance)
    canvas = lay_table(top, view, size, chance.log_uniform(200, 900), chance.uniform(0, 360))
    for _ in range(chance.choice((0, 0, 1, 1, 2, 4))):
        # The table's edge, or clutter at the rim of the picture.
        angle = chance.uniform(0, math.tau)
        centre = size[0] * (0.5 + 0.6 * math.cos(angle)), size[1] * (0.5 + 0.6 * math.sin(angle))
        quad = card_corners(
            centre, chance.uniform(0, 360), (chance.uniform(30, 330), chance.uniform(100, 700))
        )
        lay(canvas, table_top(textures, chance), quad, Shadow(0.4, (2, 3), 2))
    return canvas


def _print_on_cloth(canvas: Image, mask: Image, quad: Quad, colour: tuple[float, float, float]) -> None:
    lay(canvas, filled((mask.shape[1], mask.shape[0]), colour), quad, NO_SHADOW, mask)


def _nearby(poses: list[Pose], chance: Chance, reach: float) -> tuple[float, float]:
    """Often just beyond an end of the row, where it would pass for a fifth card."""
    if chance.odds(0.35):
        end, way = chance.choice(((min(poses), -1), (max(poses), 1)))
        return end[0] + way * chance.uniform(0.5, 1) * reach, end[1] + chance.gauss(0, 15)
    (x, y, _), angle = chance.choice(poses), chance.uniform(0, math.tau)
    return x + reach * math.cos(angle), y + reach * math.sin(angle)


def _chip(chance: Chance) -> tuple[Image, Image]:
    pale = chance.odds(0.35)
    colour = chance.colour(saturation=(0, 0.15), value=(0.75, 1)) if pale else chance.colour()
    marks = chance.colour(value=(0, 0.7)) if pale else WHITE
    picture, spots = filled((80, 80), colour), chance.choice((0, 4, 6, 8, 12))
    for spot in range(spots):
        cv2.ellipse(picture, (40, 40), (40, 40), 360 * spot / spots, 0, 130 / spots, marks, -1)
    cv2.circle(picture, (40, 40), 30, colour, -1)
    cv2.circle(picture, (40, 40), chance.randint(18, 26), marks, chance.choice((-1, 1, 2)))
    if chance.odds(0.5):
        value = lettering(chance.choice(("5", "10", "2", "25", "100")), chance.choice(INDEX_FONTS))
        stamp(picture, resized(value, 22, 22), (40, 40), chance.choice((colour, marks)))
    return picture, cv2.circle(np.zeros((80, 80), np.uint8), (40, 40), 39, 255, -1, cv2.LINE_AA)


def _flower(chance: Chance) -> Image:
    mask, petals = np.zeros((100, 100), np.uint8), chance.choice((1, 3, 5, 5, 6, 8, 12))
    for petal in range(petals):
        angle, reach = math.tau * petal / petals + chance.gauss(0, 0.15), chance.uniform(18, 27)
        middle = round(50 + reach * math.cos(angle)), round(50 + reach * math.sin(angle))
        axes = round(0.85 * reach), round(reach * min(chance.uniform(1.8, 3.4) / petals, 0.7))
        cv2.ellipse(
            mask, middle, axes, math.degrees(angle), 0, 360, chance.randint(190, 255), -1, cv2.LINE_AA
        )
    return cv2.circle(mask, (50, 50), chance.randint(0, 9), 60, -1)


def _add_white_edge(canvas: Image, view: Array, poses: list[Pose], chance: Chance) -> None:
    """Where the cloth ends, and a white table or a sheet of paper shows."""
    (x, y, _), way = chance.choice(((min(poses), -1), (max(poses), 1)))
    width, length = chance.log_uniform(8, 300), chance.uniform(260, 700)
    middle = x + way * (chance.uniform(45, 130) + width / 2), y + chance.gauss(0, 50)
    corners = card_corners(middle, chance.gauss(0, 12), (width, length))
    if in_front(corners, view):
        white = filled((20, 28), chance.colour(saturation=(0, 0.1), value=(0.75, 1)))
        lay(canvas, white, transform(corners, view), Shadow(), np.full((28, 20), 255, np.uint8))


def add_clutter(canvas: Image, view: Array, poses: list[Pose], chance: Chance) -> list[Quad]:
    """Paints it where cards will be laid over it, and gives its outlines."""
    outlines = []
    ink = WHITE if chance.odds(0.65) else chance.colour(value=(0.3, 1))
    if chance.odds(0.07):
        _add_white_edge(canvas, view, poses, chance)
    for _ in range(chance.randint(1, 7) if chance.odds(0.08) else 0):
        across = chance.log_uniform(20, 110)
        corners = card_corners(_nearby(poses, chance, 110), chance.uniform(0, 360), (across, across))
        if in_front(corners, view):
            outlines.append(transform(corners, view))
            _print_on_cloth(canvas, _flower(chance), outlines[-1], ink)
    if chance.odds(0.07):
        frame = cv2.rectangle(np.zeros((140, 100), np.uint8), (3, 3), (96, 136), 255, chance.randint(2, 7))
        size = (width := chance.uniform(68, 82)), width + 25
        for x, y, degrees in [*poses, *((*_nearby(poses, chance, 125), 0) for _ in range(2))]:
            corners = card_corners(
                (x + chance.gauss(0, 2), y + chance.gauss(0, 2)), degrees + chance.gauss(0, 3), size
            )
            if in_front(corners, view):
                outlines.append(transform(corners, view))
                _print_on_cloth(canvas, frame, outlines[-1], ink)
    for _ in range(chance.randint(1, 3) if chance.odds(0.12) else 0):
        words, height = chance.choice(BANNERS), chance.log_uniform(10, 55)
        mask = lettering(
            words, chance.choice(INDEX_FONTS) if words.isascii() else "DejaVuSans", chance.randint(0, 3)
        )
        size = height * len(words) * chance.uniform(0.5, 0.9), height
        corners = card_corners(_nearby(poses, chance, 100), chance.gauss(0, 8), size)
        if in_front(corners, view):
            _print_on_cloth(canvas, mask, transform(corners, view), ink)
            outlines.append(to_picture(box(0.3, -0.2, 0.55, 1.2), transform(corners, view)))
    for _ in range(chance.randint(1, 4) if chance.odds(0.12) else 0):
        (picture, mask), (x, y) = _chip(chance), _nearby(poses, chance, chance.uniform(75, 130))
        for _ in range(chance.choice((1, 1, 3, 6))):
            corners = card_corners(
                (x + chance.gauss(0, 16), y + chance.gauss(0, 16)), chance.uniform(0, 360), (39, 39)
            )
            if in_front(corners, view):
                outlines.append(transform(corners, view))
                lay(canvas, picture, outlines[-1], Shadow(), mask)
    return outlines


def add_reflection(canvas: Image, picture: Image, quad: Quad, strength: float) -> None:
    """Of a card that stands on a glossy table."""
    below = to_picture(np.array([[0, 2.02], [1, 2.02], [1, 1.02], [0, 1.02]]), quad)
    if np.abs(below - quad).max() < 4 * np.ptp(quad, axis=0).max():
        fading = np.linspace(0, 255 * strength, 28).astype(np.uint8)[:, None].repeat(20, axis=1)
        lay(canvas, cv2.blur(picture, (5, 7)), below, NO_SHADOW, fading)
