"""Cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from fifthcard.protocol.cards import DECK, JOKER_WORDS, RANK_WORDS, SUIT_WORDS, AnyCard, Card
from fifthcard.protocol.errors import CardError

Cards: TypeAlias = str | Iterable[AnyCard | str]
"""Cards in one string, or one by one."""


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT = _any_of(RANK_WORDS), _any_of(SUIT_WORDS)
_CARD = re.compile(
    rf"""(?:the\ )?(?:
        (?P<joker>{_any_of(map(re.escape, JOKER_WORDS))})
      | (?P<rank>{_RANK})(?:\ of\ |\ ?)(?P<suit>{_SUIT})
      | (?P<suit_first>{_SUIT})\ ?(?P<rank_last>{_RANK})
      | (?P<number>[0-9]{{1,9}})
    )(?:\ and\ |\ |$|(?<=[♣♦♥♠]))""",
    re.VERBOSE,
)


def _parse_text(text: str) -> list[AnyCard]:
    # NFKC folds full-width letters; phones add a variation selector to suit symbols.
    plain = re.sub("[\ufe0e\ufe0f\ufeff]", "", unicodedata.normalize("NFKC", text).lower())
    rest = " ".join(re.sub(r"""[,;\[\]()"'_]|(?<=[a-z])-|\.$""", " ", plain).split())
    cards: list[AnyCard] = []
    while rest:
        match = _CARD.match(rest)
        if match is None:
            word = rest.split()[0][:30]
            raise CardError(f"'{word}' is not a card. Type one as 10D, td, 10♦, D10 or \"ten of diamonds\".")
        if match["joker"]:
            cards.append(JOKER_WORDS[match["joker"]])
        elif match["number"]:
            cards.append(int(match["number"]))
        else:
            rank = RANK_WORDS[match["rank"] or match["rank_last"]]
            cards.append(Card(rank, SUIT_WORDS[match["suit"] or match["suit_first"]]))
        rest = rest[match.end() :]
    return cards


def parse_cards(cards: Cards) -> tuple[AnyCard, ...]:
    """Read "10D", "td", "10♦", "D10" or "ten of diamonds", parted by commas or spaces.

    A bare number is a card of a numbered deck. Raises `CardError` for anything else.
    """
    parsed: list[AnyCard] = []
    for item in cards if isinstance(cards, Iterable) and not isinstance(cards, str | bytes) else [cards]:
        if isinstance(item, str):
            parsed += _parse_text(item)
        elif (isinstance(item, Card) and item in DECK) or type(item) is int:
            parsed.append(item)
        else:
            shown = tuple(item) if isinstance(item, Card) else item
            raise CardError(f"{shown!r} is not a card. Give text such as '10D', a Card, or a whole number.")
    return tuple(parsed)


def parse_card(text: str) -> AnyCard:
    """Read exactly one card, as `parse_cards` does."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise CardError(f"'{text}' is not one card. Type one, such as 10D.")
    return cards[0]
