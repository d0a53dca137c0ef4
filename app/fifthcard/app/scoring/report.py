"""Draws the photos and videos that were not right, side by side."""

import textwrap

import cv2
import numpy as np

from fifthcard.app.reading.annotate import annotate
from fifthcard.app.scoring.marks import Mark
from fifthcard.vision.geometry import Image

WIDTH, HEIGHT = 480, 420
CAPTION_PX, LINE_PX, LETTERS = 58, 17, 66
ACROSS = 4
MOST_TILES = 100

_COLOURS = {"wrong": (110, 110, 255), "refused": (90, 220, 255)}


def _tile(mark: Mark) -> Image:
    tile = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    if mark.evidence:
        drawn = annotate(*mark.evidence)
        zoom = min((WIDTH - 6) / drawn.shape[1], (HEIGHT - CAPTION_PX - 8) / drawn.shape[0])
        width, height = (max(int(side * zoom), 1) for side in drawn.shape[1::-1])
        tile[CAPTION_PX:][:height, :width] = cv2.resize(drawn, (width, height), interpolation=cv2.INTER_AREA)
    lines = [f"{mark.outcome}: {mark.label.file[-50:]}", *textwrap.wrap(mark.reason, LETTERS, max_lines=2)]
    for number, line in enumerate(lines, 1):
        colour = _COLOURS[mark.outcome] if number == 1 else (255, 255, 255)
        cv2.putText(tile, line, (3, number * LINE_PX), colour, cv2.FontFace("sans"), 13)
    return tile


class ContactSheet:
    """The first `MOST_TILES` failures, and the wrong before the refused."""

    def __init__(self) -> None:
        self._by_outcome: dict[str, list[Image]] = {outcome: [] for outcome in _COLOURS}

    def __len__(self) -> int:
        return min(sum(map(len, self._by_outcome.values())), MOST_TILES)

    def add(self, mark: Mark) -> None:
        if mark.outcome != "right" and len(self._by_outcome[mark.outcome]) < MOST_TILES:
            self._by_outcome[mark.outcome].append(_tile(mark))

    def encoded(self, suffix: str) -> bytes:
        tiles = (self._by_outcome["wrong"] + self._by_outcome["refused"])[:MOST_TILES]
        across = min(len(tiles), ACROSS)
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % across)
        rows = [np.hstack(tiles[first : first + across]) for first in range(0, len(tiles), across)]
        return cv2.imencode(suffix, np.vstack(rows))[1].tobytes()
