"""The stall's poster, in the words of the act. It sets the puzzle, and keeps the secret."""

import random

from fifthcard.app.act.act import ActError
from fifthcard.app.printing.cards import BACK, draw_trick
from fifthcard.app.printing.column import Column
from fifthcard.app.printing.page import MARGIN, Order
from fifthcard.app.printing.paper import Paper
from fifthcard.protocol.cards import SUIT_SIGNS, listed, spelt
from fifthcard.protocol.teaching.steps import phrase

MOST_TO_LIST = 20
SOLVED_ROUNDS = 6


def _check_printable(words: str) -> None:
    unprintable = (
        set(words) - set(words.encode("cp1252", "ignore").decode("cp1252")) - set(SUIT_SIGNS.values())
    )
    if unprintable:
        raise ActError(
            f"The poster's typeface has no '{min(unprintable)}'. Print it from an act in a Western script."
        )


def poster_pdf(order: Order) -> bytes:
    (setup, act, *_), chance = order, random.Random(0)
    method, hand_size = setup.method, setup.method.row_length + 1
    title = act.say("show.title")
    headings = {
        title: 6.4,
        act.say("show.invitation", hand=phrase(f"counts.{hand_size}")): 3,
        act.say("show.promise"): 1.9,
    }
    if len(deck := setup.deck) <= MOST_TO_LIST:
        headings[act.word(phrase("lesson.small-deck", cards=listed(deck)), act.spelt)] = 1.2
    question, challenge = act.say("lesson.title"), act.say("lesson.challenge")
    _check_printable("".join([*headings, question, challenge, *act.signs.values()]))

    paper = Paper(order.paper, title, act.signs)
    column = Column(paper, MARGIN, MARGIN - 4, paper.width - 2 * MARGIN, 10)
    for words, scale in headings.items():
        column.heading(words, scale, centred=True)
    coin = "H" if method.sends_coin else None
    dealt = (method.legal_tricks(chance.sample(deck, hand_size), coin)[0] for _ in range(10 * SOLVED_ROUNDS))
    unsolved, *solved = list(dict.fromkeys(dealt))[: SOLVED_ROUNDS + 1]
    span = min(column.width, 36.5 * hand_size)
    column.y += 22 + draw_trick(
        paper, (paper.width - span) / 2, column.y + 12, span, list(map(spelt, unsolved.row)), BACK
    )
    column.heading(question, 3, centred=True)
    column.heading(challenge, 1.7, centred=True)
    across = column.width / 2
    span, height = min(across - 12, 16 * hand_size), 0.0
    for number, trick in enumerate(solved):
        left, top = (
            MARGIN + number % 2 * across + (across - span) / 2,
            column.y + 12 + number // 2 * (height + 9),
        )
        height = draw_trick(
            paper, left, top, span, list(map(spelt, trick.row)), spelt(trick.hidden), marked=True
        )
    paper.end_page()
    return paper.pdf()
