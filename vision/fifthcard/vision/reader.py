"""Reads playing cards, in a photo or in one frame after another. What has not changed is not read again.

A reading is reused only when three real ones have agreed on it, so the proof's three looks are never one
reading that was copied.
"""

from dataclasses import dataclass, replace
from math import inf

import cv2
import numpy as np

from fifthcard.models.networks import Models, load_models
from fifthcard.vision.crops import Framing, Pyramid
from fifthcard.vision.geometry import Array, Image, Quad, box, homography, is_convex, same_outline, transform
from fifthcard.vision.pipeline import read_frame
from fifthcard.vision.prior import Prior
from fifthcard.vision.table import Reading, Table, stacked

AGREEING_READINGS = 3
REUSED_FOR_S = 2.0
SURE_BACK = 0.9
SEARCH_EVERY_S = 0.25
"""How often new cards are looked for, while the picture changes round cards that do not."""
COARSE_EVERY_S = 0.45
"""How often the coarse detector looks while it finds nothing new. It waits while cards come and go."""
A_MOMENT_S = 0.2
"""After longer than this, what is in a new place may have come to rest there."""
CARD = Framing((56, 76), box(-0.1, -0.08, 1.1, 1.08))
"""Fine enough to tell a club from a spade, and with room for the edge of a card that is slid under it."""
FRAME_SIZE = 320, 180
NOTABLE = 0.12
"""A share of a picture's contrast. A swaying camera makes up to 0.08, and the likest two cards 0.22."""


class Snapshot:
    """A small copy of part of a frame, to tell whether a later frame shows the same there."""

    def __init__(self, picture_bgr: Image) -> None:
        # The blur takes out noise, and what a shift of half a pixel does to an edge.
        self._picture = cv2.GaussianBlur(picture_bgr, (3, 3), 0)
        self._light = cv2.norm(picture_bgr, cv2.NORM_L1) + 1

    def matches(self, later: "Snapshot") -> bool:
        """The exposure may have changed."""
        darkest, palest, *_ = cv2.minMaxLoc(self._picture.reshape(1, -1))
        return cv2.norm(self._picture, self._relit(later), cv2.NORM_INF) < NOTABLE * (palest - darkest)

    def shift_to(self, later: "Snapshot") -> Array:
        """How far its picture has slid, as (x, y) in its own pixels. It can follow a few."""
        before, after = (cv2.extractChannel(each, 1) for each in (self._picture, self._relit(later)))
        height, width = before.shape
        middle = np.array([[width / 2, height / 2]], np.float32)
        window = width * 3 // 4, height * 3 // 4
        flow = cv2.calcOpticalFlowPyrLK(before, after, middle, middle.copy(), winSize=window, maxLevel=0)
        return np.asarray(flow[0] - middle)

    def _relit(self, later: "Snapshot") -> Image:
        return cv2.convertScaleAbs(later._picture, alpha=self._light / later._light)


@dataclass(frozen=True, eq=False)
class Sighting:
    """A trusted card or a sure back, and how it looked when it was last really read."""

    reading: Reading
    snapshot: Snapshot | None
    """None until it is agreed on, so a photo pays for none."""
    read_at: float
    agreeing: int
    """How many real readings have agreed on it."""
    stands_alone: bool
    """The cards of a spread do not, and are only ever read together."""
    is_upright: bool
    """Whether its picture was known not to be mirrored."""

    def followed(self, pyramid: Pyramid, at: float) -> "Sighting | None":
        """None if it must be read again. It may have slid a little, as it does when the camera sways."""
        if self.snapshot is None or at - self.read_at > REUSED_FOR_S:
            return None
        corners = self.reading.corners
        if self.snapshot.matches(now := Snapshot(pyramid.cut(corners, CARD))):
            return self
        corners = transform(CARD.outline + self.snapshot.shift_to(now), homography(CARD.outline, corners))
        is_same = is_convex(corners) and self.snapshot.matches(Snapshot(pyramid.cut(corners, CARD)))
        return replace(self, reading=replace(self.reading, corners=corners)) if is_same else None

    def is_like(self, reading: Reading) -> bool:
        is_the_same = (self.reading.guess, self.reading.touched) == (reading.guess, reading.touched)
        return is_the_same and same_outline(self.reading.corners, reading.corners)


def _census(table: Table) -> tuple[int, int, int, bool | None]:
    return len(table.cards), len(table.backs), len(table.fragments), table.mirrored


def _as_followed(table: Table, unchanged: list[Sighting]) -> Table | None:
    """None if any card has changed. One in doubt has no sighting, since another reading may settle it."""
    cards, backs = (
        tuple(each.reading for old in readings for each in unchanged if each.is_like(old))
        for readings in (table.cards, table.backs)
    )
    followed = replace(table, cards=cards, backs=backs)
    return followed if _census(followed) == _census(table) else None


