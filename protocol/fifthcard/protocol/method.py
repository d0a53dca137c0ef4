"""What every way of playing the trick provides."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

from fifthcard.protocol.cards import AnyCard, counted, sentence, spelt, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import Refusal, RefusedError, RulesError
from fifthcard.protocol.teaching.steps import Crib, Named, Phrase, Slip, Step, comparison_rule, phrase
from fifthcard.protocol.teaching.tasks import Page, Task

COIN_NAMES = {"H": "heads", "T": "tails"}
WEAK_SPOTS = {"tie": "equal ranks", "ace": "aces", "turn": "counting past the ace"}
WEAK_SPOT_OF_SLIP = {"tie-order": "tie", "ace-order": "ace", "past-the-king": "turn"}


@dataclass(frozen=True, slots=True)
class Trick:
    """A row, and what it sends."""

    row: tuple[AnyCard, ...]
    hidden: AnyCard
    coin: str | None = None
    """"H" or "T", where the method sends a coin."""

    def to_json(self) -> dict[str, Any]:
        return {"row": [*map(spelt, self.row)], "hidden": spelt(self.hidden), "coin": self.coin}

    @property
    def message(self) -> str:
        """What the magician says: "The queen of spades"."""
        return sentence(spoken(self.hidden)) + (f", and {COIN_NAMES[self.coin]}" if self.coin else "")


@dataclass(frozen=True)
class Diagnosis:
    fault: Slip
    """What is certainly wrong, as a sentence."""
    guesses: tuple[Slip, ...]
    """Each slip that would give just this with these cards, the likeliest first, to follow "Perhaps you"."""
    repaired: Trick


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

    def advise(self, hand: Sequence[AnyCard], toss: random.Random | None = None) -> Trick:
        """The rehearsed way to lay the hand, after a toss of the coin if one is sent."""
        return self.legal_tricks(hand, (toss or random).choice("HT") if self.sends_coin else None)[0]

    def check_coin(self, coin: str | None) -> None:
        if self.sends_coin and coin not in tuple(COIN_NAMES):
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

    def laying(self, trick: Trick) -> list[Step]:
        """All that the assistant must work out."""
        return [step for step in self.explanation(trick) if step.view == "assistant"]

    def number_sent(self, trick: Trick) -> int:
        """What the order of the row says."""
        return 0

    def start_of(self, trick: Trick) -> AnyCard | None:
        """The card of the row that the magician starts from, if there is one."""
        return None

    def reading(self, trick: Trick) -> list[Step]:
        """What a row says, with no claim that it was the hidden card."""
        return [step for step in self.explanation(trick) if step.view != "assistant"]

    def coaching(self, trick: Trick) -> list[Step]:
        """What leads a magician to the card, and leaves them to name it."""
        return self.reading(trick)[:-1]

    def crib(self, numbered: bool) -> Crib:
        return Crib()

    def skills(self, trick: Trick) -> Mapping[str, Task]:
        """Each part of the method as a task, set with this trick's cards. The names are from `SKILLS`."""
        return {}

    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        """All that comes before a whole hand. `example` is worked, and tasks may be set with the `other`."""
        return ()

    def ladder(self) -> Sequence["Method"]:
        """The tricks by which to learn this one, the easiest first. It is among them."""
        return [self]

    def hard_features(self, trick: Trick) -> set[str]:
        """What makes a row harder than most: any of `WEAK_SPOTS`."""
        return set()

    def diagnose_row(self, laid: Trick, nearest: Trick) -> Diagnosis:
        """`laid` holds what a wrong row was meant to send, and `nearest` is the right one most like it."""
        return Diagnosis(("wrong-order", f"This row does not send {spoken(laid.hidden)}."), (), nearest)

    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Diagnosis:
        """If `answer` is the right card, it is the coin that was wrong."""
        return Diagnosis(("miscounted", f"This row does not send {spoken(answer)}."), (), sent)


def check_method(method: object) -> None:
    if not isinstance(method, Method):
        raise RulesError(f"{method!r} is not a method. Give one from fifthcard.protocol, such as Kleber().")


def check_arguments(convention: object, **sizes: object) -> None:
    if not isinstance(convention, Convention):
        raise RulesError(f'{convention!r} is not a Convention. Give one, such as Convention.named("chased").')
    for name, size in sizes.items():
        if not isinstance(size, Integral | None):
            raise RulesError(f"{name} cannot be {size!r}. Give a whole number.")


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
