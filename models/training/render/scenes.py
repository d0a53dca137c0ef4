"""Random training scenes."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.vision.geometry import Array, Image, Quad, area, scaled, to_picture, transform, turned
from training.render import camera, props
from training.render.art import Art
from training.render.chance import Chance
from training.render.faces import Dealer
from training.render.ink import resized
from training.render.paint import Shadow, card_corners, hand, hand_corners, lay
from training.render.tables import lay_table, table_top

SCENE_SIZE = 640, 480
HAND = 255
Pose = tuple[float, float, float]
"""Millimetres across and down the table, and degrees turned."""


@dataclass(frozen=True)
class Thing:
    kind: Kind
    name: str
    """Such as "10D"; empty unless it is a face."""
    quad: Quad
    visible: tuple[float, float]
    """The share of its top half, and of its bottom half, that is in the frame and uncovered."""
    touched: tuple[float, float]
    """The share of each half that is under a hand."""


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    things: list[Thing]
    """From the bottom up."""


def _row(chance: Chance, count: int, width: float, y: float = 0) -> list[Pose]:
    gap = chance.weighted({(-2, 3): 24, (-9, 10): 32, (3, 40): 24, (-16, -2): 17, (-32, -14): 3})
    crooked = chance.choice((1, 2, 4, 8, 14))
    sideways = chance.odds(0.06)
    poses, x = [], 0.0
    for _ in range(count):
        poses.append((x, y + chance.gauss(0, crooked), chance.gauss(90 * sideways, crooked)))
        x += (88 if sideways else width) + chance.uniform(*gap)
    return poses[:: chance.choice((1, -1))]


def _scatter(chance: Chance, count: int) -> list[Pose]:
    poses: list[Pose] = []
    reach, apart = 62 * math.sqrt(count), chance.choice((42, 55, 75, 90, 100))
    for _ in range(count * 12):
        x, y = chance.uniform(-reach, reach), chance.uniform(-reach, reach) * 0.75
        if len(poses) < count and all(math.hypot(x - pose[0], y - pose[1]) > apart for pose in poses):
            poses.append((x, y, chance.uniform(0, 360)))
    return poses


def _layout(chance: Chance, width: float) -> list[Pose]:
    style = chance.weighted({"row": 52, "grid": 12, "scatter": 17, "pair": 6, "single": 13})
    if style == "single":
        return [(0, 0, chance.choice((0, 90, chance.uniform(0, 360))) + chance.gauss(0, 4))]
    if style == "pair":
        way, apart = chance.uniform(0, math.tau), chance.uniform(35, 70)
        return [
            (0, 0, chance.uniform(0, 360)),
            (apart * math.cos(way), apart * math.sin(way), chance.uniform(0, 360)),
        ]
    if style == "scatter":
        return _scatter(chance, chance.randint(2, 9))
    if style == "grid":
        count, pitch = chance.randint(2, 5), chance.uniform(88, 112)
        return _row(chance, count, width) + _row(chance, chance.randint(1, count), width, pitch)
    poses = _row(chance, chance.choice((3, 4, 4, 4, 5, 5, 6)), width)
    if chance.odds(0.15):
        poses.append(
            (chance.uniform(0, 250), chance.choice((-1, 1)) * chance.uniform(95, 130), chance.uniform(0, 360))
        )
    return poses


def _view(chance: Chance, subject: Array) -> Array:
    tilt = chance.uniform(*chance.weighted({(0, 25): 42, (25, 55): 38, (55, 74): 20}))
    bearing = chance.gauss(chance.choice((0, 0, 70, -70)), 18) if chance.odds(0.8) else chance.uniform(0, 360)
    roll = chance.gauss(0, 10) if chance.odds(0.7) else chance.uniform(0, 360)
    distance = (float(np.hypot(*subject.T).max()) + 40) * chance.log_uniform(1.35, 4.5)
    fill = chance.uniform(*chance.weighted({(0.72, 1): 62, (0.42, 0.72): 17, (0.2, 0.42): 7, (1, 1.3): 14}))
    view = camera.perspective(tilt, bearing, roll, distance)
    return camera.framed(view, subject, SCENE_SIZE, fill, (chance.random(), chance.uniform(0.1, 0.9)))


def _room(art: Art, chance: Chance, view: Array) -> Image:
    canvas = lay_table(
        table_top(art.textures, chance),
        view,
        SCENE_SIZE,
        chance.log_uniform(200, 900),
        chance.uniform(0, 360),
    )
    for _ in range(chance.choice((0, 0, 1, 1, 2, 4))):
        # The table's edge, or clutter at the rim of the picture.
        angle = chance.uniform(0, math.tau)
        centre = 320 + 380 * math.cos(angle), 240 + 290 * math.sin(angle)
        quad = card_corners(
            centre, chance.uniform(0, 360), (chance.uniform(30, 330), chance.uniform(100, 700))
        )
        lay(canvas, table_top(art.textures, chance), quad, Shadow(0.4, (2, 3), 2))
    return canvas


def _worn(picture: Image, chance: Chance, paper: Array) -> Image:
    """Tinted paper, faded ink, and the shading and bend of a card that does not lie flat."""
    height, width = picture.shape[:2]
    shading = np.exp(chance.normal(3, 3, 1) * chance.uniform(0, 0.05) + chance.gauss(0, 0.025)) * paper
    fade = chance.uniform(0.1, 0.6) if chance.odds(0.12) else chance.uniform(0, 0.1)
    picture = cv2.convertScaleAbs(picture, alpha=1 - fade, beta=255 * fade)
    picture = cv2.multiply(
        picture, resized(cv2.convertScaleAbs(shading, alpha=200), width, height), scale=1 / 200
    )
    if chance.odds(0.25):
        bend = chance.normal(3, 3, 2) * 2.5
        bend[::2, ::2] = 0
        grid = cv2.merge(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
        places = grid + cv2.resize(bend, (width, height), interpolation=cv2.INTER_CUBIC)
        picture = cv2.remap(
            picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
    return cv2.flip(picture, -1) if chance.odds(0.5) else picture


def _add_sleeve(canvas: Image, quad: Quad, chance: Chance, shadow: Shadow, colour: Image | None) -> None:
    sleeve = scaled(quad, chance.uniform(1.04, 1.08)) + chance.normal(2) * 0.6
    square = np.full((28, 20), 255 if colour is not None else 70, np.uint8)
    lay(canvas, np.full((28, 20, 3), 230 if colour is None else colour, np.uint8), sleeve, shadow, square)


def _shares(owners: Image, owner: int, quad: Quad) -> tuple[float, float]:
    grid = np.stack(np.meshgrid(np.linspace(0.06, 0.94, 8), np.linspace(0.04, 0.46, 5)), axis=-1).reshape(
        -1, 2
    )
    shares = []
    for quarters in (0, 2):
        x, y = np.floor(to_picture(grid, turned(quad, quarters))).astype(int).T
        inside = (x >= 0) & (x < SCENE_SIZE[0]) & (y >= 0) & (y < SCENE_SIZE[1])
        shares.append(float((owners[y[inside], x[inside]] == owner).sum()) / len(grid))
    return shares[0], shares[1]


def random_scene(art: Art, chance: Chance) -> Scene:
    card_size = chance.choice(((63, 88), (63, 88), (57, 88), (59, 91)))
    poses = np.array(_layout(chance, card_size[0]))
    poses[:, :2] -= poses[:, :2].mean(axis=0)
    view = _view(chance, np.concatenate([card_corners((x, y), degrees) for x, y, degrees in poses]))
    canvas = _room(art, chance, view)
    card_px = math.sqrt(1.4 * area(transform(card_corners((0, 0), 0), view)))

    dealer = Dealer(art, chance)
    mix = chance.weighted({(96, 1, 2, 1): 58, (62, 8, 16, 14): 35, (10, 10, 25, 55): 7})
    paper = (
        np.array(
            chance.colour(
                (0.08, 0.16) if chance.odds(0.7) else (0.55, 0.8),
                (0, chance.choice((0.05, 0.05, 0.2))),
                (0.85, 1),
            )
        )
        / 255
    )
    if chance.odds(0.3):
        paper *= chance.uniform(0.65, 0.9)  # glossy cards are often duller than a white table
    offset = chance.normal(2) * card_px * chance.log_uniform(0.002, 0.014)
    # Light from overhead leaves almost no line where one card lies on another.
    shadow_strengths = (0.03, 0.25) if chance.odds(0.3) else (0.12, 0.75)
    sleeved, sleeve_colour = chance.odds(0.08), np.array(chance.colour()) if chance.odds(0.5) else None
    owners = np.zeros(canvas.shape[:2], np.uint8)
    laid: list[tuple[Kind, str, Quad]] = []
    for x, y, degrees in poses:
        kind = chance.choices((Kind.FACE, Kind.JOKER, Kind.BACK, Kind.OTHER), mix)[0]
        name, size = "", (float(card_size[0]), float(card_size[1]))
        if kind is Kind.FACE:
            name, picture = dealer.deal()
        elif kind is Kind.OTHER:
            picture, size = props.not_a_card(art, chance)
        else:
            picture = (props.joker if kind is Kind.JOKER else props.back)(art, chance)
        quad = transform(
            card_corners((x, y), degrees, size) + chance.normal(4, 2) * chance.choice((0.4, 0.4, 1.6)), view
        )
        shadow = Shadow(
            chance.uniform(*shadow_strengths),
            (offset[0], offset[1]),
            max(card_px * chance.uniform(0.003, 0.014), 0.6),
        )
        if sleeved:
            _add_sleeve(canvas, quad, chance, shadow, sleeve_colour)
        picture = _worn(picture, chance, paper)
        for depth in range(chance.randint(2, 5) if kind is Kind.BACK and chance.odds(0.25) else 0, 0, -1):
            lay(canvas, picture, quad + depth * offset + chance.normal(2) * card_px * 0.012, shadow)
        window, cover = lay(canvas, picture, quad, shadow)
        laid.append((kind, name, quad))
        owners[window][cover > 128] = len(laid)

    if chance.odds(0.22):
        x, y, _ = poses[chance.randrange(len(poses))]
        corners = hand_corners(
            (x + chance.gauss(0, 25), y + chance.gauss(0, 35)), chance.gauss(chance.choice((0, 180)), 45)
        )
        # A forearm that reaches behind the camera has no picture.
        if (np.c_[corners, np.ones(4)] @ view[2]).min() > 0.25:
            skin, mask = hand(chance, pointing=chance.odds(0.5))
            window, cover = lay(canvas, skin, transform(corners, view), Shadow(0.35, (4, 6), 4), mask)
            owners[window][cover > 128] = HAND
    for _ in range(chance.choice((0, 0, 0, 0, 0, 1, 2))):
        spot = to_picture(np.array([[chance.random(), chance.random()]]), chance.choice(laid)[2])[0]
        radius = card_px * chance.log_uniform(0.08, 0.8)
        canvas = camera.add_glare(
            canvas,
            spot,
            (radius, radius * chance.log_uniform(0.5, 2)),
            chance.uniform(0.4, 1.3 if radius < 0.3 * card_px else 0.85),
        )

    things = [
        Thing(kind, name, quad, _shares(owners, number, quad), _shares(owners, HAND, quad))
        for number, (kind, name, quad) in enumerate(laid, 1)
    ]
    return Scene(camera.capture(camera.light(canvas, chance), chance, card_px), things)
