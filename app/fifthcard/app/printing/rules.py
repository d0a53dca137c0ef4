"""The sheets that give the rules: four for the pocket, and one with eight puzzles, whose answers follow."""

import random

from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.page import MARGIN, Column, Order, new_page
from fifthcard.app.printing.paper import BOLD, Paper
from fifthcard.app.printing.pictures import LENGTH, STEP, Box, Shown, draw_diagrams, draw_row, draw_trick
from fifthcard.protocol import Trick
from fifthcard.protocol.method import COIN_NAMES

POCKET_MM = 97, 131
PUZZLES_A_ROLE = 4
HANDS_TRIED = 400


def draw_pocket_sheets(paper: Paper, order: Order) -> None:
    method, numbered = order.setup.method, order.setup.cards == "numbered"
    crib, trick = method.crib(numbered), method.example(numbered)
    span = min(9.5 * (len(trick.row) + 1), 50)
    for left, top in paper.cut_into(2, *POCKET_MM):
        column = Column(paper, left + 5, top + 2, POCKET_MM[0] - 10, 7.6)
        column.heading(order.title, 1.6)
        column.rules(crib)
        foot = top + POCKET_MM[1] - 4 - LENGTH * 8
        draw_diagrams(paper, Box(column.left, column.y + 2, column.width, min(foot - column.y - 4, 42)), crib)
        draw_trick(paper, (column.left, foot), span, trick.row, "back")
        beside = Column(paper, column.left + span + 3, foot + 1, column.width - span - 3, column.points)
        beside.paragraph(f"This row sends {trick.said}.")


def puzzles(setup: Setup, seed: int) -> list[Trick]:
    """The magician's and then the assistant's. Each role ends with a count round the corner and a tie."""
    method, chance = setup.method, random.Random(seed)
    hands = (chance.sample(setup.deck, method.row_length + 1) for _ in range(HANDS_TRIED))
    answers = (method.legal_tricks(hand, method.toss(chance)) for hand in hands)
    pool = {legal[0]: method.hard_features(legal[0]) for legal in answers if len(legal) == 1}
    chosen: list[Trick] = []
    for wanted in [set(), set(), {"turn"}, {"tie"}] * 2:
        # Only a small deck has so few tricks that one is used again.
        misfits = [(chosen.count(each), len(wanted - has), len(has - wanted)) for each, has in pool.items()]
        chosen.append(list(pool)[misfits.index(min(misfits))])
    return chosen


def _draw_both_roles(column: Column, setup: Setup, tricks: list[Trick], answered: bool) -> None:
    paper, half, size = column.paper, column.width / 2, setup.method.row_length + 1
    width = min(10.5, (half - 26) / (size * STEP + 0.3))
    span, height = width * ((size - 1) * STEP + 1.4), LENGTH * width
    headings = "Be the magician: name the hidden card", "Be the assistant: hide one, and lay the rest"
    for number, trick in enumerate(tricks):
        if number % PUZZLES_A_ROLE == 0:
            column.heading(headings[number // PUZZLES_A_ROLE])
            column.y += 2
        left, top = column.left + number % 2 * half, column.y
        paper.text(left, top + 5, f"{number + 1}.", 11, BOLD)
        if is_hand := number >= PUZZLES_A_ROLE:
            draw_row(paper, left + 7, top, width, sorted(trick.hand, key=setup.deck.index))
            top += height + 2
        row: list[Shown] = [card if answered or not is_hand else "blank" for card in trick.row]
        draw_trick(paper, (left + 7, top), span, row, trick.hidden if answered else "blank")
        coin = f"coin: {COIN_NAMES[trick.coin] if is_hand or answered else '____'}" if trick.coin else ""
        paper.text(left + 9 + span, top + height / 2, "hidden", 8)
        paper.text(left + 9 + span, top + height / 2 + 3.5, coin, 8)
        if number % 2:
            column.y = top + height + 4


def draw_puzzles(paper: Paper, order: Order) -> None:
    crib = order.setup.method.crib(order.setup.cards == "numbered")
    column = new_page(paper, f"{order.title}: can you do it?", order.seed, is_for_pupils=True)
    column.rules(crib)
    draw_diagrams(paper, Box(MARGIN + 25, column.y + 2, column.width - 50, 46), crib)
    column.y += 49 if crib.pictures else 2
    _draw_both_roles(column, order.setup, puzzles(order.setup, order.seed), answered=False)


def draw_answers(paper: Paper, order: Order) -> None:
    method, tricks = order.setup.method, puzzles(order.setup, order.seed)
    column = new_page(paper, "Can you do it? The answers", order.seed)
    _draw_both_roles(column, order.setup, tricks, answered=True)
    column.points = 8
    for number, trick in enumerate(tricks, 1):
        steps = method.laying(trick) if number > PUZZLES_A_ROLE else method.naming(trick)
        column.working(steps, f"{number}.")
