"""The parts of Kleber's method and Berlekamp's as tasks."""

from collections.abc import Sequence
from math import factorial

from fifthcard.protocol.cards import AnyCard, sentence, spoken
from fifthcard.protocol.kleber import rules
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.teaching.steps import Picture
from fifthcard.protocol.teaching.tasks import Task, only_answer


def _for_a_number(
    ask: str, right: int, limit: int, why: str, picture: Picture, hint: str, shown: Sequence[AnyCard]
) -> Task:
    judge = only_answer([right], picture, why, lambda said: f"It is {right}, not {said[0]}.")
    return Task(ask, judge, range(limit), shown=shown, hints=[hint], asks_number=True)


def _their_numbers(working: Working, cards: Sequence[AnyCard]) -> str:
    return f"Their numbers are {', '.join(map(str, working.numbers(cards)))}"


def _count_of_orders(working: Working) -> int:
    return factorial(len(working.row)) // (2 if working.has_coin else 1)


def number(working: Working) -> Task:
    ask, card = "What is this card's number?", [working.hidden]
    hint = rules.the_numbering(working.deck, working.convention)
    return _for_a_number(ask, working.hidden_number, len(working.deck), "", working.picture(card), hint, card)


def hide(working: Working) -> Task:
    picture = working.picture(working.hand, [working.hidden])
    judge = only_answer([working.hidden], picture, working.why_hidden, lambda _: "")
    ask = f"{_their_numbers(working, working.hand)}. Which card do you hide?"
    return Task(ask, judge, working.hand, hints=[rules.the_hiding(working.size)])


def message(working: Working) -> Task:
    value, size, order = working.hidden_number, working.size, working.order
    ask = f"You hide {spoken(working.hidden)}, whose number is {value}. What number must the row send?"
    why = f"{value} - {working.skipped} is {working.place}, and {size} goes into that {order} times."
    picture, hint = working.picture(working.hand, [working.hidden]), rules.the_message(size)
    return _for_a_number(ask, order, _count_of_orders(working), why, picture, hint, working.hand)


def send(working: Working) -> Task:
    row, wanted = working.row, working.sent_by(working.row)

    def fault(laid: Sequence[AnyCard]) -> str:
        return f"That order sends {working.sent_by(laid)}; you need {wanted}."

    return Task(
        f"These run from low to high. Lay them to send {wanted}.",
        only_answer(row, working.picture(row), "", fault, in_text=f"Lay {', '.join(map(str, row))}."),
        sorted(row, key=working.deck.index),
        len(row),
        hints=[rules.the_order(len(row), working.has_coin)],
        picture=rules.orders_table(len(row), working.has_coin),
    )


def read(working: Working) -> Task:
    row, ask = working.row, "What number does this order send?"
    why, hint = f"{_their_numbers(working, row)}.", rules.the_reading(len(row), working.has_coin)
    return _for_a_number(ask, working.order, _count_of_orders(working), why, working.picture(row), hint, row)


def shortfall(working: Working) -> Task:
    row, total, short = working.row, sum(working.shown), working.shortfall
    ask = f"{_their_numbers(working, row)}. How far short of a multiple of {working.size} is their sum?"
    why = f"They add up to {total}, and {total} + {short} is {total + short}."
    return _for_a_number(ask, short, working.size, why, working.picture(row), f"They add up to {total}.", row)


def count(working: Working) -> Task:
    known = f"{_their_numbers(working, working.row)}, and their order sends {working.order}."
    ask = f"{known} What is the hidden card's number?"
    why = f"{working.how_counted} {sentence(spoken(working.hidden))}."
    picture, hint = working.picture(working.hand, [working.hidden]), rules.the_counting(working.size)
    return _for_a_number(ask, working.hidden_number, len(working.deck), why, picture, hint, working.row)


def skills(working: Working) -> dict[str, Task]:
    tasks = {"hide": hide(working), "send": send(working), "read": read(working), "count": count(working)}
    return tasks if working.deck[0] == 0 else {"number": number(working), **tasks}
