"""A frame in miniature: enough to notice a change, a hand, or bare cloth where a card was."""

from collections.abc import Sequence
from functools import cached_property, reduce
from math import inf

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Place, as_points
from fifthcard.vision.tracking.camera_motion import CameraMotion

SIZE = 160, 90
NOTABLE = 0.15
RELIT_CONTRAST = 0.1
"""Near black the logarithms flatten, so more light also gives ink more contrast."""
FEWEST_CHANGED = 6
"""Sway, flicker and shadow change at most 4 cells, and a new card of the usual size over 80."""

CELLS_A_WIDTH = 12
"""Of a patch, across a card."""
CARD_MARGIN = 1.2
"""An outline that is scaled by this takes in the card's shadow."""
SURROUNDINGS = 1.8
"""A place that is scaled by this takes in some of the cloth round it."""
# Colours are logarithms, in which a change of light adds the same everywhere. So are these limits.
NOTABLE_IN_A_PATCH = 0.09
SAME_COLOUR = 0.13
MOST_RELIT = 0.45
"""A larger change is a shadow falling, or a blackout."""
MOST_TINTED = 0.2
MOSTLY = 0.8

GLANCE_EVERY_S = 0.095
AWAKE_S = 1.0
"""How long reading goes on after a change: enough for a card to come to rest, or to be found gone."""
ASLEEP_READ_EVERY_S = 1.0

_IN_THE_PICTURE = np.full(SIZE[::-1], 255, np.uint8)
_NOISE_FLOOR = 16
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _NOISE_FLOOR)


class Detail:
    """The edges of a picture, without its light."""

    def __init__(self, colours: Array, sway_cells: int, notable: float) -> None:
        self.edges = edges = cv2.GaussianBlur(colours, (5, 5), 1) - cv2.GaussianBlur(colours, (15, 15), 3)
        neighbours = np.ones((2 * sway_cells + 1,) * 2, np.uint8)
        highest, lowest = cv2.dilate(edges, neighbours), cv2.erode(edges, neighbours)
        self._highest = cv2.addWeighted(highest, 1 + RELIT_CONTRAST, lowest, -RELIT_CONTRAST, notable)
        self._lowest = cv2.addWeighted(lowest, 1 + RELIT_CONTRAST, highest, -RELIT_CONTRAST, -notable)

    def differs_from(self, other: "Detail", where: Array | bool = True) -> bool:
        """Edges that have only shifted by a cell or two are the camera swaying."""
        both_ways = (self, other), (other, self)
        unlike = (cv2.inRange(one.edges, two._lowest, two._highest) == 0 for one, two in both_ways)
        return any(np.count_nonzero(cells & where) >= FEWEST_CHANGED for cells in unlike)


class Patch:
    """A part of the table, squared up, so that it can be compared from one look to another."""

    def __init__(self, colours: Array, is_free: Array, light: Array) -> None:
        """A cell `is_free` if it is in the picture and under no card. `light` samples the whole picture."""
        self._colours, self._is_free, self._light = colours, is_free, light

    @cached_property
    def _detail(self) -> Detail:
        # With the cards painted out, their edges do not spill onto the cloth.
        free = self._is_free.view(np.uint8)
        weights = cv2.merge([cv2.blur(free.astype(np.float32), (15, 15)) + 1e-6] * 3)
        cloth: Array = cv2.blur(cv2.copyTo(self._colours, free), (15, 15)) / weights
        return Detail(cv2.copyTo(self._colours, free, cloth), 1, NOTABLE_IN_A_PATCH)

    def differs_from(self, other: "Patch") -> bool:
        return self._detail.differs_from(other._detail, self._is_free & other._is_free)

    def _light_against(self, other: "Patch") -> Array | None:
        """How much more of each colour falls on most of the picture. None if that is no change of light."""
        light: Array = np.median(self._light - other._light, axis=0)
        return light if abs(light.mean()) <= MOST_RELIT and np.ptp(light) <= MOST_TINTED else None

    def share_alike(self, other: "Patch") -> float:
        """Of the cells of the same colour in both. It is 0 if most cannot be seen."""
        free = self._is_free & other._is_free
        light = self._light_against(other)
        if light is None or free.mean() < 0.5:
            return 0.0
        # The blur takes out a fine weave, which the slightest sway would change.
        change = cv2.blur(self._colours - other._colours, (3, 3))[free] - light
        return float(np.mean(np.abs(change).max(axis=1) < SAME_COLOUR))

    def is_bare(self, filled: "Patch") -> bool:
        """Both hold a place and its `SURROUNDINGS`, and in `filled` a card lies there.

        The place is bare if it and its surroundings show only the colours that were round that card.
        """
        rows, columns = (np.abs(np.linspace(-1, 1, cells)) * SURROUNDINGS for cells in self._is_free.shape)
        reach = np.maximum.outer(rows, columns)
        place, ring = reach < 1 / CARD_MARGIN, reach > CARD_MARGIN
        light = self._light_against(filled)
        cloth = filled._colours[filled._is_free & ring][::3]
        if light is None or not len(cloth) or self._is_free[place].mean() < 0.5:
            return False

        def is_cloth(cells: Array) -> bool:
            colours = self._colours[cells & self._is_free][::3] - light
            by_colour = (np.abs(one[:, None] - other) for one, other in zip(colours.T, cloth.T, strict=True))
            distances = reduce(np.maximum, by_colour)
            return bool(np.count_nonzero(distances.min(axis=1) < SAME_COLOUR) >= MOSTLY * len(distances))

        return is_cloth(place) and is_cloth(ring)


