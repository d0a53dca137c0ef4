"""Deals exercises, marks them, and leans towards what goes wrong."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from fifthcard.protocol import AnyCard, CardError, Method, Trick
from fifthcard.protocol.cards import counted, listed
from fifthcard.protocol.explaining import Step, explain
from fifthcard.protocol.method import check_count, check_distinct
from fifthcard.protocol.slips import check_answer, check_row

Role = Literal["magician", "assistant"]
ROLES: tuple[Role, ...] = get_args(Role)

_DEALS_TRIED = 200


@dataclass(frozen=True)
class Exercise:
    cards: tuple[AnyCard, ...]
    """The row for a magician, the hand for an assistant."""
    trick: Trick
    dealt_at: float


@dataclass(frozen=True)
class Mark:
    right: bool
    slips: tuple[str, ...]
    message: str
    steps: list[Step]
    seconds: float


class Drill:
    """Time is passed in, in seconds from any start."""

    def __init__(self, method: Method, role: Role, numbered: bool = False, seed: int | None = None) -> None:
        self.method, self.role = method, role
        self.deck = method.cards(numbered)
        self._random = random.Random(seed)
        self._trouble: Counter[str] = Counter()
        self.answered = self.right = self.streak = self.best_streak = 0
        self._seconds = 0.0

    def _trick_from(self, hand: Sequence[AnyCard]) -> Trick:
        coin = self._random.choice("HT") if self.method.sends_coin else None
        return self._random.choice(self.method.legal_tricks(hand, coin))

    def _random_trick(self) -> Trick:
        weak = sorted((+self._trouble).elements())
        wanted = {self._random.choice(weak)} if weak and self._random.random() < 0.7 else set()
        for _ in range(_DEALS_TRIED):
            trick = self._trick_from(self._random.sample(self.deck, self.method.row_length + 1))
            if wanted <= self.method.hard_features(trick):
                break
        return trick

    def deal(self, at: float, hand: Sequence[AnyCard] = ()) -> Exercise:
        """From the user's own hand, if one is given."""
        trick = self._trick_from(hand) if hand else self._random_trick()
        cards = (*trick.row, trick.hidden)
        shown = (
            trick.row if self.role == "magician" else tuple(hand or self._random.sample(cards, len(cards)))
        )
        return Exercise(shown, trick, at)

    def mark(self, exercise: Exercise, answer: Sequence[AnyCard], at: float, coin: str | None = None) -> Mark:
        """A magician answers with one card and an assistant with a row.

        What is neither raises, and is not counted.
        """
        trick = exercise.trick
        if self.role == "magician":
            if len(answer) != 1 or answer[0] not in self.deck:
                raise CardError(f"Name one card of the deck, such as {self.deck[len(self.deck) // 2]}.")
            if self.method.sends_coin and coin is None:
                raise CardError("Name the coin too: heads or tails.")
            correction = check_answer(self.method, trick.row, answer[0], coin)
        else:
            check_count(answer, len(trick.row), len(trick.row), "row")
            check_distinct(answer)
            if not set(answer) <= set(exercise.cards):
                raise CardError(f"Lay only cards of the hand: {listed(exercise.cards)}.")
            (hidden,) = set(exercise.cards) - set(answer)
            correction = check_row(self.method, answer, hidden, trick.coin)
            trick = correction.repaired if correction else Trick(tuple(answer), hidden, trick.coin)

        seconds = at - exercise.dealt_at
        self._count(correction is None, seconds)
        if correction is None:
            self._trouble = +(self._trouble - Counter(self.method.hard_features(trick)))
            return Mark(True, (), f"Right. {trick.message}.", [], seconds)
        behind = self.method.feature_behind_slip
        blamed = {behind[slip] for slip in correction.slips if slip in behind}
        self._trouble.update(dict.fromkeys(blamed or self.method.hard_features(trick), 3))
        steps = explain(
            self.method, trick, ("assistant",) if self.role == "assistant" else ("row", "magician")
        )
        return Mark(False, correction.slips, correction.message, steps, seconds)

    def _count(self, right: bool, seconds: float) -> None:
        self.answered += 1
        self.right += right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
        self._seconds += seconds

    @property
    def summary(self) -> str:
        if not self.answered:
            return "No hands played yet."
        return (
            f"{self.right} right of {counted(self.answered, 'hand')}. Streak {self.streak}, best "
            f"{self.best_streak}. {self._seconds / self.answered:.1f} s a hand."
        )
