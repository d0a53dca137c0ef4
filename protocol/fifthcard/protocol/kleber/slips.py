"""What is wrong with a row or an answer in Kleber's method or Berlekamp's."""

from fifthcard.protocol.cards import AnyCard
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import Correction, Trick


def diagnose_row(right: Working, laid: Trick) -> Correction:
    if laid.hidden != right.hidden:
        slip = "counted-from-one", "counted the lowest card as 1, and not as 0"
        is_one_lower = right.hand.index(laid.hidden) == right.skipped - 1
        return Correction("wrong-card-hidden", right.why_hidden, right.trick, [slip] if is_one_lower else [])
    sent = right.order_of(laid.row)
    fault = "wrong-coin" if sent == right.order else "wrong-order"
    fact = f"This row sends {right.sent_by(laid.row)}; you need {right.sent_by(right.row)}."
    slip = "counted-from-one", "counted the orders from 1, and not from 0"
    return Correction(fault, fact, right.trick, [slip] if sent == right.order - 1 else [])


def diagnose_answer(right: Working, answer: AnyCard) -> Correction:
    if answer == right.hidden:
        half = "left" if right.trick.coin == "H" else "right"
        fact = f"The card is right, but the lowest card lies in the {half} half, which says the other side."
        return Correction("wrong-coin", fact, right.trick)
    fact = f"This row sends {right.sent_by(right.row)}: {right.how_counted}"
    slip = "not-skipping", "did not skip the row's own cards"
    return Correction("miscounted", fact, right.trick, [slip] if answer == right.deck[right.place] else [])
