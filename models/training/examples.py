"""Cuts the aligner's and the card classifier's examples from rendered scenes, with fresh jitter."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice

import cv2
import numpy as np

from fifthcard.models.labels import (
    RANKS,
    SHIFT_UNIT,
    SUITS,
    Kind,
)
from fifthcard.vision import crops
from fifthcard.vision.geometry import (
    UNIT,
    Array,
    Image,
    Quad,
    area,
    box,
    enclosing_quad,
    is_convex,
    scaled,
    share_inside,
    side_lengths,
    to_card,
    to_picture,
    turned,
)
from fifthcard.vision.quality import is_past_reading
from training.phantoms import phantoms
from training.render import camera
from training.render.chance import Chance
from training.render.truth import SCENE_SIZE, Scene, Thing
from training.retouch import (
    badly_sampled,
    banded,
    burnt,
    coarsened,
    degraded,
    heavily_inked,
    relit,
    speckled,
)

Example = tuple[Image, Array]

WHOLE_SCENE = box(0, 0, *SCENE_SIZE)
UNKNOWN = -100
"""A label that the loss ignores."""
USES_OF_A_DECODING = 2
"""Decoding a scene costs more than cutting its examples."""
USES_FOR_TINY_CROPS = 4
MOST_BURIED = 0.42
"""A face with more than this under other things is left to be read by its index."""


def decode(scene: Scene, flags: int = cv2.IMREAD_COLOR) -> Image:
    picture = cv2.imdecode(np.frombuffer(scene.jpeg, np.uint8), flags)
    assert picture is not None
    return picture


def fill(layer: Image, outline: Array, value: int) -> None:
    cv2.fillPoly(layer, [np.rint((outline.clip(-2000, 2000) - 0.5) * 16).astype(np.int32)], value, shift=4)


def can_be_outlined(thing: Thing) -> bool:
    return thing.buried < (MOST_BURIED if thing.is_face_up else 0.6) and sum(thing.visible) > 0.2


def jittered(quad: Quad, chance: Chance, spread: float) -> Quad:
    """`spread` is a share of the card's side."""
    grown = (UNIT - 0.5) * np.exp(chance.normal(2) * spread) + 0.5
    return to_picture(grown + spread * (0.8 * chance.normal(4, 2) + 0.6 * chance.normal(2)), quad)


def _as_the_card_detector_sees(thing: Thing, chance: Chance) -> Quad:
    quad = thing.quad
    if chance.odds(0.45):
        return jittered(quad, chance, chance.uniform(0.005, 0.05))
    if thing.kind is Kind.BACK and chance.odds(0.35):
        # With no white border to go by, it sees only the middle of a back, or takes in some cloth.
        return jittered(scaled(quad, chance.log_uniform(0.68, 1.35)), chance, chance.uniform(0.02, 0.09))
    _, in_frame = cv2.intersectConvexConvex(scaled(quad, crops.BODY_SHARE), WHOLE_SCENE)
    if sum(thing.visible) < 1.8 and in_frame is not None and chance.odds(0.7):
        clipped = enclosing_quad(in_frame)
        quad = scaled(clipped, 1 / crops.BODY_SHARE) if is_convex(clipped) else quad
    elif chance.odds(0.2):
        # A blob with round corners gets a rectangle, whatever the perspective.
        quad = cv2.boxPoints(cv2.minAreaRect(scaled(quad, 0.92)))
    elif chance.odds(0.15):
        quad = to_picture(box(0, 0, 1, chance.uniform(0.6, 1.2)), turned(quad, chance.randrange(4)))
    return jittered(quad, chance, chance.uniform(0.02, 0.09))


def _mirrored(quad: Quad) -> Quad:
    return quad[[1, 0, 3, 2]]


