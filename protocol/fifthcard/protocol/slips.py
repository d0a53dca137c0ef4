"""Names the slip behind a wrong row or a wrong answer, and finds the smallest repair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from fifthcard.protocol.cards import AnyCard, Card, listed, spoken
from fifthcard.protocol.errors import RefusedError
from fifthcard.protocol.method import COIN_NAMES, Method, Trick, sends
from fifthcard.protocol.teaching import BACKWARDS, ORDINALS, Slip, comparison_rule

__all__ = ["Correction", "check_answer", "check_row", "sends"]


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


def _misrankings(method: Method, row: Sequence[AnyCard]) -> Iterator[tuple[Slip, Method]]:
    """The methods that someone plays who compares cards wrongly."""
    cards = method.compared_cards(row)
    if isinstance(cards[0], int):
        return
    convention, rule = method.convention, f"Cards compare {comparison_rule(method.convention)}."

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


def _sides_sent(method: Method, row: Sequence[AnyCard]) -> list[str | None]:
    try:
        return [method.decode(row).coin]
    except RefusedError:
        return list(COIN_NAMES)


def check_row(
    method: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None
) -> Correction | None:
    """Mark an assistant's row. None means that it sends the hidden card.

    With no coin given, the repair keeps the side that the row sends.
    """
    coins = [coin] if coin or not method.sends_coin else _sides_sent(method, row)
    legal = [trick for side in coins for trick in method.legal_tricks([*row, hidden], side)]
    if sends(method, row, hidden, coin):
        return None
    goal = min(
        legal,
        key=lambda trick: (trick.hidden != hidden, len(_swaps([*row, hidden], [*trick.row, trick.hidden]))),
    )

    slips = [BACKWARDS] if sends(method, row[::-1], hidden, coin) else []
    slips += method.laying_slips(row, hidden)
    slips += [slip for slip, mistaken in _misrankings(method, row) if _fits(mistaken, row, hidden, coin)]
    otherwise = method.row_fault(Trick(tuple(row), hidden, coin), goal)
    return _correction(slips or [otherwise], _repair(row, hidden, goal), goal)


def _fits(mistaken: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None) -> bool:
    # With a short deck, another ranking puts other cards in it.
    try:
        return sends(mistaken, row, hidden, coin)
    except ValueError:
        return False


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

    slips = [BACKWARDS] if sends(method, row[::-1], answer) else []
    slips += method.reading_slips(row, answer)
    slips += [slip for slip, mistaken in _misrankings(method, row) if _fits(mistaken, row, answer)]
    otherwise = (
        "miscounted",
        f"The row does not send {spoken(answer)}: follow the steps to see where the count went astray.",
    )
    return _correction(slips or [otherwise], f"It is {trick.message[0].lower()}{trick.message[1:]}.", trick)
