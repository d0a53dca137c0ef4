"""Cuts the kind classifier's examples from rendered scenes: whole outlines, with their surroundings."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.vision import crops
from fifthcard.vision.geometry import Image, Quad, is_convex, scaled, side_lengths, turned
from training.examples import Example, can_be_outlined, decode, is_blank, jittered, misfit, no_cards
from training.phantoms import phantoms
from training.render.chance import Chance
from training.render.faces import recoloured
from training.render.truth import Scene, Thing
from training.retouch import backlit, banded, burnt, coarsened, relit, speckled

SHORTEST_PX = 18


def _odds_of_use(thing: Thing) -> float:
    """Pips are plentiful and easy. Courts and aces are what a joker must be told from."""
    if thing.kind is Kind.FACE:
        return 0.3 if thing.name[0] in "AJQK" else 0.12
    return {Kind.JOKER: 1, Kind.BACK: 0.75}.get(thing.kind, 0.7)


def _outline(thing: Thing, chance: Chance) -> Quad:
    quad = thing.quad
    if thing.kind is not Kind.FACE and chance.odds(0.25):
        # With no white border to go by, the detectors see only the middle, or take in some cloth.
        quad = scaled(quad, chance.log_uniform(0.7, 1.2))
    quarters = chance.choice((0, 2)) + chance.odds(0.08 if thing.is_face_up else 0.25)
    return jittered(turned(quad, quarters), chance, chance.uniform(0.004, chance.choice((0.03, 0.03, 0.08))))


def _outlines(scene: Scene, pyramid: crops.Pyramid, chance: Chance) -> Iterator[tuple[Quad, Kind]]:
    for thing in scene.things:
        if sum(thing.visible) > 0.7 and can_be_outlined(thing) and chance.odds(_odds_of_use(thing)):
            yield _outline(thing, chance), thing.kind
        elif thing.is_face_up and 0.1 < sum(thing.visible) <= 0.7 and chance.odds(0.08):
            yield jittered(thing.quad, chance, 0.04), Kind.MISFIT
        if thing.kind is Kind.FACE and sum(thing.visible) > 1.6 and chance.odds(0.07):
            yield jittered(misfit(thing, scene, chance), chance, 0.03), Kind.MISFIT
    if chance.odds(0.5):
        for quad in (*islice(phantoms(scene, pyramid), 3), *islice(no_cards(scene, chance), 2)):
            yield jittered(turned(quad, chance.choice((0, 2))), chance, 0.02), Kind.OTHER


def _spoilt(crop: Image, chance: Chance) -> Image:
    crop = cv2.flip(crop, 1) if chance.odds(0.3) else crop
    crop = recoloured(crop, chance) if chance.odds(0.12) else crop
    if chance.odds(0.06):
        crop = banded(crop, chance, most_stripes=4)
    elif chance.odds(0.07):
        crop = burnt(crop, chance)
    elif chance.odds(0.08) and crop.mean() > 90:
        crop = backlit(crop, chance)
    elif chance.odds(0.06):
        crop = coarsened(crop, chance.uniform(0.35, 0.7))
    return relit(speckled(crop, chance) if chance.odds(0.08) else crop, chance)


def kind_classifier_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    pyramid = crops.Pyramid(decode(scene))
    for quad, kind in _outlines(scene, pyramid, chance):
        if is_convex(quad) and side_lengths(quad).min() > SHORTEST_PX:
            crop = _spoilt(pyramid.cut(quad, crops.CONTEXT), chance)
            if not (kind is Kind.BACK and is_blank(crop, margin=24)):
                yield crop, np.array(kind)
