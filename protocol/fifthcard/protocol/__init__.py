"""The mathematics of the trick. It needs only the standard library.

The names in `__all__` are public and will keep working. The submodules are internal.
"""

from fifthcard.protocol.cards import DECK, AnyCard, Card, Joker
from fifthcard.protocol.cheney.method import Cheney
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.kleber.method import Berlekamp, Kleber
from fifthcard.protocol.method import Method, Trick, check_method
from fifthcard.protocol.parsing import Cards, parse_card, parse_cards

__all__ = [
    "DECK",
    "AnyCard",
    "Berlekamp",
    "Card",
    "CardError",
    "Cheney",
    "Convention",
    "Joker",
    "Kleber",
    "Method",
    "Refusal",
    "RefusedError",
    "RulesError",
    "Trick",
    "decode",
    "encode",
    "parse_card",
    "parse_cards",
]


def _chosen(method: Method | None) -> Method:
    return Cheney() if method is None else check_method(method)


def decode(row: Cards, method: Method | None = None) -> Trick:
    """Be the magician: name the card that a row sends, by Cheney's standard method unless another is given.

    Raises `CardError` for what is not a card, and `RefusedError` for a row that sends nothing.
    """
    return _chosen(method).decode(parse_cards(row))


def encode(hand: Cards, method: Method | None = None, *, coin: str | None = None) -> Trick:
    """Be the assistant: choose the card to hide, and lay the row.

    `coin` is "H" or "T", for Berlekamp's method.
    Raises `CardError` for what is not a card, and `RefusedError` for cards that are not a hand.
    """
    return _chosen(method).legal_tricks(parse_cards(hand), coin)[0]
