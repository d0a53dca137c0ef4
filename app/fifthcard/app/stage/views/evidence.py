"""The picture for "Is it peeking?": the cards that the answer came from, and nothing that gives it away."""

import cv2
import numpy as np

from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.views.audience import scene_of
from fifthcard.vision.geometry import Image, Quad, scaled

MARGIN = 1.06
SMEAR_WIDTH = 6
"""The rest of the picture is kept as this many dim patches across: the cloth shows, and no card can."""


def _fill(mask: Image, corners: Quad, value: int) -> None:
    cv2.fillConvexPoly(mask, np.rint(scaled(corners, MARGIN)).astype(np.int32), value)


def what_was_read(show: ShowState) -> Image | None:
    """None unless the row that the audience is shown is in the camera's view."""
    row = scene_of(show).row
    own = [each.reading for each in show.table.cards if each.in_view and each.card in row]
    if show.look is None or not own:
        return None
    picture = show.look.picture_bgr
    mask = np.zeros(picture.shape[:2], np.uint8)
    for reading in own:
        _fill(mask, reading.corners, 1)
    for reading in show.look.table.cards:
        if reading.card is not None and reading.card not in row:
            _fill(mask, reading.corners, 0)
    patches = cv2.resize(picture, (SMEAR_WIDTH, SMEAR_WIDTH // 2), interpolation=cv2.INTER_AREA)
    return np.where(mask[..., None], picture, cv2.resize(patches // 2, picture.shape[1::-1]))
