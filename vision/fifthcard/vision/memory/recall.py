"""Settles from memory what a reader has left in doubt, look after look."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Place, Quad, area, same_card, scaled
from fifthcard.vision.memory.memory import Memory, Pictures, matches
from fifthcard.vision.memory.outline import moved_to, nearest
from fifthcard.vision.memory.search import poses_at, poses_near
from fifthcard.vision.memory.sights import unread_in
from fifthcard.vision.table import Basis, Reading, Table

MOST_DOUBTS = 8
"""With more, the picture is at fault."""
NEAR = 3.0
"""In card widths. Further off, perspective may have changed a card's size."""
OFF_ITS_OUTLINE, OFF_ITS_PLACE = 0.35, 0.65
"""How far, in widths, a card may be from a poor outline of it, and from where it is expected."""
UNCHANGED = 0.1
"""A share of the brightest cell."""
SAME_OUTLINE = 0.04
LOOSE = 1.6
"""An outline with more than this many times a card's area may hold another card too."""


def _glimpse(frame_bgr: Image, region: Quad) -> Image:
    left, top, width, height = cv2.boundingRect(
        np.clip(region, 0, np.subtract(frame_bgr.shape[1::-1], 1)).astype(np.int32)
    )
    part = cv2.resize(frame_bgr[top : top + height, left : left + width], (96, 96))
    return cv2.resize(part, (32, 32), interpolation=cv2.INTER_AREA)


class _Tried(NamedTuple):
    """What was made of a part of the frame. It stands while those pixels do."""

    outline: Quad
    region: Quad
    glimpse: Image
    reading: Reading | None

    def stands(self, frame_bgr: Image) -> bool:
        change = cv2.norm(self.glimpse, _glimpse(frame_bgr, self.region), cv2.NORM_INF)
        return change < UNCHANGED * float(self.glimpse.max())

    def is_of(self, outline: Quad) -> bool:
        return bool(np.abs(outline - self.outline).max() < SAME_OUTLINE * Place.of(outline).width)


def _settled(table: Table, recalled: Sequence[Reading]) -> Table:
    def is_left(outline: Quad) -> bool:
        return not any(
            same_card(outline, each.corners) and area(outline) < LOOSE * area(each.corners)
            for each in recalled
        )

    return replace(
        table,
        cards=(
            *(each for each in table.cards if not each.doubt or is_left(each.corners)),
            *(each for each in recalled if each.card),
        ),
        fragments=tuple(each for each in table.fragments if is_left(each.corners)),
        backs=(*table.backs, *(each for each in recalled if not each.card)),
        others=tuple(filter(is_left, table.others)),
    )


class Recall:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._known: Pictures = ()
        self._tried: list[_Tried] = []

    def settle(self, table: Table, frame_bgr: Image, awaited: Sequence[Quad] = ()) -> Table:
        """`awaited` are the places where a back may lie that the reader has not even outlined."""
        if self._known is not self._memory.known:
            self._known, self._tried = self._memory.known, []
        backs = tuple(each for each in self._known if not each.card) if awaited else ()
        if not self._known or not (self._tried or backs or unread_in(table)):
            return table
        faces = [each.corners for each in table.cards if each.card]
        taken = [*faces, *(each.corners for each in table.backs)]
        pyramid, before, self._tried = Pyramid(frame_bgr), self._tried, []

        def is_free(outline: Quad) -> bool:
            return not any(same_card(outline, each) for each in taken)

        def note(tried: _Tried) -> None:
            if tried.reading is None or is_free(tried.outline):
                self._tried.append(tried)
                taken.extend([tried.outline] if tried.reading else [])

        def examine(doubt: Reading, known: Pictures, widths: float) -> None:
            outline = doubt.corners
            if not (known and is_free(outline)):
                return
            if (old := next((each for each in before if each.is_of(outline)), None)) and old.stands(
                frame_bgr
            ):
                note(old)
                return
            if reading := _recalled(doubt, known, pyramid, faces, widths):
                outline, widths = reading.corners, 0
            region = scaled(outline, 1 + 2 * widths)
            note(_Tried(outline, region, _glimpse(frame_bgr, region), reading))

        # The reader outlines a white back in one look and not in the next, so what was found is followed.
        for old in before:
            if old.reading and old.stands(frame_bgr):
                note(old)
        for doubt in unread_in(table)[:MOST_DOUBTS]:
            examine(doubt, self._known, OFF_ITS_OUTLINE)
        for old in before:
            if old.reading:
                examine(old.reading, self._known, OFF_ITS_OUTLINE)
        for place in awaited:
            examine(Reading(place, None, 0.0, None), backs, OFF_ITS_PLACE)
        recalled = [each.reading for each in self._tried if each.reading]
        return _settled(table, recalled) if recalled else table


def _recalled(
    doubt: Reading, known: Pictures, pyramid: Pyramid, faces: list[Quad], widths: float
) -> Reading | None:
    """It looks by the doubt's own outline, and by the shape of the nearest card that has been read."""
    shape, point = doubt.corners, doubt.centre
    if faces and Place.of(model := nearest(faces, point)).distance_to(doubt.place) < NEAR:
        shape = moved_to(model, point)
    poses = [*poses_at(doubt.corners), *poses_near(shape, widths)]
    found = matches(known, pyramid, poses, doubt.touched or doubt.held)
    if len({each.name for each in found}) != 1:
        return None
    each, match = next(iter(found.items()))
    # A mirrored picture's corners run the other way.
    corners = match.corners if area(match.corners) > 0 else match.corners[[1, 0, 3, 2]]
    is_touched = match.is_touched and not doubt.held
    return Reading(corners, each.card, 1.0, None, is_touched, doubt.held, doubt.lies_on, basis=Basis.MEMORY)
