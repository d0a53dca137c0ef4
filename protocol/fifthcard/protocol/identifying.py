"""Works out someone's convention from the way that they lay a few hands."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import reduce
from itertools import combinations, permutations, product
from typing import cast

from fifthcard.protocol.cards import AnyCard, Card
from fifthcard.protocol.cheney.method import Cheney
from fifthcard.protocol.convention import CHOICES, STANDARD, WORDS, Convention
from fifthcard.protocol.errors import CardError
from fifthcard.protocol.method import Trick, sends

Table = dict[int, str]
"""The words that are known to send some numbers of steps."""
Candidate = tuple[Cheney, Table]

MOST_STEPS = len(WORDS)
MOST_HANDS = 12
_HANDS_TRIED = 30
_ALL_STEPS = range(1, MOST_STEPS + 1)
_QUICK_HANDS = ((4, "CDHS", (8, 8, 8)), (2, "SHCD", (1, 7, 7)))
"""Steps, suits and ranks. Any other convention with the usual table lays one of them otherwise."""


def _is_usual(table: Table) -> bool:
    return all(WORDS[steps - 1] == word for steps, word in table.items())


def _fitting(candidates: list[Candidate], trick: Trick) -> list[Candidate]:
    """Those that could have laid it, each with what the row shows of its table."""
    fitting, hidden = [], cast(Card, trick.hidden)
    for method, table in candidates:
        anchor, three = method.split(cast(Sequence[Card], trick.row))
        steps, word = method.steps_between(anchor, hidden), method.word(three)
        consistent = table[steps] == word if steps in table else word not in table.values()
        if anchor.suit == hidden.suit and steps <= MOST_STEPS and consistent:
            fitting.append((method, table | {steps: word}))
    return fitting


def _favoured(candidates: list[Candidate]) -> list[Candidate]:
    """Nearly everyone uses the usual table, so those with it are told apart first."""
    return [each for each in candidates if _is_usual(each[1])] or candidates


def _convention_of(candidate: Candidate) -> Convention:
    method, table = candidate
    spare = (word for word in WORDS if word not in table.values())
    words = tuple(table.get(steps) or next(spare) for steps in range(1, MOST_STEPS + 1))
    return replace(method.convention, table=words)


class ConventionFinder:
    """Deal with `next_hand`, report each row with `lay`, and stop when `next_hand` gives None.

    Any convention but the standard one is confirmed with a further hand, since one slip can look like it.
    """

    def __init__(self, seed: int | None = None, is_quick: bool = False) -> None:
        """If it `is_quick`, two hands that are laid in the standard way are taken for proof of that."""
        self._random, self._is_quick = random.Random(seed), is_quick
        # The 720 tables are not listed: each row shows one entry of its candidate's table.
        self._everyone: list[Candidate] = [
            (Cheney(Convention(order=order, ace=ace, anchor=anchor, count=count, suits="".join(suits))), {})
            for order, ace, anchor, count in product(*CHOICES.values())
            for suits in permutations("CDHS")
        ]
        self._candidates = self._everyone
        self._laid: list[Trick] = []
        self._hand: list[Card] = []
        self._is_confirming = False

    def _deal(self, steps: int, suits: Sequence[str] = (), ranks: Sequence[int] = ()) -> list[Card]:
        # One pair only, so that there is one legal row; aces and ties, since only they tell rankings apart.
        suit, *others = suits or self._random.sample("CDHS", 4)
        start, tied = self._random.randint(1, 13), self._random.randint(2, 13)
        ranks = ranks or self._random.choices((1, tied, tied, self._random.randint(2, 13)), k=3)
        return [Card(start, suit), Card((start + steps - 1) % 13 + 1, suit), *map(Card, ranks, others)]

    def _deal_two_pairs(self) -> list[Card]:
        """Ranked by suit first, ranks count only between two cards of one suit."""
        first, second, third = self._random.sample("CDHS", 3)
        partners = [Card(self._random.randint(3, 13), suit) for suit in (first, second, third)]
        low = self._random.choice((1, 2))
        return [Card(low, first), Card(low, second), *partners]

    def _deals(self, wanted_steps: Sequence[int] = ()) -> list[list[Card]]:
        deals = [self._deal(self._random.choice(wanted_steps or _ALL_STEPS)) for _ in range(_HANDS_TRIED)]
        return deals + [self._deal_two_pairs() for _ in range(0 if wanted_steps else _HANDS_TRIED)]

    def _rivals_left(self, hand: Sequence[Card]) -> int:
        """How many pairs of candidates would lay this hand alike."""
        rows: Counter[object] = Counter()
        # The last with the usual table must still be told from those with another.
        rivals = favoured if len(favoured := _favoured(self._candidates)) > 1 else self._candidates
        for method, table in rivals[:: 1 + len(rivals) // 100]:
            trick = method.legal_tricks(hand)[0]
            anchor, three = method.split(cast(Sequence[Card], trick.row))
            ascending, steps = method.ascending(three), method.steps_sent(three)
            word = table.get(steps) or (WORDS[steps - 1] if _is_usual(table) else "")
            rows[anchor, trick.row.index(anchor), *(ascending["LMH".index(letter)] for letter in word)] += 1
        return sum(count * count for count in rows.values())

    def _confirming_hand(self, found: Convention) -> list[Card]:
        """One that the standard convention lays otherwise, as do most that fit all the rows but one."""
        all_but_one = combinations(self._laid, len(self._laid) - 1)
        rivals = [
            Cheney(_convention_of(each))
            for tricks in all_but_one
            for each in _favoured(reduce(_fitting, tricks, self._everyone))
        ]

        def lay_it_alike(hand: Sequence[Card]) -> tuple[bool, int]:
            tricks = {*Cheney(found).legal_tricks(hand)}
            alike = (not tricks.isdisjoint(each.legal_tricks(hand)) for each in (Cheney(), *rivals))
            return next(alike), sum(alike)

        return min((hand for _ in range(3) for hand in self._deals()), key=lay_it_alike)

    @property
    def _unseen_steps(self) -> list[int]:
        seen = self._candidates[0][1] if self._candidates else _ALL_STEPS
        return [steps for steps in _ALL_STEPS if steps not in seen]

    @property
    def _seems_standard(self) -> bool:
        return self._is_quick and all(sends(Cheney(), trick.row, trick.hidden) for trick in self._laid)

    @property
    def progress(self) -> str:
        """For the hand that has just been dealt."""
        number = len(self._laid) + 1
        if self._is_confirming:
            return f"Hand {number} of {number}, to make sure."
        if self._seems_standard:
            return f"Hand {number} of {len(_QUICK_HANDS)}."
        why = "That is not the usual rule, so it takes a few more hands. " if self._is_quick else ""
        return f"{why}Hand {number} of about {number + max(len(self._unseen_steps) - 1, 1)}."

    def next_hand(self) -> list[Card] | None:
        self._hand = []
        count, unseen = len(self._laid), self._unseen_steps
        if self._is_confirming or not self._candidates:
            return None
        if self._seems_standard:
            if count == len(_QUICK_HANDS):
                return None
            hand = self._deal(*_QUICK_HANDS[count])
        elif count < MOST_HANDS and (len(self._candidates) > 1 or len(unseen) > 1):
            # Five entries of a table settle the sixth.
            hand = min(self._deals(unseen if len(unseen) > 1 else ()), key=self._rivals_left)
        elif (found := self.result()) and found != STANDARD:
            hand, self._is_confirming = self._confirming_hand(found), True
        else:
            return None
        self._hand = self._random.sample(hand, len(hand))
        return self._hand

    def lay(self, row: Sequence[AnyCard]) -> None:
        """Raises `CardError` if that is no row of the hand that was dealt."""
        hidden = set(self._hand) - set(row)
        if len(row) != 4 or len(hidden) != 1:
            raise CardError("Give four different cards of the hand, in the order that you would lay them.")
        self._laid.append(trick := Trick(tuple(row), hidden.pop()))
        self._candidates = _fitting(self._candidates, trick)

    def result(self) -> Convention | None:
        """None if no convention lays the hands as they were laid."""
        if self._seems_standard:
            return STANDARD
        return _convention_of(_favoured(self._candidates)[0]) if self._candidates else None


def departures(convention: Convention) -> dict[str, str]:
    """The options that differ from the standard convention, spelt as on the command line."""
    return {
        option: value if isinstance(value, str) else ",".join(value)
        for option, value in asdict(convention).items()
        if value != getattr(STANDARD, option)
    }
