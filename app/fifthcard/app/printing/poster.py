"""The stall's poster, in the words of the act. It sets the puzzle, and keeps the secret."""

import random

from fifthcard.app.act.act import ActError
from fifthcard.app.printing.page import MARGIN, Column, Order
from fifthcard.app.printing.paper import Paper
from fifthcard.app.printing.pictures import draw_trick
from fifthcard.protocol.cards import SUIT_SIGNS, listed
from fifthcard.protocol.teaching.steps import phrase

MOST_TO_LIST = 20
SOLVED_ROUNDS = 6


def _check_printable(words: str) -> None:
    western = words.encode("cp1252", "ignore").decode("cp1252")
    if unprintable := set(words) - {*western, *SUIT_SIGNS.values()}:
        raise ActError(
            f"The poster's typeface has no '{min(unprintable)}'. Print it from an act in a Western script."
        )


def poster_pdf(order: Order) -> bytes:
    act, method, deck = order.act, order.setup.method, order.setup.deck
    title, hand_size = act.say("show.title"), method.row_length + 1
    headings = {
        title: 6.4,
        act.say("show.invitation", hand=phrase(f"counts.{hand_size}")): 3,
        act.say("show.promise"): 1.9,
    }
    if len(deck) <= MOST_TO_LIST:
        headings[act.word(phrase("lesson.small-deck", cards=listed(deck)), act.spelt)] = 1.2
    question, challenge = act.say("lesson.title"), act.say("lesson.challenge")
    _check_printable("".join([*headings, question, challenge, *act.signs.values()]))

    paper = Paper(order.paper, title, act.signs)
    column = Column(paper, MARGIN, MARGIN - 4, paper.width - 2 * MARGIN, 10)
    for words, scale in headings.items():
        column.heading(words, scale, centred=True)
    chance, coin = random.Random(0), "H" if method.sends_coin else None
    dealt = (method.legal_tricks(chance.sample(deck, hand_size), coin)[0] for _ in range(10 * SOLVED_ROUNDS))
    unsolved, *solved = list(dict.fromkeys(dealt))[: SOLVED_ROUNDS + 1]
    span = min(column.width, 36.5 * hand_size)
    corner = (paper.width - span) / 2, column.y + 12
    column.y += 22 + draw_trick(paper, corner, span, unsolved.row, "back")
    column.heading(question, 3, centred=True)
    column.heading(challenge, 1.7, centred=True)
    across = column.width / 2
    span, down = min(across - 12, 16 * hand_size), 0.0
    for number, trick in enumerate(solved):
        corner = MARGIN + number % 2 * across + (across - span) / 2, column.y + 12 + number // 2 * down
        down = 9 + draw_trick(paper, corner, span, trick.row, trick.hidden, marked=True)
    return paper.pdf()
