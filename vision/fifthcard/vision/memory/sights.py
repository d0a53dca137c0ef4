"""Picks out of a frame a card that is fit to be remembered: whole, plain to see, and under no hand."""

import cv2
import numpy as np

from fifthcard.vision import geometry
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Array, Image, Place, Quad, box, share_inside, to_picture
from fifthcard.vision.memory.memory import Sight
from fifthcard.vision.table import Basis, Reading, Table

OFF_ITS_PLACE = 0.7
"""In card widths."""
MOST_SHARED = 0.08
"""The outlines of cards that only touch overlap a little."""
IN_THE_FRAME = 0.99
SIZE = 40, 56
"""Of a card, while its edges are sought."""
REACH = 28
SAME_SIZE = 0.12
STEP = 0.012
"""The least change of brightness at an edge, as a logarithm, from one pixel to the next."""
LEAST_EDGE = 0.6
"""About the share of each side that must show."""


def unread_in(table: Table) -> list[Reading]:
    """All that memory may settle, or that a person may be asked about."""
    others = (Reading(each) for each in table.others)
    return [*(each for each in table.cards if each.doubt), *table.fragments, *others]


def read_in(table: Table) -> list[Reading]:
    """The faces that the reader trusts by itself."""
    return [each for each in table.cards if each.card and each.basis is not Basis.MEMORY]


def _as_large_as(outline: Quad, model: Quad) -> Quad | None:
    """The outline, starting along a short side, if it has the size of the model on the same table."""
    width, length = 1, SIZE[1] / SIZE[0]
    on_the_model = geometry.to_card(geometry.moved_to(outline, geometry.centre(model)), model)
    sides = geometry.side_lengths(on_the_model * (width, length))
    for quarters in (0, 1):
        if np.abs(np.roll(sides, -quarters) / (width, length, width, length) - 1).max() < SAME_SIZE:
            return geometry.turned(outline, quarters)
    return None


def _edges(around: Image) -> list[Array]:
    """For each of the four sides, where the picture gets paler towards a card's middle."""
    shades = cv2.GaussianBlur(np.log(around.min(axis=2).astype(np.float32) + 16), (3, 3), 0.8)
    down, across = np.gradient(shades)
    slopes = (across, (1, 3)), (-across, (1, 3)), (down, (3, 1)), (-down, (3, 1))
    # Only the steepest pixel of each, or a bold edge would be wide enough to fit at any angle.
    return [
        np.clip(slope / STEP - 1, 0, 1) * (slope == cv2.dilate(slope, np.ones(way, np.uint8)))
        for slope, way in slopes
    ]


def _pale_card_near(pyramid: Pyramid, place: Quad) -> Quad | None:
    """A card of about the size of `place`, paler than what is round it, and plain within its edges."""
    beyond, found = np.divide(REACH, SIZE), []
    for degrees in range(-20, 21, 4):
        pose = geometry.rotated(place, degrees)
        region = to_picture(box(*-beyond, *1 + beyond), pose)
        left, right, top, bottom = _edges(pyramid.crop(region, (SIZE[0] + 2 * REACH, SIZE[1] + 2 * REACH)))
        # How much of a whole side shows at each place, less whatever pattern lies just inside it.
        busy = cv2.blur(left + right + top + bottom, (SIZE[0] - 12, SIZE[1] - 12))
        sides = []
        for edges, (x, y) in zip((left, right, top, bottom), ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True):
            side, slack = ((1, SIZE[1] - 10), (1, 3)) if x else ((SIZE[0] - 10, 1), (3, 1))
            along = cv2.blur((edges + 4 * cv2.dilate(edges, np.ones(slack, np.uint8))) / 5, side)
            sides.append(np.roll(along, (-y * SIZE[1] // 2, -x * SIZE[0] // 2), (0, 1)))
        middles = np.s_[SIZE[1] // 2 : -SIZE[1] // 2, SIZE[0] // 2 : -SIZE[0] // 2]
        shown = (np.min(sides, axis=0) + np.mean(sides, axis=0) - busy) / 2
        _, best, _, corner = cv2.minMaxLoc(shown[middles])
        shift = (np.array(corner) + 0.5 - REACH) / SIZE
        found.append((best, to_picture(box(*shift, *1 + shift), pose)))
    best, outline = max(found, key=lambda each: each[0])
    return outline if best > LEAST_EDGE else None


def sight_at(place: Quad, frame_bgr: Image, table: Table) -> Sight | None:
    """The card that lies about there, and is about that size, unless the reader trusts it as a face."""
    faces, around = read_in(table), Place.of(place)
    unsure = [each for each in (*table.backs, *table.cards, *unread_in(table)) if each not in faces]
    near = [each for each in unsure if around.distance_to(each.place) < OFF_ITS_PLACE]
    near.sort(key=lambda each: around.distance_to(each.place))
    outlines = (_as_large_as(each.corners, place) for each in near)
    outline = next((each for each in outlines if each is not None), None)
    if outline is None and (outline := _pale_card_near(Pyramid(frame_bgr), place)) is None:
        return None
    beside = [each for each in table.cards if each.card and not Place.of(outline).holds(each.centre)]
    in_the_way = [*faces, *beside, *(each for each in unsure if each.touched or each.held)]
    is_whole = share_inside(outline, box(0, 0, *frame_bgr.shape[1::-1])) > IN_THE_FRAME
    is_clear = all(share_inside(outline, each.corners) <= MOST_SHARED for each in in_the_way)
    sight = Sight(frame_bgr, outline)
    return sight if is_whole and is_clear and sight.is_plain else None
