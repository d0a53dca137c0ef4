"""Cheney's method, step by step."""

from collections.abc import Sequence

from fifthcard.protocol.cards import RANK_SIGNS, Card, listed
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.teaching import (
    LETTER_NAMES,
    Named,
    Phrase,
    Step,
    cards_picture,
    comparison,
    ordinal,
    phrase,
)


def _order(word: str) -> tuple[Phrase, ...]:
    return tuple(phrase(f"cheney.{LETTER_NAMES[letter]}") for letter in word)


def _place_of_anchor(clock: Clock, row: Sequence[Card]) -> Phrase:
    slot = clock.anchor_slot(row)
    if clock.convention.anchor != "sum-mod-4":
        return phrase("cheney.fixed-place", ordinal=ordinal(slot))
    total = sum(card.rank for card in row)
    return phrase("cheney.summed-place", total=total, remainder=slot, ordinal=ordinal(slot))


def explanation(clock: Clock, row: Sequence[Card], hidden: Card) -> list[Step]:
    anchor, three = clock.split(row)
    number, order = clock.steps_sent(three), _order(clock.word(three))
    suit, way = phrase(f"suits.{anchor.suit}"), phrase(f"cheney.{clock.convention.count}")
    steps = phrase("cheney.one-step") if number == 1 else phrase("cheney.steps", number=number)
    path = tuple(RANK_SIGNS[clock.stepped(anchor, step).rank - 1] for step in range(number + 1))
    pair = {"anchor": Named(anchor), "hidden": Named(hidden)}
    dial = {
        "kind": "clock",
        "ranks": list(RANK_SIGNS),
        "path": list(path),
        "from": str(anchor),
        "to": str(hidden),
        "captions": [phrase("cheney.shown"), phrase("cheney.hidden")],
    }
    orders = [
        {"cards": list(map(str, clock.arranged(three, sent))), "word": _order(word), "steps": sent}
        for sent, word in enumerate(clock.convention.table, 1)
    ]
    roles = list(order)
    roles.insert(clock.anchor_slot(row), phrase("cheney.anchor"))
    return [
        Step(
            "assistant",
            phrase("cheney.pair", suit=suit, **pair),
            cards_picture(clock.ascending([*row, hidden]), [anchor, hidden]),
        ),
        Step(
            "assistant",
            phrase("cheney.clock", start=path[0], end=path[-1], steps=steps, way=way, **pair),
            dial,
        ),
        Step(
            "assistant",
            phrase(
                "cheney.orders",
                three=listed(clock.ascending(three)),
                comparison=comparison(clock.convention),
                number=number,
                order=order,
            ),
            {"kind": "orders", "orders": orders, "chosen": number},
        ),
        Step(
            "row",
            phrase(
                "cheney.suit",
                place=_place_of_anchor(clock, row),
                anchor=Named(anchor),
                suit=suit,
                start=path[0],
            ),
            cards_picture(row, [anchor], roles),
        ),
        Step(
            "row",
            phrase("cheney.distance", three=listed(three), order=order, number=number),
            cards_picture(row, three, roles),
        ),
        Step(
            "magician",
            phrase("cheney.count", steps=steps, way=way, start=path[0], path=path[1:], hidden=Named(hidden)),
            dial,
        ),
    ]
