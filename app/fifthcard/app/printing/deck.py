"""The numbered deck, nine cards to a page."""

import numpy as np

from fifthcard.app.config.setup import SetupError
from fifthcard.app.printing.paper import BOLD, CAPITAL_MM_A_POINT, Paper
from fifthcard.vision.numbered import CARD_MM, MARKER_COUNT, MARKER_MM, marker_cells

CARDS_A_SIDE = 3
NUMBER_MM = 92 * CAPITAL_MM_A_POINT


def _draw_card(paper: Paper, left: float, top: float, number: int) -> None:
    middle = left + CARD_MM[0] / 2
    paper.label(middle, top + 38 - NUMBER_MM / 2, str(number), NUMBER_MM)
    # The bar, and the marker under it, tell 6 from 9 and 18 from 81 upside down.
    paper.blocks([(middle - 18, top + 41.5)], 36, 1.8)
    paper.text(left + 4, top + 8, f"{number}.", 13, BOLD)
    cells = marker_cells(number)
    side = float(MARKER_MM[1, 0] - MARKER_MM[0, 0]) / len(cells)
    black = np.argwhere(cells.T == 0) * side + MARKER_MM[0] + (left, top)
    paper.blocks(black.tolist(), side, side)


def deck_pdf(numbers: range, paper_size: str) -> bytes:
    if not numbers or numbers[-1] >= MARKER_COUNT:
        raise SetupError(
            f"There are markers for the numbers 0 to {MARKER_COUNT - 1}. Choose a deck within those."
        )
    paper = Paper(paper_size, f"Cards {numbers[0]} to {numbers[-1]}")
    for first in range(0, len(numbers), CARDS_A_SIDE**2):
        for corner, number in zip(paper.cut_into(CARDS_A_SIDE, *CARD_MM), numbers[first:], strict=False):
            _draw_card(paper, *corner, number)
        paper.end_page()
    return paper.pdf()
