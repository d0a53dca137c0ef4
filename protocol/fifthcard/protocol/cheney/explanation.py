"""Cheney's method, step by step."""

from dataclasses import replace

from fifthcard.protocol.cards import listed
from fifthcard.protocol.cheney.clock import Working
from fifthcard.protocol.cheney.rules import bare_clock, clock_picture, order_phrases, orders_picture
from fifthcard.protocol.teaching.steps import Fact, Named, Step, cards_picture, comparison, ordinal, phrase


def _steps(number: int) -> Fact:
    return phrase("cheney.one-step") if number == 1 else phrase("cheney.steps", number=number)


def _place_of_anchor(working: Working) -> Fact:
    row, slot = working.row, working.slot
    if not working.clock.anchor_moves:
        return phrase("cheney.fixed-place", ordinal=ordinal(slot))
    total = sum(card.rank for card in row)
    return phrase("cheney.summed-place", total=total, row=len(row), remainder=slot, ordinal=ordinal(slot))


def explanation(working: Working) -> list[Step]:
    clock, anchor, hidden, others = working.clock, working.anchor, working.hidden, working.others
    path, order = clock.path(anchor, working.steps), order_phrases(clock.word(others))
    facts: dict[str, Fact] = {
        "hand": phrase(f"counts.{clock.hand_size}"),
        "suits": phrase(f"counts.{len(clock.suits)}"),
        "suit": phrase(f"suits.{anchor.suit}"),
        "anchor": Named(anchor),
        "hidden": Named(hidden),
        "place": _place_of_anchor(working),
        "ranks": clock.ranks,
        "most": _steps(clock.most_steps),
        "way": phrase(f"cheney.{clock.convention.count}"),
        "steps": _steps(working.steps),
        "start": path[0],
        "path": path[1:],
        "end": path[-1],
        "cards": phrase(f"counts.{len(others)}"),
        "orders": phrase(f"counts.{clock.most_steps}"),
        "comparison": comparison(clock.convention, clock.suits),
        "order": order,
        "number": working.steps,
    }
    roles = list(order) if len(others) > 1 else [phrase("cheney.spare")]
    roles.insert(working.slot, phrase("cheney.anchor"))
    hand, dial = clock.ascending([*working.row, hidden]), clock_picture(clock, anchor, hidden)
    pairing = Step("assistant", phrase("cheney.pair", **facts), cards_picture(hand, [anchor, hidden]))
    hiding = Step("assistant", phrase("cheney.clock", **facts), dial)
    starting = Step("row", phrase("cheney.suit", **facts), cards_picture(working.row, [anchor], roles))
    counting = Step("magician", phrase("cheney.count", **facts), dial)
    if len(others) == 1:
        return [pairing, hiding, starting, counting]
    to_send = phrase("cheney.orders", **facts, others=listed(clock.ascending(others)))
    ordering = Step("assistant", to_send, orders_picture(clock, others, working.steps))
    sent = phrase("cheney.distance", **facts, others=listed(others))
    reading = Step("row", sent, cards_picture(working.row, others, roles))
    return [pairing, hiding, ordering, starting, reading, counting]


def coaching(working: Working) -> list[Step]:
    """The suit, the order and the count. Someone who has had no lesson needs to see all the orders."""
    clock, anchor = working.clock, working.anchor
    suit, *order, count = (step for step in explanation(working) if step.view != "assistant")
    line = "cheney.distance-with-tie" if working.has_tie else "cheney.distance"
    orders = orders_picture(clock, working.others, working.steps)
    order = [Step("row", replace(step.text, line=line), orders) for step in order]
    dial = bare_clock(clock, [anchor]) | {"from": str(anchor), "captions": [phrase("cheney.anchor")]}
    return [suit, *order, Step("magician", replace(count.text, line="cheney.find"), dial)]
