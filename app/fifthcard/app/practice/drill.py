"""Deals exercises, marks them, and leans towards what goes wrong."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifthcard.app.config.setup import SetupError
from fifthcard.app.store.records import Progress, Record, Records
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.cards import counted, joined
from fifthcard.protocol.method import WEAK_SPOT_OF_SLIP, WEAK_SPOTS
from fifthcard.protocol.teaching.lessons import as_assistant, as_magician
from fifthcard.protocol.teaching.tasks import SKILLS, Answer, Outcome, Task

_DEALS_TRIED = 200
RIGHT_ANSWERS_TO_MEND = 3
LONGEST_THOUGHT_S = 180
"""An answer that takes longer came after a break."""


def drills_of(method: Method, numbered: bool) -> dict[str, str]:
    """The name and the title of each."""
    skills = method.skills(method.example(numbered))
    whole = {"assistant": "a whole hand, as the assistant", "magician": "a whole row, as the magician"}
    return whole | {name: title for name, title in SKILLS.items() if name in skills}


@dataclass
class Exercise:
    method: Method
    task: Task
    trick: Trick | None = None
    """None in a lesson."""
    dealt_at: float = 0.0
    hints_given: int = 0
    tries: int = 0
    was_helped: bool = False
    """Whether the last try had a hint."""

    @property
    def hand(self) -> frozenset[AnyCard]:
        """The cards that may be laid under the camera. Empty unless the task is to lay a whole hand."""
        task, length = self.task, self.method.row_length
        is_a_hand = (len(task.choices), task.places) == (length + 1, length) and not task.asks_number
        return frozenset(task.choices if is_a_hand else ())

    def counts(self, outcome: Outcome) -> bool:
        """Only a first try does, and a right one only if it had no hint."""
        return self.tries == 1 and not (outcome.right and self.was_helped)

    def mark(self, answer: Answer) -> Outcome:
        """The hints then begin again, and lead to the answer that the correction gave."""
        outcome = self.task.mark(answer)
        self.tries += 1
        self.task = replace(self.task, hints=outcome.hints or self.task.hints)
        self.was_helped, self.hints_given = self.hints_given > 0, 0
        return outcome

    def hint(self) -> None:
        self.hints_given = min(self.hints_given + 1, len(self.task.hints))


class Drill:
    """Time is passed in, in seconds from any start."""

    def __init__(
        self,
        method: Method,
        name: str,
        numbered: bool = False,
        seed: int | None = None,
        records: Records | None = None,
    ) -> None:
        if name not in (drills := drills_of(method, numbered)):
            raise SetupError(f"This trick has no drill of '{name[:40]}'. Choose from {', '.join(drills)}.")
        self.method, self.name = method, name
        self.deck = method.cards(numbered)
        self._random, self._records = random.Random(seed), records or Records()
        # A seed must deal the same whatever has gone before.
        self._trouble = Counter(self._records.of(method).trouble) if seed is None else Counter[str]()

    def _trick_from(self, hand: Sequence[AnyCard]) -> Trick:
        return self._random.choice(self.method.legal_tricks(hand, self.method.toss(self._random)))

    def _random_trick(self) -> Trick:
        weak = sorted((+self._trouble).elements())
        wanted = {self._random.choice(weak)} if weak and self._random.random() < 0.7 else set()
        for _ in range(_DEALS_TRIED):
            trick = self._trick_from(self._random.sample(self.deck, self.method.row_length + 1))
            if wanted <= self.method.hard_features(trick):
                break
        return trick

    def deal(self, at: float, hand: Sequence[AnyCard] = (), trick: Trick | None = None) -> Exercise:
        """From the user's own hand, if one is given. With a `trick`, an earlier exercise is set again."""
        trick = trick or (self._trick_from(hand) if hand else self._random_trick())
        if self.name == "assistant":
            task = as_assistant(self.method, trick, hand or self._random.sample(trick.hand, len(trick.hand)))
        elif self.name == "magician":
            task = as_magician(self.method, trick, self.deck)
        else:
            task = self.method.skills(trick)[self.name]
        return Exercise(self.method, task, trick, at)

    def mark(self, exercise: Exercise, answer: Answer, at: float, after_a_break: bool = False) -> Outcome:
        outcome, seconds = exercise.mark(answer), at - exercise.dealt_at
        thought = None if after_a_break or seconds > LONGEST_THOUGHT_S else seconds
        if not exercise.counts(outcome):
            return outcome
        blamed = {WEAK_SPOT_OF_SLIP[slip] for slip in outcome.slips if slip in WEAK_SPOT_OF_SLIP}
        spots = blamed or outcome.hard_features
        change = Counter(dict.fromkeys(sorted(spots), -1 if outcome.right else RIGHT_ANSWERS_TO_MEND))
        self._trouble += change

        def with_this_answer(progress: Progress) -> Progress:
            record = progress.drills.get(self.name, Record()).after(outcome.right, thought)
            drills, trouble = {**progress.drills, self.name: record}, Counter(progress.trouble) + change
            return Progress(progress.learnt, drills, dict(trouble))

        self._records.change(self.method, with_this_answer)
        return outcome

    @property
    def record(self) -> Record:
        return self._records.of(self.method).drills.get(self.name, Record())

    @property
    def summary(self) -> str:
        record, trouble = self.record, Counter(self._records.of(self.method).trouble)
        if not record.answered:
            return "No answers yet."
        weak = [WEAK_SPOTS[spot] for spot, count in trouble.most_common() if count > 0 and spot in WEAK_SPOTS]
        score = f"{record.right} right of {counted(record.answered, 'hand')}."
        parts = [score, f"Streak {record.streak} (best {record.best_streak})."]
        if (timed := record.answered - record.untimed) > 0:
            parts.append(f"Average time {record.seconds / timed:.1f} s.")
        if record.fastest:
            parts.append(f"Fastest {record.fastest:.1f} s.")
        return " ".join([*parts, f"To work on: {joined(weak)}."] if weak else parts)
