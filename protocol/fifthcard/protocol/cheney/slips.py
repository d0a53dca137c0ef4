"""The mistakes that people make with Cheney's method."""

from collections.abc import Iterator, Sequence

from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES, Card, spoken
from fifthcard.protocol.cheney.clock import MOST_STEPS, Clock
from fifthcard.protocol.teaching import BACKWARDS, Slip, word_in_full

SORTED_BEFORE_READING: Slip = (
    "sorted-row",
    "You sorted the cards before reading them. Read them as they lie.",
)


def _counted_anchor(anchor: Card) -> Slip:
    return "counted-anchor", f"You counted the {RANK_NAMES[anchor.rank - 1]} itself as step one."


def _forgot_the_turn(clock: Clock) -> Slip:
    return (
        "past-the-king",
        "You forgot that the ace follows the king: the clock goes on "
        f"{'Q, K, A, 2' if clock.direction > 0 else '2, A, K, Q'}.",
    )


def laying_slips(clock: Clock, row: Sequence[Card], hidden: Card) -> Iterator[Slip]:
    anchor, three = clock.split(row)
    steps = clock.steps_between(anchor, hidden)
    if anchor.suit != hidden.suit:
        yield (
            "anchor-suit",
            f"The anchor, {spoken(anchor)}, is of another suit than the hidden card: it must be one of the "
            f"{SUIT_NAMES[hidden.suit]}.",
        )
    elif steps > MOST_STEPS and (hidden.rank - anchor.rank) * clock.direction > 0:
        yield _forgot_the_turn(clock)
    elif steps > MOST_STEPS:
        which = "lower" if clock.direction > 0 else "higher"
        yield (
            "hid-lower",
            f"You hid the {which} card of the pair. Hide the one at the end of the short way round.",
        )
    else:
        if clock.steps_sent(three) == steps + 1:
            yield _counted_anchor(anchor)
        if clock.word(three) == "LMH":
            yield (
                "sorted-row",
                "You left the three cards sorted, low to high, but their order has to carry the count.",
            )
        if clock.steps_sent(three[::-1]) == steps:
            yield BACKWARDS


def reading_slips(clock: Clock, row: Sequence[Card], answer: Card) -> Iterator[Slip]:
    anchor, three = clock.split(row)
    steps, counted = clock.steps_sent(three), clock.steps_between(anchor, answer)
    if answer.suit != anchor.suit:
        yield "anchor-suit", f"You took the suit from another card than the anchor, {spoken(anchor)}."
        return
    if counted == steps - 1:
        yield _counted_anchor(anchor)
    beyond = anchor.rank + steps * clock.direction
    # Someone who does not turn the corner stops at it, bounces back, or skips the ace.
    if (beyond > 13 and answer.rank in (13, 26 - beyond, beyond - 12)) or (
        beyond < 1 and answer.rank in (1, 2 - beyond)
    ):
        yield _forgot_the_turn(clock)
    if counted == clock.steps_sent(clock.ascending(three)):
        yield SORTED_BEFORE_READING
    if counted == clock.steps_sent(three[::-1]):
        yield BACKWARDS
    if counted == 13 - steps:
        yield (
            "hid-lower",
            "You counted the wrong way. The hidden card is at the end of the short way round, "
            f"{clock.convention.count}.",
        )


def row_fault(clock: Clock, row: Sequence[Card], hidden: Card) -> Slip:
    anchor, three = clock.split(row)
    return (
        "wrong-order",
        f"The three cards lie {word_in_full(clock.word(three))}, which sends {clock.steps_sent(three)}, "
        f"but the hidden card is {clock.steps_between(anchor, hidden)} on from the anchor.",
    )
