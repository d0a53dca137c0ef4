"""Whole hands as tasks, and the lesson that leads up to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from fifthcard.protocol.cards import AnyCard, spelt
from fifthcard.protocol.method import COIN_NAMES, Method, Trick
from fifthcard.protocol.teaching.explaining import example_trick, explain
from fifthcard.protocol.teaching.slips import Correction, check_answer, check_row
from fifthcard.protocol.teaching.steps import Picture, Step
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Page, Task

Role = Literal["magician", "assistant"]
ROLES: tuple[Role, ...] = get_args(Role)


def trick_picture(trick: Trick) -> Picture:
    return {"kind": "trick", "row": list(map(spelt, trick.row)), "hidden": spelt(trick.hidden)}


def _right(method: Method, trick: Trick) -> Outcome:
    message = f"Right. {trick.message}."
    return Outcome(True, message, trick_picture(trick), hard_features=method.hard_features(trick))


def _wrong(method: Method, correction: Correction, steps: Sequence[Step]) -> Outcome:
    return Outcome(
        False,
        correction.words,
        trick_picture(correction.repaired),
        correction.slips,
        steps,
        correction.row_to_lay,
        method.hard_features(correction.repaired),
    )


def as_assistant(method: Method, trick: Trick, hand: Sequence[AnyCard]) -> Task:
    """Any right row is accepted. `trick` is the one that the hints lead to."""

    def judge(answer: Answer) -> Outcome:
        (hidden,) = set(hand) - set(answer.cards)
        if (wrong := check_row(method, answer.cards, hidden, trick.coin)) is None:
            return _right(method, Trick(answer.cards, hidden, trick.coin))
        return _wrong(method, wrong, explain(method, wrong.repaired, ("assistant",)))

    coin = f" The coin fell {COIN_NAMES[trick.coin]}." if trick.coin else ""
    ask = f"Hide one card, and lay the other {len(trick.row)} for the magician.{coin}"
    hints = [step.text for step in explain(method, trick, ("assistant",))]
    return Task(ask, judge, hand, len(trick.row), hints=hints)


def as_magician(method: Method, trick: Trick, deck: Sequence[AnyCard]) -> Task:
    steps = explain(method, trick, ("row", "magician"))

    def judge(answer: Answer) -> Outcome:
        if wrong := check_answer(method, trick.row, answer.cards[0], answer.coin if trick.coin else None):
            return _wrong(method, wrong, steps)
        return _right(method, trick)

    hints = [step.text for step in steps if step.view == "row"]
    return Task(
        "Here is the row. Which card is hidden?",
        judge,
        deck,
        shown=trick.row,
        hints=hints,
        asks_coin=method.sends_coin,
    )


def _without_hints_in(text: str, task: Task) -> Task:
    return replace(task, hints=[hint for hint in task.hints if not (isinstance(hint, str) and hint in text)])


def lesson(method: Method, numbered: bool) -> list[Page]:
    deck, example, crib = method.cards(numbered), example_trick(method, numbered), method.crib(numbered)
    # Another hand than the example, so that the magician has not just seen its answer.
    moved = [
        deck[(deck.index(card) + len(deck) // 3 + 1) % len(deck)] for card in (*example.row, example.hidden)
    ]
    other = method.legal_tricks(moved, "T" if method.sends_coin else None)[0]
    hand = method.example_hand(deck)
    pages = [
        *method.lesson(example),
        Page(
            "Be the magician", " ".join(crib.magician), as_magician(method, other, deck), *crib.pictures[:1]
        ),
        Page(
            "Be the assistant",
            "Now put it all together, with a whole hand.",
            as_assistant(method, example, hand),
        ),
    ]
    pages[0] = pages[0]._replace(picture=trick_picture(example))
    return [page._replace(task=_without_hints_in(page.text, page.task)) for page in pages]
