"""Cuts the gap classifier's examples from rendered scenes."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from fifthcard.vision import crops
from fifthcard.vision.geometry import Array, Image, Place, Quad, box, homography, transform, turned
from training.examples import UNKNOWN, Example, decode, fill
from training.index_examples import LEGIBLE, SHORTEST_INDEX_PX, is_plain, jittered, shown_indices
from training.render.chance import Chance
from training.render.truth import PrintedIndex, Scene, Thing
from training.retouch import banded, relit

COVERED = 0.65
UNCOVERED = 0.85
"""Shares of an index that show. Below the first it may go unseen, so its card must be known by its edge."""
THINNEST_STRIP = 0.015
"""In lengths of a card, as are the next two: a little over a millimetre."""
SHORTEST_STRIP = 0.09
FURTHEST_CORNER = 0.24
"""From one card's corner to the next's. Beyond it the next index is out of view."""
THINNEST_STRIP_PX = 2
LENGTH_ERROR = 0.07
"""The length of a card in a spread is only estimated."""
USES_OF_AN_INDEX = 4
"""Rendering it costs more than learning from it."""

_CROP = box(0, 0, *crops.GAP_SIZE)
_CELLS = crops.GAP_SIZE[0] // 8, crops.GAP_SIZE[1] // 8
_PIXELS_TO_A_LENGTH = float(np.mean(crops.GAP_SIZE / np.ptp(crops.BESIDE_INDEX, axis=0)))


def _card_px(index: PrintedIndex) -> float:
    return abs(Place.of(index.card).down)


def _owners(scene: Scene, region: Quad) -> Image:
    """Which thing shows in each pixel of a crop, counting from 1."""
    owners, to_crop = np.zeros(crops.GAP_SIZE[::-1], np.uint8), homography(region, _CROP)
    for number, thing in enumerate(scene.things, 1):
        fill(owners, transform(thing.quad, to_crop), number)
    for outline in scene.hands:
        fill(owners, transform(outline, to_crop), 0)
    return owners


def _like_corner(other: Thing, index: PrintedIndex) -> tuple[float, float]:
    """How far off the other card's like corner is, in lengths of a card, and how much of its index shows."""
    side = int(index.on_the_right)
    apart, corner = min(
        (math.dist(corner, index.card[side]), corner)
        for quarters in (0, 2)
        for corner in [turned(other.quad, quarters)[side].tolist()]
    )
    shown = [each.visible for each in other.indices if each.card[int(each.on_the_right)].tolist() == corner]
    return apart / _card_px(index), max(shown, default=0)


def _labels(scene: Scene, card: Thing, index: PrintedIndex, region: Quad) -> Array:
    """Whether the next card shows an edge and no index, and in which cells any such card shows."""
    owners = _owners(scene, region)
    own = next(number for number, thing in enumerate(scene.things, 1) if thing is card)
    rim = cv2.dilate((owners == own).view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    thinnest = _PIXELS_TO_A_LENGTH * max(THINNEST_STRIP, THINNEST_STRIP_PX / _card_px(index))
    covered, answer = np.zeros_like(owners), 0
    for number, other in enumerate(scene.things, 1):
        shows = owners == number
        if number == own or np.count_nonzero(shows) < 12:
            continue
        apart, legibility = _like_corner(other, index)
        if (other.is_face_up and legibility > UNCOVERED) or apart > 2 * FURTHEST_CORNER:
            continue
        depths = cv2.distanceTransform(shows.view(np.uint8), cv2.DIST_L2, 3)
        is_plain_to_see = (
            np.count_nonzero(shows & rim) > SHORTEST_STRIP * _PIXELS_TO_A_LENGTH
            and np.count_nonzero(2 * depths > thinnest + 0.5) > SHORTEST_STRIP * _PIXELS_TO_A_LENGTH
        )
        # The margin of a back is as white as a face's, so a back says nothing either way.
        is_covered = other.is_face_up and legibility < COVERED and apart < FURTHEST_CORNER
        covered[shows] = 255 * is_covered
        answer = 1 if answer == 1 or (is_covered and is_plain_to_see and number < own) else UNKNOWN
    cells = np.minimum(cv2.resize(covered, _CELLS, interpolation=cv2.INTER_AREA) / 100, 1)
    return np.append(answer, cells).astype(np.float32)


def _is_sharp(crop: Image) -> bool:
    """Where the index itself is too faint or blurred to read, the question is never asked."""
    index = crop[30:54, 48:70]
    return cv2.norm(index[:, 2:], index[:, :-2], cv2.NORM_INF) > max(25, 0.24 * int(index.max()))


def gap_classifier_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    if is_plain(scene) and chance.odds(0.85):
        return
    pyramid = crops.Pyramid(decode(scene))
    for card, index in shown_indices(scene, LEGIBLE):
        # The feet of a spread are seldom asked about.
        is_head = np.array_equal(index.card, card.quad) and not index.on_the_right
        if math.dist(*index.ends) < 1.2 * SHORTEST_INDEX_PX or not (is_head or chance.odds(0.15)):
            continue
        exact = crops.beside_index(index.ends, index.on_the_right, _card_px(index))
        labels = _labels(scene, card, index, exact)
        if labels[0] == UNKNOWN or not _is_sharp(pyramid.crop(exact, crops.GAP_SIZE)):
            continue
        for _ in range(USES_OF_AN_INDEX):
            card_px = _card_px(index) * math.exp(chance.gauss(0, LENGTH_ERROR))
            region = crops.beside_index(jittered(index.ends, chance, 0.05), index.on_the_right, card_px)
            crop = pyramid.crop(region, crops.GAP_SIZE)
            yield relit(banded(crop, chance, most_stripes=3) if chance.odds(0.02) else crop, chance), labels
