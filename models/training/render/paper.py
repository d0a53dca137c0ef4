"""What a card is printed on, and how it has worn."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image
from training.render.chance import Chance
from training.render.ink import resized


def paper_tint(chance: Chance) -> Array:
    """The gain of blue, green and red."""
    hue = (0.08, 0.16) if chance.odds(0.7) else (0.55, 0.8)
    paper: Array = np.array(chance.colour(hue, (0, chance.choice((0.05, 0.05, 0.2))), (0.85, 1))) / 255
    if chance.odds(0.3):
        paper *= chance.uniform(0.65, 0.9)  # glossy cards are often duller than a white table
    return paper


def worn(picture: Image, chance: Chance, paper: Array, rim: float) -> Image:
    """Tinted paper, faded ink, a cut edge, and the shading and bend of a card that does not lie flat."""
    height, width = picture.shape[:2]
    shading = np.exp(chance.normal(3, 3, 1) * chance.uniform(0, 0.05) + chance.gauss(0, 0.025)) * paper
    fade = chance.uniform(0.1, 0.6) if chance.odds(0.12) else chance.uniform(0, 0.1)
    picture = cv2.convertScaleAbs(picture, alpha=1 - fade, beta=255 * fade)
    for edge in (picture[:1], picture[-1:], picture[:, :1], picture[:, -1:]):
        edge[:] = edge * (1 - rim) + 120 * rim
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
