"""Cuts the two card detectors' examples from rendered scenes, and draws the maps that they should give."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from fifthcard.models.labels import BODY, BURIED, CORE, FACE_UP, Kind
from fifthcard.vision import crops
from fifthcard.vision.geometry import (
    Image,
    Quad,
    area,
    box,
    homography,
    scaled,
    side_lengths,
    transform,
    turned,
)
from training.examples import USES_OF_A_DECODING, WHOLE_SCENE, Example, can_be_outlined, decode, fill
from training.outputs import CARD_DETECTOR_OUTPUTS, COARSE_DETECTOR_OUTPUTS
from training.render.chance import Chance
from training.render.ink import filled
from training.render.paint import Shadow, lay
from training.render.truth import SCENE_SIZE, Scene, Thing
from training.retouch import (
    backlit,
    banded,
    burnt,
    relit,
    speckled,
)

CARD_MAP_STRIDE = 4
CORE_SHARE = 0.35
CARD_DETECTOR_SIZE = 256, 192
COARSE_DETECTOR_SIZE = 160, 128


def _with_black_backs(scene: Scene, halved: Image, chance: Chance) -> tuple[Scene, Image]:
    """Some things that lie clear are painted over. The scenes have too few to outweigh their dark clutter."""
    painted, things, table = halved.copy(), [], float(np.median(halved[::8, ::8]))
    black = filled((50, 70), chance.colour(saturation=(0, 0.4), value=(0, 0.4 * table / 255)))
    for thing in scene.things:
        is_turned = (
            table > 60 and min(thing.visible) > 0.9 and chance.odds(0.9 if thing.kind is Kind.OTHER else 0.45)
        )
        if is_turned:
            lay(painted, black, scaled(thing.quad, 1.03) / 2, Shadow(0.5, (0, 0), 0.6))
        things.append(replace(thing, kind=Kind.BACK) if is_turned else thing)
    return replace(scene, things=things), painted


def _is_card_shaped(thing: Thing, scene: Scene) -> bool:
    """Of the things that are no cards, those about as large as a card of the same scene."""
    areas = [abs(area(each.quad)) for each in scene.things if each.kind is not Kind.OTHER]
    return thing.kind is Kind.OTHER and bool(areas) and 0.6 < abs(area(thing.quad)) / median(areas) < 1.6


def card_detector_examples(
    scene: Scene, chance: Chance, size: tuple[int, int] = CARD_DETECTOR_SIZE
) -> Iterator[Example]:
    halved = decode(scene, cv2.IMREAD_REDUCED_COLOR_2)
    for _ in range(USES_OF_A_DECODING):
        shown = _with_black_backs(scene, halved, chance) if chance.odds(0.45) else (scene, halved)
        yield _card_detector_example(*shown, chance, size)


def coarse_detector_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    """What has the shape of a card is marked as one, since the kind classifier has the last word."""
    if chance.odds(0.8 if len(scene.things) < 8 else 0.3):
        things = [
            replace(each, kind=Kind.BACK) if _is_card_shaped(each, scene) else each for each in scene.things
        ]
        for picture, maps in card_detector_examples(
            replace(scene, things=things), chance, COARSE_DETECTOR_SIZE
        ):
            yield picture, maps[:COARSE_DETECTOR_OUTPUTS]


def _wide_window(scene: Scene, chance: Chance) -> Quad:
    zoom = chance.weighted({(1, 1): 4, (0.62, 1): 5, (1, 1.4): 1})
    width, height = (side * chance.uniform(*zoom) for side in SCENE_SIZE)
    height = min(max(height, width * 0.68), width * 0.82)
    height *= chance.log_uniform(0.7, 1.4) if chance.odds(0.3) else 1  # as in a video that was stretched
    left, top = chance.random() * (SCENE_SIZE[0] - width), chance.random() * (SCENE_SIZE[1] - height)
    if chance.odds(0.3):
        # Only a strip of the last card is left in view, which must still block a row.
        last = max(scene.things, key=lambda thing: thing.quad[:, 0].max()).quad[:, 0]
        left = min(last.min() + np.ptp(last) * chance.uniform(0.12, 0.5), SCENE_SIZE[0]) - width
    return box(left, top, left + width, top + height)


def _close_window(scene: Scene, chance: Chance) -> Quad:
    """One card fills much of it, or more than all."""
    quad = max(scene.things[-3:], key=lambda thing: abs(area(thing.quad))).quad
    height = min(max(side_lengths(quad).max() * chance.log_uniform(0.75, 2), 150), SCENE_SIZE[1])
    size = np.array([height * chance.uniform(1.05, 1.65), height])
    corner = (quad.mean(axis=0) + size * (0.13 * chance.normal(2) - 0.5)).clip(0, np.abs(SCENE_SIZE - size))
    return box(*corner, *(corner + size))


def _card_detector_example(scene: Scene, halved: Image, chance: Chance, size: tuple[int, int]) -> Example:
    window = _close_window(scene, chance) if chance.odds(0.13) else _wide_window(scene, chance)
    if chance.odds(0.5):
        window = window[[1, 0, 3, 2]]
    if chance.odds(0.35):
        window = turned(window, 2)
    matrix = homography(window / 2 - 0.5, box(0, 0, *CARD_DETECTOR_SIZE) - 0.5)
    border = chance.choice((cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE))
    picture = cv2.resize(cv2.warpAffine(halved, matrix[:2], CARD_DETECTOR_SIZE, borderMode=border), size)
    if chance.odds(0.15):
        picture = picture[..., chance.sample(range(3), 3)]
    if chance.odds(0.06):
        picture = banded(picture, chance, most_stripes=chance.choice((4, 12)))
    elif chance.odds(0.05):
        picture = burnt(picture, chance)
    elif chance.odds(0.13) and picture.mean() > 70:
        picture = backlit(picture, chance)
    picture = speckled(picture, chance) if chance.odds(0.08) else picture

    maps = np.zeros((CARD_DETECTOR_OUTPUTS, *size[::-1]), np.uint8)
    to_input = homography(window, box(0, 0, *size))
    for thing in scene.things:
        quad, shows = transform(thing.quad, to_input), thing.is_face_up and sum(thing.visible) > 0.03
        fill(maps[FACE_UP], quad, 255 * shows)
        fill(maps[BURIED], quad, 255 * (shows and thing.buried > 0.33))
        for layer, share in ((BODY, crops.BODY_SHARE), (CORE, CORE_SHARE)):
            fill(maps[layer], quad, 0)
            if thing.kind is not Kind.OTHER and can_be_outlined(thing):
                fill(maps[layer], scaled(quad, share), 255)
    # Widened, so that a strip thinner than a cell still fills one.
    maps[BURIED] = cv2.dilate(maps[BURIED], np.ones((5, 5), np.uint8))
    rendered = np.zeros(maps.shape[1:], np.uint8)
    cv2.fillConvexPoly(rendered, np.rint(transform(WHOLE_SCENE, to_input)).astype(np.int32), 255)
    shrink = 1 / CARD_MAP_STRIDE
    shown = relit(picture, chance)
    truth = np.stack(
        [
            cv2.resize(layer & rendered, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            for layer in maps
        ]
    )
    return shown, truth
