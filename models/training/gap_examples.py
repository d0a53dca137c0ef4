"""Cuts the gap classifier's examples from rendered scenes, and slips a third card into some of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, dropwhile

import cv2
import numpy as np

from fifthcard.vision import crops
from fifthcard.vision.geometry import Array, Image, Quad, box, homography, scaled, shared_area, transform
from training.examples import Example, decode, fill
from training.index_examples import LEGIBLE, SHORTEST_INDEX_PX, is_plain, jittered, shown_indices
from training.render.chance import Chance
from training.render.ink import blend
from training.render.truth import Scene, Thing
from training.retouch import relit

THINNEST_STRIP = 0.08
"""In heights of an index: about a millimetre and a half."""
THIN_STRIP = 0.45
INDEX_ROOM = 0.6
"""The least step, in heights of an index, that leaves one showing."""
WITH_RIM = 1.01
WITH_SHADOW = 1.025
"""Against the size of a card alone."""
USES_OF_A_GAP = 8

_CROP = box(0, 0, *crops.GAP_SIZE)
_CELLS = crops.GAP_SIZE[0] // 8, crops.GAP_SIZE[1] // 8
_FACE, _OTHER = 1, 2


@dataclass(frozen=True)
class _Gap:
    """It reaches from the index of one card towards a second index, or to where one more would be."""

    start: Array
    end: Array
    """The top and the foot of each."""
    card: Thing
    """A third card would stick out from under this one, which is the first."""
    neighbour: Thing
    widest: float
    """The most that a third card could stick out and hide no index, in heights of one."""

    @property
    def height(self) -> float:
        return math.dist(*self.start)

    @property
    def way(self) -> Array:
        way: Array = self.end.mean(axis=0) - self.start.mean(axis=0)
        return way


def _gaps(scene: Scene) -> Iterator[_Gap]:
    """Between like indices of overlapping cards, and past the lower one."""
    for (lower, one), (upper, other) in combinations(shown_indices(scene, LEGIBLE), 2):
        down, other_down = one.ends[1] - one.ends[0], other.ends[1] - other.ends[0]
        height, step = math.hypot(*down), one.ends.mean(axis=0) - other.ends.mean(axis=0)
        alike = one.on_the_right == other.on_the_right and down @ other_down > 0.5 * height**2
        heights = math.hypot(*step) / height
        if lower is upper or not alike or height < 1.5 * SHORTEST_INDEX_PX or not 0.2 < heights < 5:
            continue
        if shared_area(lower.quad, upper.quad) > 0:
            yield _Gap(other.ends, one.ends, upper, lower, min(heights - INDEX_ROOM, THIN_STRIP))
            yield _Gap(one.ends, one.ends + step / heights, lower, upper, THIN_STRIP)


def _owners(scene: Scene, gap: _Gap, region: Quad) -> Image:
    """Where a crop shows any third face, and where anything else but the table and the gap's two cards."""
    owners, to_crop = np.zeros(crops.GAP_SIZE[::-1], np.uint8), homography(region, _CROP)
    for thing in scene.things:
        own = thing is gap.card or thing is gap.neighbour
        fill(owners, transform(thing.quad, to_crop), 0 if own else _FACE if thing.is_face_up else _OTHER)
    return owners


def _width_of_third_card(scene: Scene, gap: _Gap) -> float | None:
    """Of any face that shows along the middle of a gap, in heights of an index.

    None for a thin strip of anything else, since the margin of a back is as white as a face's.
    """
    owners = _owners(scene, gap, crops.across_gap(gap.start, gap.end))
    pixels = crops.GAP_SIZE[0] / (math.hypot(*gap.way) / gap.height + 0.5)
    way = owners[18:30, round(0.25 * pixels) : -round(0.25 * pixels)]
    face, other = (float((way == owner).sum(axis=1).mean() / pixels) for owner in (_FACE, _OTHER))
    return None if 0 < other < 0.4 else face


