"""A sheet with the rules and eight puzzles, and one with their answers."""

import random
from collections.abc import Sequence

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.cards import BLANK, LENGTH, STEP, draw_row, draw_trick
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.diagrams import Box
from fifthcard.app.printing.page import MARGIN, Order, crib_of, draw_pictures, new_page, title_of
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Trick
from fifthcard.protocol.cards import spelt, with_suit_signs
from fifthcard.protocol.method import COIN_NAMES

PUZZLES_A_ROLE = 4
HANDS_TRIED = 400


def puzzles(setup: Setup, seed: int) -> list[Trick]:
    """The magician's and then the assistant's. Each role ends with a count round the corner and a tie."""
    method, chance = setup.method, random.Random(seed)
    tricks: dict[Trick, None] = {}
    for _ in range(HANDS_TRIED):
        hand = chance.sample(setup.deck, method.row_length + 1)
        legal = method.legal_tricks(hand, chance.choice("HT") if method.sends_coin else None)
        tricks |= dict.fromkeys(legal if len(legal) == 1 else ())  # so that a hand has one answer
    left, chosen = list(tricks), list[Trick]()
    for wanted in [set(), set(), {"turn"}, {"tie"}] * 2:
        left = left or list(tricks)

        def misfit(trick: Trick, wanted: set[str] = wanted) -> tuple[int, int]:
            features = method.hard_features(trick)
            return len(wanted - features), len(features - wanted)

        chosen.append(left.pop(left.index(min(left, key=misfit))))
    return chosen


def _draw_puzzles(column: Column, setup: Setup, tricks: Sequence[Trick], answered: bool) -> None:
    paper, half, size = column.paper, column.width / 2, setup.method.row_length + 1
    width = min(10.5, (half - 26) / (size * STEP + 0.3))
    span, height = width * ((size - 1) * STEP + 1.4), LENGTH * width
    for number, trick in enumerate(tricks):
        is_hand, row = number >= PUZZLES_A_ROLE, list(map(spelt, trick.row))
        if number % PUZZLES_A_ROLE == 0:
            column.heading(
                "Be the assistant: hide one, and lay the rest"
                if is_hand
                else "Be the magician: name the hidden card"
            )
            column.y += 2
        left, top = column.left + number % 2 * half, column.y
        paper.text(left, top + 5, f"{number + 1}.", 11, bold=True)
        if is_hand:
            draw_row(
                paper,
                left + 7,
                top,
                width,
                [spelt(card) for card in setup.deck if card in (*trick.row, trick.hidden)],
            )
            top += height + 2
        shown = row if answered or not is_hand else [BLANK] * len(row)
        draw_trick(paper, left + 7, top, span, shown, spelt(trick.hidden) if answered else BLANK)
        coin = f"coin: {COIN_NAMES[trick.coin] if is_hand or answered else '____'}" if trick.coin else ""
        paper.text(left + 9 + span, top + height / 2, "hidden", 8)
        paper.text(left + 9 + span, top + height / 2 + 3.5, coin, 8)
        column.y = top + height + 4 if number % 2 else column.y


def draw_puzzle_sheet(paper: Paper, setup: Setup, seed: int) -> None:
    column, crib = (
        new_page(paper, f"{title_of(setup.method)}: can you do it?", seed, is_for_pupils=True),
        crib_of(setup),
    )
    column.rules(crib)
    draw_pictures(paper, Box(MARGIN + 25, column.y + 2, column.width - 50, 46), crib)
    column.y += 49 if crib.pictures else 2
    _draw_puzzles(column, setup, puzzles(setup, seed), answered=False)
    paper.end_page()


def draw_puzzle_answers(paper: Paper, setup: Setup, seed: int) -> None:
    column, tricks = new_page(paper, "Can you do it? The answers", seed), puzzles(setup, seed)
    _draw_puzzles(column, setup, tricks, answered=True)
    column.points = 8
    for number, trick in enumerate(tricks):
        steps = setup.method.laying(trick) if number >= PUZZLES_A_ROLE else setup.method.naming(trick)
        column.paragraph(
            " ".join(shipped_act().word(step.text, with_suit_signs) for step in steps), f"{number + 1}."
        )
    paper.end_page()


def puzzles_pdf(order: Order) -> bytes:
    paper = Paper(order.paper, f"{title_of(order.setup.method)}: puzzles")
    draw_puzzle_sheet(paper, order.setup, order.seed)
    draw_puzzle_answers(paper, order.setup, order.seed)
    return paper.pdf()
