"""Sets the temperature and the trust threshold on real photographs that training never saw."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from tqdm import tqdm

from fifthcard.app.store.labels import load_labels
from fifthcard.models.labels import DOUBTED, best_guess
from fifthcard.models.networks import Classifier, Models
from fifthcard.vision.crops import Pyramid, both_halves
from fifthcard.vision.geometry import Array, Image, side_lengths
from fifthcard.vision.index.classify import Index, classify_indices
from fifthcard.vision.index.detect import detect_indices, regions_around
from fifthcard.vision.reader import PlayingCardReader
from fifthcard.vision.whole.classify import Candidate, read_outlines, weigh_halves
from fifthcard.vision.whole.detect import detect_cards
from training.render import camera
from training.render.art import HELD_OUT_SOURCES, read_picture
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
    guess: str
    card_px: float
    confidence_at: Callable[[float], float]
    """Given a temperature."""


Trials = Callable[[Models, Image], list[_Trial]]
AnyClassifier = TypeVar("AnyClassifier", bound=Classifier)


def _confidence_of_whole(
    card: Candidate, halves: Array, named: Container[object], temperature: float
) -> float:
    """As the reader would give it: a guess that its indices or another check overruled stays doubted."""
    is_overruled = card.confidence >= LOWEST_TRUST and card.guess not in named
    ceiling = DOUBTED if is_overruled or card.confidence == DOUBTED else 1
    return min(weigh_halves(card.corners, halves.tolist(), temperature).confidence, ceiling)


def whole_cards(models: Models, photo: Image) -> list[_Trial]:
    pyramid, classifier = Pyramid(photo), models.card_classifier
    _, rough = detect_cards(models.card_detector, pyramid)
    lenient = replace(classifier, trust=LOWEST_TRUST)
    table = PlayingCardReader(replace(models, card_classifier=lenient)).read(photo)
    named = {each.card for each in table.cards}
    return [
        _Trial(
            str(each.guess),
            float(side_lengths(each.corners).max()),
            partial(_confidence_of_whole, each, classifier.run(both_halves(pyramid, [each.corners])), named),
        )
        for each in read_outlines(models, pyramid, rough)
    ]


def _confidence_of_index(index: Index, temperature: float) -> float:
    ceiling = DOUBTED if index.confidence == DOUBTED else 1
    return min(best_guess((index.logits / temperature).tolist())[1], ceiling)


def single_indices(models: Models, photo: Image) -> list[_Trial]:
    pyramid = Pyramid(photo)
    maps, rough = detect_cards(models.card_detector, pyramid)
    return [
        _Trial(str(index.guess), card_px, partial(_confidence_of_index, index))
        for region, card_px in regions_around(pyramid.frame, maps, rough, [])
        for index in classify_indices(detect_indices(models, pyramid, region, card_px), [])
    ]


def _spoilt(photo: Image, card_px: float, chance: Chance) -> Image:
    zoom = min(chance.log_uniform(55, 260) / card_px, 1)
    small = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    jpeg = camera.capture(camera.light(small, chance), chance, zoom * card_px)
    spoilt = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert spoilt is not None
    return spoilt


def _marked(models: Models, read: Trials, photos: Path, chance: Chance) -> Iterator[tuple[_Trial, bool]]:
    held_out = [label for label in load_labels(photos) if label.source in HELD_OUT_SOURCES]
    for label in tqdm(held_out, "calibration", unit="photo"):
        photo = read_picture(photos / label.file)
        found = read(models, photo)
        card_px = max((each.card_px for each in found), default=200)
        for _ in range(SPOILT_COPIES):
            found += read(models, _spoilt(photo, card_px, chance))
        yield from ((each, each.guess in map(str, label.cards)) for each in found)


def _confidences(trials: list[_Trial], temperature: float) -> Array:
    return np.array([trial.confidence_at(temperature) for trial in trials])


def choose_trust(confidences: Array, right: Array) -> float:
    """The lowest threshold at and above which few enough trusted cards are wrong."""
    trust = 0.999
    for threshold in np.arange(0.995, LOWEST_TRUST - 0.001, -0.005):
        trusted = confidences >= threshold
        if (trusted & ~right).sum() > MOST_MISREAD * trusted.sum():
            break
        trust = round(float(threshold), 3)
    return trust


def calibrate(
    classifier: AnyClassifier, models: Models, read: Trials, photos: Path, seed: int
) -> AnyClassifier:
    marked = list(_marked(models, read, photos, Chance(f"{seed} calibration")))
    trials, right = [trial for trial, _ in marked], np.array([is_right for _, is_right in marked], bool)

    def surprise(temperature: float) -> float:
        confidences = _confidences(trials, temperature).clip(1e-4, 1 - 1e-4)
        return float(-np.log(np.where(right, confidences, 1 - confidences)).sum())

    temperature = round(float(min(TEMPERATURES, key=surprise)), 2)
    confidences = _confidences(trials, temperature)
    trust = choose_trust(confidences, right)
    trusted = confidences >= trust
    print(f"{len(trials)} readings, {right.sum()} guessed right. Temperature {temperature}, trust {trust}:")
    print(f"{(trusted & right).sum()} trusted and right, {(trusted & ~right).sum()} trusted and wrong.")
    for low, high in ((0.5, 0.8), (0.8, 0.9), (0.9, 0.97), (0.97, 1.01)):
        band = (confidences >= low) & (confidences < high)
        print(f"confidence {low} to {min(high, 1)}: {(band & right).sum()} right of {band.sum()}")
    return replace(classifier, temperature=temperature, trust=trust)
