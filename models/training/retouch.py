"""Spoils a crop afresh each time that it is cut, which costs far less than another scene."""

import cv2
import numpy as np

from fifthcard.protocol.cards import SUIT_SIGNS
from fifthcard.vision import crops
from fifthcard.vision.geometry import Array, Image
from training.render import camera
from training.render.chance import Chance
from training.render.ink import SUIT_FONTS, lettering, resized, stamp


def _without_pips(half: Image) -> Image:
    """With all between its indices painted over in the colour of its paper."""
    blanked = half.copy()
    blanked[:, 24:88] = np.percentile(half[::4, ::4], 75, axis=(0, 1))
    return blanked


def relit(picture: Image, chance: Chance) -> Image:
    """The few scenes are seen many times, each time in another light."""
    grey = chance.uniform(0.3, 1) if chance.odds(0.05) else chance.uniform(-0.2, 0.3)
    mixing = (np.eye(3) * (1 - grey) + grey / 3) * np.exp(0.06 * chance.normal(3, 1))
    return cv2.transform(picture, mixing)


def banded(crop: Image, chance: Chance, most_stripes: float) -> Image:
    """As `camera.hard_light`. Rows usually lie level, so the bands usually run along one side of a card."""
    degrees = chance.gauss(chance.choice((0, 0, 0, 90)), 6) if chance.odds(0.7) else chance.uniform(0, 180)
    stripes, shade = chance.uniform(0.3, most_stripes), chance.uniform(0.25, 0.55)
    return camera.striped(crop, stripes, degrees, shade, chance.log_uniform(0.005, 0.15), chance.random())


def burnt(crop: Image, chance: Chance) -> Image:
    """As a webcam shows white cards when it exposes for a dark cloth."""
    return cv2.convertScaleAbs(crop, alpha=chance.uniform(1.2, 2.6) * 255 / max(crop[::4, ::4].max(), 60))


def backlit(picture: Image, chance: Chance) -> Image:
    """As a webcam shows a room when it exposes for a lamp."""
    height, width = picture.shape[:2]
    tones = 255 * chance.uniform(0.15, 0.6) * np.linspace(0, 1, 256) ** chance.uniform(0.8, 1.6)
    dark = cv2.LUT(picture, (tones + chance.choice((0, chance.uniform(0, 60)))).astype(np.uint8))
    x, y = chance.randrange(width), chance.choice((0, height - 12))
    return cv2.rectangle(dark, (x, y), (x + chance.randint(6, 50), y + 12), (255, 255, 255), -1)


def coarsened(crop: Image, zoom: float) -> Image:
    """As a camera with fewer pixels would have seen it."""
    height, width = crop.shape[:2]
    return cv2.resize(resized(crop, width * zoom, height * zoom), (width, height))


def heavily_inked(crop: Image, chance: Chance) -> Image:
    """Its dark parts spread, or run together, until a club is nearly a spade."""
    height, width = crop.shape[:2]
    way, sizes = chance.choice(((cv2.MORPH_ERODE, (3, 5)), (cv2.MORPH_OPEN, (7, 9, 11))))
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (chance.choice(sizes),) * 2)
    large = cv2.resize(crop, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    return resized(cv2.morphologyEx(large, way, brush), width, height)


def speckled(crop: Image, chance: Chance) -> Image:
    """With dust, or a sensor's dead pixels."""
    height, width = crop.shape[:2]
    specks = crop.copy()
    for _ in range(chance.randint(3, 30)):
        specks[chance.randrange(height), chance.randrange(width)] = chance.choice((0, 255))
    return specks


def badly_sampled(crop: Image, chance: Chance) -> Image:
    """As a poor camera would have seen it: sharp to look at, but aliased or interlaced."""
    height, width = crop.shape[:2]
    zoom = chance.uniform(0.45, 1)
    if chance.odds(0.55):
        small = cv2.resize(
            crop, None, fx=zoom, fy=zoom * chance.uniform(0.9, 1), interpolation=cv2.INTER_NEAREST
        )
    else:
        shift_px = chance.choice((-1, 1)) * chance.randint(1, 4)
        small = camera.interlaced(resized(crop, width * zoom, height * zoom), shift_px)
    if chance.odds(0.3):  # and then enlarged in blocks
        small = cv2.resize(small, None, fx=1.7, fy=1.7, interpolation=cv2.INTER_NEAREST)
    return resized(small, width, height)


def _washed_out(half: Image, chance: Chance) -> Image:
    """A sheen that wipes out the ink. Without it, a three that has lost two pips passes for an ace."""
    veil: Array = np.clip(chance.clouds(crops.HALF_SIZE, 3) * 0.7 + chance.uniform(0.4, 1.1), 0, 1)
    if chance.odds(0.55):
        spot = np.zeros(crops.HALF_SIZE[::-1], np.float32)
        middle = chance.choice((56, 56, chance.randint(30, 82))), chance.randint(30, 72)
        cv2.ellipse(spot, middle, (chance.randint(14, 34), chance.randint(14, 30)), 0, 0, 360, 1.0, -1)
        veil = cv2.blur(spot, (9, 9))
    paper = np.full_like(half, np.percentile(half[16:, 16:-16], 90, axis=(0, 1)))
    return cv2.blendLinear(paper, half, veil, 1 - veil)


def _crowded(half: Image, suit: str, chance: Chance) -> Image:
    """Some designers set a court's large pip hard against its index."""
    ink = half[8:40, 8:-8].reshape(-1, 3)
    colour = ink[(ink[:, 1].astype(int) - (ink[:, 2] if suit in "DH" else 0)).argmin()].tolist()
    width = chance.uniform(14, 24)
    pip = resized(
        lettering(SUIT_SIGNS[suit], chance.choice(SUIT_FONTS)), width, width * chance.uniform(0.9, 1.3)
    )
    x, y = width / 2 + chance.uniform(17, 24), len(pip) / 2 + chance.uniform(4, 12)
    for centre in (x, crops.HALF_SIZE[0] - x):
        stamp(half, pip, (centre, y), colour)
    return half


def degraded(half: Image, name: str, chance: Chance) -> Image:
    is_court = name[0] in "JQK"
    if is_court and chance.odds(0.2):
        half = _crowded(half, name[-1], chance)
    if chance.odds(0.14):
        half = _washed_out(half, chance)
    if chance.odds(0.05):
        half = cv2.merge([cv2.cvtColor(half, cv2.COLOR_BGR2GRAY)] * 3)
    # Hiding the pips makes it read the index; hiding an index, the pips.
    if chance.odds(0.2 if is_court else 0.27):
        return _without_pips(half)
    if chance.odds(0.06):
        left, right = chance.choice(((24, 88), (24, 112), (0, 22)))
        colour = half[chance.randrange(10, 60), chance.randrange(10, 100)].tolist()
        cv2.rectangle(half, (left, chance.randint(0, 30) if left else 0), (right, 72), colour, -1)
    return half
