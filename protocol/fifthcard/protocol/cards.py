"""Cards, and their names."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = ("ace", *NUMBER_NAMES[2:], "jack", "queen", "king")
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Card(NamedTuple):
    """One of the 52. `str` gives "10D", and `name` "ten of diamonds"."""

    rank: int
    """From 1 for the ace to 13 for the king."""
    suit: str
    """C, D, H or S."""

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        return RANK_SIGNS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"<{self}>"


class Joker(StrEnum):
    BLACK = "BJ"
    RED = "RJ"
    EITHER = "JOKER"
    """All that the camera can tell."""


AnyCard: TypeAlias = Card | Joker | int
"""An integer is a card of a numbered deck."""

DECK = tuple(Card(rank, suit) for rank in range(1, 14) for suit in SUIT_NAMES)

JOKER_NAMES = {Joker.BLACK: "black joker", Joker.RED: "red joker", Joker.EITHER: "joker"}

# All that people type for each, in lower case.
RANK_WORDS = {word.lower(): rank for words in (RANK_SIGNS, RANK_NAMES) for rank, word in enumerate(words, 1)}
RANK_WORDS |= {"t": 10, "deuce": 2, "knave": 11}
SUIT_WORDS = {
    word: suit
    for (suit, name), hollow in zip(SUIT_NAMES.items(), "♧♢♡♤", strict=True)
    for word in (suit.lower(), name, name[:-1], SUIT_SIGNS[suit], hollow)
} | {"❤": "H"}
JOKER_WORDS = {word: joker for joker, name in JOKER_NAMES.items() for word in (joker.lower(), name)}


def spoken(card: AnyCard) -> str:
    """As it is said in the middle of a sentence: "the ten of diamonds", "number 38"."""
    if isinstance(card, int):
        return f"number {card}"
    return f"the {JOKER_NAMES[card] if isinstance(card, Joker) else card.name}"


def spelt(card: AnyCard) -> str | int:
    """As JSON holds it."""
    return card if isinstance(card, int) else str(card)


def listed(cards: Iterable[AnyCard]) -> str:
    return " ".join(map(str, cards))


def joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def with_suit_signs(text: str) -> str:
    return re.sub(r"\b(10|[2-9AJQK])([CDHS])\b", lambda card: card[1] + SUIT_SIGNS[card[2]], text)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