def aligner_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    pyramid = crops.Pyramid(decode(scene))
    for thing in scene.things:
        if (
            sum(thing.visible) < 0.7
            or not can_be_outlined(thing)
            or side_lengths(thing.quad).min() < 12
            or (thing.kind is Kind.OTHER and chance.odds(0.8))
        ):
            continue
        for _ in range(USES_FOR_TINY_CROPS):
            rough, truth = turned(_as_the_card_detector_sees(thing, chance), chance.randrange(4)), thing.quad
            if not is_convex(rough):
                continue
            if chance.odds(0.3):
                rough, truth = _mirrored(rough), _mirrored(truth)
            corners = to_card(truth, rough)
            quarters = int(np.argmin([np.square(turned(corners, turn) - UNIT).sum() for turn in range(4)]))
            shifts = turned(corners, quarters) - UNIT
            if np.abs(shifts).max() < 0.8:
                crop = pyramid.cut(rough, crops.SURROUND)
                yield (
                    banded(crop, chance, most_stripes=8) if chance.odds(0.05) else crop,
                    np.append(shifts / SHIFT_UNIT, quarters % 2).astype(np.float32),
                )


def misfit(thing: Thing, scene: Scene, chance: Chance) -> Quad:
    """An outline gone wrong: sideways, around part of a card, astride two, or around both."""
    faces = [other for other in scene.things if other is not thing and other.kind is Kind.FACE]
    style = chance.choice(("sideways", "part", "astride", "both", "both"))
    if style == "part":
        part = to_picture(box(0, 0, 1, chance.uniform(0.35, 0.6)), turned(thing.quad, chance.randrange(4)))
        return turned(part, chance.randrange(4))
    if style == "sideways" or not faces:
        return turned(thing.quad, chance.choice((1, 3)))
    if style == "astride":
        return to_picture(
            UNIT + np.array([chance.choice((-1, 1)) * chance.uniform(0.35, 0.6), 0]), thing.quad
        )
    nearest = min(
        faces, key=lambda other: float(np.abs(other.quad.mean(axis=0) - thing.quad.mean(axis=0)).sum())
    )
    return turned(enclosing_quad(np.concatenate([thing.quad, nearest.quad])), chance.randrange(4))


def _is_clear_of_things(quad: Quad, scene: Scene) -> bool:
    return not any(cv2.intersectConvexConvex(quad, thing.quad)[0] > 0 for thing in scene.things)


def _bare_table(scene: Scene, chance: Chance) -> Quad | None:
    size = chance.log_uniform(30, 220)
    rectangle = (
        (chance.uniform(0, SCENE_SIZE[0]), chance.uniform(0, SCENE_SIZE[1])),
        (size, size * 1.4),
        chance.uniform(0, 360),
    )
    quad = jittered(cv2.boxPoints(rectangle), chance, 0.08)
    return quad if _is_clear_of_things(quad, scene) else None


def _beside(thing: Thing, scene: Scene, chance: Chance) -> Quad | None:
    """The cloth next to a card, which borrows that card's edge and lies where the cue would."""
    step = chance.choice((-1, 1)) * chance.uniform(1.02, 1.2)
    quad = to_picture(UNIT + np.array([step, 0]), thing.quad)
    is_bare = is_convex(quad) and share_inside(quad, WHOLE_SCENE) > 0.7 and _is_clear_of_things(quad, scene)
    return quad if is_bare else None


def no_cards(scene: Scene, chance: Chance) -> Iterator[Quad]:
    """Outlines of cloth and clutter."""
    if chance.odds(0.4) and (quad := _beside(chance.choice(scene.things), scene, chance)) is not None:
        yield jittered(quad, chance, 0.02)
    if chance.odds(0.4) and (quad := _bare_table(scene, chance)) is not None:
        yield quad
    for quad in scene.clutter[:3]:
        if is_convex(quad) and share_inside(quad, WHOLE_SCENE) > 0.7 and _is_clear_of_things(quad, scene):
            yield jittered(turned(quad, chance.randrange(4)), chance, 0.08)


def _is_hopeless(half: Image) -> bool:
    darkest, palest, *_ = cv2.minMaxLoc(half[10::2, 10:-10:2, 1])
    return palest - darkest < 30 or is_past_reading(half[None])


def is_blank(crop: Image, margin: int) -> bool:
    """Burnt white or lost in the dark. That must never be learnt as a back, or a face would cue the show."""
    # A black back is not lost, so long as the table shows round it.
    middle = crop[margin:-margin:2, margin:-margin:2]
    return float(np.percentile(middle.min(axis=2), 5)) > 215 or int(crop.max()) < 40


