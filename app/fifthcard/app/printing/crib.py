"""A pocket sheet for the assistant."""

import math
import textwrap

from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Cheney, Method
from fifthcard.protocol.cards import RANK_SIGNS, listed, with_suit_signs
from fifthcard.protocol.convention import WORDS
from fifthcard.protocol.explaining import comparison_rule, example_trick, explain, word_in_full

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


def _draw_clock(paper: Paper, x: float, y: float, method: Cheney) -> None:
    paper.circle(x, y, 15)
    for rank, sign in enumerate(RANK_SIGNS, 1):
        across, up = math.sin(math.tau * rank / 13), math.cos(math.tau * rank / 13)
        paper.line((x + 14 * across, y - 14 * up), (x + 16 * across, y - 16 * up), 0.3)
        paper.text(x + 19 * across, y - 19 * up + 1.3, sign, 10, bold=True, centred=True)
    paper.text(x, y - 1, "count", 8, centred=True)
    paper.text(
        x, y + 2.8, "clockwise" if method.direction > 0 else "anticlockwise", 8, bold=True, centred=True
    )


def _draw_words(paper: Paper, x: float, y: float, table: tuple[str, ...]) -> None:
    for steps, word in enumerate(table, 1):
        line = y + 6 * steps
        paper.text(x, line, str(steps), 12, bold=True)
        paper.text(x + 5, line, word_in_full(word), 9)
        paper.text(x + 34, line, word.translate(str.maketrans("LMH", "123")), 9, bold=True)


def _cheney_rules(column: _Column, method: Cheney) -> None:
    convention = method.convention
    where = f"Lay the anchor {convention.anchor}"
    if convention.anchor == "sum-mod-4":
        where = (
            "Add the four shown values (ace 1); remainder 0, 1, 2, 3 over fours puts the anchor first, "
            "second, third, last"
        )
    column.paragraph(
        f"Take two cards of one suit. One is 1 to 6 steps {convention.count} from the other: hide that "
        f"one. The other is the anchor. {where}. The order of the other three sends the steps."
    )
    _draw_clock(column.paper, column.left + 22, column.y + 24, method)
    _draw_words(column.paper, column.left + 52, column.y + 4, convention.table)
    column.y += 46
    usual = convention.table == WORDS
    column.paragraph(
        "To remember: write low, middle, high as 1, 2, 3. "
        + ("The six numbers ascend." if usual else "Learn the six numbers in this order.")
    )


def crib_pdf(method: Method, numbered: bool, paper_size: str) -> bytes:
    paper = Paper(paper_size, "The five-card trick: a crib")
    left, top = (paper.width - WIDTH) / 2, 25
    paper.cut_marks([left, left + WIDTH], [top, top + HEIGHT])
    column = _Column(paper, left + MARGIN, top + 4)
    column.heading(f"The assistant's crib: {method.name.capitalize()}'s method")
    deck = method.cards(numbered)
    if isinstance(method, Cheney):
        _cheney_rules(column, method)
    if not numbered:
        column.heading("Low to high")
        column.paragraph(f"Cards compare {comparison_rule(method)}.")
        ranked = list(method.convention.places)
        column.paragraph(f"{listed(ranked[:6])} ... {listed(ranked[-5:])}")

    trick = example_trick(method, numbered)
    column.heading(
        with_suit_signs(f"A worked hand: {listed(sorted([*trick.row, trick.hidden], key=deck.index))}")
    )
    for step in explain(
        method, trick, ("assistant",) if isinstance(method, Cheney) else ("assistant", "row", "magician")
    ):
        column.paragraph(step.text)
    column.heading(with_suit_signs(f"Hide {trick.hidden}. Lay {listed(trick.row)}"))
    paper.end_page()
    return paper.pdf()
