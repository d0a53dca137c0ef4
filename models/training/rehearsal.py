"""Maps for refining the card detector, which teach it only what the shipped one misses.

Refined on the truth alone, it finds more faint cards, but also takes more real cloth for paper.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from fifthcard.models.labels import BODY
from fifthcard.models.loader import load_models
from fifthcard.vision.geometry import Array, Image, Quad, scaled

shipped_models = cache(load_models)

FOUND = 0.7
"""The mean probability over a card's body, above which the shipped detector needs no teaching."""
WITH_SURROUNDINGS = 1.25


def rehearsed(picture: Image, truth: Array, lessons: Sequence[Quad]) -> Array:
    """The shipped detector's own maps, but the true ones round each of the `lessons` that it misses.

    Those are outlines, in cells of the maps.
    """
    logits = shipped_models().card_detector.run(picture[None])[0]
    maps: Array = np.rint(255 / (1 + np.exp(-logits.clip(-20, 20)))).astype(np.uint8)
    for outline in lessons:
        corners = np.rint(scaled(outline, WITH_SURROUNDINGS).clip(-999, 999) - 0.5).astype(np.int32)
        around = cv2.fillConvexPoly(np.zeros(truth.shape[1:], np.uint8), corners, 1).view(bool)
        body = maps[BODY][around & (truth[BODY] > 128)]
        if body.size and body.mean() < 255 * FOUND:
            maps[:, around] = truth[:, around]
    return maps
