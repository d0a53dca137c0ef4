"""What is wrong with a row or an answer in Cheney's method, and the slips that could have led to it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES, Card, counted, sentence, spoken
from fifthcard.protocol.cheney.clock import Clock, Working
from fifthcard.protocol.cheney.rules import the_distance
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.method import Correction, Trick
from fifthcard.protocol.teaching.steps import ORDINALS, Slip

_SORTED: Slip = "sorted-row", "sorted the cards before you read them"


def _counted_anchor(anchor: Card) -> Slip:
    return "counted-anchor", f"counted the {RANK_NAMES[anchor.rank - 1]} itself as step one"


def _forgot_the_turn(clock: Clock) -> Slip:
    first, second = ("ace", RANK_NAMES[clock.ranks - 1])[:: clock.direction]
    return "past-the-king", f"forgot that the {first} follows the {second}"


def _misrankings(working: Working) -> Iterator[tuple[Slip, Convention]]:
    """The ways of comparing cards wrongly that these cards leave room for, the likeliest first."""
    rule = working.clock.convention
    if rule.order == "rank-first" and working.has_tie:
        suits = ", ".join(SUIT_NAMES[suit] for suit in working.clock.suits)
        slip = "tie-order", f"broke the tie wrongly (from low to high the suits go {suits})"
        for order in permutations("CDHS"):
            yield slip, replace(rule, suits="".join(order))
    if working.aces:
        ace = "high" if rule.ace == "low" else "low"
        yield ("ace-order", f"ranked the ace {ace} (it is {rule.ace})"), replace(rule, ace=ace)
    by, other = ("suit", "suit-first") if rule.order == "rank-first" else ("rank", "rank-first")
    yield (other, f"compared the cards by {by} first"), replace(rule, order=other)


def _sent_by_misranking(working: Working, steps: int) -> Iterator[Slip]:
    """Those under which the cards, as they lie, would seem to send `steps`."""
    for slip, mistaken in _misrankings(working):
        if replace(working.clock, convention=mistaken).steps_sent(working.others) == steps:
            yield slip


def _anchor_is(working: Working) -> str:
    return f"The anchor is the {ORDINALS[working.slot]} card, {spoken(working.anchor)}"


def _too_far(clock: Clock, start: Card, end: Card) -> str:
    return f"{sentence(the_distance(clock, start, end))}, and a row sends at most {clock.most_steps}."


def _cannot_be_hidden(laid: Working, partner: Card) -> Correction:
    clock, hidden = laid.clock, laid.hidden
    back = counted(clock.steps_between(hidden, partner), "step")
    fact = f"{_too_far(clock, partner, hidden)} Starting from {spoken(hidden)}, it is only {back}."
    if clock.turns_the_corner(partner, hidden):
        which = "lower" if clock.direction > 0 else "higher"
        slip = "hid-lower", f"meant to hide the {which} card, and not the one that the short way ends on"
    else:
        slip = _forgot_the_turn(clock)
    repaired = Trick(clock.laid(laid.row, anchor=hidden, hidden=partner), partner)
    return Correction("wrong-card-hidden", fact, repaired, [slip])


def _wrong_order(laid: Working) -> Correction:
    clock, anchor, others = laid.clock, laid.anchor, laid.others
    needed = clock.steps_between(anchor, laid.hidden)
    misrankings = list(_sent_by_misranking(laid, needed))
    guesses = [slip for slip in misrankings if slip[0] in ("tie-order", "ace-order")]
    if laid.steps == needed + 1:
        guesses.append(_counted_anchor(anchor))
    if others == clock.ascending(others):
        guesses.append(("sorted-row", "left the other cards sorted from low to high"))
    guesses += misrankings
    if len(others) > 2 and clock.steps_sent(others[::-1]) == needed:
        guesses.append(("others-reversed", "laid the other three from right to left"))
    fact = f"This row sends {laid.steps}; you need {needed}."
    repaired = Trick(clock.laid(others, anchor, laid.hidden), laid.hidden)
    return Correction("wrong-order", fact, repaired, guesses)


def diagnose_row(laid: Working, nearest: Trick) -> Correction:
    """`nearest` is the right trick that takes the least changing."""
    clock, anchor, hidden = laid.clock, laid.anchor, laid.hidden
    partners = [card for card in laid.row if card.suit == hidden.suit]
    in_reach = [card for card in partners if clock.steps_between(card, hidden) <= clock.most_steps]
    if not partners:
        fact = f"{sentence(spoken(hidden))} has no partner of its suit, so it cannot be hidden."
        return Correction("no-partner", fact, nearest)
    if not in_reach:
        return _cannot_be_hidden(laid, anchor if anchor in partners else partners[0])
    if anchor in in_reach:
        return _wrong_order(laid)
    right = spoken(nearest.row[laid.slot])
    if len(in_reach) == 1:
        wanted = f"To hide {spoken(hidden)}, the anchor must be {right}."
    else:
        wanted = f"Make {right} the anchor."
    if anchor in partners:
        fact = f"{_too_far(clock, anchor, hidden)} With that pair you would hide {spoken(anchor)}."
        return Correction("wrong-anchor", f"{fact} {wanted}", nearest)
    suits = f"this row says {SUIT_NAMES[anchor.suit]}; you need {SUIT_NAMES[hidden.suit]}"
    return Correction("anchor-suit", f"{_anchor_is(laid)}, so {suits}. {wanted}", nearest)


def _miscounts(sent: Working, answer: Card) -> Iterator[Slip]:
    clock, anchor, others = sent.clock, sent.anchor, sent.others
    taken = clock.steps_between(anchor, answer)
    misrankings = list(_sent_by_misranking(sent, taken))
    yield from (slip for slip in misrankings if slip[0] in ("tie-order", "ace-order"))
    if taken == sent.steps - 1:
        yield _counted_anchor(anchor)
    top, beyond = clock.ranks, anchor.rank + sent.steps * clock.direction
    # Someone who does not turn the corner stops at it, bounces back, or skips the ace.
    unturned = (top, 2 * top - beyond, beyond - top + 1) if clock.direction > 0 else (1, 2 - beyond)
    if sent.turns_the_corner and answer.rank in unturned:
        yield _forgot_the_turn(clock)
    if taken == clock.ranks - sent.steps:
        yield "hid-lower", f"counted the wrong way (it goes {clock.convention.count})"
    if taken == clock.steps_sent(clock.ascending(others)):
        yield _SORTED
    yield from misrankings
    if len(others) > 2 and taken == clock.steps_sent(others[::-1]):
        yield "others-reversed", "read the other three from right to left"


def diagnose_answer(sent: Working, answer: Card) -> Correction:
    clock, anchor = sent.clock, sent.anchor
    if answer.suit != anchor.suit:
        fact = f"{_anchor_is(sent)}, so the suit is {SUIT_NAMES[anchor.suit]}, not {SUIT_NAMES[answer.suit]}."
        lenders = [card for card in sent.others if card.suit == answer.suit]
        guesses = [("anchor-suit", f"took the suit from {spoken(card)}") for card in lenders[:1]]
        lowest, rest = clock.split(clock.ascending(sent.row))
        if clock.stepped(lowest, clock.steps_sent(rest)) == answer:
            guesses.append(_SORTED)
        return Correction("wrong-suit", fact, sent.trick, guesses)
    taken = clock.steps_between(anchor, answer)
    yours = f"{counted(taken, 'step')} from the anchor" if taken else "the anchor itself"
    fact = f"This row sends {sent.steps}; your card is {yours}."
    return Correction("miscounted", fact, sent.trick, list(_miscounts(sent, answer)))
