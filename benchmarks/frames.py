"""Rendered frames for timing, cut from the shipped samples so that no art is needed."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from fifthcard.app import api
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import load_picture
from training.render.camera import add_noise
from training.render.chance import Chance
from training.render.studio import Prop, Studio

SAMPLES = Path(__file__).parent.parent / "samples"
FAN_RADIUS_MM = 85
"""From the pivot to the indices."""
ROWS = (
    "row",
    "row-on-wood",
    "row-on-white",
    "row-jumbo",
    "row-touching",
    "row-slanted",
    "row-four-colour",
    "row-steep",
)


def row_frames(size: tuple[int, int] = (1280, 720)) -> list[Image]:
    return [cv2.resize(load_picture(SAMPLES / f"{name}.jpg").frame_bgr, size) for name in ROWS]


@cache
def _faces() -> list[Image]:
    frames = row_frames()[:3]
    return [
        Pyramid(frame).crop(np.array(seen.corners), (200, 280))
        for frame in frames
        for seen in api.read(frame).cards
    ]


@cache
def _bare_table() -> Image:
    return load_picture(SAMPLES / "bare-table.jpg").frame_bgr


def spread_of(faces: list[Image], steps_mm: list[float], fanned: bool, chance: Chance) -> Image:
    """At 1280 x 720. Each step is how much of one card shows at its index."""
    studio = Studio(
        _bare_table(), chance, (1280, 720), tilt=chance.uniform(0, 35), zoom=chance.uniform(0.8, 1.3)
    )
    places = np.cumsum([0, *steps_mm]) - sum(steps_mm) / 2
    for face, place in zip(faces, places.tolist(), strict=True):
        if fanned:
            turn = place / FAN_RADIUS_MM
            studio.props.append(
                Prop(face, (50 * math.sin(turn), 50 - 50 * math.cos(turn)), math.degrees(turn))
            )
        else:
            studio.props.append(Prop(face, (place, chance.gauss(0, 1)), chance.gauss(0, 0.5)))
    return add_noise(studio.picture(), 2.5, chance)


def spread_frames() -> list[Image]:
    """Ribbons and fans of four cards."""
    return [
        spread_of(_faces()[first : first + 4], [step] * 3, fanned, Chance(step))
        for first, step in ((0, 14), (4, 22), (8, 32))
        for fanned in (False, True)
    ]


def crowded_frame(cards: int) -> Image:
    """1920 x 1080, with cards of one size whatever their number."""
    studio = Studio(_bare_table(), Chance(0), (1920, 1080), tilt=0, zoom=0.54)
    places = [(75.0 * (column - 4.5), 100.0 * (row - 1.5)) for column in range(10) for row in range(4)]
    studio.props = [
        Prop(_faces()[number % len(_faces())], place) for number, place in enumerate(places[:: 40 // cards])
    ]
    return add_noise(studio.picture(), 2, Chance(0))
