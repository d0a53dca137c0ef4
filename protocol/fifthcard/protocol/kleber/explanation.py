"""Kleber's method and Berlekamp's, step by step."""

from fifthcard.protocol.cards import listed
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import answer
from fifthcard.protocol.teaching.steps import Fact, Named, Step, cards_picture, comparison, ordinal, phrase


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
        Step("row", phrase("kleber.coin", **facts), cards_picture(row, [row[slot]], sides)),
        Step("row", phrase("kleber.order-with-coin", **facts), working.orders_picture()),
    ]


def _sum(values: list[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}"


def explanation(working: Working) -> list[Step]:
    hand, shown, size, short = working.hand, working.shown, working.size, working.shortfall
    order, coin, skipped = working.order, working.trick.coin, working.skipped
    values, numbered = working.numbers(hand), isinstance(working.hidden, int)
    by_rank = phrase("kleber.cards", comparison=comparison(working.convention))
    facts: dict[str, Fact] = {
        "numbering": phrase("kleber.numbers") if numbered else by_rank,
        "hand": tuple(values),
        "numbers": tuple(shown),
        "size": size,
        "index": skipped,
        "value": working.hidden_number,
        "hidden": Named(working.hidden),
        "place": working.place,
        "order": order,
        "remainder": short,
        "message": phrase("kleber.and-coin", order=order, coin=phrase(f"coin.{coin}")) if coin else order,
        "row": tuple(map(str, working.row)) if numbered else listed(working.row),
        "skipped": phrase("kleber.one-skipped") if skipped == 1 else phrase("kleber.skipped", number=skipped),
        "answer": answer(working.trick),
    }
    row, groups, orders = working.picture(working.row), working.unseen_picture(), working.orders_picture()
    hiding = cards_picture(hand, [working.hidden], range(size))
    hiding["working"] = f"{_sum(values)} = {size} × {sum(values) // size} + {skipped}"
    adding = row | {"working": f"{_sum(shown)} = {size} × {(sum(shown) + short) // size} − {short}"}
    return [
        Step("assistant", phrase("kleber.hand", **facts), working.picture(hand)),
        Step("assistant", phrase("kleber.sum", **facts, total=sum(values)), hiding),
        Step("assistant", phrase("kleber.place", **facts), groups),
        Step("assistant", phrase("kleber.lay", **facts), row if coin else orders),
        Step("row", phrase("kleber.row", **facts), row),
        *(_reading_the_coin(working) if coin else [Step("row", phrase("kleber.order", **facts), orders)]),
        Step("row", phrase("kleber.remainder", **facts, total=sum(shown)), adding),
        Step("magician", phrase("kleber.group", **facts), groups),
        Step("magician", phrase("kleber.count", **facts), working.picture(hand, [working.hidden])),
    ]
