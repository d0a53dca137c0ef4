"""The parts of Cheney's method as tasks."""

from collections.abc import Sequence

from fifthcard.protocol.cards import SUIT_NAMES, SUIT_SIGNS, AnyCard, Card, counted, listed, sentence, spoken
from fifthcard.protocol.cheney import rules
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.cheney.pictures import bare_clock, clock_picture, orders_picture
from fifthcard.protocol.teaching.steps import LETTER_NAMES, ORDINALS, cards_picture, word_in_full
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Task


def _playing(cards: Sequence[AnyCard]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def no_two_of_a_suit(clock: Clock) -> Task:
    def judge(answer: Answer) -> Outcome:
        hand = _playing(answer.cards)
        suit = max(clock.suits, key=[card.suit for card in hand].count)
        alike = [card for card in hand if card.suit == suit]
        message = (
            f"{len(alike)} of yours are {SUIT_NAMES[suit]}. It cannot be done! With {len(hand)} cards and "
            f"only {len(clock.suits)} suits, two must match."
        )
        return Outcome(True, message, cards_picture(hand, alike))

    signs = " ".join(SUIT_SIGNS[suit] for suit in clock.suits)
    ask = f"Try to pick {clock.hand_size} cards with no two of the same suit ({signs})."
    return Task(ask, judge, clock.deck_in_use, clock.hand_size)


def short_way(clock: Clock, anchor: Card, hidden: Card) -> Task:
    steps = clock.steps_between(anchor, hidden)

    def judge(answer: Answer) -> Outcome:
        right = answer.cards == (hidden,)
        long_way = (
            f"From {spoken(hidden)} to {spoken(anchor)} is {clock.ranks - steps} steps, which is too far. "
        )
        message = (
            f"From {spoken(anchor)} to {spoken(hidden)} is {counted(steps, 'step')}, so hide "
            f"{spoken(hidden)}."
        )
        return Outcome(
            right, "Right. " + message if right else long_way + message, clock_picture(clock, anchor, hidden)
        )

    pair = sorted([anchor, hidden])
    return Task(
        "Which of these two do you hide?",
        judge,
        pair,
        hints=(
            rules.the_clock(clock),
            f"Start on {spoken(anchor)}, follow the arrow, and count your steps to the other card.",
        ),
        picture=bare_clock(clock, pair),
    )


def ranked(clock: Clock, cards: Sequence[Card]) -> list[str]:
    return [LETTER_NAMES[letter] for letter in clock.word(cards)]


def _hints_on_order(clock: Clock, cards: Sequence[Card]) -> tuple[str, ...]:
    ascending = f"From low to high these are {listed(clock.ascending(cards))}."
    return rules.the_orders(clock), rules.the_ranking(clock), ascending


def low_to_high(clock: Clock, others: Sequence[Card]) -> Task:
    ascending = clock.ascending(others)

    def judge(answer: Answer) -> Outcome:
        right = list(answer.cards) == ascending
        laid = word_in_full(clock.word(_playing(answer.cards)))
        message = "Right." if right else f"You laid them {laid}. {rules.the_ranking(clock)}"
        return Outcome(right, message, cards_picture(ascending, captions=ranked(clock, ascending)))

    return Task("Lay these from low to high.", judge, others, len(others), hints=(rules.the_ranking(clock),))


def send(clock: Clock, others: Sequence[Card], steps: int) -> Task:
    def judge(answer: Answer) -> Outcome:
        sent = clock.steps_sent(_playing(answer.cards))
        fact = "Right." if sent == steps else f"That order sends {sent}; you need {steps}."
        message = f"{fact} For {steps}, lay them {rules.in_words(clock, steps)}."
        return Outcome(sent == steps, message, orders_picture(clock, others, steps))

    hints = _hints_on_order(clock, others)
    return Task(f"Lay these to send {steps}.", judge, sorted(others, key=str), len(others), hints=hints)


def read(clock: Clock, others: Sequence[Card]) -> Task:
    steps = clock.steps_sent(others)

    def judge(answer: Answer) -> Outcome:
        right = answer.cards == (steps,)
        fact = "Right." if right else f"They send {steps}, not {answer.cards[0]}."
        return Outcome(
            right, f"{fact} They lie {rules.in_words(clock, steps)}.", orders_picture(clock, others, steps)
        )

    hints = _hints_on_order(clock, others)
    numbers = range(1, clock.most_steps + 1)
    return Task("What number do these send?", judge, numbers, shown=others, hints=hints, asks_number=True)


def count(clock: Clock, anchor: Card, hidden: Card) -> Task:
    steps = clock.steps_between(anchor, hidden)

    def judge(answer: Answer) -> Outcome:
        right = answer.cards == (hidden,)
        fact = "Right." if right else f"It is {spoken(hidden)}, not {spoken(answer.cards[0])}."
        path = ", ".join(clock.path(anchor, steps)[1:])
        return Outcome(right, f"{fact} The count goes {path}.", clock_picture(clock, anchor, hidden))

    ask = f"Count {counted(steps, 'step')} {clock.convention.count} from {spoken(anchor)}. Where do you land?"
    suit = [card for card in clock.deck_in_use if card.suit == anchor.suit]
    hint = "Step one is the next rank, and not the one that you start on."
    return Task(ask, judge, suit, hints=(hint,), picture=bare_clock(clock, [anchor]))


def place_anchor(clock: Clock, row: Sequence[Card]) -> Task:
    (anchor, others), slot = clock.split(row), clock.anchor_slot(row)

    def judge(answer: Answer) -> Outcome:
        laid = answer.cards.index(anchor)
        right = laid == slot
        total = sum(card.rank for card in row)
        why = f"These add up to {total}, which leaves {slot}. " * (clock.convention.anchor == "sum-mod-4")
        fact = "Right." if right else f"You laid the anchor {ORDINALS[laid]}."
        shown = answer.cards if right else row
        captions = ["anchor" if card == anchor else "" for card in shown]
        return Outcome(
            right, f"{fact} {why}It goes {ORDINALS[slot]}.", cards_picture(shown, [anchor], captions)
        )

    ask = f"{sentence(spoken(anchor))} is the anchor. Lay a row with it in the right place."
    choices = [*others, anchor] if slot == 0 else [anchor, *others]
    return Task(ask, judge, choices, len(row), hints=(rules.the_anchor(clock),))


def skills(clock: Clock, row: Sequence[Card], hidden: Card) -> dict[str, Task]:
    anchor, others = clock.split(row)
    tasks = {"hide": short_way(clock, anchor, hidden), "count": count(clock, anchor, hidden)}
    if len(others) > 1:
        tasks |= {"send": send(clock, others, clock.steps_sent(others)), "read": read(clock, others)}
    return tasks | ({"anchor": place_anchor(clock, row)} if clock.convention.anchor == "sum-mod-4" else {})
