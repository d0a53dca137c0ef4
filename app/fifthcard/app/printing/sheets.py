"""What a visitor takes home, and the stall's poster. All follow the rules in force."""

import random
from collections.abc import Callable, Sequence

from fifthcard.app.act.act import Act, ActError
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.cards import BACK, BLANK, LENGTH, STEP, draw_row, draw_trick
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.diagrams import Box, draw_picture
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol import Method, Trick
from fifthcard.protocol.cards import SUIT_SIGNS, listed, spelt, spoken, with_suit_signs
from fifthcard.protocol.method import COIN_NAMES
from fifthcard.protocol.teaching.explaining import example_trick, explain
from fifthcard.protocol.teaching.steps import Crib, phrase

MARGIN = 14
POCKET_MM = 97, 131
PUZZLES_A_ROLE = 4
MOST_TO_LIST = 20
POSTER_STEPS = 4


def _title(method: Method) -> str:
    return f"The {shipped_act().say(f'counts.{method.row_length + 1}')}-card trick"


def _crib(setup: Setup) -> Crib:
    return setup.method.crib(setup.cards == "numbered")


def _draw_pictures(paper: Paper, box: Box, crib: Crib) -> None:
    """Side by side. A clock takes only its own square."""
    left = box.left
    for number, picture in enumerate(crib.pictures, 1):
        width = box.left + box.width - left if number == len(crib.pictures) else box.height
        draw_picture(paper, Box(left, box.top, width, box.height), shipped_act().picture(picture))
        left += width


def _draw_pocket_sheet(paper: Paper, left: float, top: float, setup: Setup) -> None:
    crib, trick = _crib(setup), example_trick(setup.method, setup.cards == "numbered")
    column, bottom = Column(paper, left + 5, top + 2, POCKET_MM[0] - 10, 7.6), top + POCKET_MM[1] - 4
    column.heading(_title(setup.method), 1.6)
    column.rules(crib)
    span = min(9.5 * (len(trick.row) + 1), 50)
    top_of_example = bottom - LENGTH * 8
    _draw_pictures(
        paper, Box(column.left, column.y + 2, column.width, min(top_of_example - column.y - 4, 42)), crib
    )
    draw_trick(paper, column.left, top_of_example, span, list(map(spelt, trick.row)), BACK)
    coin = f", and {COIN_NAMES[trick.coin]}" if trick.coin else ""
    beside = Column(paper, column.left + span + 3, top_of_example + 1, column.width - span - 3, column.points)
    beside.paragraph(f"This row sends {spoken(trick.hidden)}{coin}.")


def crib_pdf(setup: Setup, paper_size: str) -> bytes:
    paper = Paper(paper_size, f"{_title(setup.method)}: pocket sheets")
    columns, rows = (
        [whole / 2 + side * part for part in (-1, 0, 1)]
        for whole, side in zip((paper.width, paper.height), POCKET_MM, strict=True)
    )
    paper.cut_marks(columns, rows)
    for left in columns[:2]:
        for top in rows[:2]:
            _draw_pocket_sheet(paper, left, top, setup)
    paper.end_page()
    return paper.pdf()