def _card_classifier_example(
    pyramid: crops.Pyramid, chance: Chance, quad: Quad, kind: Kind, name: str = "", touched: float = 0
) -> Iterator[Example]:
    mirrored, length = chance.odds(0.22), side_lengths(quad).max()
    half = crops.both_halves(pyramid, [_mirrored(quad) if mirrored else quad])[0]
    if name and _is_hopeless(half):
        # A few are enough to teach doubt.
        if chance.odds(0.5):
            return
    elif chance.odds(0.06):
        half = banded(half, chance, most_stripes=4)
    elif chance.odds(0.06):
        half = burnt(half, chance)
    elif name.endswith(("C", "S")) and length > 90 and chance.odds(0.1):
        half = heavily_inked(half, chance)
    elif length > 70 and chance.odds(0.08):
        half = camera.shaken(half, chance.uniform(5, 13), chance.uniform(0, 180))
    elif length > 90 and chance.odds(0.06):
        half = coarsened(half, chance.uniform(0.35, 0.6))
    elif length > 90 and chance.odds(0.08):
        half = badly_sampled(half, chance)
    elif name and not touched and (length > 70 or chance.odds(0.3)):  # it would paint a finger out
        half = degraded(half, name, chance)
    if kind is Kind.BACK and is_blank(half, margin=10):
        return
    half = speckled(half, chance) if chance.odds(0.05) else half
    under_hand = UNKNOWN if 0 < touched < 0.04 else touched > 0
    truth = [UNKNOWN, UNKNOWN, kind, UNKNOWN, under_hand if kind is Kind.BACK else UNKNOWN]
    if name:
        truth = [RANKS.index(name[:-1]), SUITS.index(name[-1]), kind, mirrored, under_hand]
    yield relit(half, chance), np.array(truth)


def card_classifier_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    """Labels are rank, suit, kind, whether the half is mirrored, and whether a hand is on it."""
    pyramid = crops.Pyramid(decode(scene))
    example = partial(_card_classifier_example, pyramid, chance)
    for phantom in islice(phantoms(scene, pyramid), 3) if chance.odds(0.6) else ():
        for quarters in (0, 2):
            yield from example(jittered(turned(phantom, quarters), chance, 0.02), Kind.OTHER)
    for thing in scene.things * USES_OF_A_DECODING:
        sides = side_lengths(thing.quad)
        if math.sqrt(abs(area(thing.quad))) < chance.uniform(26, 44) or sides.min() < 16:
            continue
        if thing.buried > 0.6:
            # Whatever is named here would be the card on top, in the wrong place.
            if (
                thing.kind is Kind.FACE
                and max(thing.visible) < 0.5
                and thing.buried < 0.78
                and chance.odds(0.3)
            ):
                yield from example(
                    jittered(turned(thing.quad, chance.choice((0, 2))), chance, 0.03), Kind.MISFIT
                )
            continue
        for quarters, visible, touched in zip((0, 2), thing.visible, thing.touched, strict=True):
            shows = visible > 0.2 and visible + touched > chance.uniform(0.25, 0.55)
            if shows and (thing.is_face_up or chance.odds(0.7)):
                sideways = thing.kind in (Kind.BACK, Kind.OTHER) and chance.odds(0.25)
                spread = chance.uniform(0.004, chance.weighted({0.022: 78, 0.05: 15, 0.09: 7}))
                yield from example(
                    jittered(turned(thing.quad, quarters + sideways), chance, spread),
                    thing.kind,
                    thing.name,
                    touched,
                )
        if thing.kind is Kind.FACE and sum(thing.visible) > 1.6 and chance.odds(0.17):
            yield from example(jittered(misfit(thing, scene, chance), chance, 0.03), Kind.MISFIT)
        if thing.kind is Kind.OTHER and sum(thing.visible) > 1.6 and chance.odds(0.4):
            # The detector seldom outlines all of what is no card.
            part = to_picture(
                box(0, 0, 1, chance.uniform(0.4, 0.8)), turned(thing.quad, chance.choice((0, 2)))
            )
            yield from example(jittered(turned(part, chance.randrange(4)), chance, 0.04), Kind.OTHER)
    for quad in no_cards(scene, chance):
        yield from example(quad, Kind.OTHER)
