"""The picture for "Is it peeking?": the cards that the answer came from, and nothing that gives it away."""

from collections.abc import Sequence

import cv2
import numpy as np

from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.views.audience import scene_of
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Quad, as_points, box, corners_of, homography, scaled, transform
from fifthcard.vision.table import Reading

MARGIN = 1.06
SMEAR_WIDTH = 6
"""The rest of the picture is kept as this many dim patches across: the cloth shows, and no card can."""
WIDTH_PX = 960
BORDER = 0.2
HEADROOM = 0.62
"""In card widths. The cards' numbers go above them."""
GOLD, CREAM, NIGHT = (127, 207, 241), (224, 246, 255), (22, 10, 20)


def _fill(mask: Image, corners: Quad, value: int) -> None:
    cv2.fillConvexPoly(mask, np.rint(scaled(corners, MARGIN)).astype(np.int32), value)


def _only(own: Sequence[Reading], others: Sequence[Reading], picture: Image) -> Image:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for readings, value in ((own, 1), (others, 0)):
        for reading in readings:
            _fill(mask, reading.corners, value)
    patches = cv2.resize(picture, (SMEAR_WIDTH, SMEAR_WIDTH // 2), interpolation=cv2.INTER_AREA)
    return np.where(mask[..., None], picture, cv2.resize(patches // 2, picture.shape[1::-1]))


def _region(row: Sequence[Reading], mirrored: bool) -> Quad:
    """Turned, so that the row fills it from left to right."""
    way = row[-1].centre - row[0].centre or 1
    way, width = way / abs(way), max(each.place.width for each in row)
    down = way * (-1j if mirrored else 1j)
    points = np.array([corner for each in row for corner in corners_of(each.corners)])
    along, across = (points / way).real, (points / down).real
    left, right = along.min() - BORDER * width, along.max() + BORDER * width
    top, bottom = across.min() - HEADROOM * width, across.max() + BORDER * width
    return as_points([x * way + y * down for x, y in box(left, top, right, bottom).tolist()])


def _number(picture: Image, corners: Quad, number: int, radius: int) -> None:
    head = corners[np.argsort(corners[:, 1])[:2]]
    x, colour = round(float(head[:, 0].mean())), GOLD if number == 1 else CREAM
    y = round(1.3 * radius)
    cv2.circle(picture, (x, y), radius if number == 1 else round(0.8 * radius), colour, -1, cv2.LINE_AA)
    font = cv2.FONT_HERSHEY_DUPLEX, radius / 20, max(radius // 12, 1)
    (width, height), _ = cv2.getTextSize(str(number), *font)
    cv2.putText(
        picture, str(number), (x - width // 2, y + height // 2), *font[:2], NIGHT, font[2], cv2.LINE_AA
    )


def what_was_read(show: ShowState) -> Image | None:
    """None unless the row that the audience is shown is in the camera's view."""
    cards = scene_of(show).row
    in_view = {each.card: each.reading for each in show.table.cards if each.in_view}
    row = [in_view[card] for card in cards if card in in_view]
    if show.last_read is None or not cards or len(row) < len(cards):
        return None
    others = [each for each in show.last_read.table.cards if each.card is not None and each.card not in cards]
    region = _region(row, bool(show.table.mirrored))
    top_left, top_right, _, bottom_left = corners_of(region)
    zoom = WIDTH_PX / max(abs(top_right - top_left), abs(bottom_left - top_left))
    size = round(zoom * abs(top_right - top_left)), round(zoom * abs(bottom_left - top_left))
    picture = Pyramid(_only(row, others, show.last_read.picture_bgr)).crop(region, size)
    radius = round(0.36 * HEADROOM * zoom * max(each.place.width for each in row))
    for number, reading in reversed(list(enumerate(row, 1))):
        _number(picture, transform(reading.corners, homography(region, box(0, 0, *size))), number, radius)
    return picture
