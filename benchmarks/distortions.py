"""Real rows, spoilt on purpose in the ways that a show spoils them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from fifthcard.app import api
from fifthcard.app.store.labels import Label
from fifthcard.protocol import Joker
from fifthcard.vision.geometry import Image, Quad, box, scaled, side_lengths
from fifthcard.vision.pictures import Picture, load_picture
from training.render import camera
from training.render.chance import Chance
from training.render.paint import Shadow, hand, hand_corners, lay

FRAME = 1280, 720
Distortion = Callable[[Image, float], Image]
"""Takes a photo and the length of its cards in pixels."""


def _in_a_frame(photo: Image, view: np.ndarray) -> Image:
    table = np.median(np.concatenate([photo[0], photo[-1], photo[:, 0], photo[:, -1]]), axis=0).tolist()
    twice = cv2.warpPerspective(
        photo, np.diag([2.0, 2, 1]) @ view, (2 * FRAME[0], 2 * FRAME[1]), borderValue=table
    )
    return cv2.resize(twice, FRAME, interpolation=cv2.INTER_AREA)


def _steep(photo: Image, _: float) -> Image:
    height, width = photo.shape[:2]
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    view = camera.perspective(70, 0, 0, 1.3 * max(width, height)) @ centred
    return _in_a_frame(photo, camera.framed(view, box(0, 0, width, height), FRAME, 1))


def _small(photo: Image, card_px: float) -> Image:
    shrunk = cv2.resize(photo, None, fx=70 / card_px, fy=70 / card_px, interpolation=cv2.INTER_AREA)
    left, top = (FRAME[0] - shrunk.shape[1]) // 2, (FRAME[1] - shrunk.shape[0]) // 2
    return _in_a_frame(shrunk, np.array([[1.0, 0, left], [0, 1, top], [0, 0, 1]]))


def _lit(photo: Image, blue: float, green: float, red: float) -> Image:
    return cv2.convertScaleAbs(photo * np.array([blue, green, red], np.float32))


def _cheap_webcam(photo: Image, _: float) -> Image:
    zoom = 640 / max(photo.shape)
    dim = _lit(cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), 0.18, 0.32, 0.45)
    return camera.add_noise(dim, 6, Chance(0))


def _badly_sampled(photo: Image, card_px: float, length_px: int, interlaced: bool) -> Image:
    """As from a capture stick, or a camera that shrinks its picture by leaving pixels out."""
    zoom, sampling = length_px / card_px, cv2.INTER_AREA if interlaced else cv2.INTER_NEAREST
    small = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=sampling)
    return camera.interlaced(small, 3) if interlaced else small


MUST_BE_READ: dict[str, Distortion] = {
    "mirrored": lambda photo, _: cv2.flip(photo, 1),
    "upside down": lambda photo, _: cv2.flip(photo, -1),
    "70 degrees": _steep,
    "70 px cards": _small,
    "dim, amber, noisy 640 px": _cheap_webcam,
    "four diagonal stripes": lambda photo, _: camera.striped(photo, 4, 45, 0.35),
    "seven level stripes": lambda photo, _: camera.striped(photo, 7, 0, 0.35),
}
MAY_BE_REFUSED: dict[str, Distortion] = {
    "blurred": lambda photo, card_px: cv2.GaussianBlur(photo, (0, 0), 0.02 * card_px),
    "very blurred": lambda photo, card_px: cv2.GaussianBlur(photo, (0, 0), 0.035 * card_px),
    "shaken": lambda photo, card_px: camera.shaken(photo, 0.08 * card_px, 20),
    "very shaken": lambda photo, card_px: camera.shaken(photo, 0.16 * card_px, 100),
    "burnt out": lambda photo, _: _lit(photo, 3, 3, 3),
    "very burnt out": lambda photo, _: _lit(cv2.add(photo, (20, 20, 20)), 4, 4, 4),  # type: ignore[call-overload,unused-ignore]
    "red light": lambda photo, _: camera.add_noise(_lit(photo, 0.06, 0.1, 1), 3, Chance(0)),
    **{
        f"{flaw}, {length_px} px": partial(
            _badly_sampled, length_px=length_px, interlaced=flaw == "interlaced"
        )
        for flaw in ("interlaced", "aliased")
        for length_px in (90, 140)
    },
}


def is_plain_row(label: Label) -> bool:
    """Four cards of an English deck in a row. The many steep rows of one source, rf100, are counted apart."""
    english = label.deck not in ("non-english", "novelty") and Joker.EITHER not in label.cards
    return label.layout == "row" and len(label.cards) == 4 and english and label.source != "rf100"


@cache
def _seen(path: Path) -> list[tuple[Quad, bool]]:
    """Each outline, and whether its card is trusted."""
    cards = api.read(load_picture(path).frame_bgr).cards
    return [(np.array(seen.corners, np.float32), seen.card is not None) for seen in cards]


def _card_px(path: Path) -> float:
    return float(np.median([side_lengths(outline).max() for outline, _ in _seen(path)] or [300]))


def distorted_rows(folder: Path, labels: list[Label], name: str) -> Iterator[tuple[Label, Picture]]:
    for label in filter(is_plain_row, labels):
        photo = load_picture(folder / label.file).frame_bgr
        picture = (MUST_BE_READ | MAY_BE_REFUSED)[name](photo, _card_px(folder / label.file))
        start = {"start": "right"} if name == "upside down" else {}
        # Only the row is marked: a distortion may mirror it, or hide what else was in the photo.
        yield replace(label, facts={}, options={**label.options, **start}), Picture(picture, 1)


def _cut_off(photo: Image, fifth: Quad, share: float) -> Image:
    left, right = fifth[:, 0].min(), fifth[:, 0].max()
    return np.ascontiguousarray(photo[:, : round(left + share * (right - left))])


def _under_a_hand(photo: Image, fifth: Quad, reach: float) -> Image:
    skin, mask = hand(Chance(round(fifth.sum())), pointing=False)
    pixels_per_mm = side_lengths(fifth).max() / 88
    corners = hand_corners((8, 44 - 88 * reach), 0) * pixels_per_mm + fifth.mean(axis=0)
    lay(covered := photo.copy(), skin, corners, Shadow(0.35, (4, 6), 4), mask)
    return covered


def _under_a_cover(photo: Image, fifth: Quad) -> Image:
    cover = np.full((350, 250, 3), 240, np.uint8)
    cv2.putText(cover, "?", (65, 245), cv2.FONT_HERSHEY_DUPLEX, 6, (30, 30, 30), 14, cv2.LINE_AA)
    lay(covered := photo.copy(), cover, scaled(fifth, 1.06), Shadow(0.3, (1, 2), 2))
    return covered


HIDING_THE_FIFTH: dict[str, Callable[[Image, Quad], Image]] = {
    "fifth half out of frame": partial(_cut_off, share=0.5),
    "fifth 70% out of frame": partial(_cut_off, share=0.3),
    "fifth half under a hand": partial(_under_a_hand, reach=0.6),
    "fifth under a whole hand": partial(_under_a_hand, reach=1.1),
}


def _with_the_fifth(
    folder: Path, labels: list[Label], hide: Callable[[Image, Quad], Image]
) -> Iterator[tuple[Label, Picture]]:
    for label in (label for label in labels if label.layout == "row" and len(label.cards) == 5):
        outlines = [outline for outline, is_trusted in _seen(folder / label.file) if is_trusted]
        if len(outlines) == 5:
            picture = hide(load_picture(folder / label.file).frame_bgr, outlines[-1])
            yield replace(label, facts={}), Picture(picture, 1)


def rows_of_five(folder: Path, labels: list[Label], name: str) -> Iterator[tuple[Label, Picture]]:
    """Real rows of five with the last card partly hidden. To name a card from the other four is wrong."""
    return _with_the_fifth(folder, labels, HIDING_THE_FIFTH[name])


def covered_rows(folder: Path, labels: list[Label]) -> Iterator[tuple[Label, Picture]]:
    """The same rows with a white cover card on the last. It is no card, so the other four should be read."""
    for label, picture in _with_the_fifth(folder, labels, _under_a_cover):
        yield replace(label, cards=label.cards[:4]), picture
