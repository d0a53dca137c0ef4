"""A pocket sheet for the assistant."""

import math
import textwrap

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Method
from fifthcard.protocol.cards import RANK_SIGNS, listed, with_suit_signs
from fifthcard.protocol.explaining import example_trick, explain
from fifthcard.protocol.teaching import ClockDiagram, comparison_rule, word_in_full

WIDTH, HEIGHT, MARGIN = 105, 160, 6


class _Column:
    def __init__(self, paper: Paper, left: float, y: float) -> None:
        self.paper, self.left, self.y = paper, left, y

    def heading(self, words: str) -> None:
        self.y += 6
        self.paper.text(self.left, self.y, words, 10, bold=True)
        self.y += 0.6

    def paragraph(self, words: str) -> None:
        for line in textwrap.wrap(with_suit_signs(words), 68):
            self.y += 3.6
            self.paper.text(self.left, self.y, line, 8.2)
        self.y += 0.7


def _draw_clock(paper: Paper, x: float, y: float, clockwise: bool) -> None:
    paper.circle(x, y, 15)
    for rank, sign in enumerate(RANK_SIGNS, 1):
        across, up = math.sin(math.tau * rank / 13), math.cos(math.tau * rank / 13)
        paper.line((x + 14 * across, y - 14 * up), (x + 16 * across, y - 16 * up), 0.3)
        paper.text(x + 19 * across, y - 19 * up + 1.3, sign, 10, bold=True, centred=True)
    paper.text(x, y - 1, "count", 8, centred=True)
    paper.text(x, y + 2.8, "clockwise" if clockwise else "anticlockwise", 8, bold=True, centred=True)


def _draw_words(paper: Paper, x: float, y: float, table: tuple[str, ...]) -> None:
    for steps, word in enumerate(table, 1):
        line = y + 6 * steps
        paper.text(x, line, str(steps), 12, bold=True)
        paper.text(x + 5, line, word_in_full(word), 9)
        paper.text(x + 34, line, word.translate(str.maketrans("LMH", "123")), 9, bold=True)


def _draw_diagram(column: _Column, diagram: ClockDiagram) -> None:
    _draw_clock(column.paper, column.left + 22, column.y + 24, diagram.clockwise)
    _draw_words(column.paper, column.left + 52, column.y + 4, diagram.table)
    column.y += 46


def crib_pdf(method: Method, numbered: bool, paper_size: str) -> bytes:
    paper = Paper(paper_size, "The five-card trick: a crib")
    left, top = (paper.width - WIDTH) / 2, 25
    paper.cut_marks([left, left + WIDTH], [top, top + HEIGHT])
    column = _Column(paper, left + MARGIN, top + 4)
    column.heading(f"The assistant's crib: {method.name.capitalize()}'s method")
    deck, crib = method.cards(numbered), method.crib()
    for rule in crib.rules:
        if isinstance(rule, ClockDiagram):
            _draw_diagram(column, rule)
        else:
            column.paragraph(rule)
    if not numbered:
        column.heading("Low to high")
        column.paragraph(f"Cards compare {comparison_rule(method.convention)}.")
        ranked = list(method.convention.places)
        column.paragraph(f"{listed(ranked[:6])} ... {listed(ranked[-5:])}")

    trick = example_trick(method, numbered)
    column.heading(
        with_suit_signs(f"A worked hand: {listed(sorted([*trick.row, trick.hidden], key=deck.index))}")
    )
    for step in explain(method, trick, crib.views):
        column.paragraph(shipped_act().word(step.text))
    column.heading(with_suit_signs(f"Hide {trick.hidden}. Lay {listed(trick.row)}"))
    paper.end_page()
    return paper.pdf()
