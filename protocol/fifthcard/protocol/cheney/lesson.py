"""The lesson for Cheney's method. Each page shows one case, and then sets another."""

from collections.abc import Iterator, Sequence

from fifthcard.protocol.cards import Card, spoken
from fifthcard.protocol.cheney import rules, skills
from fifthcard.protocol.cheney.clock import Clock, Working
from fifthcard.protocol.cheney.pictures import anchor_picture, clock_picture, orders_picture, ranking_picture
from fifthcard.protocol.teaching.tasks import Page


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
        yield Page(f"Send {steps}", text, skills.send(clock, others, steps), picture)


def _on_the_clock(clock: Clock, title: str, text: str, shown: Card, asked: Card) -> Page:
    """From each of the two cards to one a few steps on."""
    steps = (clock.most_steps + 1) // 2
    hidden = clock.stepped(shown, steps)
    example = f"Here, {rules.the_distance(clock, shown, hidden)}, so {spoken(hidden)} is hidden."
    task = skills.short_way(clock, asked, clock.stepped(asked, min(steps + 1, clock.most_steps)))
    return Page(title, f"{text} {example}", task, clock_picture(clock, shown, hidden))


def lesson(example: Working, other: Working) -> Iterator[Page]:
    clock, others = example.clock, example.others
    first, second, last = clock.suits[0], clock.suits[1], clock.suits[-1]
    yield Page(
        "Two must match",
        f"A friend picks {clock.hand_size} cards. The assistant hides one, and lays the rest in a row. The "
        f"magician looks at the row and names the hidden card! {rules.the_deck(clock)}",
        skills.no_two_of_a_suit(clock),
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
        skills.place_anchor(other),
        anchor_picture(example.row, example.anchor),
    )
    if len(others) == 1:
        return
    tied = [Card(4, last), Card(1, second), Card(4, first)][:: 1 if len(others) == 3 else 2]
    yield Page(
        "Low and high",
        f"Now for the other cards. A card's number or letter is its rank. {rules.the_ranking(clock)}",
        skills.low_to_high(clock, tied),
        ranking_picture(clock, others),
    )
    yield from _each_order(clock, others)
    yield Page(
        "Read an order",
        "The magician does the same the other way round: see which card is low and which is high, and "
        "read the number.",
        skills.read(clock, clock.arranged(tied, other.steps)),
        is_for_magician=True,
    )
