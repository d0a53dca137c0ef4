"""The cards and backs that are remembered, and the search for them in a frame."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeAlias
from zlib import crc32

import cv2
import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view

from fifthcard.protocol import AnyCard, Joker, parse_card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import UNIT, Array, Image, Quad, box, rotated, to_picture, turned
from fifthcard.vision.memory.likeness import PICTURE_SIZE, match, picture_of, sharpness_of
from fifthcard.vision.table import Reading

BACK = "back"
MOST_OF_A_NAME = 3
"""Of other decks, or in light so unlike that one picture will not do."""
CELLS = 16, 22
"""Across and down a card, in the rough search."""
RIM = 2
WINDOW = CELLS[1] - 2 * RIM, CELLS[0] - 2 * RIM
LEAST_FIT = 0.6
MOST_TRIED = 5
NEARLY_AS_GOOD = 0.12
DEGREES = -18, -9, 0, 9, 18
_WAYS_UP = [0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]
"""Of its corners: as it was, upside down, and both of those in a mirror."""


def name_of(card: AnyCard) -> str:
    """The camera does not tell one joker from the other."""
    return str(Joker.EITHER if isinstance(card, Joker) else card)


class Known(Struct, frozen=True):
    """One card, cut out along its edges and squared up."""

    name: str
    """Such as "10D", "JOKER" or `BACK`."""
    jpeg: bytes

    def __post_init__(self) -> None:
        picture_of(self.jpeg)  # it refuses a damaged one
        if isinstance(self.card, int):
            raise ValueError("That is not a playing card.")

    @property
    def card(self) -> AnyCard | None:
        return None if self.name == BACK else parse_card(self.name)

    @property
    def key(self) -> int:
        return crc32(self.name.encode() + self.jpeg)


Pictures: TypeAlias = tuple[Known, ...]


def _shades(picture: Image, size: tuple[int, int]) -> Array:
    small = cv2.resize(cv2.extractChannel(picture, 1), size, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0.7)


@cache
def _weights(is_held: bool) -> Array:
    """In a hand the middle counts most, or a thumb would outweigh the logo of a white back."""
    weights = np.outer(*(np.hanning(cells + 2)[1:-1] for cells in WINDOW)) if is_held else np.ones(WINDOW)
    return np.asarray(weights.ravel() / weights.sum(), np.float32)


@lru_cache(maxsize=4)
def _patterns(known: Pictures, is_held: bool) -> Array:
    """A column for each way up of each, weighted, with a mean of 0 and a spread of 1."""
    cards = [_shades(picture_of(each.jpeg), CELLS)[RIM:-RIM, RIM:-RIM] for each in known]
    ways = [way for card in cards for way in (card, card[::-1, ::-1], card[:, ::-1], card[::-1])]
    weights = _weights(is_held)
    patterns = np.array(ways, np.float32).reshape(-1, weights.size).T
    patterns -= weights @ patterns
    return np.asarray(weights[:, None] * patterns / np.sqrt(weights @ patterns**2 + 1e-6))


def _fits(known: Pictures, is_held: bool, pyramid: Pyramid, corners: Quad, reach: int) -> Array:
    """The correlation of each pattern at each shift, of up to `reach` cells each way."""
    patterns, weights = _patterns(known, is_held), _weights(is_held)
    beyond = np.divide(reach - RIM, CELLS)
    size = WINDOW[1] + 2 * reach, WINDOW[0] + 2 * reach
    region = to_picture(box(*-beyond, *1 + beyond), corners)
    shades = _shades(pyramid.crop(region, (2 * size[0], 2 * size[1])), size)
    windows = sliding_window_view(shades - shades.mean(), WINDOW).reshape(-1, weights.size)
    spread = (windows * windows) @ weights - (windows @ weights) ** 2
    # The constant keeps the grain of a bare cloth from passing for a picture.
    return np.asarray(windows @ patterns / np.sqrt(np.abs(spread) + 4)[:, None])


def matches(
    known: Pictures, pyramid: Pyramid, doubt: Reading, shape: Quad | None = None, widths: float = 0
) -> dict[Known, Reading]:
    """Those that lie in the doubt's outline, or within so many card widths of a likelier `shape`."""
    # The reader may have taken a long side for a short one.
    poses = [(doubt.corners, 1), (turned(doubt.corners, 1), 1)]
    if shape is not None:
        poses += [(rotated(shape, degrees), round(widths * CELLS[0])) for degrees in DEGREES]
    fits = [_fits(known, doubt.held, pyramid, corners, reach) for corners, reach in poses]
    by_pose = np.array([each.max(axis=0) for each in fits])
    best, found = by_pose.max(axis=0), {}
    for pattern in np.argsort(-best)[:MOST_TRIED].tolist():
        number, way_up = divmod(pattern, len(_WAYS_UP))
        if (each := known[number]) in found or best[pattern] <= max(LEAST_FIT, best.max() - NEARLY_AS_GOOD):
            continue
        corners, reach = poses[chosen := int(by_pose[:, pattern].argmax())]
        down, across = divmod(int(fits[chosen][:, pattern].argmax()), 2 * reach + 1)
        shifted = to_picture(UNIT + np.divide((across - reach, down - reach), CELLS), corners)
        # Any back may have a thumb on it, since the reader does not say so of what it has not seen.
        may_be_held = doubt.touched or doubt.held or each.name == BACK
        if reading := match(each.jpeg, each.name == BACK, pyramid, shifted[_WAYS_UP[way_up]], may_be_held):
            found[each] = reading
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
        found = matches(known, self._pyramid, Reading(self.corners))
        return tuple(each for each, reading in found.items() if not reading.touched)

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
