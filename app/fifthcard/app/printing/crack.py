"""A sheet of solved rounds with no rules on it, and one with the rule and the answers."""

from collections import Counter
from collections.abc import Sequence

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.printing.cards import BLANK, draw_trick
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.page import Order, new_page
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Cheney, Trick
from fifthcard.protocol.cards import spelt, with_suit_signs
from fifthcard.protocol.cheney import cracking

TO_PREDICT = 4
COLUMNS = 3
GUTTER_MM = 13


def _draw_rounds(
    column: Column,
    rounds: Sequence[Trick],
    labels: Sequence[str],
    solved: bool,
    columns: int,
    fewest_rows: int = 1,
) -> None:
    """They run down the page."""
    rows, across = max(-(-len(rounds) // columns), fewest_rows), column.width / columns
    span, height = min(across - GUTTER_MM, 12 * (len(rounds[0].row) + 1)), 0.0
    for place, (trick, label) in enumerate(zip(rounds, labels, strict=True)):
        left, top = column.left + place // rows * across, column.y + 2 + place % rows * (height + 7)
        column.paper.text(left, top + 5, label, 9.5, bold=True)
        hidden = spelt(trick.hidden) if solved else BLANK
        height = draw_trick(
            column.paper, left + 6, top, span, list(map(spelt, trick.row)), hidden, marked=True
        )
    column.y += 1 + rows * (height + 7)


def _in_columns(rounds: list[Trick]) -> list[Trick]:
    """So that the rounds which have the same cards fill the second column, one above another."""
    cards, count = Counter(frozenset(each.row) for each in rounds).most_common(1)[0]
    same, others = (
        [each for each in rounds if (set(each.row) == cards) is wanted] for wanted in (True, False)
    )
    return [*others[:count], *same, *others[count:]]


def _draw_questions(column: Column, method: Cheney, seed: int, solved: bool) -> None:
    rounds = cracking.rounds_to_predict(method, seed, TO_PREDICT)
    _draw_rounds(column, rounds, [f"{letter}." for letter in "ABCD"], solved, 2)


def draw_crack_sheet(paper: Paper, method: Cheney, seed: int) -> None:
    column, rounds = (
        new_page(paper, "Crack the code", seed, is_for_pupils=True),
        _in_columns(cracking.set_to_crack(method, seed)),
    )
    column.paragraph(
        f"In each round below, an assistant had {method.hand_size} cards. They hid one, and laid the rest "
        "in a row "
        "from left to right. A magician looked only at the row, and named the hidden card. It is the one "
        "with the "
        "thick outline. How did the magician know?"
    )
    _draw_rounds(
        column,
        rounds,
        [f"{number}." for number in range(1, len(rounds) + 1)],
        True,
        COLUMNS,
        method.most_steps,
    )
    column.heading(
        "Which card is hidden here? Find its suit first, and then its rank (its number or letter)."
    )
    _draw_questions(column, method, seed, solved=False)
    for question in ("How does the magician know the suit?", "And how does the magician know the rank?"):
        column.heading(question)
        column.lines_to_write_on(2)
    paper.end_page()


def draw_crack_answers(paper: Paper, method: Cheney, seed: int) -> None:
    column = new_page(paper, "Crack the code: the answers", seed)
    _draw_questions(column, method, seed, solved=True)
    for letter, trick in zip("ABCD", cracking.rounds_to_predict(method, seed, TO_PREDICT), strict=True):
        steps = method.naming(trick)
        column.paragraph(
            " ".join(shipped_act().word(step.text, with_suit_signs) for step in steps), f"{letter}."
        )
    column.numbered("Hints for the suit, to give one at a time", cracking.suit_hints(method))
    column.numbered("Hints for the rank", cracking.rank_hints(method))
    column.y += 3
    column.rules(method.crib(numbered=False))
    paper.end_page()


def crack_pdf(order: Order) -> bytes:
    paper, method = Paper(order.paper, "Crack the code"), cracking.to_crack(order.setup.method)
    draw_crack_sheet(paper, method, order.seed)
    draw_crack_answers(paper, method, order.seed)
    return paper.pdf()