def _slip(gap: _Gap, chance: Chance) -> Array:
    """The matrix that moves a card a little way into its gap."""
    width = chance.log_uniform(THINNEST_STRIP, gap.widest)
    slip: Array = cv2.getRotationMatrix2D(gap.start.mean(axis=0).tolist(), chance.gauss(0, 8) * width, 1)
    slip[:, 2] += width * gap.height * (gap.way / math.hypot(*gap.way) + 0.12 * chance.normal(2))
    return np.vstack([slip, (0, 0, 1)])


def _third_card(
    scene: Scene, pyramid: crops.Pyramid, gap: _Gap, region: Quad, chance: Chance
) -> tuple[Image, Image]:
    """And where it shows. As a shifted copy of the card above it, it has the scene's own light and blur."""
    slip, to_crop = _slip(gap, chance), homography(region, _CROP)
    showing = np.zeros(crops.GAP_SIZE[::-1], np.uint8)
    fill(showing, transform(scaled(gap.card.quad, WITH_SHADOW), to_crop @ slip), 255)
    above = dropwhile(lambda thing: thing is not gap.card, scene.things)
    for outline in (*(scaled(thing.quad, WITH_RIM) for thing in above), *scene.hands):
        fill(showing, transform(outline, to_crop), 0)
    copy = pyramid.crop(transform(region, np.linalg.inv(slip)), crops.GAP_SIZE)
    shade = math.exp(chance.gauss(0, chance.choice((0.02, 0.12))))
    return cv2.convertScaleAbs(copy, alpha=shade), cv2.GaussianBlur(showing, (0, 0), 0.8)


def _uses(gap: _Gap, width: float | None, chance: Chance) -> int:
    """Thin strips are what matters. A whole index in the gap is easily seen."""
    if width is None or 0 < width < THINNEST_STRIP:
        return 0
    if width < THIN_STRIP:
        return USES_OF_A_GAP * chance.odds(1 if math.hypot(*gap.way) < 2.5 * gap.height else 0.4)
    # With a whole card beyond it, the end of a spread looks just like a gap with nothing in it.
    is_between = bool(gap.way @ (gap.neighbour.quad - gap.card.quad).mean(axis=0) > 0)
    return 2 * (is_between and chance.odds(0.2 / width**2))


def gap_classifier_examples(scene: Scene, chance: Chance) -> Iterator[Example]:
    """Labels are whether a strip of a third card shows, and then in which cells."""
    measured = [] if is_plain(scene) else [(gap, _width_of_third_card(scene, gap)) for gap in _gaps(scene)]
    chosen = [(gap, bool(width)) for gap, width in measured for _ in range(_uses(gap, width, chance))]
    if not chosen:
        return
    pyramid = crops.Pyramid(decode(scene))
    for gap, has_strip in chosen:
        region = crops.across_gap(jittered(gap.start, chance, 0.04), jittered(gap.end, chance, 0.04))
        crop = pyramid.crop(region, crops.GAP_SIZE)
        # Where the indices themselves are too faint or blurred to read, the question is never asked.
        if cv2.norm(crop[12:-14], crop[14:-12], cv2.NORM_INF) < 55:
            continue
        third = 255 * (_owners(scene, gap, region) == _FACE).view(np.uint8)
        slipped = not has_strip and gap.widest > THINNEST_STRIP and chance.odds(0.25)
        if slipped:
            copy, showing = _third_card(scene, pyramid, gap, region, chance)
            blend(crop, copy, showing)
            third = np.maximum(third, showing)
        cells = np.minimum(cv2.resize(third, _CELLS, interpolation=cv2.INTER_AREA) / 128, 1)
        flip = np.s_[:: chance.choice((1, -1)), :: chance.choice((1, -1))]
        yield (
            relit(crop[flip].copy(), chance),
            np.append(has_strip or slipped, cells[flip]).astype(np.float32),
        )
