"""Names the slip behind a wrong row or a wrong answer, and finds the smallest repair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import cast

from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES, AnyCard, Card, listed, spoken
from fifthcard.protocol.cheney import MOST_STEPS, Cheney
from fifthcard.protocol.errors import RefusedError
from fifthcard.protocol.explaining import ORDINALS, comparison_rule, word_in_full
from fifthcard.protocol.method import COIN_NAMES, Method, Trick

Slip = tuple[str, str]
"""Its name, and how to put it to the person who made it."""

_BACKWARDS: Slip = (
    "right-to-left",
    "The row was taken from the wrong end: it runs from the magician's left to right.",
)


@dataclass(frozen=True)
class Correction:
    slips: tuple[str, ...]
    """Every slip that would give this mistake, the likeliest first."""
    message: str
    repaired: Trick


def _correction(slips: Sequence[Slip], remedy: str, repaired: Trick) -> Correction:
    # Six orders are few, so different slips can leave the very same row. Say so rather than guess.
    explained = dict(slips)
    first, *others = explained.values()
    alternatives = [f"Or else: {other[0].lower()}{other[1:]}" for other in others]
    return Correction(tuple(explained), " ".join([first, *alternatives, remedy]), repaired)


def sends(method: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None) -> bool:
    """A coin of None matches either side."""
    try:
        trick = method.decode(row)
    except RefusedError:
        return False
    return trick.hidden == hidden and coin in (None, trick.coin)


def _misrankings(method: Method, cards: Sequence[AnyCard]) -> Iterator[tuple[Slip, Method]]:
    """The methods that someone plays who compares cards wrongly."""
    if isinstance(cards[0], int):
        return
    convention, rule = method.convention, f"Cards compare {comparison_rule(method)}."

    def but(**changes: str) -> Method:
        return replace(method, convention=replace(convention, **changes))  # type: ignore[type-var,arg-type]

    if convention.order == "rank-first":
        if len({card.rank for card in cards if isinstance(card, Card)}) < len(cards):
            for suits in permutations("CDHS"):
                yield (
                    ("tie-order", f"You broke a tie with the wrong order of suits. {rule}"),
                    but(suits="".join(suits)),
                )
        yield ("suit-first", f"You ranked the cards by suit first. {rule}"), but(order="suit-first")
    else:
        yield ("rank-first", f"You ranked the cards by rank first. {rule}"), but(order="rank-first")
    wrong_ace = "high" if convention.ace == "low" else "low"
    yield ("ace-order", f"You ranked the ace {wrong_ace}; it is {convention.ace}."), but(ace=wrong_ace)


def _counted_anchor(anchor: Card) -> Slip:
    return "counted-anchor", f"You counted the {RANK_NAMES[anchor.rank - 1]} itself as step one."


def _forgot_the_turn(method: Cheney) -> Slip:
    return (
        "past-the-king",
        "You forgot that the ace follows the king: the clock goes on "
        f"{'Q, K, A, 2' if method.direction > 0 else '2, A, K, Q'}.",
    )


def _cheney_laying_slips(method: Cheney, row: Sequence[Card], hidden: Card) -> Iterator[Slip]:
    anchor, three = method.split(row)
    steps = method.steps_between(anchor, hidden)
    if anchor.suit != hidden.suit:
        yield (
            "anchor-suit",
            f"The anchor, {spoken(anchor)}, is of another suit than the hidden card: it must be one of the "
            f"{SUIT_NAMES[hidden.suit]}.",
        )
    elif steps > MOST_STEPS and (hidden.rank - anchor.rank) * method.direction > 0:
        yield _forgot_the_turn(method)
    elif steps > MOST_STEPS:
        which = "lower" if method.direction > 0 else "higher"
        yield (
            "hid-lower",
            f"You hid the {which} card of the pair. Hide the one at the end of the short way round.",
        )
    else:
        if method.steps_sent(three) == steps + 1:
            yield _counted_anchor(anchor)
        if method.word(three) == "LMH":
            yield (
                "sorted-row",
                "You left the three cards sorted, low to high, but their order has to carry the count.",
            )
        if method.steps_sent(three[::-1]) == steps:
            yield _BACKWARDS


def _swaps(row: Sequence[AnyCard], goal: Sequence[AnyCard]) -> list[tuple[int, int]]:
    cards, swaps = list(row), []
    for slot, card in enumerate(goal):
        if (source := cards.index(card)) != slot:
            cards[slot], cards[source] = card, cards[slot]
            swaps.append((slot, source))
    return swaps


def _repair(row: Sequence[AnyCard], hidden: AnyCard, goal: Trick) -> str:
    if goal.hidden != hidden:
        return f"Hide {spoken(goal.hidden)} instead, and lay {listed(goal.row)}."
    swaps = _swaps(row, goal.row)
    if len(swaps) > 1:
        return (
            f"{'Turn the row round' if tuple(row[::-1]) == goal.row else 'Lay it again'}: {listed(goal.row)}."
        )
    ((first, second),) = swaps
    pairs = {(0, 1): "first two", (len(row) - 2, len(row) - 1): "last two"}
    return f"Swap the {pairs.get((first, second), f'{ORDINALS[first]} and {ORDINALS[second]}')} cards."


def check_row(
    method: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None
) -> Correction | None:
    """Mark an assistant's row. None means that it sends the hidden card."""
    coins = [coin] if coin or not method.sends_coin else list(COIN_NAMES)
    legal = [trick for side in coins for trick in method.legal_tricks([*row, hidden], side)]
    if sends(method, row, hidden, coin):
        return None
    goal = min(
        legal,
        key=lambda trick: (trick.hidden != hidden, len(_swaps([*row, hidden], [*trick.row, trick.hidden]))),
    )

    slips = [_BACKWARDS] if sends(method, row[::-1], hidden, coin) else []
    compared = row
    if isinstance(method, Cheney):
        anchor, three = method.split(cast(Sequence[Card], row))
        compared = three
        slips += _cheney_laying_slips(method, cast(Sequence[Card], row), cast(Card, hidden))
        steps = method.steps_between(anchor, cast(Card, hidden))
        otherwise = (
            "wrong-order",
            (
                f"The three cards lie {word_in_full(method.word(three))}, which sends "
                f"{method.steps_sent(three)}, but the hidden card is {steps} on from the anchor."
            ),
        )
    elif goal.hidden != hidden:
        otherwise = "wrong-card-hidden", "You hid the wrong card: the remainder of the hand's sum says which."
    elif coin and sends(method, row, hidden):
        otherwise = (
            "wrong-coin",
            f"The card is right, but the lowest card's half of the row does not say {COIN_NAMES[coin]}.",
        )
    else:
        otherwise = (
            "wrong-order",
            "You hid the right card, but this order of the others sends a different number.",
        )
    slips += [slip for slip, mistaken in _misrankings(method, compared) if _fits(mistaken, row, hidden, coin)]
    return _correction(slips or [otherwise], _repair(row, hidden, goal), goal)


