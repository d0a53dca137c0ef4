"""Kleber's arithmetic and Berlekamp's: the number that an order sends, and the card that it leads to."""

from collections.abc import Sequence
from math import factorial


def order_number(values: Sequence[int]) -> int:
    """The place of this order among all orders of the values, from 0 for ascending."""
    number = 0
    for slot, value in enumerate(values):
        number = number * (len(values) - slot) + sum(later < value for later in values[slot + 1 :])
    return number


def in_order(values: Sequence[int], number: int) -> list[int]:
    """The inverse of `order_number`."""
    left, laid = sorted(values), []
    while left:
        index, number = divmod(number, factorial(len(left) - 1))
        laid.append(left.pop(index))
    return laid


def unpack(shown: Sequence[int], has_coin: bool) -> tuple[int, str | None]:
    """The order number and the coin that a row sends. The lowest card's place holds the coin, and 0 or 6."""
    if not has_coin:
        return order_number(shown), None
    others = list(shown)
    slot = others.index(min(others))
    del others[slot]
    return 6 * (slot % 2) + order_number(others), "HT"[slot // 2]


def pack(shown: Sequence[int], order: int, coin: str | None) -> list[int]:
    """The inverse of `unpack`."""
    if coin is None:
        return in_order(shown, order)
    lowest, *others = sorted(shown)
    row = in_order(others, order % 6)
    row.insert(2 * "HT".index(coin) + order // 6, lowest)
    return row


def place_among_unseen(shown: Sequence[int], order: int) -> int:
    hand_size = len(shown) + 1
    return hand_size * order + -sum(shown) % hand_size
