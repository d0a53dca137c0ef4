"""The parts of Kleber's method and Berlekamp's as tasks."""

from collections.abc import Sequence

from fifthcard.protocol.cards import AnyCard, sentence, spoken
from fifthcard.protocol.kleber import rules
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.teaching.steps import Picture
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Task


def _for_a_number(
    ask: str, right: int, numbers: range, why: str, picture: Picture, hint: str, shown: Sequence[AnyCard]
) -> Task:
    def judge(answer: Answer) -> Outcome:
        is_right = answer.cards == (right,)
        return Outcome(
            is_right,
            f"{'Right.' if is_right else f'It is {right}, not {answer.cards[0]}.'} {why}".rstrip(),
            picture,
        )

    return Task(ask, judge, numbers, shown=shown, hints=(hint,), asks_number=True)


def number(working: Working) -> Task:
    card, rule = working.trick.hidden, rules.the_numbering(working.deck, working.convention)
    ask, numbers = "What is this card's number?", range(len(working.deck))
    return _for_a_number(ask, working.deck.index(card), numbers, "", working.picture([card]), rule, [card])


def hide(working: Working) -> Task:
    def judge(answer: Answer) -> Outcome:
        right = answer.cards == (working.trick.hidden,)
        return Outcome(
            right,
            "Right. " * right + working.why_hidden,
            working.picture(working.hand, [working.trick.hidden]),
        )

    numbers = ", ".join(map(str, working.numbers(working.hand)))
    ask = f"Their numbers are {numbers}. Which card do you hide?"
    return Task(ask, judge, working.hand, hints=(rules.the_hiding(len(working.hand)),))


def message(working: Working) -> Task:
    hidden, hand = working.trick.hidden, working.hand
    value, below = working.deck.index(hidden), hand.index(hidden)
    why = f"{value} - {below} is {value - below}, and {len(hand)} goes into that {working.order} times."
    ask = f"You hide {spoken(hidden)}, whose number is {value}. What number must the row send?"
    picture = working.picture(hand, [hidden])
    return _for_a_number(ask, working.order, working.orders, why, picture, rules.the_message(len(hand)), hand)


def send(working: Working) -> Task:
    row, coin = working.trick.row, working.trick.coin is not None
    wanted = working.sent_by(row)

    def judge(answer: Answer) -> Outcome:
        right = answer.cards == row
        fact = "Right." if right else f"That order sends {working.sent_by(answer.cards)}; you need {wanted}."
        return Outcome(
            right, fact, working.picture(row), in_text="" if right else f"Lay {', '.join(map(str, row))}."
        )

    return Task(
        f"These run from low to high. Lay them to send {wanted}.",
        judge,
        sorted(row, key=working.deck.index),
        len(row),
        hints=(rules.the_order(len(row), coin),),
        picture=next(iter(rules.orders_table(len(row), coin)), None),
    )


def read(working: Working) -> Task:
    row, coin = working.trick.row, working.trick.coin is not None
    why = f"Their numbers are {', '.join(map(str, working.numbers(row)))}."
    ask, hint = "What number does this order send?", rules.the_reading(len(row), coin)
    return _for_a_number(ask, working.order, working.orders, why, working.picture(row), hint, row)


def shortfall(working: Working) -> Task:
    row, size = working.trick.row, len(working.hand)
    total = sum(numbers := working.numbers(row))
    ask = (
        f"Their numbers are {', '.join(map(str, numbers))}. How far short of a multiple of {size} is their "
        "sum?"
    )
    why = f"They add up to {total}, and {total} + {-total % size} is {total + -total % size}."
    hint = f"They add up to {total}."
    return _for_a_number(ask, -total % size, range(size), why, working.picture(row), hint, row)


def count(working: Working) -> Task:
    row, hidden = working.trick.row, working.trick.hidden
    ask = (
        f"Their numbers are {', '.join(map(str, working.numbers(row)))}, and their order sends "
        f"{working.order}. What is the hidden card's number?"
    )
    why, picture = (
        f"{working.how_counted} {sentence(spoken(hidden))}.",
        working.picture(working.hand, [hidden]),
    )
    numbers, hint = range(len(working.deck)), rules.the_counting(len(row) + 1)
    return _for_a_number(ask, working.deck.index(hidden), numbers, why, picture, hint, row)


def skills(working: Working) -> dict[str, Task]:
    tasks = {"hide": hide(working), "send": send(working), "read": read(working), "count": count(working)}
    return tasks if working.deck[0] == 0 else {"number": number(working), **tasks}
