"""A sheet of solved rounds with no rules on it, and one with the rule and the answers."""

from collections import Counter
from math import ceil

from fifthcard.app.printing.page import Column, Order, new_page
from fifthcard.app.printing.paper import BOLD, Paper
from fifthcard.app.printing.pictures import Shown, draw_trick
from fifthcard.protocol import Cheney, Trick
from fifthcard.protocol.cheney import cracking

GUTTER_MM = 13


def _draw_rounds(column: Column, rounds: dict[str, Trick], columns: int, rows: int, solved: bool) -> None:
    """They run down the page, each with its label."""
    across, down = column.width / columns, 0.0
    for place, (label, trick) in enumerate(rounds.items()):
        left, top = column.left + place // rows * across, column.y + 2 + place % rows * down
        column.paper.text(left, top + 5, f"{label}.", 9.5, BOLD)
        span = min(across - GUTTER_MM, 12 * (len(trick.row) + 1))
        hidden: Shown = trick.hidden if solved else "blank"
        down = 7 + draw_trick(column.paper, (left + 6, top), span, trick.row, hidden, marked=True)
    column.y += 1 + rows * down


def _in_columns(rounds: list[Trick]) -> dict[str, Trick]:
    """Numbered so that the rounds which have the same cards fill the second column, one above another."""
    cards, count = Counter(frozenset(each.row) for each in rounds).most_common(1)[0]
    same = [each for each in rounds if set(each.row) == cards]
    others = [each for each in rounds if each not in same]
    return {str(number): each for number, each in enumerate([*others[:count], *same, *others[count:]], 1)}


def _questions(method: Cheney, seed: int) -> dict[str, Trick]:
    return dict(zip("ABCD", cracking.rounds_to_predict(method, seed, 4), strict=True))


def draw_sheet(paper: Paper, order: Order) -> None:
    method = cracking.to_crack(order.setup.method)
    rounds = cracking.set_to_crack(method, order.seed)
    column = new_page(paper, "Crack the code", order.seed, is_for_pupils=True)
    column.paragraph(
        f"In each round below, an assistant had {method.hand_size} cards. They hid one, and laid the "
        "rest in a row from left to right. A magician looked only at the row, and named the hidden card. It "
        "is the one with the thick outline. How did the magician know?"
    )
    rows = max(ceil(len(rounds) / 3), method.most_steps)
    _draw_rounds(column, _in_columns(rounds), 3, rows, solved=True)
    column.heading(
        "Which card is hidden here? Find its suit first, and then its rank (its number or letter)."
    )
    _draw_rounds(column, _questions(method, order.seed), 2, 2, solved=False)
    for question in ("How does the magician know the suit?", "And how does the magician know the rank?"):
        column.heading(question)
        column.lines_to_write_on()


def draw_answers(paper: Paper, order: Order) -> None:
    method = cracking.to_crack(order.setup.method)
    questions = _questions(method, order.seed)
    column = new_page(paper, "Crack the code: the answers", order.seed)
    _draw_rounds(column, questions, 2, 2, solved=True)
    for letter, trick in questions.items():
        column.working(method.naming(trick), f"{letter}.")
    column.numbered("Hints for the suit, to give one at a time", cracking.suit_hints(method))
    column.numbered("Hints for the rank", cracking.rank_hints(method))
    column.y += 3
    column.rules(method.crib(numbered=False))
