"""Where the camera stands, how the table is lit, and what a cheap sensor does to the picture."""

import math
from functools import cache

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, transform
from training.render.chance import Chance
from training.render.ink import resized


def perspective(tilt: float, bearing: float, roll: float, distance_mm: float) -> Array:
    """Maps the table to a picture plane, at the same scale near the origin. Angles in degrees."""

    def spin(degrees: float) -> Array:
        return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])

    lean = math.radians(tilt)
    leaning = np.array([[1, 0, 0], [0, math.cos(lean), 0], [0, -math.sin(lean) / distance_mm, 1]])
    view: Array = spin(roll - bearing) @ leaning @ spin(bearing)
    return view


def framed(
    view: Array,
    subject_mm: Array,
    size: tuple[int, int],
    fill: float,
    place: tuple[float, float] = (0.5, 0.5),
) -> Array:
    """Zoom and pan until the subject spans `fill` of the picture; `place` shares out the room left over."""
    seen = transform(subject_mm, view)
    low, extent = seen.min(axis=0), np.ptp(seen, axis=0)
    zoom = fill * float(min(size / extent))
    left, top = (size - zoom * extent) * place - zoom * low
    framing: Array = np.array([[zoom, 0, left], [0, zoom, top], [0, 0, 1]]) @ view
    return framing


def add_glare(picture: Image, centre: Array, radii: tuple[float, float], strength: float) -> Image:
    height, width = picture.shape[:2]
    across = np.exp(-(((np.arange(width, dtype=np.float32) - centre[0]) / radii[0]) ** 2))
    down = np.exp(-(((np.arange(height, dtype=np.float32) - centre[1]) / radii[1]) ** 2))
    veil = cv2.convertScaleAbs(np.outer(down, across), alpha=255 * strength)
    return cv2.add(picture, cv2.multiply(255 - picture, cv2.merge([veil] * 3), scale=1 / 255))


def light(picture: Image, chance: Chance) -> Image:
    """Uneven light, cast shadows, a coloured lamp, and an exposure that may be far out."""
    coarse = 80, 60
    field = np.exp(chance.clouds(coarse, chance.randint(2, 4)) * chance.uniform(0.02, 0.22))
    if chance.odds(0.3):
        shadow = (chance.clouds(coarse, chance.randint(3, 6)) > 0.4).astype(np.float32)
        field *= 1 - chance.uniform(0.2, 0.65) * cv2.GaussianBlur(shadow, (0, 0), chance.uniform(0.4, 3))
    exposure = chance.weighted({(0.6, 1.1): 62, (0.2, 0.6): 17, (1.1, 1.7): 13, (1.7, 3): 3})
    lamp = chance.weighted(
        {
            (1, 1, 1): 60,
            (0.72, 0.88, 1): 15,
            (0.4, 0.7, 1): 9,
            (1, 0.88, 0.75): 10,
            (1, 0.65, 0.45): 3,
            (0.2, 0.25, 1): 2,
            (0.7, 1, 0.75): 1,
        }
    )
    gains = np.array(lamp, np.float32) * np.exp(0.04 * chance.normal(3)) * chance.uniform(*exposure)
    gain = resized(
        cv2.convertScaleAbs(field[..., None] * gains, alpha=64), picture.shape[1], picture.shape[0]
    )
    return cv2.multiply(picture, gain, scale=1 / 64)


def striped(
    picture: Image, stripes: float, degrees: float, shade: float, softness: float = 0.02, phase: float = 0
) -> Image:
    """Half the picture darkened to `shade`. At 0 degrees the stripes lie level; `softness` is in stripes."""
    height, width = picture.shape[:2]
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    across = np.add.outer(
        np.arange(height, dtype=np.float32) * cosine, np.arange(width, dtype=np.float32) * sine
    )
    wave = np.sin(math.tau * (across * (stripes / float(np.ptp(across))) + phase))
    gain = shade + (1 - shade) * np.clip(0.5 + wave / (math.tau * softness), 0, 1)
    return cv2.multiply(picture, cv2.merge([cv2.convertScaleAbs(gain, alpha=255)] * 3), scale=1 / 255)


