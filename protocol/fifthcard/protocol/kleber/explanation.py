"""Kleber's method and Berlekamp's, step by step."""

from collections.abc import Mapping, Sequence
from math import factorial

from fifthcard.protocol.cards import listed, spelt
from fifthcard.protocol.kleber.orders import in_order, order_number
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import answer
from fifthcard.protocol.teaching.steps import (
    Fact,
    Named,
    Phrase,
    Picture,
    Step,
    View,
    cards_picture,
    comparison,
    ordinal,
    phrase,
)

GROUPS_PICTURED = 3
ORDERS_PICTURED = 6


def _groups_picture(working: Working, groups: Mapping[int, Sequence[int]], chosen: int) -> Picture:
    """Numbered groups of cards, of which one is chosen."""
    spelt_groups = [
        {"number": number, "cards": [spelt(working.deck[value]) for value in values]}
        for number, values in groups.items()
    ]
    return {"kind": "groups", "groups": spelt_groups, "chosen": chosen, "marked": []}


def _unseen(working: Working) -> Picture:
    """The unseen cards about the hidden one, in groups of a hand's size."""
    size, unseen = working.size, [value for value in range(len(working.deck)) if value not in working.shown]
    last = min(max(working.order + 1, GROUPS_PICTURED - 1), (len(unseen) - 1) // size)
    numbers = range(max(last + 1 - GROUPS_PICTURED, 0), last + 1)
    groups = {number: unseen[size * number : size * (number + 1)] for number in numbers}
    return _groups_picture(working, groups, working.order) | {"marked": [spelt(working.hidden)]}


def _orders(working: Working) -> Picture:
    """The page of the dictionary that holds the row. With a coin, that is the orders of the other three."""
    values = [value for value in working.shown if not working.has_coin or value != min(working.shown)]
    chosen = order_number(values)
    first = chosen - chosen % ORDERS_PICTURED
    numbers = range(first, min(first + ORDERS_PICTURED, factorial(len(values))))
    return _groups_picture(working, {number: in_order(values, number) for number in numbers}, chosen)


def _with_sum(picture: Picture, values: Sequence[int], rest: str) -> Picture:
    return picture | {"working": f"{' + '.join(map(str, values))} = {sum(values)} = {rest}"}


def _facts(working: Working) -> dict[str, Fact]:
    order, coin, skipped = working.order, working.trick.coin, working.skipped
    numbered = isinstance(working.hidden, int)
    by_rank = phrase("kleber.cards", comparison=comparison(working.convention))
    return {
        "numbering": phrase("kleber.numbers") if numbered else by_rank,
        "hand": tuple(working.numbers(working.hand)),
        "numbers": tuple(working.shown),
        "size": working.size,
        "index": skipped,
        "value": working.hidden_number,
        "hidden": Named(working.hidden),
        "place": working.place,
        "order": order,
        "remainder": working.shortfall,
        "message": phrase("kleber.and-coin", order=order, coin=phrase(f"coin.{coin}")) if coin else order,
        "row": tuple(map(str, working.row)) if numbered else listed(working.row),
        "skipped": phrase("kleber.one-skipped") if skipped == 1 else phrase("kleber.skipped", number=skipped),
        "answer": answer(working.trick),
    }


def _reading_the_coin(working: Working) -> list[Step]:
    row, slot, order = working.row, working.shown.index(min(working.shown)), working.order
    facts: dict[str, Fact] = {
        "ordinal": ordinal(slot),
        "half": phrase("kleber.left" if working.trick.coin == "H" else "kleber.right"),
        "coin": phrase(f"coin.{working.trick.coin}"),
        "place": ordinal(slot % 2),
        "sixes": order - order % 6,
        "rest": order % 6,
        "order": order,
    }
    sides = [phrase(f"coin.{side}") for side in "HHTT"]
    return [
        Step("row", Phrase("kleber.coin", facts), cards_picture(row, [row[slot]], sides)),
        Step("row", Phrase("kleber.order-with-coin", facts), _orders(working)),
    ]


def explanation(working: Working) -> list[Step]:
    def step(view: View, line: str, picture: Picture, **more: Fact) -> Step:
        return Step(view, Phrase(f"kleber.{line}", _facts(working) | more), picture)

    hand, shown, size, short = working.hand, working.shown, working.size, working.shortfall
    values, row, groups = working.numbers(hand), working.picture(working.row), _unseen(working)
    hiding = cards_picture(hand, [working.hidden], range(size))
    hiding = _with_sum(hiding, values, f"{size} × {sum(values) // size} + {working.skipped}")
    adding = _with_sum(row, shown, f"{size} × {(sum(shown) + short) // size} − {short}")
    return [
        step("assistant", "hand", working.picture(hand)),
        step("assistant", "sum", hiding, total=sum(values)),
        step("assistant", "place", groups),
        step("assistant", "lay", row if working.has_coin else _orders(working)),
        step("row", "row", row),
        *(_reading_the_coin(working) if working.has_coin else [step("row", "order", _orders(working))]),
        step("row", "remainder", adding, total=sum(shown)),
        step("magician", "group", groups),
        step("magician", "count", working.picture(hand, [working.hidden])),
    ]
