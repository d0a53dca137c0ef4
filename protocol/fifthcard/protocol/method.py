"""What every way of playing the trick provides."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar

from fifthcard.protocol.cards import AnyCard, counted, sentence, spelt, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import FifthcardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.teaching.steps import Crib, Named, Phrase, Slip, Step, cards_picture, phrase
from fifthcard.protocol.teaching.tasks import Page, Task

COIN_NAMES = {"H": "heads", "T": "tails"}
WEAK_SPOTS = {"tie": "equal ranks", "ace": "aces", "turn": "counting past the ace"}
WEAK_SPOT_OF_SLIP = {"tie-order": "tie", "ace-order": "ace", "past-the-king": "turn"}
MOST_GUESSES = 2


@dataclass(frozen=True, slots=True)
class Trick:
    """A row, and what it sends."""

    row: tuple[AnyCard, ...]
    hidden: AnyCard
    coin: str | None = None
    """"H" or "T", where the method sends a coin."""

    @property
    def hand(self) -> tuple[AnyCard, ...]:
        return (*self.row, self.hidden)

    def to_json(self) -> dict[str, Any]:
        return {"row": [*map(spelt, self.row)], "hidden": spelt(self.hidden), "coin": self.coin}

    @property
    def said(self) -> str:
        """As it is said in the middle of a sentence: "the nine of spades, and tails"."""
        return spoken(self.hidden) + (f", and {COIN_NAMES[self.coin]}" if self.coin else "")

    @property
    def message(self) -> str:
        """What the magician says: "The queen of spades"."""
        return sentence(self.said)


@dataclass(frozen=True)
class Correction:
    """What is said of a mistake. A method finds the fault, and `teaching.slips` adds the remedy."""

    fault: str
    fact: str
    """What is certainly wrong, as a sentence."""
    repaired: Trick
    guesses: Sequence[Slip] = ()
    """Each slip that would give just this with these cards, the likeliest first, to follow "Perhaps you"."""
    remedy: str = ""
    row_to_lay: str = ""
    """For where the repaired row cannot be drawn, unless the remedy already gives it."""

    @property
    def slips(self) -> tuple[str, ...]:
        """The names of the guesses, and last that of the fault."""
        return tuple(dict.fromkeys([*dict(self.guesses), self.fault]))

    @property
    def words(self) -> str:
        # The orders are so few that different slips, or none, can leave the very same row.
        guesses = ", or ".join(list(dict(self.guesses).values())[:MOST_GUESSES])
        perhaps = f" Perhaps you {guesses}." if guesses else ""
        return f"{self.fact}{perhaps} {self.remedy}"

    @property
    def message(self) -> str:
        return f"{self.words} {self.row_to_lay}".rstrip()


def answer(trick: Trick) -> Phrase:
    if trick.coin:
        return phrase("show.answer-with-coin", card=Named(trick.hidden), coin=phrase(f"coin.{trick.coin}"))
    return phrase("show.answer", card=Named(trick.hidden))


class Method(ABC):
    """A way to play. Pass one to `decode` or `encode`; its own members are internal."""

    name: ClassVar[str]
    sends_coin: ClassVar[bool] = False
    convention: Convention

    @classmethod
    def configured(cls, convention: Convention, **sizes: int) -> "Method":
        """`sizes` are any of deck, number_from and hand_size. Raises `RulesError` if they cannot work."""
        construct: Callable[..., Method] = cls
        return construct(convention, **sizes)

    @property
    @abstractmethod
    def row_length(self) -> int:
        """How many cards the camera waits for."""

    @abstractmethod
    def decode(self, row: Sequence[AnyCard]) -> Trick: ...

    @abstractmethod
    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        """Every way to lay the hand, the rehearsed one first."""

    @abstractmethod
    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        """The deck. Raises `RulesError` if the method cannot be played with such cards."""

    def sent_by(self, row: Sequence[AnyCard]) -> Trick | None:
        """None for cards that `decode` would refuse."""
        try:
            return self.decode(row)
        except FifthcardError:
            return None

    def toss(self, chance: random.Random | None = None) -> str | None:
        return (chance or random).choice("HT") if self.sends_coin else None

    def advise(self, hand: Sequence[AnyCard], chance: random.Random | None = None) -> Trick:
        """The rehearsed way to lay the hand, after a toss of the coin if one is sent."""
        return self.legal_tricks(hand, self.toss(chance))[0]

    def check_coin(self, coin: str | None) -> None:
        if self.sends_coin and coin not in tuple(COIN_NAMES):
            raise RulesError(f"The {self.name} method also sends a coin: give the coin as H or T.")
        if coin is not None and not self.sends_coin:
            raise RulesError(
                f"The {self.name} method sends no coin. Leave it out, or choose the berlekamp method."
            )

    @abstractmethod
    def summary(self, numbered: bool) -> str:
        """What the two players must have agreed on."""

    @abstractmethod
    def crib(self, numbered: bool) -> Crib: ...

    @abstractmethod
    def example(self, numbered: bool) -> Trick: ...

    @abstractmethod
    def explanation(self, trick: Trick) -> list[Step]:
        """Phrases for an act to word, and pictures that need no knowledge of the rules."""

    def laying(self, trick: Trick) -> list[Step]:
        """All that the assistant must work out."""
        return [step for step in self.explanation(trick) if step.view == "assistant"]

    def naming(self, trick: Trick) -> list[Step]:
        """All that the magician must work out."""
        return [step for step in self.explanation(trick) if step.view != "assistant"]

    def coaching(self, trick: Trick) -> list[Step]:
        """What leads a magician to the card, and leaves them to name it."""
        return self.naming(trick)[:-1]

    def explain_mistake(self, named: Trick, card: AnyCard) -> list[Step]:
        """The row as it was laid, when the hidden card turned out to be another."""
        astray = phrase("lesson.astray", named=Named(named.hidden), card=Named(card))
        picture = cards_picture([named.hidden, card], [card], ["✕", "✓"])
        return [*self.naming(named), Step("magician", astray, picture)]

    @abstractmethod
    def number_sent(self, trick: Trick) -> int:
        """What the order of the row says."""

    def start_of(self, trick: Trick) -> AnyCard | None:
        """The card of the row that the magician starts from, if there is one."""
        return None

    def hard_features(self, trick: Trick) -> set[str]:
        """What makes a row harder than most: any of `WEAK_SPOTS`."""
        return set()

    @abstractmethod
    def skills(self, trick: Trick) -> Mapping[str, Task]:
        """Each part of the method as a task, set with this trick's cards. The names are from `SKILLS`."""

    @abstractmethod
    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        """All that comes before a whole hand. `example` is worked, and tasks may be set with the `other`."""

    @abstractmethod
    def ladder(self) -> Sequence["Method"]:
        """The tricks by which to learn this one, the easiest first. It is among them."""

    @abstractmethod
    def diagnose_row(self, laid: Trick, nearest: Trick) -> Correction:
        """`laid` holds what a wrong row was meant to send, and `nearest` is the right one most like it."""

    @abstractmethod
    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Correction:
        """If `answer` is the right card, it is the coin that was wrong."""


def check_method(method: object) -> Method:
    if not isinstance(method, Method):
        raise RulesError(f"{method!r} is not a method. Give one from fifthcard.protocol, such as Kleber().")
    return method


def check_arguments(convention: object, **sizes: object) -> None:
    if not isinstance(convention, Convention):
        raise RulesError(f'{convention!r} is not a Convention. Give one, such as Convention.named("chased").')
    for name, size in sizes.items():
        if not isinstance(size, Integral | None):
            raise RulesError(f"{name} cannot be {size!r}. Give a whole number.")


def sends(method: Method, row: Sequence[AnyCard], hidden: AnyCard, coin: str | None = None) -> bool:
    """A coin of None matches either side."""
    trick = method.sent_by(row)
    return trick is not None and trick.hidden == hidden and coin in (None, trick.coin)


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
