"""What every way of playing the trick provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fifthcard.protocol.cards import AnyCard, counted, sentence, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import Refusal, RefusedError, RulesError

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


class Method(ABC):
    """A way to play. Pass one to `decode` or `encode`; its own members are internal."""

    name: ClassVar[str]
    sends_coin: ClassVar[bool] = False
    convention: Convention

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

    def check_coin(self, coin: str | None) -> None:
        if self.sends_coin and coin not in COIN_NAMES:
            raise RulesError(f"The {self.name} method also sends a coin: give it as H or T (--coin).")
        if coin is not None and not self.sends_coin:
            raise RulesError(
                f"The {self.name} method sends no coin. Leave it out, or choose the berlekamp method."
            )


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
