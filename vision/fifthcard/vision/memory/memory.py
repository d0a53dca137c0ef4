"""The cards and backs that are remembered."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

import cv2
import numpy as np
from msgspec import Struct

from fifthcard.protocol import AnyCard, Joker, parse_card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Quad
from fifthcard.vision.memory.likeness import (
    FOR_A_BACK,
    FOR_A_FACE,
    PICTURE_SIZE,
    Likeness,
    Match,
    sharpness_of,
)
from fifthcard.vision.memory.search import Pose, best_poses, poses_at

BACK = "back"
MOST_OF_A_NAME = 3
"""Of other decks, or in light so unlike that one picture will not do."""


def name_of(card: AnyCard) -> str:
    """The camera does not tell one joker from the other."""
    return str(Joker.EITHER if isinstance(card, Joker) else card)


@lru_cache(maxsize=256)  # more than can be remembered
def _likeness(jpeg: bytes, is_a_back: bool) -> Likeness:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("That is not a picture.")
    return Likeness(
        cv2.resize(picture, PICTURE_SIZE, interpolation=cv2.INTER_AREA),
        FOR_A_BACK if is_a_back else FOR_A_FACE,
    )


class Known(Struct, frozen=True):
    """One card, cut out along its edges and squared up."""

    name: str
    """Such as "10D", "JOKER" or `BACK`."""
    jpeg: bytes

    def __post_init__(self) -> None:
        if isinstance(self.card, int) or not self.likeness:
            raise ValueError("That is not a playing card.")

    @property
    def card(self) -> AnyCard | None:
        return None if self.name == BACK else parse_card(self.name)

    @property
    def key(self) -> int:
        return crc32(self.name.encode() + self.jpeg)

    @property
    def likeness(self) -> Likeness:
        return _likeness(self.jpeg, self.name == BACK)


Pictures: TypeAlias = tuple[Known, ...]


def matches(
    known: Pictures, pyramid: Pyramid, poses: list[Pose], is_touched: bool = False, is_held: bool = False
) -> dict[Known, Match]:
    """Any back may have a thumb on it, since the reader does not say so of what it has not seen."""
    found: dict[Known, Match] = {}
    for number, corners in best_poses(tuple(each.likeness for each in known), pyramid, poses, is_held):
        each = known[number]
        if each not in found and (
            match := each.likeness.match(pyramid, corners, is_touched or is_held or not each.card)
        ):
            found[each] = match
    return found


class Sight:
    """A card in a frame, which a person may put a name to."""

    def __init__(self, frame_bgr: Image, corners: Quad) -> None:
        self._pyramid, self.corners = Pyramid(frame_bgr), corners
        picture = self._pyramid.crop(corners, PICTURE_SIZE)
        self.is_plain = sharpness_of(picture, corners) > 0
        self.jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()

    @property
    def unnamed(self) -> Known:
        """To be compared as closely as any face."""
        return Known(Joker.EITHER, self.jpeg)

    def among(self, known: Pictures) -> Pictures:
        """Those that are pictures of it, whole and with no hand on it."""
        found = matches(known, self._pyramid, poses_at(self.corners))
        return tuple(each for each, match in found.items() if not match.is_touched)

    def is_like(self, other: "Sight") -> bool:
        return bool(self.among((other.unnamed,)))


class Memory:
    """It lasts as long as the program."""

    def __init__(self, known: Pictures = ()) -> None:
        self.known = known
        """The oldest first."""

    @property
    def backs(self) -> Pictures:
        return tuple(each for each in self.known if each.name == BACK)

    def _change(self, change: Callable[[Pictures], Pictures]) -> None:
        self.known = change(self.known)

    def keep(self, name: str, sight: Sight) -> None:
        """What was said last of a card stands."""
        same, new = sight.among(self.known), Known(name, sight.jpeg)
        if {each.name for each in same} == {name}:
            return

        def with_it(known: Pictures) -> Pictures:
            oldest = [each for each in known if each.name == name][: 1 - MOST_OF_A_NAME]
            return (*(each for each in known if each not in (*same, *oldest)), new)

        self._change(with_it)

    def forget(self, is_unwanted: Callable[[Known], bool]) -> None:
        if any(map(is_unwanted, self.known)):
            self._change(lambda known: tuple(each for each in known if not is_unwanted(each)))