class _ReusingReader:
    """For frames that are all the same way round."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._sightings: list[Sighting] = []
        self._places: list[Quad] = []
        self._table = Table()
        self._agreeing = 0
        self._had_missed_cards = False
        self._frame: Snapshot | None = None
        self._read_at = self._looked_at = self._coarse_at = -inf

    def read(self, frame_bgr: Image, at: float) -> Table:
        pyramid = Pyramid(frame_bgr)
        places = self._places if at - self._looked_at <= A_MOMENT_S else None
        self._looked_at = at
        unchanged, frame = self._unchanged(pyramid, at), None
        if self._agreeing >= AGREEING_READINGS - 1:
            frame = Snapshot(pyramid.window(0j, complex(pyramid.width, pyramid.height), FRAME_SIZE)[0])
        if not self._is_due(frame, at) and (table := _as_followed(self._table, unchanged)):
            return table
        known = [each for each in unchanged if each.stands_alone]
        agreed = (each.reading for each in self._sightings if each.snapshot and each.stands_alone)
        prior = Prior(
            unchanged=[each.reading for each in known],
            is_upright=any(each.is_upright for each in known),
            agreed=[each for each in agreed if each.card],
            places=places,
            wants_coarse_look=self._had_missed_cards or (at >= self._coarse_at and self._agreeing != 1),
        )
        table, self._places, self._had_missed_cards = read_frame(self._models, pyramid, prior)
        self._coarse_at = at + COARSE_EVERY_S if prior.wants_coarse_look else self._coarse_at
        self._sightings = self._sighted(table, known, pyramid, at)
        self._agreeing = self._agreeing + 1 if _census(table) == _census(self._table) else 1
        self._table, self._frame, self._read_at = table, frame, at
        return table

    def _unchanged(self, pyramid: Pyramid, at: float) -> list[Sighting]:
        found: list[Sighting] = []
        for old in self._sightings:
            is_found = any(same_outline(old.reading.corners, each.reading.corners) for each in found)
            if not is_found and (followed := old.followed(pyramid, at)):
                found.append(followed)
        return found

    def _is_due(self, frame: Snapshot | None, at: float) -> bool:
        """Whether the frame must be searched, even if no card has changed."""
        if self._agreeing < AGREEING_READINGS or at - self._read_at > REUSED_FOR_S:
            return True
        is_the_same = frame and self._frame and self._frame.matches(frame)
        return at - self._read_at > SEARCH_EVERY_S and not is_the_same

    def _sighted(self, table: Table, known: list[Sighting], pyramid: Pyramid, at: float) -> list[Sighting]:
        spread, sightings = stacked(table.cards), []
        # A back needs less than a face to be listed, and a patch of cloth must not be made to last as one.
        backs = (each for each in table.backs if not each.doubt and each.confidence > SURE_BACK)
        for reading in (*(each for each in table.cards if each.card), *backs):
            is_alone = reading.card not in spread and not reading.is_estimated
            if reused := next((each for each in known if each.is_like(reading)), None):
                sightings.append(replace(reused, reading=reading, stands_alone=is_alone))
                continue
            agreeing = 1 + max((old.agreeing for old in self._sightings if old.is_like(reading)), default=0)
            snapshot = Snapshot(pyramid.cut(reading.corners, CARD)) if agreeing >= AGREEING_READINGS else None
            is_upright = table.mirrored is False and reading.card is not None
            sightings.append(Sighting(reading, snapshot, at, agreeing, is_alone, is_upright))
        # One that has changed is kept for a while, since a hand or a bad frame may only be passing.
        recent = [old for old in self._sightings if old.snapshot and at - old.read_at <= REUSED_FOR_S]
        seen = sightings + known
        return sightings + [old for old in recent if not any(old.is_like(each.reading) for each in seen)]


class PlayingCardReader:
    def __init__(self, models: Models | None = None) -> None:
        self._models = models or load_models()
        self._plain, self._flipped = _ReusingReader(self._models), _ReusingReader(self._models)
        self._was_mirrored = False

    def for_video(self) -> "PlayingCardReader":
        """One that has seen no frame yet."""
        return PlayingCardReader(self._models)

    def read(self, frame_bgr: Image, at: float | None = None) -> Table:
        """A photo has no time, and is read by itself."""
        if at is None:
            return self.for_video().read(frame_bgr, 0)
        # A mirrored frame is flipped and read afresh, which gives it exactly the answers of a plain one.
        if not (self._was_mirrored and (table := self._read_flipped(frame_bgr, at)).mirrored):
            table = self._plain.read(frame_bgr, at)
            table = self._read_flipped(frame_bgr, at) if table.mirrored else table
        self._was_mirrored = bool(table.mirrored)
        return table

    def _read_flipped(self, frame_bgr: Image, at: float) -> Table:
        return self._flipped.read(cv2.flip(frame_bgr, 1), at).flipped_back(frame_bgr.shape[1])
