"""Kleber's rules and Berlekamp's, in a learner's words."""

from collections.abc import Sequence
from itertools import permutations
from math import factorial

from fifthcard.protocol.cards import SUIT_NAMES, AnyCard, Joker, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.teaching.steps import Crib, Picture


def the_numbering(deck: Sequence[AnyCard], convention: Convention) -> str:
    if deck[0] == 0:
        return "Each card is its own number."
    if isinstance(deck[0], int):
        return f"Take {deck[0]} off each card's number, so that they start from 0."
    ranks = "ace 0, two 1, up to king 12" if convention.ace == "low" else "two 0, up to king 11, ace 12"
    rank, suit_worth = ("4 × rank", 1) if convention.order == "rank-first" else ("its rank", 13)
    suits = ", ".join(f"{suit_worth * n} for {SUIT_NAMES[suit]}" for n, suit in enumerate(convention.suits))
    jokers = [f" Give {spoken(card)} {place}." for place, card in enumerate(deck) if isinstance(card, Joker)]
    return f"A card's number is {rank} ({ranks}), plus {suits}.{''.join(jokers)}"


def the_hiding(size: int) -> str:
    return (
        f"Add up the {size} numbers and divide by {size}. What is left over says which card to hide: 0 for "
        "the lowest, 1 for the next, and so on."
    )


def the_message(size: int) -> str:
    return (
        "From the hidden card's number take away how many of your cards are below it. Divide by "
        f"{size}, and drop what is left over. That is the number to send."
    )


def the_order(length: int, coin: bool) -> str:
    if coin:
        return (
            "The lowest card carries the coin: left half for heads, right half for tails. It takes the first "
            "place of that half to send 0 to 5, and the second to send 6 to 11. The other three fill the "
            "gaps, in the order that sends the number, less 6 if need be."
        )
    if length == 1:
        return "One card always sends 0."
    if length == 2:
        return "Low then high sends 0, and high then low sends 1."
    worths = [factorial(left) for left in range(length - 1, 0, -1)]
    return (
        f"Divide the number by {worths[0]}: the answer says which card goes first, counting from 0 for the "
        f"lowest. With what is left over, do the same among the other cards, dividing by "
        f"{' and then by '.join(map(str, worths[1:]))}."
    )


def the_reading(length: int, coin: bool) -> str:
    if coin:
        return (
            "The lowest card's half is the coin: left for heads. Count 6 if it is second in its half, and "
            "add the number that the other three send."
        )
    worths = ", ".join(str(factorial(left)) for left in range(length - 1, -1, -1))
    return (
        f"For each card, count the lower ones to its right. Multiply those counts by {worths} in turn, and "
        "add."
    )


def the_counting(size: int) -> str:
    return (
        f"Multiply the row's number by {size}. Add what the sum of the row needs to reach a multiple of "
        f"{size}. Then take the row's cards from the lowest up, and add 1 for each that is not above your "
        "total so far."
    )


def orders_table(length: int, coin: bool) -> Picture | None:
    """With 1 for the lowest card. A longer row has too many to list."""
    count = 3 if coin else length
    if not 2 <= count <= 4:
        return None
    orders = permutations("1234"[:count])
    entries = [[str(number), "".join(order)] for number, order in enumerate(orders)]
    return {"kind": "table", "caption": "The orders, with 1 for the lowest card", "entries": entries}


def crib(deck: Sequence[AnyCard], length: int, coin: bool, convention: Convention) -> Crib:
    table = orders_table(length, coin)
    return Crib(
        deck=f"Use {len(deck)} cards. {the_numbering(deck, convention)}",
        assistant=[the_hiding(length + 1), the_message(length + 1), the_order(length, coin)],
        magician=[the_reading(length, coin), the_counting(length + 1)],
        pictures=[table] if table else [],
    )