class Thumbnail:
    def __init__(self, frame_bgr: Image) -> None:
        self._cells_a_pixel = np.array(SIZE) / frame_bgr.shape[1::-1]
        sampled = cv2.resize(frame_bgr, (2 * SIZE[0], 2 * SIZE[1]))
        self._pixels = cv2.resize(sampled, SIZE, interpolation=cv2.INTER_AREA)

    @cached_property
    def _light(self) -> Array:
        return cv2.LUT(np.ascontiguousarray(self._pixels[::8, ::8]), _LOGARITHMS).reshape(-1, 3)

    def detail(self) -> Detail:
        # Green alone: red ink is dark in it, and so is skin against paper.
        return Detail(cv2.LUT(cv2.extractChannel(self._pixels, 1), _LOGARITHMS), 2, NOTABLE)

    def has_moved(self, camera: CameraMotion, earlier: "Thumbnail") -> bool:
        """Whether that motion explains the picture better than none."""
        turn, shift = camera.turn, camera.shift
        in_pixels = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        in_cells = in_pixels * self._cells_a_pixel[:, None] / [*self._cells_a_pixel, 1]
        now, then = self.detail().edges, earlier.detail().edges
        moved = cv2.warpAffine(then, in_cells, SIZE, dst=then.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        return cv2.norm(now, moved, cv2.NORM_L2) < cv2.norm(now, then, cv2.NORM_L2)

    def patch(self, area: Place, card_width: float, camera: CameraMotion, cards: Sequence[Place]) -> Patch:
        """`camera` carries the area into this picture, in which `cards` lie."""
        size = [max(round(CELLS_A_WIDTH * abs(side) / card_width), 2) for side in (area.across, area.down)]
        area = camera.carried(area)
        across, down = area.across / size[0], area.down / size[1]
        corner = area.centre + (across + down - area.across - area.down) / 2
        to_frame = np.array([[each.real, each.imag] for each in (across, down, corner)]).T
        to_cells = to_frame * self._cells_a_pixel[:, None] - [0, 0, 0.5]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        pixels = cv2.warpAffine(self._pixels, to_cells, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        free = cv2.warpAffine(_IN_THE_PICTURE, to_cells, size, flags=flags)
        for card in cards:
            offsets = as_points([area.offset_of(point) for point in card.scaled(CARD_MARGIN).corners])
            cv2.fillConvexPoly(free, np.rint((offsets + 0.5) * size - 0.5).astype(np.int32), 0)
        return Patch(cv2.LUT(pixels, _LOGARITHMS), free == 255, self._light)


class ChangeDetector:
    """Decides which frames are worth reading, so that a still table costs almost nothing."""

    def __init__(self) -> None:
        self._glanced_at = self._read_at = self._awake_until = -inf
        self._last_read: Detail | None = None

    def wants_a_glance(self, at: float) -> bool:
        return at - self._glanced_at >= GLANCE_EVERY_S

    def wants_a_reading(self, detail: Detail, stirred: bool, at: float) -> bool:
        """`stirred` says that the last reading left a question open."""
        self._glanced_at = at
        if stirred or self._last_read is None or detail.differs_from(self._last_read):
            self._awake_until = at + AWAKE_S
        if at > self._awake_until and at - self._read_at < ASLEEP_READ_EVERY_S:
            return False
        self._read_at, self._last_read = at, detail
        return True
