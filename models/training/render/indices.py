"""Where a deck prints its corner indices."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from fifthcard.models.labels import RANKS
from fifthcard.vision.geometry import Image, Quad, box
from training.render.ink import trimmed


@dataclass(frozen=True)
class IndexPlace:
    """The box around the top left rank and its pip, in shares of the face."""

    left: float
    top: float
    right: float
    bottom: float
    on_both_sides: bool

    def boxes(self) -> list[Quad]:
        """At one end of the card: the left index, then any right one."""
        left = box(self.left, self.top, self.right, self.bottom)
        return [left, box(1 - self.right, self.top, 1 - self.left, self.bottom)][: 1 + self.on_both_sides]

    def within(self, face: Image, larger: Image) -> "IndexPlace":
        """The place after an even margin has made `face` into `larger`."""
        down, across = np.divide(face.shape[:2], larger.shape[:2]).tolist()
        left, right = (0.5 + (x - 0.5) * across for x in (self.left, self.right))
        top, bottom = (0.5 + (y - 0.5) * down for y in (self.top, self.bottom))
        return replace(self, left=left, top=top, right=right, bottom=bottom)


USUAL_PLACE = IndexPlace(0.04, 0.04, 0.15, 0.26, on_both_sides=False)


def _top_left_ink(face: Image) -> tuple[float, ...] | None:
    """The box around a rank and the pip below it."""
    height, width = face.shape[:2]
    shades = face.min(axis=2)
    _, ink = cv2.threshold(
        shades[: height // 2, : width * 2 // 5], 0, 255, cv2.THRESH_OTSU | cv2.THRESH_BINARY_INV
    )
    marks = [
        (left, top, left + across, top + down)
        for left, top, across, down, pixels in cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
        if pixels > 25 and across > 5 and 7 < down < 80 and top > 0 and left + across < ink.shape[1]
    ]
    if not marks:
        return None
    rank = min(marks, key=lambda mark: mark[0] + mark[1])
    below = [
        mark for mark in marks if -2 < mark[1] - rank[3] < 20 and rank[0] < (mark[0] + mark[2]) / 2 < rank[2]
    ]
    if not below:
        return None
    pip = below[0]
    return min(rank[0], pip[0]) / width, rank[1] / height, max(rank[2], pip[2]) / width, pip[3] / height


def _traced_rank(face: Image, place: IndexPlace) -> Image | None:
    height, width = face.shape[:2]
    corner = cv2.resize(face[: height // 3, : width // 3, 1], None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    left, top, right, foot = (
        3 * np.array([width, height] * 2) * (place.left, place.top, place.right, place.bottom)
    )
    between, _ = cv2.threshold(corner, 0, 255, cv2.THRESH_OTSU)
    ink = (corner < between + 20).astype(np.uint8)  # leniently, to keep the hairlines
    _, parts, stats, _ = cv2.connectedComponentsWithStats(ink)
    letters = [
        number
        for number, (x, y, across, down, _) in enumerate(stats.tolist())
        if top - 14 < y < y + down < top + 0.72 * (foot - top)
        and left - 24 < x + across / 2 < right + 24
        and down > 0.27 * (foot - top)
    ]
    return trimmed(np.isin(parts, letters).astype(np.uint8) * 255) if letters else None


def trace_ranks(deck: dict[str, Image], place: IndexPlace) -> dict[str, Image]:
    """A mask of each rank that stands clear in a corner, and is as wide in both black suits."""
    traced = {}
    for rank in RANKS:
        club, spade = (
            _traced_rank(deck[rank + suit], place) if rank + suit in deck else None for suit in "CS"
        )
        if club is not None and spade is not None and 0.88 < club.shape[1] / spade.shape[1] < 1.14:
            traced[rank] = spade
    return traced


def find_index_place(deck: dict[str, Image]) -> IndexPlace | None:
    """Measured on the twos and threes, whose corners hold nothing else. None unless the pip is below."""
    faces = [face for name, face in deck.items() if name[0] in "23"]
    left = [found for face in faces if (found := _top_left_ink(face))]
    right = [found for face in faces if (found := _top_left_ink(cv2.flip(face, 1)))]
    if 2 * len(left) <= len(faces):
        return None
    x, top, far_x, bottom = np.median(left, axis=0).tolist()
    return IndexPlace(x, top, far_x, bottom, on_both_sides=2 * len(right) >= len(faces))
