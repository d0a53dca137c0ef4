"""Cards and diagrams for print. Suits are told apart by shape, so they lose nothing in black and white."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from fifthcard.app.printing.paper import BLACK, PLAIN, RED, TINT, WHITE, Paper, Point
from fifthcard.protocol import AnyCard, Card, Joker, parse_cards
from fifthcard.protocol.cards import RANK_SIGNS, SUIT_SIGNS
from fifthcard.protocol.teaching.steps import Crib, Picture

LENGTH, STEP = 1.4, 1.14
"""Of a card, and from one card of a row to the next, in widths."""
SMALLEST_WITH_PIPS_MM = 20
_PIPS_A_SIDE = (0, 0, 0, 2, 2, 3, 3, 3, 4, 4)
_MIDDLE_PIPS = (0.5,), (0, 1), (0, 0.5, 1), (), (0.5,), (), (0.25,), (0.25, 0.75), (0.5,), (1 / 6, 5 / 6)
"""For each rank from the ace to the ten: how many pips lie at each side, and how far down the others are."""

Shown = AnyCard | Literal["back", "blank"]
"""A blank is to be written in."""
Sign = tuple[float, float, str, float]
"""How far across a card, how far down, what is printed there, and its height, all in widths."""


def _signs(card: Shown, is_large: bool, letters: Mapping[str, str]) -> Iterator[Sign]:
    if card == "back":
        yield 0.5, LENGTH / 2, "?", 0.6
    elif isinstance(card, Joker | int):
        yield 0.5, LENGTH / 2, str(card), min(0.5, 1.05 / len(str(card)))
    elif isinstance(card, Card):
        rank, suit = RANK_SIGNS[card.rank - 1], SUIT_SIGNS[card.suit]
        rank = letters.get(rank, rank)
        if is_large:
            yield from [(0.13, 0.13, rank, 0.13), (0.13, 0.29, suit, 0.11)]
        if is_large and card.rank <= 10:
            count, size = _PIPS_A_SIDE[card.rank - 1], 0.45 if card.rank == 1 else 0.2
            pips = [(across, pip / (count - 1)) for across in (0.33, 0.73) for pip in range(count)]
            pips += [(0.53, down) for down in _MIDDLE_PIPS[card.rank - 1]]
            yield from ((across, 0.28 + 0.86 * down, suit, size) for across, down in pips)
        else:
            yield from [(0.5, 0.43, rank, 0.42), (0.5, 0.98, suit, 0.46)]


def _draw_card(paper: Paper, left: float, top: float, width: float, card: Shown, marked: bool) -> None:
    outline = 0.06 * width if marked else 0.25
    paper.rounded(left, top, width, LENGTH * width, outline, TINT if card == "back" else WHITE)
    ink = RED if str(card)[-1] in "DH" or card is Joker.RED else BLACK
    for across, down, sign, height in _signs(card, width >= SMALLEST_WITH_PIPS_MM, paper.signs):
        paper.label(left + across * width, top + down * width, sign, height * width, ink=ink)


def draw_row(paper: Paper, left: float, top: float, width: float, cards: Sequence[Shown]) -> None:
    for slot, card in enumerate(cards):
        _draw_card(paper, left + slot * STEP * width, top, width, card, marked=False)


def draw_trick(
    paper: Paper, corner: Point, span: float, row: Sequence[Shown], hidden: Shown, marked: bool = False
) -> float:
    """A row, and a little apart its hidden card, filling `span`. Returns their height."""
    left, top = corner
    width = span / (len(row) * STEP + 1.4)
    draw_row(paper, left, top, width, row)
    _draw_card(paper, left + span - width, top, width, hidden, marked)
    return LENGTH * width


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def _draw_clock(paper: Paper, box: Box, picture: Picture) -> None:
    x, y = box.left + box.width / 2, box.top + box.height / 2
    size = min(box.width, box.height)
    ranks, way = picture["ranks"], picture["direction"]

    def place(turns: float, radius: float) -> Point:
        return x + radius * size * math.sin(math.tau * turns), y - radius * size * math.cos(math.tau * turns)

    paper.circle(x, y, 0.42 * size)
    for hour, rank in enumerate(ranks, 1):
        paper.circle(*place(hour / len(ranks), 0.42), 0.078 * size)
        paper.label(*place(hour / len(ranks), 0.42), rank, 0.072 * size)
    # An arrow over the top of the dial, and then its head.
    arc = [place(way * part / 48, 0.27) for part in range(-12, 13)]
    paper.line(*arc, thickness=0.015 * size)
    paper.line(place(way * 0.215, 0.23), arc[-1], place(way * 0.215, 0.31), thickness=0.015 * size)


def _draw_orders(paper: Paper, box: Box, picture: Picture) -> None:
    orders = picture["orders"]
    columns = 2 if len(orders) > 2 else 1
    rows = len(orders) // columns
    across, down = STEP * len(orders[0]["cards"]) + 1.5, LENGTH + 0.65  # in widths of a card
    width = min(box.width / columns / across, box.height / rows / down)
    for number, order in enumerate(orders):
        left = box.left + box.width / 2 + (number // rows - columns / 2) * across * width
        top = box.top + box.height / 2 + (number % rows - rows / 2) * down * width
        paper.circle(left + 0.62 * width, top + LENGTH * width / 2, 0.48 * width)
        paper.label(left + 0.62 * width, top + LENGTH * width / 2, str(order["steps"]), 0.54 * width)
        draw_row(paper, left + 1.25 * width, top, width, parse_cards(order["cards"]))
        for slot, digit in enumerate(order["digits"]):
            x, y = left + (1.75 + slot * STEP) * width, top + (LENGTH + 0.3) * width
            paper.label(x, y, digit, 0.324 * width, PLAIN)


def _draw_table(paper: Paper, box: Box, picture: Picture) -> None:
    down = min(box.height / (math.ceil(len(picture["entries"]) / 6) + 1), 4.5)
    paper.label(box.left + box.width / 2, box.top + down / 2, picture["caption"], 0.468 * down)
    for number, (sent, order) in enumerate(picture["entries"]):
        x, y = box.left + (number % 6 + 0.5) * box.width / 6, box.top + (number // 6 + 1.5) * down
        paper.label(x, y, f"{sent}: {order}", 0.468 * down, PLAIN)


def draw_diagrams(paper: Paper, box: Box, crib: Crib) -> None:
    """Side by side, each in the middle of its box. All but the last take a square."""
    for number, picture in enumerate(crib.pictures):
        draw = {"clock": _draw_clock, "orders": _draw_orders, "table": _draw_table}[picture["kind"]]
        width = box.width - number * box.height if picture is crib.pictures[-1] else box.height
        draw(paper, Box(box.left + number * box.height, box.top, width, box.height), picture)