def puzzles(setup: Setup, seed: int) -> list[Trick]:
    """The magician's and then the assistant's, each from easy to hard. A hand can be laid in only one way."""
    method, chance = setup.method, random.Random(seed)
    tricks: dict[Trick, None] = {}
    for _ in range(200):
        hand = chance.sample(setup.deck, method.row_length + 1)
        legal = method.legal_tricks(hand, chance.choice("HT") if method.sends_coin else None)
        tricks |= dict.fromkeys(legal if len(legal) == 1 else ())
    by_difficulty = sorted(tricks, key=lambda trick: len(method.hard_features(trick)))
    spaced = [by_difficulty[n * len(tricks) // (2 * PUZZLES_A_ROLE)] for n in range(2 * PUZZLES_A_ROLE)]
    return spaced[::2] + spaced[1::2]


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


def puzzles_pdf(setup: Setup, paper_size: str, seed: int = 0) -> bytes:
    paper, tricks = Paper(paper_size, f"{_title(setup.method)}: puzzles"), puzzles(setup, seed)
    width, crib = paper.width - 2 * MARGIN, _crib(setup)
    column = Column(paper, MARGIN, MARGIN - 4, width, 9.5)
    column.heading(f"{_title(setup.method)}: can you do it?", 2)
    column.rules(crib)
    _draw_pictures(paper, Box(MARGIN + 25, column.y + 2, width - 50, 46), crib)
    column.y += 49 if crib.pictures else 2
    _draw_puzzles(column, setup, tricks, answered=False)
    paper.end_page()

    column = Column(paper, MARGIN, MARGIN - 4, width, 9.5)
    column.heading("The answers", 2)
    _draw_puzzles(column, setup, tricks, answered=True)
    column.points = 8
    for number, trick in enumerate(tricks):
        steps = explain(
            setup.method, trick, ("assistant",) if number >= PUZZLES_A_ROLE else ("row", "magician")
        )
        column.paragraph(
            " ".join(shipped_act().word(step.text, with_suit_signs) for step in steps), f"{number + 1}."
        )
    paper.end_page()
    return paper.pdf()


def _check_printable(words: str) -> None:
    unprintable = (
        set(words) - set(words.encode("cp1252", "ignore").decode("cp1252")) - set(SUIT_SIGNS.values())
    )
    if unprintable:
        raise ActError(
            f"The poster's typeface has no '{min(unprintable)}'. Print it from an act in a Western script."
        )


def poster_pdf(setup: Setup, act: Act, paper_size: str) -> bytes:
    trick = example_trick(setup.method, setup.cards == "numbered")
    steps = [act.step(step, with_suit_signs) for step in explain(setup.method, trick)][:POSTER_STEPS]
    hand = phrase(f"counts.{len(trick.row) + 1}")
    headings = (
        act.say("show.title"),
        act.say("show.invitation", hand=hand),
        act.say("show.promise"),
        act.say("lesson.title"),
    )
    _check_printable(
        "".join(
            [*headings, act.lines["lesson.small-deck"], *(step["title"] + step["text"] for step in steps)]
        )
    )

    paper = Paper(paper_size, headings[0])
    column = Column(paper, MARGIN, MARGIN - 8, paper.width - 2 * MARGIN, 10)
    for words, scale in zip(headings, (6.4, 3, 1.9), strict=False):
        column.heading(words, scale, centred=True)
    if len(deck := setup.deck) <= MOST_TO_LIST:
        column.heading(with_suit_signs(act.say("lesson.small-deck", cards=listed(deck))), 1.2, centred=True)
    span = min(column.width, 36.5 * (len(trick.row) + 1))
    column.y += 6 + draw_trick(
        paper, (paper.width - span) / 2, column.y + 6, span, list(map(spelt, trick.row)), BACK
    )
    column.y += 4
    column.heading(headings[-1], 2.2, centred=True)
    across, down = column.width / 2, (paper.height - MARGIN - column.y) / 2
    for number, step in enumerate(steps):
        left, top = MARGIN + number % 2 * across + 3, column.y + number // 2 * down + 1
        cell = Column(paper, left, top, across - 6, 10)
        cell.heading(f"{number + 1}. {step['title']}", 1.35)
        cell.paragraph(step["text"])
        draw_picture(paper, Box(left, cell.y + 2, cell.width, top + down - cell.y - 4), step["picture"])
    paper.end_page()
    return paper.pdf()


SHEETS: dict[str, Callable[[Setup, Act, str], bytes]] = {
    "crib": lambda setup, _, paper_size: crib_pdf(setup, paper_size),
    "puzzles": lambda setup, _, paper_size: puzzles_pdf(setup, paper_size),
    "poster": poster_pdf,
}
