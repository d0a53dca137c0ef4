"""Cuts the examples of the index detector and the index classifier from rendered scenes."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import RANKS, SUITS, Kind
from fifthcard.vision import crops
from fifthcard.vision.geometry import (
    Array,
    Image,
    box,
    homography,
    side_lengths,
    to_picture,
    transform,
)
from training import outputs
from training.examples import UNKNOWN, USES_OF_A_DECODING, Example, decode, fill
from training.render.chance import Chance
from training.render.truth import SCENE_SIZE, PrintedIndex, Scene, Thing
from training.retouch import badly_sampled, banded, coarsened, heavily_inked, relit, speckled

INDEX_DETECTOR_SIDE = 160
CARD_LENGTHS_PX = 90, 210
"""As the index detector is shown them."""
WORTH_MARKING = 0.3
ILLEGIBLE = 0.5
LEGIBLE = 0.62
"""Shares of an index that show. One that is marked but illegible is there to be doubted."""
SHORTEST_INDEX_PX = 11

_CELLS = INDEX_DETECTOR_SIDE // crops.INDEX_MAP_STRIDE
_CELL_MIDDLES = np.stack(np.meshgrid(np.arange(_CELLS), np.arange(_CELLS))).astype(np.float32) + 0.5


def _paper_and_hands(scene: Scene, to_input: Array) -> list[Array]:
    """Paper is drawn through a hand: a card under a thumb is still a card."""
    paper, hands, in_view = np.zeros((3, INDEX_DETECTOR_SIDE, INDEX_DETECTOR_SIDE), np.uint8)
    for thing in scene.things:
        fill(paper, transform(thing.quad, to_input), 255 * thing.is_face_up)
    for outline in scene.hands:
        fill(hands, transform(outline, to_input), 255)
    fill(in_view, transform(box(0, 0, *SCENE_SIZE), to_input), 255)
    layers = paper & in_view, paper & in_view & hands
    return [cv2.resize(layer, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / 255 for layer in layers]


def is_plain(scene: Scene) -> bool:
    return all(thing.buried < 0.3 for thing in scene.things)


def shown_indices(scene: Scene, least: float) -> list[tuple[Thing, PrintedIndex]]:
    faces = [thing for thing in scene.things if thing.is_face_up]
    return [(thing, index) for thing in faces for index in thing.indices if index.visible > least]


def _mark(maps: Array, ends: Array) -> None:
    middle, up = ends.mean(axis=0) / crops.INDEX_MAP_STRIDE, ends[0] - ends[1]
    if not ((middle > -1) & (middle < _CELLS + 1)).all():
        return
    height = math.hypot(*up)
    offsets = middle[:, None, None] - _CELL_MIDDLES
    nearness = np.exp(-np.square(offsets).sum(axis=0) / (2 * max(0.03 * height, 0.8) ** 2))
    nearest = nearness > np.maximum(maps[labels.INDEX], 0.02)
    maps[labels.INDEX, nearest] = nearness[nearest]
    maps[labels.INDEX_OFFSET, nearest] = offsets[:, nearest] / crops.INDEX_MAP_STRIDE
    maps[labels.INDEX_UP, nearest] = up[:, None] / height
    maps[labels.INDEX_LOG_HEIGHT, nearest] = math.log(height / labels.USUAL_INDEX_PX)


def index_detector_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    if is_plain(scene) and chance.odds(0.6):
        return
    pyramid = crops.Pyramid(decode(scene))
    marked = [index for _, index in shown_indices(scene, WORTH_MARKING)]
    for _ in range(3):
        thing = chance.choice(scene.things)
        side = INDEX_DETECTOR_SIDE * side_lengths(thing.quad).max() / chance.log_uniform(*CARD_LENGTHS_PX)
        near = chance.choice(marked).quad if marked and chance.odds(0.7) else thing.quad
        middle = near.mean(axis=0) + chance.normal(2) * side * chance.choice((0.2, 0.2, 0.2, 0.5))
        window = cv2.boxPoints((middle.tolist(), (side, side), chance.uniform(0, 360)))
        window = np.roll(window[:: -1 if chance.odds(0.2) else 1], chance.randrange(4), axis=0)
        to_input = homography(window, box(0, 0, INDEX_DETECTOR_SIDE, INDEX_DETECTOR_SIDE))
        maps = np.zeros((outputs.INDEX_DETECTOR_OUTPUTS, _CELLS, _CELLS), np.float32)
        maps[labels.PAPER], maps[labels.HAND_ON_PAPER] = _paper_and_hands(scene, to_input)
        for index in marked:
            _mark(maps, transform(index.ends, to_input))
        yield relit(pyramid.crop(window, (INDEX_DETECTOR_SIDE, INDEX_DETECTOR_SIDE)), chance), maps


def _index_axes(ends: Array) -> Array:
    """Rows of one height across an index and one height down it, given its top and its foot."""
    down = ends[1] - ends[0]
    return np.array([[down[1], -down[0]], down], np.float32)


def jittered(ends: Array, chance: Chance, most: float = 0.11) -> Array:
    spread = chance.uniform(0.01, chance.weighted({0.04: 7, most: 3}))
    turn, size = chance.gauss(0, 2.2 * spread), math.exp(chance.gauss(0, 1.8 * spread))
    half = 0.5 * size * np.array([math.sin(turn), math.cos(turn)])
    moved: Array = (np.array([-half, half]) + chance.normal(2) * spread) @ _index_axes(ends)
    return np.asarray(moved + ends.mean(axis=0), np.float32)


def _geometry(index: PrintedIndex, seen: Array, mirrored: bool) -> list[float]:
    """The side that the index is on, its ends, and its card's corner and sides, as the crop shows them."""
    to_crop = np.linalg.inv(_index_axes(seen)) * (-1 if mirrored else 1, 1)
    ends, card = ((points - seen.mean(axis=0)) @ to_crop for points in (index.ends, index.card))
    corner, beside, _, below = card[[1, 0, 3, 2]] if index.on_the_right else card
    on_the_right = index.on_the_right != mirrored
    across = corner - beside if on_the_right else beside - corner
    return [on_the_right, *ends.ravel(), *corner, *across, *(below - corner)]


