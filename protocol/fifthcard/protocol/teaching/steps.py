"""The values in which a method teaches itself, and the wording that methods share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from fifthcard.protocol.cards import SUIT_NAMES, AnyCard, spelt
from fifthcard.protocol.convention import Convention

View = Literal["assistant", "row", "magician"]
Picture = dict[str, Any]
Slip = tuple[str, str]
"""Its name, and its words."""

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True)
class Named:
    """A card, to be called by its name."""

    card: AnyCard


@dataclass(frozen=True)
class Phrase:
    """A line of an act and the facts that fill it, so that it can be put in any words."""

    line: str
    facts: Mapping[str, "Fact"]


Fact: TypeAlias = "str | int | Named | Phrase | tuple[Fact, ...]"
"""A tuple is said as a list."""


def phrase(line: str, /, **facts: Fact) -> Phrase:
    return Phrase(line, facts)


@dataclass(frozen=True)
class Step:
    view: View
    """What the assistant knows, what the row says, or what the magician does."""
    text: Phrase
    """Its title is the line of the same name that ends in "-title"."""
    picture: Picture
    """Any words in it are facts."""


class Crib(NamedTuple):
    """The rules, short enough for a pocket."""

    deck: str
    assistant: list[str]
    magician: list[str]
    pictures: list[Picture]


def cards_picture(
    cards: Sequence[AnyCard], marked: Sequence[AnyCard] = (), captions: Sequence[Fact] = ()
) -> Picture:
    return {
        "kind": "cards",
        "cards": [spelt(card) for card in cards],
        "marked": [spelt(card) for card in marked],
        "captions": list(captions),
    }


def ordinal(slot: int) -> Phrase:
    return phrase(f"ordinals.{slot + 1}")


def comparison(convention: Convention, suits: str = "") -> Phrase:
    return phrase(
        f"lesson.{convention.order}",
        ace=phrase(f"lesson.ace-{convention.ace}"),
        suits=tuple(phrase(f"suits.{suit}") for suit in suits or convention.suits),
    )


def comparison_rule(convention: Convention, suits_in_use: str = "") -> str:
    suits = ", ".join(SUIT_NAMES[suit] for suit in suits_in_use or convention.suits)
    if convention.order == "rank-first":
        return f"by rank, ace {convention.ace}, and between equal ranks by suit: {suits}"
    return f"by suit ({suits}), and within a suit by rank, ace {convention.ace}"
