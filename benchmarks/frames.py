"""Rendered frames for timing, cut from the shipped samples so that no art is needed."""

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


def crowded_frame(cards: int) -> Image:
    """1920 x 1080, with cards of one size whatever their number."""
    studio = Studio(
        load_picture(SAMPLES / "bare-table.jpg").frame_bgr, Chance(0), (1920, 1080), tilt=0, zoom=0.54
    )
    places = [(75.0 * (column - 4.5), 100.0 * (row - 1.5)) for column in range(10) for row in range(4)]
    studio.props = [
        Prop(_faces()[number % len(_faces())], place) for number, place in enumerate(places[:: 40 // cards])
    ]
    return add_noise(studio.picture(), 2, Chance(0))
