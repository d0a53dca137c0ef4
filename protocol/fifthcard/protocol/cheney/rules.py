"""Cheney's rules in a learner's words, for the convention and the size of hand in force."""

from collections.abc import Sequence

from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES, Card, counted, joined
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.cheney.pictures import bare_clock, orders_picture
from fifthcard.protocol.convention import WORDS
from fifthcard.protocol.teaching.steps import ORDINALS, Crib, comparison_rule, word_in_full


def the_deck(clock: Clock) -> str:
    if clock.hand_size == 5:
        return "Use a whole deck, with no jokers."
    return (
        f"Use only {len(clock.deck_in_use)} cards: ace to {RANK_NAMES[clock.ranks - 1]} of "
        f"{joined([SUIT_NAMES[suit] for suit in clock.suits])}."
    )


def the_clock(clock: Clock) -> str:
    top, way = (
        RANK_NAMES[clock.ranks - 1],
        "forward (clockwise)" if clock.direction > 0 else "backward (anticlockwise)",
    )
    reach = "1 step" if clock.most_steps == 1 else f"1 to {clock.most_steps} steps"
    return (
        f"Put ace to {top} round a clock. Start on one card of the pair, and go {way}. "
        f"If the other is {reach} away, hide it. If not, hide the one that you started on."
    )


def the_anchor(clock: Clock) -> str:
    length = clock.hand_size - 1
    if clock.convention.anchor != "sum-mod-4":
        slot = clock.anchor_slot(())
        return f"The anchor goes {'last' if slot == length - 1 else ORDINALS[slot]} in the row."
    return f"To place the anchor, {_the_sum(clock)[0].lower()}{_the_sum(clock)[1:]}"


def _the_sum(clock: Clock) -> str:
    length = clock.hand_size - 1
    values = "ace 1, jack 11, queen 12, king 13" if length == 4 else "ace 1"
    places = ", ".join(f"{left} means {ORDINALS[left]}" for left in range(length))
    return (
        f"Add up the {length} cards of the row ({values}) and divide by {length}. "
        f"What is left over says its place: {places}."
    )


def the_ranking(clock: Clock) -> str:
    return f"Low to high goes {comparison_rule(clock.convention, clock.suits)}."


def the_digits(clock: Clock) -> str:
    pairs = ", ".join(f"{clock.digits(word)} sends {steps}" for steps, word in enumerate(clock.table, 1))
    ascend = ", from the smallest number up" if clock.table == WORDS else ""
    return f"Call low 1, middle 2 and high 3, and each order spells a number. They go{ascend}: {pairs}."


def the_ups_and_downs(clock: Clock) -> str:
    if clock.table != WORDS:
        return ""
    return (
        "Or follow the ups and downs from each card to the next. Up-up is 1, and down-down is 6. Up-down "
        "is 2 if it starts on the lowest card, and otherwise 4. Down-up is 5 if it starts on the highest "
        "card, and otherwise 3."
    )


def the_orders(clock: Clock) -> str:
    if clock.hand_size == 4:
        return "The other two cards send the steps: low then high is 1, and high then low is 2."
    digits = ", ".join(map(clock.digits, clock.table))
    return (
        "The order of the other three cards sends the steps. Call low 1, middle 2 and high 3: the orders for "
        f"1 to 6 are {digits}. {the_ups_and_downs(clock)}"
    ).rstrip()


def in_words(clock: Clock, steps: int) -> str:
    word = clock.table[steps - 1]
    return word_in_full(word) + (f" ({clock.digits(word)})" if len(word) > 2 else "")


def crib(clock: Clock, others: Sequence[Card]) -> Crib:
    """`others` are cards to show the orders with."""
    has_orders, way = len(others) > 1, clock.convention.count
    how_far = "The order of the others says how many steps." if has_orders else ""
    is_fixed = clock.convention.anchor != "sum-mod-4"
    anchor = (
        f"The {ORDINALS[clock.anchor_slot(())]} card is the anchor."
        if is_fixed
        else f"Find the anchor. {_the_sum(clock)}"
    )
    return Crib(
        deck=the_deck(clock),
        assistant=(
            "Find two cards of one suit. Any such pair will do.",
            f"{the_clock(clock)} The card that stays is the anchor.",
            the_anchor(clock),
            *[f"{the_orders(clock)} {the_ranking(clock)}"] * has_orders,
        ),
        magician=(
            f"{anchor} {'It' if is_fixed else 'The anchor'} gives the suit. {how_far}".rstrip(),
            f"Count {'that many' if has_orders else counted(1, 'step')} {way} from the anchor, round "
            "the clock.",
        ),
        pictures=(bare_clock(clock), *[orders_picture(clock, others)] * has_orders),
    )
