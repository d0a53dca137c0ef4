"""Says what is wrong with a row or an answer, what may have led to it, and how to put it right."""

from collections.abc import Sequence
from dataclasses import replace

from fifthcard.protocol.cards import AnyCard, listed, spoken
from fifthcard.protocol.method import COIN_NAMES, Correction, Method, Trick, sends
from fifthcard.protocol.teaching.steps import ORDINALS


def _swaps(row: Sequence[AnyCard], goal: Sequence[AnyCard]) -> list[tuple[int, int]]:
    cards, swaps = list(row), []
    for slot, card in enumerate(goal):
        if (source := cards.index(card)) != slot:
            cards[slot], cards[source] = card, cards[slot]
            swaps.append((slot, source))
    return swaps


def _with_remedy(wrong: Correction, row: Sequence[AnyCard], hidden: AnyCard) -> Correction:
    goal = wrong.repaired
    row_to_lay = f"The row is {listed(goal.row)}."
    if goal.hidden != hidden:
        return replace(wrong, remedy=f"Hide {spoken(goal.hidden)} instead.", row_to_lay=row_to_lay)
    if tuple(row[::-1]) == goal.row:
        backwards = "right-to-left", "laid it from the wrong end"
        return replace(wrong, guesses=[backwards], remedy="Turn the row round.")
    (first, second), *more = _swaps(row, goal.row)
    if more:
        return replace(wrong, remedy="Lay it again.", row_to_lay=row_to_lay)
    ends = {(0, 1): "first two", (len(row) - 2, len(row) - 1): "last two"}
    pair = ends.get((first, second), f"{ORDINALS[first]} and {ORDINALS[second]}")
    return replace(wrong, remedy=f"Swap the {pair} cards.")


def check_row(
    method: Method,
    row: Sequence[AnyCard],
    hidden: AnyCard,
    coin: str | None = None,
    favourite: Trick | None = None,
) -> Correction | None:
    """Mark an assistant's row. None means that it sends the hidden card.

    With no coin given, the repair keeps the side that the row sends. If the card cannot be hidden at all, the
    repair is the `favourite`.
    """
    coins = [coin]
    if method.sends_coin and not coin:
        coins = [sent.coin] if (sent := method.sent_by(row)) else list(COIN_NAMES)
    legal = [trick for side in coins for trick in method.legal_tricks([*row, hidden], side)]
    if sends(method, row, hidden, coin):
        return None

    def changes(trick: Trick) -> tuple[bool, bool, bool, int]:
        swaps = _swaps([*row, hidden], trick.hand)
        is_other = trick.hidden != hidden
        return is_other, is_other and trick != favourite, trick.row != tuple(row[::-1]), len(swaps)

    wrong = method.diagnose_row(Trick(tuple(row), hidden, coin), min(legal, key=changes))
    return _with_remedy(wrong, row, hidden)


def check_answer(
    method: Method, row: Sequence[AnyCard], answer: AnyCard, coin: str | None = None
) -> Correction | None:
    """Mark a magician's answer. None means that it is right."""
    trick = method.decode(row)
    if (answer, coin) == (trick.hidden, trick.coin):
        return None
    wrong = method.diagnose_answer(trick, answer)
    if answer != trick.hidden and sends(method, row[::-1], answer):
        wrong = replace(wrong, guesses=[("right-to-left", "read the row from the wrong end"), *wrong.guesses])
    return replace(wrong, remedy=f"It is {trick.said}.")
