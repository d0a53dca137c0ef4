"""Kleber's rules and Berlekamp's, in a learner's words."""

from collections.abc import Sequence
from math import factorial

from fifthcard.protocol.cards import SUIT_NAMES, AnyCard, Card, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import in_order
from fifthcard.protocol.teaching.steps import Crib, Picture

MOST_LISTED = 24


def the_numbering(deck: Sequence[AnyCard], convention: Convention) -> str:
    if isinstance(first := deck[0], int):
        return (
            f"Take {first} off each card's number, so that they start from 0."
            if first
            else "Each card is its own number."
        )
    suits = [SUIT_NAMES[suit] for suit in convention.suits]
    ranks = "ace 0, two 1, up to king 12" if convention.ace == "low" else "two 0, up to king 11, ace 12"
    if convention.order == "rank-first":
        formula = f"4 × rank ({ranks}), plus " + ", ".join(f"{n} for {suit}" for n, suit in enumerate(suits))
    else:
        formula = f"its rank ({ranks}), plus " + ", ".join(
            f"{13 * n} for {suit}" for n, suit in enumerate(suits)
        )
    jokers = "".join(
        f" Give {spoken(card)} {place}." for place, card in enumerate(deck) if not isinstance(card, Card)
    )
    return f"A card's number is {formula}.{jokers}"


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
    if length < 3:
        return (
            "Low then high sends 0, and high then low sends 1." if length == 2 else "One card always sends 0."
        )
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


def orders_table(length: int, coin: bool) -> list[Picture]:
    """With 1 for the lowest card. A longer row has too many to list."""
    count = 3 if coin else length
    if not 1 < factorial(count) <= MOST_LISTED:
        return []
    entries = [
        [str(order), "".join(map(str, in_order(range(1, count + 1), order)))]
        for order in range(factorial(count))
    ]
    return [{"kind": "table", "caption": "The orders, with 1 for the lowest card", "entries": entries}]


def crib(deck: Sequence[AnyCard], length: int, coin: bool, convention: Convention) -> Crib:
    return Crib(
        deck=f"Use {len(deck)} cards. {the_numbering(deck, convention)}",
        assistant=(the_hiding(length + 1), the_message(length + 1), the_order(length, coin)),
        magician=(the_reading(length, coin), the_counting(length + 1)),
        pictures=tuple(orders_table(length, coin)),
    )
