"""What is wrong with a row or an answer in Kleber's method or Berlekamp's."""

from fifthcard.protocol.cards import AnyCard
from fifthcard.protocol.kleber.orders import place_among_unseen
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import Diagnosis, Trick


def diagnose_row(working: Working, laid: Trick) -> Diagnosis:
    right = working.trick
    if laid.hidden != right.hidden:
        one_lower = working.hand.index(laid.hidden) == working.hand.index(right.hidden) - 1
        guesses = [("counted-from-one", "counted the lowest card as 1, and not as 0")] * one_lower
        return Diagnosis(("wrong-card-hidden", working.why_hidden), tuple(guesses), right)
    sent, _ = working.unpack(working.numbers(laid.row))
    fact = f"This row sends {working.sent_by(laid.row)}; you need {working.sent_by(right.row)}."
    guesses = [("counted-from-one", "counted the orders from 1, and not from 0")] * (
        sent == working.order - 1
    )
    return Diagnosis(("wrong-coin" if sent == working.order else "wrong-order", fact), tuple(guesses), right)


def diagnose_answer(working: Working, answer: AnyCard) -> Diagnosis:
    trick = working.trick
    if answer == trick.hidden:
        half = "left" if trick.coin == "H" else "right"
        fact = f"The card is right, but the lowest card lies in the {half} half, which says the other side."
        return Diagnosis(("wrong-coin", fact), (), trick)
    unskipped = working.deck[place_among_unseen(working.numbers(trick.row), working.order)]
    guesses = [("not-skipping", "did not skip the row's own cards")] * (answer == unskipped)
    fact = f"This row sends {working.sent_by(trick.row)}: {working.how_counted}"
    return Diagnosis(("miscounted", fact), tuple(guesses), trick)
