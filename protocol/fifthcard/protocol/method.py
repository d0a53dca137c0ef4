"""What every way of playing the trick provides."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from fifthcard.protocol.cards import AnyCard, Card, counted, sentence, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import Refusal, RefusedError, RulesError
from fifthcard.protocol.teaching import Crib, Named, Phrase, Slip, Step, comparison_rule, phrase

COIN_NAMES = {"H": "heads", "T": "tails"}


@dataclass(frozen=True, slots=True)
class Trick:
    """A row, and what it sends."""

    row: tuple[AnyCard, ...]
    hidden: AnyCard
    coin: str | None = None
    """"H" or "T", where the method sends a coin."""

    @property
    def message(self) -> str:
        """What the magician says: "The queen of spades"."""
        return sentence(spoken(self.hidden)) + (f", and {COIN_NAMES[self.coin]}" if self.coin else "")


def answer(trick: Trick) -> Phrase:
    if trick.coin:
        return phrase("show.answer-with-coin", card=Named(trick.hidden), coin=phrase(f"coin.{trick.coin}"))
    return phrase("show.answer", card=Named(trick.hidden))


class Method(ABC):
    """A way to play. Pass one to `decode` or `encode`; its own members are internal.

    Only the rules are abstract. What teaches a method has defaults that hold for any.
    """

    name: ClassVar[str]
    sends_coin: ClassVar[bool] = False
    feature_behind_slip: ClassVar[Mapping[str, str]] = {"tie-order": "tie", "ace-order": "ace"}
    """Which of the `hard_features` invites each slip."""
    convention: Convention

    @classmethod
    def configured(cls, convention: Convention, **sizes: int) -> "Method":
        """`sizes` are any of deck, number_from and hand_size. Raises `RulesError` if they cannot work."""
        construct: Callable[..., Method] = cls
        return construct(convention, **sizes)

    @property
    def row_length(self) -> int:
        """How many cards the camera waits for."""
        return 4

    @abstractmethod
    def decode(self, row: Sequence[AnyCard]) -> Trick: ...

    @abstractmethod
    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        """Every way to lay the hand, the rehearsed one first."""

    @abstractmethod
    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        """The deck. Raises `RulesError` if the method cannot be played with such cards."""

    def advise(self, hand: Sequence[AnyCard]) -> Trick:
        """The rehearsed way to lay the hand, after a toss of the coin if one is sent."""
        return self.legal_tricks(hand, random.choice("HT") if self.sends_coin else None)[0]

    def check_coin(self, coin: str | None) -> None:
        if self.sends_coin and coin not in COIN_NAMES:
            raise RulesError(f"The {self.name} method also sends a coin: give the coin as H or T.")
        if coin is not None and not self.sends_coin:
            raise RulesError(
                f"The {self.name} method sends no coin. Leave it out, or choose the berlekamp method."
            )

    def summary(self, numbered: bool) -> str:
        """What the two players must have agreed on."""
        deck, hands = self.cards(numbered), f"Hands of {self.row_length + 1}"
        if numbered:
            return f"{hands} from cards numbered {deck[0]} to {deck[-1]}."
        return f"{hands} from {len(deck)} cards, which compare {comparison_rule(self.convention)}."

    def example_hand(self, deck: Sequence[AnyCard]) -> Sequence[AnyCard]:
        size = self.row_length + 1
        return [deck[(2 * place + 1) * len(deck) // (2 * size)] for place in range(size)]

    def explanation(self, trick: Trick) -> list[Step]:
        return []

    def crib(self) -> Crib:
        return Crib()

    def compared_cards(self, row: Sequence[AnyCard]) -> Sequence[AnyCard]:
        """Those whose order, low to high, carries the message."""
        return row

    def hard_features(self, trick: Trick) -> set[str]:
        """What makes a row harder than most."""
        ranks = [card.rank for card in self.compared_cards(trick.row) if isinstance(card, Card)]
        return ({"tie"} if len(set(ranks)) < len(ranks) else set()) | ({"ace"} if 1 in ranks else set())

    def laying_slips(self, row: Sequence[AnyCard], hidden: AnyCard) -> Iterable[Slip]:
        """The slips particular to this method that would leave this wrong row, the likeliest first."""
        return ()

    def reading_slips(self, row: Sequence[AnyCard], answer: AnyCard) -> Iterable[Slip]:
        """The slips particular to this method that would give this wrong answer, the likeliest first."""
        return ()

    def row_fault(self, laid: Trick, repaired: Trick) -> Slip:
        """What is wrong with a row that no slip explains. `laid` holds what it was meant to send."""
        return "wrong-order", f"This row does not send {spoken(laid.hidden)}."


def sends(method: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None) -> bool:
    """A coin of None matches either side."""
    try:
        trick = method.decode(row)
    except RefusedError:
        return False
    return trick.hidden == hidden and coin in (None, trick.coin)


def check_count(cards: Sequence[AnyCard], fewest: int, most: int, what: str) -> None:
    if not fewest <= len(cards) <= most:
        refusal = Refusal.TOO_FEW_CARDS if len(cards) < fewest else Refusal.TOO_MANY_CARDS
        wanted = counted(most, "card") if fewest == most else f"{fewest} to {most} cards"
        raise RefusedError(refusal, f"A {what} has {wanted}, not {len(cards)}.")


def check_distinct(cards: Sequence[AnyCard]) -> None:
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise RefusedError(
            Refusal.REPEATED_CARD, f"{sentence(spoken(twice))} is there twice. Use cards from one deck."
        )
