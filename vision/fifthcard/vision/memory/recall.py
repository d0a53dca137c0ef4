"""Settles from memory what a reader has left in doubt, look after look."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Place, Quad, area, moved_to, nearest, same_card
from fifthcard.vision.memory.memory import Memory, Pictures, matches
from fifthcard.vision.memory.sights import unread_in
from fifthcard.vision.table import Basis, Reading, Table

MOST_DOUBTS = 8
"""With more, the picture is at fault."""
NEAR = 3.0
"""In card widths. Further off, perspective may have changed a card's size."""
OFF_ITS_OUTLINE, OFF_ITS_PLACE = 0.35, 0.65
"""How far, in widths, a card may be from a poor outline of it, and from where it is expected."""
SAME_PLACE = 0.25
SHARPER = 1.15
LOOSE = 1.6
"""An outline with more than this many times a card's area may hold another card too."""
UNCHANGED, UNSTIRRED, AT_REST = (32, 0.1), (8, 0.15), (4, 0.1)
"""Cells across a glimpse, and how much one may change as a share of the brightest. The first shows a pip."""


class _Glimpse:
    """A part of a frame in miniature, to tell cheaply whether it has changed."""

    def __init__(self, frame_bgr: Image, region: Quad) -> None:
        inside = np.clip(region, 0, np.subtract(frame_bgr.shape[1::-1], 1)).astype(np.int32)
        left, top, width, height = cv2.boundingRect(inside)
        pixels = cv2.resize(frame_bgr[top : top + height, left : left + width], (64, 64))
        self._cells = cv2.resize(pixels, (32, 32), interpolation=cv2.INTER_AREA)
        self._detail = cv2.norm(pixels[1:, 1:], pixels[:-1, :-1])
        self.region, self.place = region, Place.of(region)

    def is_as(self, other: "_Glimpse", cells: int, most: float) -> bool:
        size = cells, cells
        now, then = (cv2.resize(each._cells, size, interpolation=cv2.INTER_AREA) for each in (self, other))
        return cv2.norm(now, then, cv2.NORM_INF) < most * float(then.max())

    def is_worth_trying_after(self, tried: "_Glimpse | None") -> bool:
        """Whether it has changed, or come into focus."""
        return tried is None or not self.is_as(tried, *UNSTIRRED) or self._detail > SHARPER * tried._detail


def _settled(table: Table, recalled: Sequence[Reading]) -> Table:
    def is_left(outline: Quad) -> bool:
        there = (each.corners for each in recalled if same_card(outline, each.corners))
        return all(area(outline) >= LOOSE * area(card) for card in there)

    cards = [each for each in table.cards if not each.doubt or is_left(each.corners)]
    return replace(
        table,
        cards=(*cards, *(each for each in recalled if each.card)),
        fragments=tuple(each for each in table.fragments if is_left(each.corners)),
        backs=(*table.backs, *(each for each in recalled if not each.card)),
        others=tuple(filter(is_left, table.others)),
    )


class Recall:
    """A comparison takes milliseconds, so a doubt is tried only when it comes to rest looking different."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._known: Pictures = ()
        self._doubts: dict[_Glimpse, _Glimpse | None] = {}
        """Each as it is, and as it was when it was last found to be nothing known."""
        self._found: dict[Reading, _Glimpse] = {}

    def settle(self, table: Table, frame_bgr: Image, awaited: Sequence[Reading] = ()) -> Table:
        """`awaited` are the places where a back may lie that the reader has not even outlined."""
        if self._known != self._memory.known:
            self._known, self._doubts, self._found = self._memory.known, {}, {}
        if not self._known:
            return table
        pyramid, faces = Pyramid(frame_bgr), [each.corners for each in table.cards if each.card]
        doubts, found = self._doubts, self._found
        self._doubts, self._found = {}, {}

        def is_free(reading: Reading) -> bool:
            taken = (*faces, *(each.corners for each in (*table.backs, *self._found)))
            return not any(same_card(reading.corners, each) for each in taken)

        def recall(doubt: Reading, known: Pictures, widths: float) -> None:
            if (reading := _recalled(doubt, known, pyramid, faces, widths)) and is_free(reading):
                self._found[reading] = _Glimpse(frame_bgr, reading.corners)

        def watch(doubt: Reading, known: Pictures, widths: float) -> None:
            old = next((each for each in doubts if each.place.distance_to(doubt.place) < SAME_PLACE), None)
            now = _Glimpse(frame_bgr, old.region if old else doubt.corners)
            self._doubts[now] = doubts[old] if old else None
            if old and now.is_as(old, *AT_REST) and now.is_worth_trying_after(doubts[old]):
                recall(doubt, known, widths)
                self._doubts[now] = now

        # The reader outlines a white back in one look and not in the next, so what was found is followed.
        for reading in filter(is_free, found):
            if _Glimpse(frame_bgr, reading.corners).is_as(found[reading], *UNCHANGED):
                self._found[reading] = found[reading]
            else:
                near = (each for each in table.cards if each.place.distance_to(reading.place) < SAME_PLACE)
                recall(next(near, reading), self._known, OFF_ITS_OUTLINE)
        for doubt in filter(is_free, unread_in(table)[:MOST_DOUBTS]):
            watch(doubt, self._known, OFF_ITS_OUTLINE)
        if backs := self._memory.backs:
            for place in filter(is_free, awaited):
                watch(place, backs, OFF_ITS_PLACE)
        return _settled(table, [*self._found]) if self._found else table


def _recalled(
    doubt: Reading, known: Pictures, pyramid: Pyramid, faces: list[Quad], widths: float
) -> Reading | None:
    """It looks by the doubt's own outline, and by the shape of the nearest card that has been read."""
    shape, point = doubt.corners, doubt.centre
    if faces and Place.of(model := nearest(faces, point)).distance_to(doubt.place) < NEAR:
        shape = moved_to(model, point)
    found = matches(known, pyramid, doubt, shape, widths)
    if len({each.name for each in found}) != 1:
        return None
    each, match = next(iter(found.items()))
    # A mirrored picture's corners run the other way.
    corners = match.corners if area(match.corners) > 0 else match.corners[[1, 0, 3, 2]]
    is_touched = match.touched and not doubt.held
    return Reading(corners, each.card, 1.0, None, is_touched, doubt.held, doubt.lies_on, basis=Basis.MEMORY)
