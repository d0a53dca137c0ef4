"""Whole hands as tasks, and the lesson that leads up to them."""

import random
from collections.abc import Sequence
from dataclasses import replace

from fifthcard.protocol.cards import AnyCard, spelt
from fifthcard.protocol.method import COIN_NAMES, Correction, Method, Trick
from fifthcard.protocol.teaching.slips import check_answer, check_row
from fifthcard.protocol.teaching.steps import Picture, Step
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Page, Task

ROLES = "magician", "assistant"
_DEALS_TRIED = 60
_HANDS_TO_LAY = 6


def _picture(trick: Trick) -> Picture:
    return {"kind": "trick", "row": list(map(spelt, trick.row)), "hidden": spelt(trick.hidden)}


def _right(method: Method, trick: Trick) -> Outcome:
    hard = method.hard_features(trick)
    return Outcome(True, f"Right. {trick.message}.", _picture(trick), hard_features=hard)


def _wrong(method: Method, wrong: Correction, steps: Sequence[Step]) -> Outcome:
    picture, hard = _picture(wrong.repaired), method.hard_features(wrong.repaired)
    return Outcome(False, wrong.words, picture, wrong.slips, steps, wrong.row_to_lay, hard_features=hard)


def as_assistant(method: Method, trick: Trick, hand: Sequence[AnyCard]) -> Task:
    """Any right row is accepted. `trick` is the one that the hints lead to."""

    def judge(answer: Answer) -> Outcome:
        (hidden,) = set(hand) - set(answer.cards)
        if (wrong := check_row(method, answer.cards, hidden, trick.coin, trick)) is None:
            return _right(method, Trick(answer.cards, hidden, trick.coin))
        steps = method.laying(wrong.repaired)
        return replace(_wrong(method, wrong, steps), hints=[step.text for step in steps])

    coin = f" The coin fell {COIN_NAMES[trick.coin]}." if trick.coin else ""
    ask = f"Hide one card, and lay the other {len(trick.row)} for the magician.{coin}"
    hints = [step.text for step in method.laying(trick)]
    return Task(ask, judge, hand, len(trick.row), hints=hints)


def as_magician(method: Method, trick: Trick, deck: Sequence[AnyCard]) -> Task:
    steps = method.naming(trick)

    def judge(answer: Answer) -> Outcome:
        if wrong := check_answer(method, trick.row, answer.cards[0], answer.coin if trick.coin else None):
            return _wrong(method, wrong, steps)
        return _right(method, trick)

    hints = [step.text for step in steps if step.view == "row"]
    ask = "Here is the row. Which card is hidden?"
    return Task(ask, judge, deck, shown=trick.row, hints=hints, asks_coin=method.sends_coin)


def _without_repeated_hints(page: Page) -> Page:
    hints = [hint for hint in page.task.hints if not (isinstance(hint, str) and hint in page.text)]
    return page._replace(task=replace(page.task, hints=hints))


def _unlike(method: Method, deck: Sequence[AnyCard], known: Sequence[Trick]) -> Trick:
    """A trick that cannot be done by copying any that are known, with no tie or ace to trip over."""
    chance = random.Random(len(known))
    coin = "HT"[len(known) % 2] if method.sends_coin else None
    hands = (chance.sample(deck, method.row_length + 1) for _ in range(_DEALS_TRIED))

    def likeness(trick: Trick) -> tuple[int, ...]:
        return (
            sum(set(trick.hand) == set(each.hand) for each in known),
            sum(method.number_sent(trick) == method.number_sent(each) for each in known),
            sum(trick.hidden == each.hidden for each in known),
            len(method.hard_features(trick)),
        )

    return min((method.legal_tricks(hand, coin)[0] for hand in hands), key=likeness)


def lesson(method: Method, numbered: bool, attempt: int = 0) -> list[Page]:
    """At each `attempt` the last page has another hand, since a correction shows the answer."""
    deck, tricks = method.cards(numbered), [method.example(numbered)]
    for _ in range(3 + attempt % _HANDS_TO_LAY):
        tricks.append(_unlike(method, deck, tricks))
    example, other, to_name, *_, to_lay = tricks
    hand = sorted(to_lay.hand, key=deck.index)
    pages = [
        *method.lesson(example, other),
        Page(
            "Be the magician",
            " ".join(method.crib(numbered).magician),
            replace(as_magician(method, to_name, deck), start=method.start_of(to_name)),
            example=method.naming(example),
            is_for_magician=True,
        ),
        Page(
            "Be the assistant",
            "Now put it all together, with a whole hand.",
            as_assistant(method, to_lay, hand),
            example=method.laying(example),
        ),
    ]
    pages[0] = pages[0]._replace(picture=_picture(example))
    return list(map(_without_repeated_hints, pages))
