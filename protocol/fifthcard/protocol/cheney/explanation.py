"""Cheney's method, step by step."""

from collections.abc import Sequence
from dataclasses import replace

from fifthcard.protocol.cards import Card, listed
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.cheney.pictures import bare_clock, clock_picture, order_phrases, orders_picture
from fifthcard.protocol.teaching.steps import Named, Phrase, Step, cards_picture, comparison, ordinal, phrase


def _steps(number: int) -> Phrase:
    return phrase("cheney.one-step") if number == 1 else phrase("cheney.steps", number=number)


def _place_of_anchor(clock: Clock, row: Sequence[Card]) -> Phrase:
    slot = clock.anchor_slot(row)
    if clock.convention.anchor != "sum-mod-4":
        return phrase("cheney.fixed-place", ordinal=ordinal(slot))
    total = sum(card.rank for card in row)
    return phrase("cheney.summed-place", total=total, row=len(row), remainder=slot, ordinal=ordinal(slot))


def explanation(clock: Clock, row: Sequence[Card], hidden: Card) -> list[Step]:
    anchor, others = clock.split(row)
    number, order = clock.steps_sent(others), order_phrases(clock.word(others))
    suit, way = phrase(f"suits.{anchor.suit}"), phrase(f"cheney.{clock.convention.count}")
    path, dial = clock.path(anchor, number), clock_picture(clock, anchor, hidden)
    pair = {"anchor": Named(anchor), "hidden": Named(hidden)}
    hand, suits, cards, orders = (
        phrase(f"counts.{count}") for count in (len(row) + 1, len(row), len(others), clock.most_steps)
    )
    roles = list(order) if len(others) > 1 else [phrase("cheney.spare")]
    roles.insert(clock.anchor_slot(row), phrase("cheney.anchor"))

    pairing = Step(
        "assistant",
        phrase("cheney.pair", hand=hand, suits=suits, suit=suit, **pair),
        cards_picture(clock.ascending([*row, hidden]), [anchor, hidden]),
    )
    hiding = phrase(
        "cheney.clock",
        ranks=clock.ranks,
        most=_steps(clock.most_steps),
        start=path[0],
        end=path[-1],
        steps=_steps(number),
        way=way,
        **pair,
    )
    ordering = phrase(
        "cheney.orders",
        cards=cards,
        orders=orders,
        others=listed(clock.ascending(others)),
        comparison=comparison(clock.convention, clock.suits),
        number=number,
        order=order,
    )
    starting = phrase(
        "cheney.suit", place=_place_of_anchor(clock, row), anchor=Named(anchor), suit=suit, start=path[0]
    )
    reading = phrase("cheney.distance", cards=cards, others=listed(others), order=order, number=number)
    counting = phrase(
        "cheney.count", steps=_steps(number), way=way, start=path[0], path=path[1:], hidden=Named(hidden)
    )
    has_orders = len(others) > 1
    return [
        pairing,
        Step("assistant", hiding, dial),
        *[Step("assistant", ordering, orders_picture(clock, others, number))] * has_orders,
        Step("row", starting, cards_picture(row, [anchor], roles)),
        *[Step("row", reading, cards_picture(row, others, roles))] * has_orders,
        Step("magician", counting, dial),
    ]


def coaching(clock: Clock, row: Sequence[Card], hidden: Card) -> list[Step]:
    """The suit, the order and the count. Someone who has had no lesson needs to see all the orders."""
    suit, *order, count = (step for step in explanation(clock, row, hidden) if step.view != "assistant")
    anchor, others = clock.split(row)
    facts = {name: count.text.facts[name] for name in ("steps", "way", "start")}
    dial = bare_clock(clock, [anchor]) | {"from": str(anchor), "captions": [phrase("cheney.anchor")]}
    order = [replace(step, picture=orders_picture(clock, others, clock.steps_sent(others))) for step in order]
    if len({card.rank for card in others}) < len(others):
        ranking = comparison(clock.convention, clock.suits)
        order = [
            replace(step, text=phrase("cheney.distance-with-tie", comparison=ranking, **step.text.facts))
            for step in order
        ]
    return [
        suit,
        *order,
        Step("magician", phrase("cheney.find", suit=suit.text.facts["suit"], **facts), dial),
    ]
