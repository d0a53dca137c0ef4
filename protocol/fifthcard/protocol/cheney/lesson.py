"""The parts of Cheney's method as tasks, and the lesson, whose pages show one case and then set another."""

from collections.abc import Iterator, Sequence

from fifthcard.protocol.cards import SUIT_NAMES, SUIT_SIGNS, AnyCard, Card, counted, listed, sentence, spoken
from fifthcard.protocol.cheney import rules
from fifthcard.protocol.cheney.clock import LETTER_NAMES, Clock, Working
from fifthcard.protocol.cheney.rules import bare_clock, clock_picture, orders_picture
from fifthcard.protocol.teaching.steps import ORDINALS, Picture, cards_picture
from fifthcard.protocol.teaching.tasks import Answer, Outcome, Page, Task, only_answer


def _anchor_picture(row: Sequence[AnyCard], anchor: Card) -> Picture:
    return cards_picture(row, [anchor], ["anchor" if card == anchor else "" for card in row])


def _ranking_picture(clock: Clock, others: Sequence[Card]) -> Picture:
    ascending = clock.ascending(others)
    return cards_picture(ascending, captions=[LETTER_NAMES[letter] for letter in clock.word(ascending)])


def _playing(cards: Sequence[AnyCard]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def _no_two_of_a_suit(clock: Clock) -> Task:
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


def _short_way(clock: Clock, anchor: Card, hidden: Card) -> Task:
    why = f"{sentence(rules.the_distance(clock, anchor, hidden))}, so hide {spoken(hidden)}."
    long_way = f"{sentence(rules.the_distance(clock, hidden, anchor))}, which is too far."
    judge = only_answer([hidden], clock_picture(clock, anchor, hidden), why, lambda _: long_way)
    start = f"Start on {spoken(anchor)}, follow the arrow, and count your steps to the other card."
    ask, pair = "Which of these two do you hide?", sorted([anchor, hidden])
    return Task(ask, judge, pair, hints=[rules.the_clock(clock), start], picture=bare_clock(clock, pair))


def _hints_on_order(clock: Clock, cards: Sequence[Card]) -> list[str]:
    ascending = f"From low to high these are {listed(clock.ascending(cards))}."
    return [rules.the_orders(clock), rules.the_ranking(clock), ascending]


def _low_to_high(clock: Clock, others: Sequence[Card]) -> Task:
    def fault(laid: Sequence[AnyCard]) -> str:
        return f"You laid them {rules.in_full(clock.word(_playing(laid)))}. {rules.the_ranking(clock)}"

    judge = only_answer(clock.ascending(others), _ranking_picture(clock, others), "", fault)
    return Task("Lay these from low to high.", judge, others, len(others), hints=[rules.the_ranking(clock)])


def _send(clock: Clock, others: Sequence[Card], steps: int) -> Task:
    def fault(laid: Sequence[AnyCard]) -> str:
        return f"That order sends {clock.steps_sent(_playing(laid))}; you need {steps}."

    why = f"For {steps}, lay them {rules.the_order_for(clock, steps)}."
    judge = only_answer(clock.arranged(others, steps), orders_picture(clock, others, steps), why, fault)
    hints = _hints_on_order(clock, others)
    return Task(f"Lay these to send {steps}.", judge, sorted(others, key=str), len(others), hints=hints)


def _read(clock: Clock, others: Sequence[Card]) -> Task:
    steps = clock.steps_sent(others)
    picture, why = orders_picture(clock, others, steps), f"They lie {rules.the_order_for(clock, steps)}."
    judge = only_answer([steps], picture, why, lambda said: f"They send {steps}, not {said[0]}.")
    numbers, hints = range(1, clock.most_steps + 1), _hints_on_order(clock, others)
    return Task("What number do these send?", judge, numbers, shown=others, hints=hints, asks_number=True)


def _count(clock: Clock, anchor: Card, hidden: Card) -> Task:
    steps, picture = clock.steps_between(anchor, hidden), clock_picture(clock, anchor, hidden)
    why = f"The count goes {', '.join(clock.path(anchor, steps)[1:])}."
    judge = only_answer(
        [hidden], picture, why, lambda said: f"It is {spoken(hidden)}, not {spoken(said[0])}."
    )
    ask = f"Count {counted(steps, 'step')} {clock.convention.count} from {spoken(anchor)}. Where do you land?"
    suit = [card for card in clock.deck_in_use if card.suit == anchor.suit]
    hint = "Step one is the next rank, and not the one that you start on."
    return Task(ask, judge, suit, hints=[hint], picture=bare_clock(clock, [anchor]))


def _place_anchor(working: Working) -> Task:
    row, anchor, slot = working.row, working.anchor, working.slot
    why = f"It goes {ORDINALS[slot]}."
    if working.clock.anchor_moves:
        why = f"These add up to {sum(card.rank for card in row)}, which leaves {slot}. {why}"

    def judge(answer: Answer) -> Outcome:
        if (laid := answer.cards.index(anchor)) == slot:
            return Outcome(True, f"Right. {why}", _anchor_picture(answer.cards, anchor))
        return Outcome(False, f"You laid the anchor {ORDINALS[laid]}. {why}", _anchor_picture(row, anchor))

    ask = f"{sentence(spoken(anchor))} is the anchor. Lay a row with it in the right place."
    choices = [*working.others, anchor] if slot == 0 else [anchor, *working.others]
    return Task(ask, judge, choices, len(row), hints=[rules.the_anchor(working.clock)])


def skills(working: Working) -> dict[str, Task]:
    clock, anchor, hidden, others = working.clock, working.anchor, working.hidden, working.others
    tasks = {"hide": _short_way(clock, anchor, hidden), "count": _count(clock, anchor, hidden)}
    if len(others) > 1:
        tasks |= {"send": _send(clock, others, working.steps), "read": _read(clock, others)}
    if clock.anchor_moves:
        tasks["anchor"] = _place_anchor(working)
    return tasks


def _each_order(clock: Clock, others: Sequence[Card]) -> Iterator[Page]:
    """At first with the picture to copy, and then from memory."""
    opening = (
        "The order of these cards tells the magician how many steps to count: we say that it sends that "
        "number. Copy the picture."
    )
    texts = [opening, rules.the_orders(clock)]
    if len(others) > 2:
        digits, ups = rules.the_digits(clock), rules.the_ups_and_downs(clock)
        texts = [opening, digits, f"Now with no picture. {digits}", ups or digits, *["Now from memory."] * 2]
    for steps, text in enumerate(texts, 1):
        picture = orders_picture(clock, others) if steps < len(others) else None
        yield Page(f"Send {steps}", text, _send(clock, others, steps), picture)


def _on_the_clock(clock: Clock, title: str, text: str, shown: Card, asked: Card) -> Page:
    """From each of the two cards to one a few steps on."""
    steps = (clock.most_steps + 1) // 2
    hidden = clock.stepped(shown, steps)
    example = f"Here, {rules.the_distance(clock, shown, hidden)}, so {spoken(hidden)} is hidden."
    task = _short_way(clock, asked, clock.stepped(asked, min(steps + 1, clock.most_steps)))
    return Page(title, f"{text} {example}", task, clock_picture(clock, shown, hidden))


def lesson(example: Working, other: Working) -> Iterator[Page]:
    clock, others = example.clock, example.others
    first, second, last = clock.suits[0], clock.suits[1], clock.suits[-1]
    yield Page(
        "Two must match",
        f"A friend picks {clock.hand_size} cards. The assistant hides one, and lays the rest in a row. The "
        f"magician looks at the row and names the hidden card! {rules.the_deck(clock)}",
        _no_two_of_a_suit(clock),
    )
    begin, end = (1, clock.ranks)[:: clock.direction]
    yield _on_the_clock(
        clock,
        "The short way round",
        "The assistant hides one of two cards that have the same suit. Any such pair will do. "
        f"{rules.the_clock(clock)}",
        Card(begin, first),
        Card(begin + clock.direction, second),
    )
    yield _on_the_clock(
        clock,
        "Round the corner",
        "A clock has no end, so you may count straight past the ace. The card to hide is not always the "
        f"{'higher' if clock.direction > 0 else 'lower'} one.",
        Card(end, second),
        Card(end - clock.direction if clock.most_steps > 1 else end, first),
    )
    yield Page(
        "The anchor",
        "The card of the pair that you do not hide is called the anchor. It tells the magician the suit, and "
        f"where to start counting. {rules.the_anchor(clock)}",
        _place_anchor(other),
        _anchor_picture(example.row, example.anchor),
    )
    if len(others) == 1:
        return
    tied = [Card(4, last), Card(1, second), Card(4, first)]
    if len(others) == 2:
        del tied[1]
    yield Page(
        "Low and high",
        f"Now for the other cards. A card's number or letter is its rank. {rules.the_ranking(clock)}",
        _low_to_high(clock, tied),
        _ranking_picture(clock, others),
    )
    yield from _each_order(clock, others)
    yield Page(
        "Read an order",
        "The magician does the same the other way round: see which card is low and which is high, and "
        "read the number.",
        _read(clock, clock.arranged(tied, other.steps)),
        is_for_magician=True,
    )
