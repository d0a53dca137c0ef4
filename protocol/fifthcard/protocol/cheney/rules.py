"""Cheney's rules in a learner's words and in pictures, for the convention and the size of hand in force."""

from collections.abc import Sequence

from fifthcard.protocol.cards import (
    RANK_NAMES,
    RANK_SIGNS,
    SUIT_NAMES,
    Card,
    counted,
    joined,
    sentence,
    spoken,
)
from fifthcard.protocol.cheney.clock import LETTER_NAMES, Clock
from fifthcard.protocol.convention import WORDS
from fifthcard.protocol.teaching.steps import ORDINALS, Crib, Phrase, Picture, comparison_rule, phrase


def the_deck(clock: Clock) -> str:
    if clock.hand_size == 5:
        return "Use a whole deck, with no jokers."
    return (
        f"Use only {len(clock.deck_in_use)} cards: ace to {RANK_NAMES[clock.ranks - 1]} of "
        f"{joined([SUIT_NAMES[suit] for suit in clock.suits])}."
    )


def the_clock(clock: Clock) -> str:
    top = RANK_NAMES[clock.ranks - 1]
    way = "forward (clockwise)" if clock.direction > 0 else "backward (anticlockwise)"
    reach = "1 step" if clock.most_steps == 1 else f"1 to {clock.most_steps} steps"
    return (
        f"Put ace to {top} round a clock. Start on one card of the pair, and go {way}. "
        f"If the other is {reach} away, hide it. If not, hide the one that you started on."
    )


def the_distance(clock: Clock, start: Card, end: Card) -> str:
    return f"from {spoken(start)} to {spoken(end)} is {counted(clock.steps_between(start, end), 'step')}"


def the_anchor(clock: Clock) -> str:
    if clock.anchor_moves:
        return f"To place the anchor, {_the_sum(clock)}"
    slot = clock.anchor_slot()
    return f"The anchor goes {'last' if slot == clock.hand_size - 2 else ORDINALS[slot]} in the row."


def _the_sum(clock: Clock) -> str:
    length = clock.hand_size - 1
    values = "ace 1, jack 11, queen 12, king 13" if length == 4 else "ace 1"
    places = ", ".join(f"{left} means {ORDINALS[left]}" for left in range(length))
    return (
        f"add up the {length} cards of the row ({values}) and divide by {length}. "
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


def in_full(word: str) -> str:
    return ", ".join(LETTER_NAMES[letter] for letter in word)


def the_order_for(clock: Clock, steps: int) -> str:
    word = clock.table[steps - 1]
    return in_full(word) + (f" ({clock.digits(word)})" if len(word) > 2 else "")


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


def summary(clock: Clock) -> str:
    parts = [f"The count goes {clock.convention.count}.", the_anchor(clock)]
    if clock.hand_size > 3:
        parts.insert(0, f"Cards compare {comparison_rule(clock.convention, clock.suits)}.")
    if clock.hand_size < 5:
        parts.insert(0, the_deck(clock))
    elif clock.table != WORDS:
        parts.append(f"The orders for 1 to 6 are {', '.join(clock.table)}.")
    return " ".join(parts)


def crib(clock: Clock) -> Crib:
    assistant = [
        "Find two cards of one suit. Any such pair will do.",
        f"{the_clock(clock)} The card that stays is the anchor.",
        the_anchor(clock),
    ]
    if clock.anchor_moves:
        reading = f"Find the anchor. {sentence(_the_sum(clock))} The anchor gives the suit."
    else:
        reading = f"The {ORDINALS[clock.anchor_slot()]} card is the anchor. It gives the suit."
    pictures, how_far = [bare_clock(clock)], "1 step"
    if clock.hand_size > 3:
        assistant.append(f"{the_orders(clock)} {the_ranking(clock)}")
        reading += " The order of the others says how many steps."
        others = [Card(rank, clock.suits[0]) for rank in (2, 5, 9)]
        pictures.append(orders_picture(clock, others[: clock.hand_size - 2]))
        how_far = "that many"
    counting = f"Count {how_far} {clock.convention.count} from the anchor, round the clock."
    return Crib(the_deck(clock), assistant, [reading, counting], pictures)