def hard_light(picture: Image, chance: Chance, card_px: float) -> Image:
    """The edge of a shadow, sun through blinds, or the bands of an LED lamp."""
    degrees = 0 if chance.odds(0.45) else chance.uniform(0, 180)
    period = max(card_px * chance.log_uniform(0.13, chance.choice((1, 5))), 26)
    return striped(
        picture,
        picture.shape[0] / period,
        degrees,
        chance.uniform(0.25, chance.choice((0.4, 0.65))),
        chance.log_uniform(0.005, 0.2),
        chance.random(),
    )


@cache
def _grain() -> Array:
    noise = np.random.default_rng(0).normal(0, 1, (1400, 2200, 4)).astype(np.float32)
    mixed = noise[..., :1] * 0.8 + cv2.blur(noise[..., 1:], (2, 2)) * 1.2
    grain: Array = cv2.convertScaleAbs(mixed * 32 + 128)
    return grain


def add_noise(picture: Image, sigma: float, chance: Chance) -> Image:
    height, width = picture.shape[:2]
    top, left = chance.randint(0, 1400 - height), chance.randint(0, 2200 - width)
    return cv2.addWeighted(
        picture, 1, _grain()[top : top + height, left : left + width], sigma / 32, -4 * sigma
    )


def shaken(picture: Image, length: float, degrees: float) -> Image:
    size = int(length) | 1
    step = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]) * length / 2
    kernel = np.zeros((size, size), np.float32)
    cv2.line(
        kernel,
        np.rint(size // 2 - step).astype(int).tolist(),
        np.rint(size // 2 + step).astype(int).tolist(),
        1.0,
    )
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def interlaced(picture: Image, shift_px: int) -> Image:
    """Every other line is shifted, as by a capture stick."""
    combed = picture.copy()
    combed[1::2] = np.roll(picture[1::2], shift_px, axis=1)
    return combed


def capture(picture: Image, chance: Chance, card_px: float) -> bytes:
    """A JPEG of the picture. Blur goes by the size of the cards, so that most stay legible."""
    flaw = chance.weighted({"none": 57, "soft": 25, "blurred": 5, "shaken": 6, "sharpened": 7, "combed": 3})
    if flaw == "soft":
        picture = cv2.GaussianBlur(picture, (0, 0), max(card_px * chance.uniform(0.003, 0.009), 0.45))
    elif flaw == "blurred":
        picture = cv2.GaussianBlur(picture, (0, 0), min(card_px * chance.uniform(0.009, 0.028), 6))
    elif flaw == "shaken":
        picture = shaken(
            picture, min(max(card_px * chance.uniform(0.02, 0.11), 3), 21), chance.uniform(0, 180)
        )
    elif flaw == "combed":
        picture = interlaced(picture, chance.choice((-1, 1)) * chance.randint(1, 4))
    elif flaw == "sharpened":
        amount = chance.uniform(0.4, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.3), -amount, 0)
    if chance.odds(0.08):  # a smeared lens spreads the white of a card over its ink
        bloom = cv2.blur(picture, (max(round(card_px * chance.uniform(0.04, 0.15)), 3),) * 2)
        picture = cv2.addWeighted(picture, 0.7, bloom, chance.uniform(0.3, 0.7), 0)
    haze = chance.uniform(0, chance.choice((35, 35, 35, 80))) if chance.odds(0.3) else 0
    tones = haze + (255 - haze) * np.linspace(0, 1, 256) ** chance.log_uniform(0.7, 1.4)
    picture = cv2.LUT(picture, tones.astype(np.uint8))
    if chance.odds(0.6):
        picture = add_noise(picture, chance.log_uniform(1, 11), chance)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(40, 93)])[1].tobytes()
