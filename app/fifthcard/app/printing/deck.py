"""The numbered deck, nine cards to a page."""

import numpy as np

from fifthcard.app.config.setup import SetupError
from fifthcard.app.printing.paper import Paper
from fifthcard.vision.numbered import CARD_MM, MARKER_COUNT, MARKER_MM, marker_cells

ACROSS = DOWN = 3


def grid(paper: Paper) -> tuple[list[float], list[float]]:
    """Where the cuts run."""
    left, top = (paper.width - ACROSS * CARD_MM[0]) / 2, (paper.height - DOWN * CARD_MM[1]) / 2
    return [left + n * CARD_MM[0] for n in range(ACROSS + 1)], [top + n * CARD_MM[1] for n in range(DOWN + 1)]


def _draw_card(paper: Paper, left: float, top: float, number: int) -> None:
    middle = left + CARD_MM[0] / 2
    paper.text(middle, top + 38, str(number), 92, bold=True, centred=True)
    # The bar, and the marker under it, tell 6 from 9 and 18 from 81 upside down.
    paper.blocks([(middle - 18, top + 41.5)], 36, 1.8)
    paper.text(left + 4, top + 8, f"{number}.", 13, bold=True)
    cells = marker_cells(number)
    (x, y), side = MARKER_MM[0].tolist(), float(MARKER_MM[1, 0] - MARKER_MM[0, 0]) / len(cells)
    paper.blocks(
        [
            (left + x + column * side, top + y + row * side)
            for row, column in np.argwhere(cells == 0).tolist()
        ],
        side,
        side,
    )


def deck_pdf(numbers: range, paper_size: str) -> bytes:
    if not numbers or numbers[-1] >= MARKER_COUNT:
        raise SetupError(
            f"There are markers for the numbers 0 to {MARKER_COUNT - 1}. Choose a deck within those."
        )
    paper = Paper(paper_size, f"Cards {numbers[0]} to {numbers[-1]}")
    columns, rows = grid(paper)
    for first in range(0, len(numbers), ACROSS * DOWN):
        paper.cut_marks(columns, rows)
        for place, number in enumerate(numbers[first : first + ACROSS * DOWN]):
            _draw_card(paper, columns[place % ACROSS], rows[place // ACROSS], number)
        paper.end_page()
    return paper.pdf()
