"""Sets the temperature and the trust threshold on real photographs that training never saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from fifthcard.models.loader import Calibration, Models
from fifthcard.vision.aligning import align
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.evidence import DOUBTED, Evidence, gather, weigh
from fifthcard.vision.finding import find
from fifthcard.vision.geometry import Array, Image, side_lengths
from training.render import camera
from training.render.art import HELD_OUT_SOURCES, read_labels, read_picture
from training.render.chance import Chance

SPOILT_COPIES = 7
"""Clean photos give almost no misreadings to calibrate on, so each is also shrunk, relit and blurred."""
TEMPERATURES = np.arange(0.8, 2.45, 0.1)
MOST_MISREAD = 0.002
"""The share of trusted cards that may be wrong, spoilt copies included."""
LOWEST_TRUST = 0.95
"""A few hundred photos cannot vouch for less, however few of them are misread."""


@dataclass(frozen=True)
class _Trial:
    evidence: Evidence
    right: bool


def _read(models: Models, photo: Image) -> list[Evidence]:
    pyramid = Pyramid(photo)
    return gather(models, pyramid, align(models.aligner, pyramid, find(models.finder, pyramid)[1]))


def _spoilt(photo: Image, card_px: float, chance: Chance) -> Image:
    zoom = min(chance.log_uniform(55, 260) / card_px, 1)
    small = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    jpeg = camera.capture(camera.light(small, chance), chance, zoom * card_px)
    spoilt = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert spoilt is not None
    return spoilt


def _trials(models: Models, photos: Path, chance: Chance) -> Iterator[_Trial]:
    held_out = [label for label in read_labels(photos) if label["source"] in HELD_OUT_SOURCES]
    for label in tqdm(held_out, "calibration", unit="photo"):
        photo = read_picture(photos / label["file"])
        found = _read(models, photo)
        card_px = max((float(side_lengths(each.corners).max()) for each in found), default=200)
        for _ in range(SPOILT_COPIES):
            found += _read(models, _spoilt(photo, card_px, chance))
        yield from (_Trial(each, str(each.guess) in label["cards"]) for each in found)


def _confidences(trials: list[_Trial], temperature: float) -> Array:
    """As the reader would give them: a guess that one of its checks doubted stays doubted."""
    found = [trial.evidence for trial in trials]
    ceilings = [DOUBTED if each.confidence == DOUBTED else 1 for each in found]
    weighed = [weigh(each.corners, each.halves, temperature).confidence for each in found]
    confidences: Array = np.minimum(weighed, ceilings)
    return confidences


def choose_trust(confidences: Array, right: Array) -> float:
    """The lowest threshold at and above which few enough trusted cards are wrong."""
    trust = 0.999
    for threshold in np.arange(0.995, LOWEST_TRUST - 0.001, -0.005):
        trusted = confidences >= threshold
        if (trusted & ~right).sum() > MOST_MISREAD * trusted.sum():
            break
        trust = round(float(threshold), 3)
    return trust


def calibrate(models: Models, photos: Path, seed: int) -> Calibration:
    trials = list(_trials(models, photos, Chance(f"{seed} calibration")))
    right = np.array([trial.right for trial in trials])

    def surprise(temperature: float) -> float:
        confidences = _confidences(trials, temperature).clip(1e-4, 1 - 1e-4)
        return float(-np.log(np.where(right, confidences, 1 - confidences)).mean())

    temperature = round(float(min(TEMPERATURES, key=surprise)), 2)
    confidences = _confidences(trials, temperature)
    trust = choose_trust(confidences, right)
    trusted = confidences >= trust
    print(f"{len(trials)} outlines, {right.sum()} guessed right. Temperature {temperature}, trust {trust}:")
    print(f"{(trusted & right).sum()} trusted and right, {(trusted & ~right).sum()} trusted and wrong.")
    for low, high in ((0.5, 0.8), (0.8, 0.9), (0.9, 0.97), (0.97, 1.01)):
        band = (confidences >= low) & (confidences < high)
        print(f"confidence {low} to {min(high, 1)}: {(band & right).sum()} right of {band.sum()}")
    return Calibration(temperature, trust)