def _fits(mistaken: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None) -> bool:
    # With a short deck, another ranking puts other cards in it.
    try:
        return sends(mistaken, row, hidden, coin)
    except ValueError:
        return False


def _cheney_reading_slips(method: Cheney, row: Sequence[Card], answer: Card) -> Iterator[Slip]:
    anchor, three = method.split(row)
    steps, counted = method.steps_sent(three), method.steps_between(anchor, answer)
    if answer.suit != anchor.suit:
        yield "anchor-suit", f"You took the suit from another card than the anchor, {spoken(anchor)}."
        return
    if counted == steps - 1:
        yield _counted_anchor(anchor)
    beyond = anchor.rank + steps * method.direction
    # Someone who does not turn the corner stops at it, bounces back, or skips the ace.
    if (beyond > 13 and answer.rank in (13, 26 - beyond, beyond - 12)) or (
        beyond < 1 and answer.rank in (1, 2 - beyond)
    ):
        yield _forgot_the_turn(method)
    if counted == method.steps_sent(method.ascending(three)):
        yield "sorted-row", "You sorted the cards before reading them. Read them as they lie."
    if counted == method.steps_sent(three[::-1]):
        yield _BACKWARDS
    if counted == 13 - steps:
        yield (
            "hid-lower",
            "You counted the wrong way. The hidden card is at the end of the short way round, "
            f"{method.convention.count}.",
        )


def check_answer(
    method: Method, row: Sequence[AnyCard], answer: AnyCard, coin: str | None = None
) -> Correction | None:
    """Mark a magician's answer. None means that it is right."""
    trick = method.decode(row)
    if (answer, coin) == (trick.hidden, trick.coin):
        return None
    if answer == trick.hidden:
        coin_slip = (
            "wrong-coin",
            "The card is right. The coin is heads when the lowest card lies in the left half.",
        )
        return _correction([coin_slip], f"{trick.message}.", trick)

    slips = [_BACKWARDS] if sends(method, row[::-1], answer) else []
    compared = row
    if isinstance(method, Cheney) and isinstance(answer, Card):
        cards = cast(Sequence[Card], row)
        compared = method.split(cards)[1]
        if sends(method, method.ascending(cards), answer):
            slips.append(("sorted-row", "You sorted the cards before reading them. Read them as they lie."))
        slips += _cheney_reading_slips(method, cards, answer)
    slips += [slip for slip, mistaken in _misrankings(method, compared) if _fits(mistaken, row, answer)]
    otherwise = (
        "miscounted",
        f"The row does not send {spoken(answer)}: follow the steps to see where the count went astray.",
    )
    return _correction(slips or [otherwise], f"It is {trick.message[0].lower()}{trick.message[1:]}.", trick)