def _false_index(thing: Thing, chance: Chance) -> Array:
    """What may be marked by mistake: an index the wrong way up or half missed, a pip, a picture.

    A pip or a picture that the edge of the card above has sliced is the likeliest of all.
    """
    ends = chance.choice(thing.indices).ends
    if not thing.is_face_up and chance.odds(0.6):
        return ends
    style = chance.weighted(
        {"upside down": 2, "sideways": 1, "slipped": 1.5, "pip": 6, "anywhere": 2, "sliced": 5}
    )
    across, down = _index_axes(ends)
    if style == "sliced":
        side, along = chance.choice((-1, 1)), chance.uniform(0.25, 0.92)
        middle = to_picture(np.array([[0.5 + side * chance.uniform(0.5, 0.62), along]]), thing.quad)
        half = down * chance.choice((-1, 1)) * chance.uniform(0.4, 0.85)
        return np.asarray(middle + np.array([-half, half]))
    if style == "upside down":
        return np.asarray(ends[::-1] + down * chance.choice((0, 0, -0.4, 0.4)))
    if style == "slipped":
        return np.asarray(ends + down * chance.choice((-1, 1)) * chance.uniform(0.45, 0.8))
    if style == "sideways":
        return np.asarray(ends.mean(axis=0) + np.array([across, -across]) * chance.choice((-0.5, 0.5)))
    reach = (0.12, 0.88) if style == "pip" else (-0.6, 1.6)
    middle = to_picture(np.array([[chance.uniform(*reach), chance.uniform(*reach)]]), thing.quad)
    turn = chance.choice((0, math.pi, chance.uniform(0, math.tau)))
    half = (down * math.cos(turn) + across * math.sin(turn)) * chance.uniform(0.4, 0.8)
    return np.asarray(middle + np.array([-half, half]))


def _is_an_index(ends: Array, true_ends: Array) -> bool:
    misses = np.linalg.norm(true_ends - ends, axis=2).max(axis=1)
    return bool((misses < 0.35 * np.linalg.norm(ends[0] - ends[1])).any())


def index_classifier_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    """Labels are rank, suit, kind and whether it is mirrored, then `_geometry`."""
    if is_plain(scene) and chance.odds(0.5):
        return
    pyramid = crops.Pyramid(decode(scene))

    def picture(ends: Array, mirrored: bool) -> Image:
        crop = relit(crops.around_index(pyramid, ends), chance)
        crop = heavily_inked(crop, chance) if math.dist(*ends) > 22 and chance.odds(0.25) else crop
        crop = speckled(crop, chance) if chance.odds(0.04) else crop
        if math.dist(*ends) > 30 and chance.odds(0.15):
            crop = coarsened(crop, chance.uniform(0.45, 0.8))
        elif math.dist(*ends) > 30 and chance.odds(0.04):
            crop = badly_sampled(crop, chance)
        elif chance.odds(0.04):
            crop = banded(crop, chance, most_stripes=1.5)
        return cv2.flip(crop, 1) if mirrored else crop

    printed = shown_indices(scene, 0.15)
    for thing, index in printed * USES_OF_A_DECODING:
        if index.visible < WORTH_MARKING or side_lengths(index.quad)[1] < SHORTEST_INDEX_PX:
            continue
        if thing.buried < 0.1 and len(thing.indices) == 4 and chance.odds(0.5):
            continue
        seen, mirrored = jittered(index.ends, chance), chance.odds(0.2)
        kind = (
            thing.kind if index.visible > LEGIBLE else Kind.MISFIT if index.visible < ILLEGIBLE else UNKNOWN
        )
        reading = [UNKNOWN, UNKNOWN, kind, UNKNOWN]
        if thing.name and kind is not Kind.MISFIT:
            reading = [RANKS.index(thing.name[:-1]), SUITS.index(thing.name[-1]), kind, mirrored]
        crop = picture(seen, mirrored)
        # A few that show next to nothing are enough to teach doubt.
        if np.ptp(crop[12:-10, 12:-12, 1]) > 28 or chance.odds(0.25):
            yield crop, np.array([*reading, *_geometry(index, seen, mirrored)], np.float32)

    true_ends = np.array([index.ends for _, index in printed]).reshape(-1, 2, 2)
    models = [thing for thing in scene.things if thing.indices]
    others = [thing for thing in models if not thing.is_face_up]
    for thing in (*chance.choices(models, k=4 + 2 * (not is_plain(scene)) if models else 0), *others):
        seen = jittered(_false_index(thing, chance), chance)
        if not _is_an_index(seen, true_ends):
            truth = [UNKNOWN, UNKNOWN, Kind.OTHER, *[UNKNOWN] * 12]
            yield picture(seen, chance.odds(0.2)), np.array(truth, np.float32)
