"""Cheney's method, step by step."""

from collections.abc import Sequence

from fifthcard.protocol.cards import RANK_SIGNS, SUIT_NAMES, Card, counted, listed, spoken
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.teaching import (
    LETTER_NAMES,
    ORDINALS,
    Step,
    cards_picture,
    comparison_rule,
    word_in_full,
)


def explanation(clock: Clock, row: Sequence[Card], hidden: Card) -> list[Step]:
    anchor, three = clock.split(row)
    steps, word, slot = clock.steps_sent(three), clock.word(three), clock.anchor_slot(row)
    suit, way = SUIT_NAMES[anchor.suit], clock.convention.count
    path = [RANK_SIGNS[clock.stepped(anchor, step).rank - 1] for step in range(steps + 1)]
    dial = {"kind": "clock", "ranks": RANK_SIGNS, "path": path, "from": str(anchor), "to": str(hidden)}
    orders = [
        {"cards": list(map(str, clock.arranged(three, number))), "word": word_in_full(each), "steps": number}
        for number, each in enumerate(clock.convention.table, 1)
    ]
    which = f"The {ORDINALS[slot]} card"
    if clock.convention.anchor == "sum-mod-4":
        total = sum(card.rank for card in row)
        which = (
            f"The four values add up to {total}, which leaves {slot} over fours. So the {ORDINALS[slot]} card"
        )
    roles = [LETTER_NAMES[letter] for letter in word]
    roles.insert(slot, "anchor")
    return [
        Step(
            "assistant",
            "Two must share a suit",
            f"Five cards and only four suits: two must match. Here {spoken(anchor)} and {spoken(hidden)} "
            f"are both {suit}.",
            cards_picture(clock.ascending([*row, hidden]), [anchor, hidden]),
        ),
        Step(
            "assistant",
            "The short way round",
            "On a clock of thirteen ranks, one of any two is at most six steps from the other. From "
            f"{path[0]} it is {counted(steps, 'step')} {way} to {path[-1]}, so hide {spoken(hidden)} and "
            f"show {spoken(anchor)}.",
            dial,
        ),
        Step(
            "assistant",
            "Three cards, six orders",
            f"The others run {listed(clock.ascending(three))}: {comparison_rule(clock.convention)}. "
            f"They have six orders, one for each number. To send {steps}, lay them {word_in_full(word)}.",
            {"kind": "orders", "orders": orders, "chosen": steps},
        ),
        Step(
            "row",
            "The suit, and where to start",
            f"{which} is the anchor, {spoken(anchor)}. It says: {suit}, and start at {path[0]}.",
            cards_picture(row, [anchor], roles),
        ),
        Step(
            "row",
            "How far to count",
            f"The other three, {listed(three)}, lie {word_in_full(word)}. That order says {steps}.",
            cards_picture(row, three, roles),
        ),
        Step(
            "magician",
            "Count round the clock",
            f"Count {counted(steps, 'step')} {way} from {path[0]}: {', '.join(path[1:])}. The hidden card "
            f"is {spoken(hidden)}.",
            dial,
        ),
    ]
