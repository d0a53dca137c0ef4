"""The parts of Cheney's method as tasks."""

from collections.abc import Sequence

from fifthcard.protocol.cards import SUIT_NAMES, SUIT_SIGNS, AnyCard, Card, counted, listed, sentence, spoken
from fifthcard.protocol.cheney import rules
from fifthcard.protocol.cheney.clock import Clock, Working
from fifthcard.protocol.cheney.pictures import (
    anchor_picture,
    bare_clock,
    clock_picture,
    orders_picture,
    ranking_picture,
)
from fifthcard.protocol.teaching.steps import ORDINALS, cards_picture
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Task, only_answer


def _playing(cards: Sequence[AnyCard]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def no_two_of_a_suit(clock: Clock) -> Task:
    def judge(answer: Answer) -> Outcome:
        hand = _playing(answer.cards)
        suit = max(clock.suits, key=[card.suit for card in hand].count)
        alike = [card for card in hand if card.suit == suit]
        message = (
            f"{len(alike)} of yours are {SUIT_NAMES[suit]}. It cannot be done! "
            f"With {len(hand)} cards and only {len(clock.suits)} suits, two must match."
        )
        return Outcome(True, message, cards_picture(hand, alike))

    signs = " ".join(SUIT_SIGNS[suit] for suit in clock.suits)
    ask = f"Try to pick {clock.hand_size} cards with no two of the same suit ({signs})."
    return Task(ask, judge, clock.deck_in_use, clock.hand_size)


def short_way(clock: Clock, anchor: Card, hidden: Card) -> Task:
    why = f"{sentence(rules.the_distance(clock, anchor, hidden))}, so hide {spoken(hidden)}."
    long_way = f"{sentence(rules.the_distance(clock, hidden, anchor))}, which is too far."
    judge = only_answer([hidden], clock_picture(clock, anchor, hidden), why, lambda _: long_way)
    start = f"Start on {spoken(anchor)}, follow the arrow, and count your steps to the other card."
    ask, pair = "Which of these two do you hide?", sorted([anchor, hidden])
    return Task(ask, judge, pair, hints=[rules.the_clock(clock), start], picture=bare_clock(clock, pair))


def _hints_on_order(clock: Clock, cards: Sequence[Card]) -> list[str]:
    ascending = f"From low to high these are {listed(clock.ascending(cards))}."
    return [rules.the_orders(clock), rules.the_ranking(clock), ascending]


def low_to_high(clock: Clock, others: Sequence[Card]) -> Task:
    def fault(laid: Sequence[AnyCard]) -> str:
        return f"You laid them {rules.in_full(clock.word(_playing(laid)))}. {rules.the_ranking(clock)}"

    judge = only_answer(clock.ascending(others), ranking_picture(clock, others), "", fault)
    return Task("Lay these from low to high.", judge, others, len(others), hints=[rules.the_ranking(clock)])


def send(clock: Clock, others: Sequence[Card], steps: int) -> Task:
    def fault(laid: Sequence[AnyCard]) -> str:
        return f"That order sends {clock.steps_sent(_playing(laid))}; you need {steps}."

    why = f"For {steps}, lay them {rules.the_order_for(clock, steps)}."
    judge = only_answer(clock.arranged(others, steps), orders_picture(clock, others, steps), why, fault)
    hints = _hints_on_order(clock, others)
    return Task(f"Lay these to send {steps}.", judge, sorted(others, key=str), len(others), hints=hints)


def read(clock: Clock, others: Sequence[Card]) -> Task:
    steps = clock.steps_sent(others)
    picture, why = orders_picture(clock, others, steps), f"They lie {rules.the_order_for(clock, steps)}."
    judge = only_answer([steps], picture, why, lambda said: f"They send {steps}, not {said[0]}.")
    numbers, hints = range(1, clock.most_steps + 1), _hints_on_order(clock, others)
    return Task("What number do these send?", judge, numbers, shown=others, hints=hints, asks_number=True)


def count(clock: Clock, anchor: Card, hidden: Card) -> Task:
    steps, picture = clock.steps_between(anchor, hidden), clock_picture(clock, anchor, hidden)
    why = f"The count goes {', '.join(clock.path(anchor, steps)[1:])}."
    judge = only_answer(
        [hidden], picture, why, lambda said: f"It is {spoken(hidden)}, not {spoken(said[0])}."
    )
    ask = f"Count {counted(steps, 'step')} {clock.convention.count} from {spoken(anchor)}. Where do you land?"
    suit = [card for card in clock.deck_in_use if card.suit == anchor.suit]
    hint = "Step one is the next rank, and not the one that you start on."
    return Task(ask, judge, suit, hints=[hint], picture=bare_clock(clock, [anchor]))


def place_anchor(working: Working) -> Task:
    row, anchor, slot = working.row, working.anchor, working.slot
    why = f"It goes {ORDINALS[slot]}."
    if working.clock.anchor_moves:
        why = f"These add up to {sum(card.rank for card in row)}, which leaves {slot}. {why}"

    def judge(answer: Answer) -> Outcome:
        if (laid := answer.cards.index(anchor)) == slot:
            return Outcome(True, f"Right. {why}", anchor_picture(answer.cards, anchor))
        return Outcome(False, f"You laid the anchor {ORDINALS[laid]}. {why}", anchor_picture(row, anchor))

    ask = f"{sentence(spoken(anchor))} is the anchor. Lay a row with it in the right place."
    choices = [*working.others, anchor] if slot == 0 else [anchor, *working.others]
    return Task(ask, judge, choices, len(row), hints=[rules.the_anchor(working.clock)])


def skills(working: Working) -> dict[str, Task]:
    clock, anchor, hidden, others = working.clock, working.anchor, working.hidden, working.others
    tasks = {"hide": short_way(clock, anchor, hidden), "count": count(clock, anchor, hidden)}
    if len(others) > 1:
        tasks |= {"send": send(clock, others, working.steps), "read": read(clock, others)}
    if clock.anchor_moves:
        tasks["anchor"] = place_anchor(working)
    return tasks
