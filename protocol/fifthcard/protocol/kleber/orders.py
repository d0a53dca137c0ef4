"""Kleber's arithmetic: the number that an order sends, and the card that it leads to."""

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


def place_among_unseen(shown: Sequence[int], order: int) -> int:
    hand_size = len(shown) + 1
    return hand_size * order + -sum(shown) % hand_size
