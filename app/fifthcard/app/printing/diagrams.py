"""The pictures of the rules, on paper. Each is drawn about the middle of a box."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from fifthcard.app.printing.cards import LENGTH, STEP, draw_row
from fifthcard.app.printing.paper import MM_A_POINT, Paper
from fifthcard.protocol.teaching.steps import Picture


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def _label(paper: Paper, x: float, y: float, words: object, size: float, bold: bool = True) -> None:
    paper.text(x, y + 0.36 * size, str(words), size / MM_A_POINT, bold, centred=True)


def _clock(paper: Paper, box: Box, picture: Picture) -> None:
    ranks, way = picture["ranks"], picture["direction"]
    size = min(box.width, box.height)

    def place(hour: float, radius: float) -> tuple[float, float]:
        angle = math.tau * hour / len(ranks)
        return box.left + box.width / 2 + radius * size * math.sin(
            angle
        ), box.top + box.height / 2 - radius * size * math.cos(angle)

    paper.circle(*place(0, 0), 0.42 * size)
    for hour, rank in enumerate(ranks, 1):
        with paper.ink("white"):
            paper.circle(*place(hour, 0.42), 0.078 * size, filled=True)
        _label(paper, *place(hour, 0.42), rank, 0.1 * size)
    start, hours = -way * len(ranks) / 4, len(ranks) / 2
    arc = [place(start + way * hours * part / 24, 0.27) for part in range(25)]
    for one, other in pairwise(arc):
        paper.line(one, other, 0.015 * size)
    for radius in (0.23, 0.31):
        paper.line(arc[-1], place(start + way * (hours - 0.035 * len(ranks)), radius), 0.015 * size)


def _orders(paper: Paper, box: Box, picture: Picture) -> None:
    orders = picture["orders"]
    columns, cards = (2 if len(orders) > 2 else 1), len(orders[0]["cards"])
    rows = len(orders) // columns
    width = min(box.width / columns / (STEP * cards + 1.5), box.height / rows / (LENGTH + 0.65))
    across, down = (STEP * cards + 1.5) * width, (LENGTH + 0.65) * width
    for number, order in enumerate(orders):
        left = box.left + box.width / 2 + (number // rows - columns / 2) * across
        top = box.top + box.height / 2 + (number % rows - rows / 2) * down
        _label(paper, left + 0.62 * width, top + LENGTH * width / 2, order["steps"], 0.75 * width)
        paper.circle(left + 0.62 * width, top + LENGTH * width / 2, 0.48 * width)
        draw_row(paper, left + 1.25 * width, top, width, order["cards"])
        for slot, digit in enumerate(order["digits"]):
            _label(
                paper,
                left + (1.75 + slot * STEP) * width,
                top + (LENGTH + 0.3) * width,
                digit,
                0.45 * width,
                False,
            )


def _table(paper: Paper, box: Box, picture: Picture) -> None:
    entries = picture["entries"]
    rows = math.ceil(len(entries) / 6)
    down = min(box.height / (rows + 1), 4.5)
    _label(paper, box.left + box.width / 2, box.top + down / 2, picture["caption"], 0.65 * down)
    for number, (sent, order) in enumerate(entries):
        x, y = box.left + (number % 6 + 0.5) * box.width / 6, box.top + (number // 6 + 1.5) * down
        _label(paper, x, y, f"{sent}: {order}", 0.65 * down, False)


_DRAWERS: dict[str, Callable[[Paper, Box, Picture], None]] = {
    "clock": _clock,
    "orders": _orders,
    "table": _table,
}


def draw_picture(paper: Paper, box: Box, picture: Picture) -> None:
    """Its phrases must have been worded."""
    _DRAWERS[picture["kind"]](paper, box, picture)
