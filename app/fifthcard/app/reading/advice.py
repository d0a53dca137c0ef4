"""From the cards on a table to how an assistant should lay them."""

from dataclasses import replace
from random import Random

from fifthcard.app.config.setup import StartChoice
from fifthcard.app.reading.verdict import Verdict, check_trusted, seen_card
from fifthcard.protocol import CardError, Method, Refusal, RefusedError, Trick
from fifthcard.protocol.cards import counted
from fifthcard.vision.layout.rows import find_row
from fifthcard.vision.table import Reading, Table


def too_few_for_a_hand(seen: int, wanted: int) -> str:
    cards = f"Only {counted(seen, 'card')}" if seen else "No cards"
    return f"{cards} face up: show all {wanted} of the hand, in any order."


def check_hand(table: Table, hand: tuple[Reading, ...], method: Method, toss: Random | None = None) -> Trick:
    wanted = method.row_length + 1
    if (whole := sum(reading in table.cards for reading in hand)) > wanted:
        raise RefusedError(
            Refusal.TOO_MANY_CARDS, f"{whole} cards are face up: leave only the {wanted} of the hand."
        )
    if len(hand) < wanted:
        raise RefusedError(Refusal.TOO_FEW_CARDS, too_few_for_a_hand(len(hand), wanted))
    check_trusted(hand)
    try:
        return method.advise([reading.card for reading in hand if reading.card is not None], toss)
    except CardError as error:
        raise RefusedError(Refusal.IMPOSSIBLE_ROW, str(error)) from None


def advise(table: Table, method: Method, start: StartChoice, scale: float = 1.0) -> Verdict:
    """The hand may lie in any shape."""
    hand = find_row(table, start, method.row_length + 1).cards
    seen = Verdict(
        cards=tuple(seen_card(reading, scale) for reading in hand),
        face_down=len(table.backs),
        mirrored=bool(table.mirrored),
        row=(),
        message="",
    )
    try:
        trick = check_hand(table, hand, method)
    except RefusedError as refused:
        return replace(seen, refusal=refused.refusal, message=refused.message)
    return replace(seen, row=trick.row, hidden=trick.hidden, coin=trick.coin)
