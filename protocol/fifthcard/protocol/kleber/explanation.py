"""Kleber's method and Berlekamp's, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial

from fifthcard.protocol.cards import AnyCard, listed
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import in_order, order_number, place_among_unseen
from fifthcard.protocol.method import Trick, answer
from fifthcard.protocol.teaching.steps import (
    Fact,
    Named,
    Picture,
    Step,
    cards_picture,
    comparison,
    groups_picture,
    ordinal,
    phrase,
)

GROUPS_PICTURED = 3
ORDERS_PICTURED = 6


@dataclass(frozen=True)
class _Round:
    trick: Trick
    deck: Sequence[AnyCard]
    order: int
    coin: str | None
    facts: dict[str, Fact]

    @property
    def shown(self) -> list[int]:
        return [self.deck.index(card) for card in self.trick.row]

    def cards(self, values: Sequence[int]) -> list[AnyCard]:
        return [self.deck[value] for value in values]


def _groups(round_: _Round) -> Picture:
    """The unseen cards about the hidden one, in groups of a hand's size."""
    shown = set(round_.shown)
    size, unseen = len(shown) + 1, [value for value in range(len(round_.deck)) if value not in shown]
    last = min(max(round_.order + 1, GROUPS_PICTURED - 1), (len(unseen) - 1) // size)
    numbers = range(max(last + 1 - GROUPS_PICTURED, 0), last + 1)
    groups = {number: round_.cards(unseen[size * number : size * (number + 1)]) for number in numbers}
    return groups_picture(groups, round_.order, [round_.trick.hidden])


def _orders(round_: _Round) -> Picture:
    """The page of the dictionary that holds the row. With a coin, that is the orders of the other three."""
    values = [value for value in round_.shown if round_.coin is None or value != min(round_.shown)]
    chosen = order_number(values)
    first = chosen - chosen % ORDERS_PICTURED
    numbers = range(first, min(first + ORDERS_PICTURED, factorial(len(values))))
    return groups_picture({number: round_.cards(in_order(values, number)) for number in numbers}, chosen)


def _facts(
    trick: Trick, deck: Sequence[AnyCard], order: int, coin: str | None, convention: Convention
) -> dict[str, Fact]:
    shown, value = [deck.index(card) for card in trick.row], deck.index(trick.hidden)
    hand, numbered = sorted([*shown, value]), isinstance(trick.hidden, int)
    index = hand.index(value)
    return {
        "numbering": phrase("kleber.numbers")
        if numbered
        else phrase("kleber.cards", comparison=comparison(convention)),
        "hand": tuple(hand),
        "numbers": tuple(shown),
        "size": len(hand),
        "index": index,
        "value": value,
        "hidden": Named(trick.hidden),
        "place": place_among_unseen(shown, order),
        "order": order,
        "remainder": -sum(shown) % len(hand),
        "message": phrase("kleber.and-coin", order=order, coin=phrase(f"coin.{coin}")) if coin else order,
        "row": tuple(map(str, trick.row)) if numbered else listed(trick.row),
        "skipped": phrase("kleber.one-skipped") if index == 1 else phrase("kleber.skipped", number=index),
        "answer": answer(trick),
    }


def _added(values: Sequence[int], rest: str) -> dict[str, str]:
    return {"working": f"{' + '.join(map(str, values))} = {sum(values)} = {rest}"}


def _laying(round_: _Round) -> list[Step]:
    trick, facts = round_.trick, round_.facts
    values = sorted([*round_.shown, round_.deck.index(trick.hidden)])
    hand, (times, index) = round_.cards(values), divmod(sum(values), len(values))
    hiding = cards_picture(hand, [trick.hidden], range(len(hand))) | _added(
        values, f"{len(hand)} × {times} + {index}"
    )
    laid = cards_picture(trick.row, captions=round_.shown) if round_.coin else _orders(round_)
    return [
        Step("assistant", phrase("kleber.hand", **facts), cards_picture(hand, captions=values)),
        Step("assistant", phrase("kleber.sum", total=sum(values), **facts), hiding),
        Step("assistant", phrase("kleber.place", **facts), _groups(round_)),
        Step("assistant", phrase("kleber.lay", **facts), laid),
    ]


def _reading_the_order(round_: _Round) -> list[Step]:
    if round_.coin is None:
        return [Step("row", phrase("kleber.order", **round_.facts), _orders(round_))]
    row, slot, order = round_.trick.row, round_.shown.index(min(round_.shown)), round_.order
    facts: dict[str, Fact] = {
        "ordinal": ordinal(slot),
        "half": phrase("kleber.left" if round_.coin == "H" else "kleber.right"),
        "coin": phrase(f"coin.{round_.coin}"),
        "place": ordinal(slot % 2),
        "sixes": order - order % 6,
        "rest": order % 6,
        "order": order,
    }
    sides = [phrase(f"coin.{side}") for side in "HHTT"]
    return [
        Step("row", phrase("kleber.coin", **facts), cards_picture(row, [row[slot]], sides)),
        Step("row", phrase("kleber.order-with-coin", **facts), _orders(round_)),
    ]


def explanation(
    trick: Trick, deck: Sequence[AnyCard], order: int, coin: str | None, convention: Convention
) -> list[Step]:
    """`order` and `coin` are what the row sends."""
    round_ = _Round(trick, deck, order, coin, facts := _facts(trick, deck, order, coin, convention))
    shown, size = round_.shown, len(trick.row) + 1
    hand = sorted([*shown, deck.index(trick.hidden)])
    row, short = cards_picture(trick.row, captions=shown), -sum(shown) % size
    adding = row | _added(shown, f"{size} × {(sum(shown) + short) // size} − {short}")
    return [
        *_laying(round_),
        Step("row", phrase("kleber.row", **facts), row),
        *_reading_the_order(round_),
        Step("row", phrase("kleber.remainder", total=sum(shown), **facts), adding),
        Step("magician", phrase("kleber.group", **facts), _groups(round_)),
        Step(
            "magician",
            phrase("kleber.count", **facts),
            cards_picture(round_.cards(hand), [trick.hidden], hand),
        ),
    ]
