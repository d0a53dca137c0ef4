"""Seeded random choices."""

import colorsys
import math
import random
from collections.abc import Mapping
from typing import TypeVar

import cv2
import numpy as np

from fifthcard.vision.geometry import Array

T = TypeVar("T")
Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 255."""


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def normal(self, *shape: int) -> Array:
        values = [self.gauss(0, 1) for _ in range(math.prod(shape))]
        return np.array(values, np.float32).reshape(shape)

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.05, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        return 255 * blue, 255 * green, 255 * red

    def clouds(self, size: tuple[int, int], cells: int) -> Array:
        """Smooth noise of about unit spread."""
        return cv2.resize(self.normal(cells, cells), size, interpolation=cv2.INTER_CUBIC)
