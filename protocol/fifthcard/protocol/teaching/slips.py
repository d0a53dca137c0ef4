"""Says what is wrong with a row or an answer, what may have led to it, and how to put it right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifthcard.protocol.cards import AnyCard, listed, spoken
from fifthcard.protocol.errors import RefusedError
from fifthcard.protocol.method import COIN_NAMES, Diagnosis, Method, Trick, sends
from fifthcard.protocol.teaching.steps import ORDINALS

__all__ = ["Correction", "check_answer", "check_row", "sends"]

MOST_GUESSES = 2


@dataclass(frozen=True)
class Correction:
    slips: tuple[str, ...]
    """Every slip that would give this mistake, the likeliest first; and last the name of the fault itself."""
    words: str
    """The plain fact, then any guess at its cause, then the remedy."""
    repaired: Trick
    remedy: str
    row_to_lay: str = ""
    """For where the repaired row cannot be drawn, unless the remedy already gives it."""

    @property
    def message(self) -> str:
        return f"{self.words} {self.row_to_lay}".rstrip()


def _correction(diagnosis: Diagnosis, remedy: str, row_to_lay: str = "") -> Correction:
    (fault, fact), guesses = diagnosis.fault, dict(diagnosis.guesses)
    # The orders are so few that different slips, or none, can leave the very same row.
    guess = f" Perhaps you {', or '.join(list(guesses.values())[:MOST_GUESSES])}." if guesses else ""
    slips = tuple(dict.fromkeys([*guesses, fault]))
    return Correction(slips, f"{fact}{guess} {remedy}", diagnosis.repaired, remedy, row_to_lay)


def _swaps(row: Sequence[AnyCard], goal: Sequence[AnyCard]) -> list[tuple[int, int]]:
    cards, swaps = list(row), []
    for slot, card in enumerate(goal):
        if (source := cards.index(card)) != slot:
            cards[slot], cards[source] = card, cards[slot]
            swaps.append((slot, source))
    return swaps


def _remedy(row: Sequence[AnyCard], hidden: AnyCard, goal: Trick) -> tuple[str, str]:
    row_to_lay = f"The row is {listed(goal.row)}."
    if goal.hidden != hidden:
        return f"Hide {spoken(goal.hidden)} instead.", row_to_lay
    if tuple(row[::-1]) == goal.row:
        return "Turn the row round.", ""
    (first, second), *more = _swaps(row, goal.row)
    if more:
        return "Lay it again.", row_to_lay
    pairs = {(0, 1): "first two", (len(row) - 2, len(row) - 1): "last two"}
    return f"Swap the {pairs.get((first, second), f'{ORDINALS[first]} and {ORDINALS[second]}')} cards.", ""


def _sides_sent(method: Method, row: Sequence[AnyCard]) -> list[str | None]:
    try:
        return [method.decode(row).coin]
    except RefusedError:
        return list(COIN_NAMES)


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
    coins = [coin] if coin or not method.sends_coin else _sides_sent(method, row)
    legal = [trick for side in coins for trick in method.legal_tricks([*row, hidden], side)]
    if sends(method, row, hidden, coin):
        return None

    def changes(trick: Trick) -> tuple[bool, bool, bool, int]:
        swaps = _swaps([*row, hidden], [*trick.row, trick.hidden])
        is_other = trick.hidden != hidden
        return is_other, is_other and trick != favourite, trick.row != tuple(row[::-1]), len(swaps)

    diagnosis = method.diagnose_row(Trick(tuple(row), hidden, coin), min(legal, key=changes))
    if (diagnosis.repaired.row, diagnosis.repaired.hidden) == (tuple(row[::-1]), hidden):
        diagnosis = replace(diagnosis, guesses=(("right-to-left", "laid it from the wrong end"),))
    return _correction(diagnosis, *_remedy(row, hidden, diagnosis.repaired))


def check_answer(
    method: Method, row: Sequence[AnyCard], answer: AnyCard, coin: str | None = None
) -> Correction | None:
    """Mark a magician's answer. None means that it is right."""
    trick = method.decode(row)
    if (answer, coin) == (trick.hidden, trick.coin):
        return None
    diagnosis = method.diagnose_answer(trick, answer)
    if answer != trick.hidden and sends(method, row[::-1], answer):
        backwards = "right-to-left", "read the row from the wrong end"
        diagnosis = replace(diagnosis, guesses=(backwards, *diagnosis.guesses))
    return _correction(diagnosis, f"It is {trick.message[0].lower()}{trick.message[1:]}.")
