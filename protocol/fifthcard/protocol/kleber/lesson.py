"""The parts of Kleber's method and Berlekamp's. Each is a page of the lesson, whose task is also a drill."""

from collections.abc import Sequence
from math import factorial

from fifthcard.protocol.cards import AnyCard, sentence, spoken
from fifthcard.protocol.kleber import rules
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.teaching.steps import Picture, Step
from fifthcard.protocol.teaching.tasks import Page, Task, only_answer


def _for_a_number(
    ask: str, right: int, limit: int, why: str, picture: Picture, hint: str, shown: Sequence[AnyCard]
) -> Task:
    judge = only_answer([right], picture, why, lambda said: f"It is {right}, not {said[0]}.")
    return Task(ask, judge, range(limit), shown=shown, hints=[hint], asks_number=True)


def _their_numbers(working: Working, cards: Sequence[AnyCard]) -> str:
    return f"Their numbers are {', '.join(map(str, working.numbers(cards)))}"


def _count_of_orders(working: Working) -> int:
    return factorial(len(working.row)) // (2 if working.has_coin else 1)


def _number(working: Working) -> Page:
    text = (
        f"A friend picks {working.size} of {len(working.deck)} cards. The assistant hides one, and lays the "
        "rest in a row. The magician names the hidden card from the row alone. Both of them think of cards "
        "as numbers."
    )
    if working.has_coin:
        text += (
            " The friend also tosses a coin, and the row tells the magician whether it fell heads or tails."
        )
    ask, card = "What is this card's number?", [working.hidden]
    rule = rules.the_numbering(working.deck, working.convention)
    task = _for_a_number(ask, working.hidden_number, len(working.deck), "", working.picture(card), rule, card)
    return Page("Every card is a number", f"{text} {rule}", task)


def _hide(working: Working) -> Page:
    rule, picture = rules.the_hiding(working.size), working.picture(working.hand, [working.hidden])
    judge = only_answer([working.hidden], picture, working.why_hidden, lambda _: "")
    ask = f"{_their_numbers(working, working.hand)}. Which card do you hide?"
    text = f"The assistant does not choose freely which card to hide. {rule}"
    return Page("The sum picks the card", text, Task(ask, judge, working.hand, hints=[rule]))


def _message(working: Working) -> Page:
    value, size, order = working.hidden_number, working.size, working.order
    ask = f"You hide {spoken(working.hidden)}, whose number is {value}. What number must the row send?"
    why = f"{value} - {working.skipped} is {working.place}, and {size} goes into that {order} times."
    rule, picture = rules.the_message(size), working.picture(working.hand, [working.hidden])
    task = _for_a_number(ask, order, _count_of_orders(working), why, picture, rule, working.hand)
    text = f"The order of the row will tell the magician one number. We say that it sends that number. {rule}"
    return Page("The number to send", text, task)


def _read(working: Working) -> Page:
    row, ask = working.row, "What number does this order send?"
    why, rule = f"{_their_numbers(working, row)}.", rules.the_reading(len(row), working.has_coin)
    task = _for_a_number(ask, working.order, _count_of_orders(working), why, working.picture(row), rule, row)
    return Page("From an order to a number", f"Every order of the row has a number. {rule}", task)


def _send(working: Working) -> Page:
    row, wanted = working.row, working.sent_by(working.row)

    def fault(laid: Sequence[AnyCard]) -> str:
        return f"That order sends {working.sent_by(laid)}; you need {wanted}."

    judge = only_answer(row, working.picture(row), "", fault, in_text=f"Lay {', '.join(map(str, row))}.")
    rule, table = rules.the_order(len(row), working.has_coin), rules.orders_table(len(row), working.has_coin)
    ask = f"These run from low to high. Lay them to send {wanted}."
    task = Task(ask, judge, sorted(row, key=working.deck.index), len(row), hints=[rule], picture=table)
    return Page("From a number to an order", f"The assistant does the same the other way round. {rule}", task)


def _shortfall(working: Working) -> Page:
    row, total, short = working.row, sum(working.shown), working.shortfall
    ask = f"{_their_numbers(working, row)}. How far short of a multiple of {working.size} is their sum?"
    why = f"They add up to {total}, and {total} + {short} is {total + short}."
    task = _for_a_number(ask, short, working.size, why, working.picture(row), f"They add up to {total}.", row)
    text = (
        "The sum of the row tells the magician a second number: how much it needs to reach a multiple of "
        f"{working.size}. If it is one already, that is 0."
    )
    return Page("What the sum is short of", text, task, is_for_magician=True)


def _count(working: Working) -> Page:
    known = f"{_their_numbers(working, working.row)}, and their order sends {working.order}."
    ask = f"{known} What is the hidden card's number?"
    why = f"{working.how_counted} {sentence(spoken(working.hidden))}."
    rule, picture = rules.the_counting(working.size), working.picture(working.hand, [working.hidden])
    task = _for_a_number(ask, working.hidden_number, len(working.deck), why, picture, rule, working.row)
    text = f"The two numbers lead to the hidden card. {rule}"
    return Page("Count to the card", text, task, is_for_magician=True)


def skills(working: Working) -> dict[str, Task]:
    parts = {"number": _number, "hide": _hide, "send": _send, "read": _read, "count": _count}
    if working.deck[0] == 0:
        del parts["number"]
    return {name: part(working).task for name, part in parts.items()}


def lesson(working: Working, example: Sequence[Step]) -> list[Page]:
    """Each page shows its own steps of the `example`, and then sets a task with the other trick."""

    def worked(page: Page, *lines: str) -> Page:
        steps = [step for step in example if step.text.line.removeprefix("kleber.") in lines]
        return page._replace(example=steps)

    return [
        worked(_number(working), "hand"),
        worked(_hide(working), "sum"),
        worked(_message(working), "place"),
        worked(_read(working), "coin", "order", "order-with-coin"),
        worked(_send(working), "lay"),
        worked(_shortfall(working), "remainder"),
        worked(_count(working), "group", "count"),
    ]
