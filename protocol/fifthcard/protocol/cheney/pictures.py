"""The clock and the orders, worked out for a page or a sheet to draw."""

from collections.abc import Sequence

from fifthcard.protocol.cards import RANK_SIGNS, Card
from fifthcard.protocol.cheney.clock import LETTER_NAMES, Clock
from fifthcard.protocol.teaching.steps import Phrase, Picture, phrase


def order_phrases(word: str) -> tuple[Phrase, ...]:
    return tuple(phrase(f"cheney.{LETTER_NAMES[letter]}") for letter in word)


def bare_clock(clock: Clock, lit: Sequence[Card] = ()) -> Picture:
    return {
        "kind": "clock",
        "ranks": list(RANK_SIGNS[: clock.ranks]),
        "direction": clock.direction,
        "lit": [RANK_SIGNS[card.rank - 1] for card in lit],
        "path": [],
    }


def clock_picture(clock: Clock, anchor: Card, hidden: Card) -> Picture:
    return bare_clock(clock) | {
        "path": list(clock.path(anchor, clock.steps_between(anchor, hidden))),
        "from": str(anchor),
        "to": str(hidden),
        "captions": [phrase("cheney.shown"), phrase("cheney.hidden")],
    }


def orders_picture(clock: Clock, others: Sequence[Card], chosen: int | None = None) -> Picture:
    orders = [
        {
            "cards": list(map(str, clock.arranged(others, steps))),
            "word": order_phrases(word),
            "digits": clock.digits(word),
            "steps": steps,
        }
        for steps, word in enumerate(clock.table, 1)
    ]
    return {"kind": "orders", "orders": orders, "chosen": chosen}
