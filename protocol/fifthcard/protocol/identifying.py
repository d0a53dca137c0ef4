"""Works out someone's convention from the way that they lay a few hands."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import permutations, product
from typing import cast

from fifthcard.protocol.cards import Card
from fifthcard.protocol.cheney import Cheney
from fifthcard.protocol.convention import CHOICES, STANDARD, WORDS, Convention

Table = dict[int, str]
"""The words that are known to send some numbers of steps."""

MOST_STEPS = len(WORDS)
MOST_HANDS = 12
_HANDS_TRIED = 30


def _all_but_the_table() -> Iterator[Cheney]:
    for order, ace, anchor, count in product(*CHOICES.values()):
        for suits in permutations("CDHS"):
            yield Cheney(Convention(order=order, ace=ace, anchor=anchor, count=count, suits="".join(suits)))


def _is_usual(table: Table) -> bool:
    return all(WORDS[steps - 1] == word for steps, word in table.items())


class ConventionFinder:
    """Deal with `next_hand`, report each row with `lay`, and stop when `next_hand` gives None."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        # The 720 tables are not listed: each row shows one entry of its candidate's table.
        self._candidates: list[tuple[Cheney, Table]] = [(method, {}) for method in _all_but_the_table()]
        self._steps_seen: set[int] = set()
        self._hands_laid = 0

    def _favoured(self) -> list[tuple[Cheney, Table]]:
        """Nearly everyone uses the usual table, so those with it are told apart first."""
        return [each for each in self._candidates if _is_usual(each[1])] or self._candidates

    def _deal(self, steps: int) -> list[Card]:
        # One pair only, so that there is one legal row; aces and ties, since only they tell rankings apart.
        suit, *others = self._random.sample("CDHS", 4)
        start, tied = self._random.randint(1, 13), self._random.randint(2, 13)
        ranks = self._random.choices((1, tied, tied, self._random.randint(2, 13)), k=3)
        return [Card(start, suit), Card((start + steps - 1) % 13 + 1, suit), *map(Card, ranks, others)]

    def _deal_two_pairs(self) -> list[Card]:
        """Ranked by suit first, ranks count only between two cards of one suit."""
        first, second, third = self._random.sample("CDHS", 3)
        partners = [Card(self._random.randint(3, 13), suit) for suit in (first, second, third)]
        low = self._random.choice((1, 2))
        return [Card(low, first), Card(low, second), *partners]

    def _rivals_left(self, hand: Sequence[Card]) -> int:
        """How many pairs of candidates would lay this hand alike."""
        rows: Counter[object] = Counter()
        # The last with the usual table must still be told from those with another.
        rivals = favoured if len(favoured := self._favoured()) > 1 else self._candidates
        for method, table in rivals[:: 1 + len(rivals) // 100]:
            trick = method.legal_tricks(hand)[0]
            anchor, three = method.split(cast(Sequence[Card], trick.row))
            ascending, steps = method.ascending(three), method.steps_sent(three)
            word = table.get(steps) or (WORDS[steps - 1] if _is_usual(table) else "")
            rows[anchor, trick.row.index(anchor), *(ascending["LMH".index(letter)] for letter in word)] += 1
        return sum(count * count for count in rows.values())

    def next_hand(self) -> list[Card] | None:
        unseen = sorted(set(range(1, MOST_STEPS + 1)) - self._steps_seen)
        # Five entries of a table settle the sixth.
        if (
            not self._candidates
            or self._hands_laid >= MOST_HANDS
            or (len(self._candidates) == 1 and len(unseen) <= 1)
        ):
            return None
        choices = unseen if len(unseen) > 1 else range(1, MOST_STEPS + 1)
        deals = [self._deal(self._random.choice(choices)) for _ in range(_HANDS_TRIED)]
        deals += [self._deal_two_pairs() for _ in range(_HANDS_TRIED if len(unseen) <= 1 else 0)]
        hand = min(deals, key=self._rivals_left)
        return self._random.sample(hand, len(hand))

    def lay(self, row: Sequence[Card], hidden: Card) -> None:
        fitting = []
        for method, table in self._candidates:
            anchor, three = method.split(row)
            steps, word = method.steps_between(anchor, hidden), method.word(three)
            consistent = table[steps] == word if steps in table else word not in table.values()
            if anchor.suit == hidden.suit and steps <= MOST_STEPS and consistent:
                fitting.append((method, table | {steps: word}))
                self._steps_seen.add(steps)
        self._candidates = fitting
        self._hands_laid += 1

    def result(self) -> Convention | None:
        """None if no convention lays the hands as they were laid."""
        if not self._candidates:
            return None
        method, table = self._favoured()[0]
        spare = (word for word in WORDS if word not in table.values())
        return replace(
            method.convention,
            table=tuple(table.get(steps) or next(spare) for steps in range(1, MOST_STEPS + 1)),
        )


def departures(convention: Convention) -> dict[str, str]:
    """The options that differ from the standard convention, spelt as on the command line."""
    return {
        option: value if isinstance(value, str) else ",".join(value)
        for option, value in asdict(convention).items()
        if value != getattr(STANDARD, option)
    }
