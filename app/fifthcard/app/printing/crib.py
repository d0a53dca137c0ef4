"""Pocket sheets with the rules for both roles, four to a page."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.cards import BACK, LENGTH, draw_trick
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.diagrams import Box
from fifthcard.app.printing.page import Order, crib_of, draw_pictures, title_of
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol.cards import spelt, spoken
from fifthcard.protocol.method import COIN_NAMES

POCKET_MM = 97, 131


def _draw_pocket_sheet(paper: Paper, left: float, top: float, setup: Setup) -> None:
    crib, trick = crib_of(setup), setup.method.example(setup.cards == "numbered")
    column, bottom = Column(paper, left + 5, top + 2, POCKET_MM[0] - 10, 7.6), top + POCKET_MM[1] - 4
    column.heading(title_of(setup.method), 1.6)
    column.rules(crib)
    span = min(9.5 * (len(trick.row) + 1), 50)
    top_of_example = bottom - LENGTH * 8
    draw_pictures(
        paper, Box(column.left, column.y + 2, column.width, min(top_of_example - column.y - 4, 42)), crib
    )
    draw_trick(paper, column.left, top_of_example, span, list(map(spelt, trick.row)), BACK)
    coin = f", and {COIN_NAMES[trick.coin]}" if trick.coin else ""
    beside = Column(paper, column.left + span + 3, top_of_example + 1, column.width - span - 3, column.points)
    beside.paragraph(f"This row sends {spoken(trick.hidden)}{coin}.")


def draw_pocket_sheets(paper: Paper, setup: Setup) -> None:
    columns, rows = (
        [whole / 2 + side * part for part in (-1, 0, 1)]
        for whole, side in zip((paper.width, paper.height), POCKET_MM, strict=True)
    )
    paper.cut_marks(columns, rows)
    for left in columns[:2]:
        for top in rows[:2]:
            _draw_pocket_sheet(paper, left, top, setup)
    paper.end_page()


def crib_pdf(order: Order) -> bytes:
    paper = Paper(order.paper, f"{title_of(order.setup.method)}: pocket sheets")
    draw_pocket_sheets(paper, order.setup)
    return paper.pdf()
