"""The sheets that can be printed for the rules in force, by name, and the pages of each."""

from collections.abc import Callable, Sequence

from fifthcard.app.config.setup import Setup
from fifthcard.app.printing import crack, pack, rules
from fifthcard.app.printing.page import Order
from fifthcard.app.printing.paper import Paper
from fifthcard.app.printing.poster import poster_pdf
from fifthcard.protocol import Cheney


def _pdf(order: Order, title: str, pages: Sequence[Callable[[Paper, Order], None]]) -> bytes:
    paper = Paper(order.paper, title)
    for draw in pages:
        draw(paper, order)
        paper.end_page()
    return paper.pdf()


def _pack_pdf(order: Order) -> bytes:
    """It is for Cheney's trick with five cards, by the convention in force."""
    order = order._replace(setup=Setup(method=Cheney(order.setup.method.convention)))
    handouts = crack.draw_sheet, rules.draw_puzzles, pack.draw_questions, rules.draw_pocket_sheets
    answers = crack.draw_answers, rules.draw_answers, pack.draw_answers
    return _pdf(order, f"{order.title}: a teacher's pack", [pack.draw_plan, *handouts, *answers])


SHEETS: dict[str, Callable[[Order], bytes]] = {
    "crib": lambda order: _pdf(order, f"{order.title}: pocket sheets", [rules.draw_pocket_sheets]),
    "puzzles": lambda order: _pdf(order, f"{order.title}: puzzles", [rules.draw_puzzles, rules.draw_answers]),
    "crack": lambda order: _pdf(order, "Crack the code", [crack.draw_sheet, crack.draw_answers]),
    "pack": _pack_pdf,
    "poster": poster_pdf,
}
