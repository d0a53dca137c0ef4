"""The lesson for Kleber's method and Berlekamp's. Each page works one example, and then sets another."""

from collections.abc import Iterator, Sequence

from fifthcard.protocol.kleber import rules, skills
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.teaching.steps import Step
from fifthcard.protocol.teaching.tasks import Page


def lesson(working: Working, example: Sequence[Step]) -> Iterator[Page]:
    size, coin = working.size, working.has_coin

    def worked(*lines: str) -> list[Step]:
        return [step for step in example if step.text.line.removeprefix("kleber.") in lines]

    opening = (
        f"A friend picks {size} of {len(working.deck)} cards. The assistant hides one, and lays the rest in "
        "a row. The magician names the hidden card from the row alone. "
        "Both of them think of cards as numbers."
    )
    if coin:
        opening += (
            " The friend also tosses a coin, and the row tells the magician whether it fell heads or tails."
        )
    numbering = rules.the_numbering(working.deck, working.convention)
    yield Page(
        "Every card is a number", f"{opening} {numbering}", skills.number(working), example=worked("hand")
    )
    yield Page(
        "The sum picks the card",
        f"The assistant does not choose freely which card to hide. {rules.the_hiding(size)}",
        skills.hide(working),
        example=worked("sum"),
    )
    yield Page(
        "The number to send",
        "The order of the row will tell the magician one number. We say that it sends that number. "
        + rules.the_message(size),
        skills.message(working),
        example=worked("place"),
    )
    yield Page(
        "From an order to a number",
        f"Every order of the row has a number. {rules.the_reading(size - 1, coin)}",
        skills.read(working),
        example=worked("coin", "order", "order-with-coin"),
    )
    yield Page(
        "From a number to an order",
        f"The assistant does the same the other way round. {rules.the_order(size - 1, coin)}",
        skills.send(working),
        example=worked("lay"),
    )
    yield Page(
        "What the sum is short of",
        "The sum of the row tells the magician a second number: how much it needs to reach a multiple of "
        f"{size}. If it is one already, that is 0.",
        skills.shortfall(working),
        example=worked("remainder"),
        is_for_magician=True,
    )
    yield Page(
        "Count to the card",
        f"The two numbers lead to the hidden card. {rules.the_counting(size)}",
        skills.count(working),
        example=worked("group", "count"),
        is_for_magician=True,
    )
