"""What is wrong with a row or an answer in Cheney's method, and the slips that could have led to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES, Card, counted, sentence, spoken
from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.method import Diagnosis, Trick
from fifthcard.protocol.teaching.steps import ORDINALS, Slip

_SORTED: Slip = "sorted-row", "sorted the cards before you read them"


def _counted_anchor(anchor: Card) -> Slip:
    return "counted-anchor", f"counted the {RANK_NAMES[anchor.rank - 1]} itself as step one"


def _forgot_the_turn(clock: Clock) -> Slip:
    first, second = ("ace", RANK_NAMES[clock.ranks - 1])[:: clock.direction]
    return "past-the-king", f"forgot that the {first} follows the {second}"


def _misrankings(clock: Clock, others: Sequence[Card]) -> Iterator[tuple[Slip, Convention]]:
    """The ways of comparing cards wrongly that these cards leave room for, the likeliest first."""
    rule, ranks = clock.convention, [card.rank for card in others]
    if rule.order == "rank-first" and len(set(ranks)) < len(ranks):
        suits = ", ".join(SUIT_NAMES[suit] for suit in clock.suits)
        for order in permutations("CDHS"):
            slip = "tie-order", f"broke the tie wrongly (from low to high the suits go {suits})"
            yield slip, replace(rule, suits="".join(order))
    if 1 in ranks:
        ace = "high" if rule.ace == "low" else "low"
        yield ("ace-order", f"ranked the ace {ace} (it is {rule.ace})"), replace(rule, ace=ace)
    by, other = ("suit", "suit-first") if rule.order == "rank-first" else ("rank", "rank-first")
    yield (other, f"compared the cards by {by} first"), replace(rule, order=other)


def _sent_by_misranking(clock: Clock, others: Sequence[Card], steps: int) -> Iterator[Slip]:
    """Those under which the cards, as they lie, would seem to send `steps`."""
    if 0 < steps <= clock.most_steps:
        for slip, mistaken in _misrankings(clock, others):
            ascending = sorted(others, key=mistaken.places.__getitem__)
            seeming = "".join(str(ascending.index(card) + 1) for card in others)
            if seeming == clock.digits(clock.table[steps - 1]):
                yield slip


def _anchor_is(clock: Clock, row: Sequence[Card]) -> str:
    slot = clock.anchor_slot(row)
    return f"The anchor is the {ORDINALS[slot]} card, {spoken(row[slot])}"


def _trick(clock: Clock, hand: Sequence[Card], anchor: Card, hidden: Card) -> Trick:
    others = [card for card in hand if card not in (anchor, hidden)]
    return Trick(clock.laid(anchor, others, clock.steps_between(anchor, hidden)), hidden)


def _too_far(clock: Clock, start: Card, end: Card) -> str:
    return (
        f"From {spoken(start)} to {spoken(end)} is {clock.steps_between(start, end)} steps, and a row "
        f"sends at most {clock.most_steps}."
    )


def _cannot_be_hidden(clock: Clock, row: Sequence[Card], hidden: Card, partner: Card) -> Diagnosis:
    back = counted(clock.steps_between(hidden, partner), "step")
    fact = f"{_too_far(clock, partner, hidden)} Starting from {spoken(hidden)}, it is only {back}."
    which = "lower" if clock.direction > 0 else "higher"
    slip = (
        ("hid-lower", f"meant to hide the {which} card, and not the one that the short way ends on")
        if clock.turns_the_corner(partner, hidden)
        else _forgot_the_turn(clock)
    )
    return Diagnosis(("wrong-card-hidden", fact), (slip,), _trick(clock, [*row, hidden], hidden, partner))


def _wrong_order(clock: Clock, row: Sequence[Card], hidden: Card) -> Diagnosis:
    anchor, others = clock.split(row)
    sent, steps = clock.steps_sent(others), clock.steps_between(anchor, hidden)
    misrankings = list(_sent_by_misranking(clock, others, steps))
    guesses = [slip for slip in misrankings if slip[0] in ("tie-order", "ace-order")]
    if sent == steps + 1:
        guesses.append(_counted_anchor(anchor))
    if others == clock.ascending(others):
        guesses.append(("sorted-row", "left the other cards sorted from low to high"))
    guesses += misrankings
    if len(others) > 2 and clock.steps_sent(others[::-1]) == steps:
        guesses.append(("others-reversed", "laid the other three from right to left"))
    fact = f"This row sends {sent}; you need {steps}."
    return Diagnosis(("wrong-order", fact), tuple(guesses), _trick(clock, [*row, hidden], anchor, hidden))


def diagnose_row(clock: Clock, row: Sequence[Card], hidden: Card, nearest: Trick) -> Diagnosis:
    """`nearest` is the right trick that takes the least changing."""
    anchor, _ = clock.split(row)
    partners = [card for card in row if card.suit == hidden.suit]
    in_reach = [card for card in partners if clock.steps_between(card, hidden) <= clock.most_steps]
    if not partners:
        fact = f"{sentence(spoken(hidden))} has no partner of its suit, so it cannot be hidden."
        return Diagnosis(("no-partner", fact), (), nearest)
    if not in_reach:
        return _cannot_be_hidden(clock, row, hidden, anchor if anchor in partners else partners[0])
    if anchor in in_reach:
        return _wrong_order(clock, row, hidden)
    right = nearest.row[clock.anchor_slot(row)]
    wanted = (
        f"To hide {spoken(hidden)}, the anchor must be {spoken(right)}."
        if len(in_reach) == 1
        else f"Make {spoken(right)} the anchor."
    )
    if anchor in partners:
        fact = f"{_too_far(clock, anchor, hidden)} With that pair you would hide {spoken(anchor)}."
        return Diagnosis(("wrong-anchor", f"{fact} {wanted}"), (), nearest)
    fact = (
        f"{_anchor_is(clock, row)}, so this row says {SUIT_NAMES[anchor.suit]}; you need "
        f"{SUIT_NAMES[hidden.suit]}."
    )
    return Diagnosis(("anchor-suit", f"{fact} {wanted}"), (), nearest)


def _miscounts(clock: Clock, anchor: Card, others: Sequence[Card], answer: Card) -> Iterator[Slip]:
    steps, taken = clock.steps_sent(others), clock.steps_between(anchor, answer)
    misrankings = list(_sent_by_misranking(clock, others, taken))
    yield from (slip for slip in misrankings if slip[0] in ("tie-order", "ace-order"))
    if taken == steps - 1:
        yield _counted_anchor(anchor)
    top, beyond = clock.ranks, anchor.rank + steps * clock.direction
    # Someone who does not turn the corner stops at it, bounces back, or skips the ace.
    if (beyond > top and answer.rank in (top, 2 * top - beyond, beyond - top + 1)) or (
        beyond < 1 and answer.rank in (1, 2 - beyond)
    ):
        yield _forgot_the_turn(clock)
    if taken == clock.ranks - steps:
        yield "hid-lower", f"counted the wrong way (it goes {clock.convention.count})"
    if taken == clock.steps_sent(clock.ascending(others)):
        yield _SORTED
    yield from misrankings
    if len(others) > 2 and taken == clock.steps_sent(others[::-1]):
        yield "others-reversed", "read the other three from right to left"


def diagnose_answer(clock: Clock, row: Sequence[Card], answer: Card, sent: Trick) -> Diagnosis:
    anchor, others = clock.split(row)
    if answer.suit != anchor.suit:
        fact = (
            f"{_anchor_is(clock, row)}, so the suit is {SUIT_NAMES[anchor.suit]}, not "
            f"{SUIT_NAMES[answer.suit]}."
        )
        lenders = [card for card in others if card.suit == answer.suit]
        guesses = [("anchor-suit", f"took the suit from {spoken(card)}") for card in lenders[:1]]
        lowest, rest = clock.split(clock.ascending(row))
        if clock.stepped(lowest, clock.steps_sent(rest)) == answer:
            guesses.append(_SORTED)
        return Diagnosis(("wrong-suit", fact), tuple(guesses), sent)
    taken = clock.steps_between(anchor, answer)
    yours = f"{counted(taken, 'step')} from the anchor" if taken else "the anchor itself"
    fact = f"This row sends {clock.steps_sent(others)}; your card is {yours}."
    return Diagnosis(("miscounted", fact), tuple(_miscounts(clock, anchor, others, answer)), sent)
