"""Marks, added up as a table and drawn as a contact sheet."""

import textwrap
from collections import Counter, defaultdict

import cv2
import numpy as np

from fifthcard.app.reading.annotate import annotate
from fifthcard.app.scoring.marks import OUTCOMES, Mark
from fifthcard.vision.geometry import Image

WIDTH, HEIGHT = 480, 420
CAPTION_PX, LINE_PX, LETTERS = 58, 17, 66
ACROSS = 4
MOST_TILES = 100

_COLOURS = {"wrong": (110, 110, 255), "refused": (90, 220, 255)}


class Totals:
    def __init__(self) -> None:
        self._groups: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, group: str, mark: Mark) -> None:
        self._groups[group][mark.outcome] += 1

    def table(self) -> str:
        rows = [*self._groups.items(), ("all", sum(self._groups.values(), Counter[str]()))]
        width = max(len(group) for group, _ in rows)
        lines = [" " * width + "".join(f"{outcome:>9}" for outcome in OUTCOMES)]
        lines += [f"{group:{width}}" + "".join(f"{of[each]:9}" for each in OUTCOMES) for group, of in rows]
        return "\n".join(lines)


def _tile(mark: Mark) -> Image:
    tile = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    if mark.evidence:
        drawn = annotate(*mark.evidence)
        zoom = min((WIDTH - 6) / drawn.shape[1], (HEIGHT - CAPTION_PX - 8) / drawn.shape[0])
        size = [max(int(side * zoom), 1) for side in drawn.shape[1::-1]]
        tile[CAPTION_PX : CAPTION_PX + size[1], : size[0]] = cv2.resize(
            drawn, size, interpolation=cv2.INTER_AREA
        )
    lines = [f"{mark.outcome}: {mark.label.file[-50:]}", *textwrap.wrap(mark.reason, LETTERS, max_lines=2)]
    for number, line in enumerate(lines, 1):
        colour = _COLOURS[mark.outcome] if number == 1 else (255, 255, 255)
        cv2.putText(tile, line, (3, number * LINE_PX), colour, cv2.FontFace("sans"), 13)
    return tile


class ContactSheet:
    """The first `MOST_TILES` failures, and the wrong before the refused."""

    def __init__(self) -> None:
        self._tiles: dict[str, list[Image]] = {outcome: [] for outcome in _COLOURS}

    def __len__(self) -> int:
        return min(sum(map(len, self._tiles.values())), MOST_TILES)

    def add(self, mark: Mark) -> None:
        if mark.outcome != "right" and len(self._tiles[mark.outcome]) < MOST_TILES:
            self._tiles[mark.outcome].append(_tile(mark))

    def encoded(self, suffix: str) -> bytes:
        tiles = [tile for of_a_kind in self._tiles.values() for tile in of_a_kind][:MOST_TILES]
        across = min(len(tiles), ACROSS)
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % across)
        sheet = np.vstack(
            [np.hstack(tiles[first : first + across]) for first in range(0, len(tiles), across)]
        )
        return cv2.imencode(suffix, sheet)[1].tobytes()
