"""Cheney's method: its rules, joined to what teaches them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import cast

from fifthcard.protocol.cards import DECK, AnyCard, Card, Joker, sentence, spoken
from fifthcard.protocol.cheney import explanation, lesson, rules, slips
from fifthcard.protocol.cheney.clock import HAND_SIZES, Clock, Working
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError, impossible_row
from fifthcard.protocol.method import Correction, Method, Trick, check_arguments, check_count, check_distinct
from fifthcard.protocol.parsing import parse_cards
from fifthcard.protocol.teaching.steps import Crib, Phrase, Step
from fifthcard.protocol.teaching.tasks import Page, Task

_SIZES = (
    "The cheney method deals 5 cards from 52, 4 from 15 or 3 from 6: three cards send at most 6 steps, so a "
    "suit has 13. For other sizes choose the kleber method."
)


@dataclass(frozen=True)
class Cheney(Clock, Method):
    """Five cards from an ordinary deck; or, for beginners, three or four from a part of one."""

    name = "cheney"

    def __post_init__(self) -> None:
        check_arguments(self.convention, hand_size=self.hand_size)
        if self.hand_size not in HAND_SIZES:
            raise RulesError(_SIZES)

    @classmethod
    def configured(cls, convention: Convention, **sizes: int) -> Method:
        method = cls(convention, hand_size=sizes.get("hand_size", 5))
        if sizes.get("deck", len(method.deck_in_use)) != len(method.deck_in_use):
            raise RulesError(_SIZES)
        return method

    @property
    def row_length(self) -> int:
        return self.hand_size - 1

    @cached_property
    def _all_cards(self) -> frozenset[Card]:
        return frozenset(self.deck_in_use)

    def _playing_cards(self, cards: Sequence[AnyCard], count: int, what: str) -> Sequence[Card]:
        distinct = set(cards)
        if len(cards) == len(distinct) == count and distinct <= self._all_cards:
            return cast(Sequence[Card], cards)
        for card in cards:
            if isinstance(card, int):
                raise CardError(
                    f"'{card}' has no suit. "
                    "Type a card as 10D, or choose the kleber method for numbered cards."
                )
        check_count(cards, count, count, what)
        if any(isinstance(card, Joker) for card in cards):
            raise RefusedError(
                Refusal.JOKER, "This trick has no place for a joker. Swap it for another card."
            )
        check_distinct(cards)
        if strays := [card for card in cards if card in DECK and card not in self._all_cards]:
            raise CardError(f"{sentence(spoken(strays[0]))} is not in this trick. {rules.the_deck(self)}")
        raise CardError("Those are not cards of an ordinary deck.")

    def _working(self, trick: Trick) -> Working:
        *row, hidden = self._playing_cards(trick.hand, self.hand_size, "hand")
        return Working(self, row, hidden)

    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        if numbered:
            raise RulesError("The cheney method needs suits. For numbered cards choose the kleber method.")
        return self.deck_in_use

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        anchor, others = self.split(self._playing_cards(row, self.hand_size - 1, "row"))
        hidden = self.stepped(anchor, self.steps_sent(others))
        if hidden in others:
            raise impossible_row(f"This row sends {spoken(hidden)}, which is in it.")
        return Trick(tuple(row), hidden)

    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        self.check_coin(coin)
        # In this order the first pair is the rehearsed one: the first suit that repeats, and its lowest two.
        cards = sorted(
            self._playing_cards(hand, self.hand_size, "hand"), key=lambda card: (card.suit, card.rank)
        )
        tricks = []
        for anchor, hidden in combinations(cards, 2):
            if anchor.suit == hidden.suit:
                if self.steps_between(anchor, hidden) > self.most_steps:
                    anchor, hidden = hidden, anchor
                tricks.append(Trick(self.laid(cards, anchor, hidden), hidden))
        return tricks

    def summary(self, numbered: bool) -> str:
        return rules.summary(self)

    def crib(self, numbered: bool) -> Crib:
        return rules.crib(self)

    def example(self, numbered: bool) -> Trick:
        if self.hand_size == 5:
            return self.advise(parse_cards("2C 10S 2H JC 8D"))
        one_of_each_suit = map(Card, (1, 2, 5), self.suits)
        return self.advise([*one_of_each_suit, Card(self.most_steps + 2, self.suits[0])])

    def explanation(self, trick: Trick) -> list[Step]:
        return explanation.explanation(self._working(trick))

    def laying(self, trick: Trick) -> list[Step]:
        steps = super().laying(trick)
        # The magician's first step says where the anchor lies.
        return steps if self.convention.anchor == "first" else [*steps, self.naming(trick)[0]]

    def coaching(self, trick: Trick) -> list[Step]:
        return explanation.coaching(self._working(trick))

    def explain_mistake(self, named: Trick, card: AnyCard) -> list[Step]:
        """It does not call the card that the row sends the hidden one."""
        *steps, count, astray = super().explain_mistake(named, card)
        picture = count.picture | {"captions": [None, None]}
        return [*steps, Step(count.view, Phrase("cheney.says", count.text.facts), picture), astray]

    def number_sent(self, trick: Trick) -> int:
        return self._working(trick).steps

    def start_of(self, trick: Trick) -> AnyCard | None:
        return self._working(trick).anchor

    def hard_features(self, trick: Trick) -> set[str]:
        working = self._working(trick)
        ranks_an_ace = working.aces and len(working.others) > 1
        features = {"tie": working.has_tie, "ace": ranks_an_ace, "turn": working.turns_the_corner}
        return {name for name, present in features.items() if present}

    def skills(self, trick: Trick) -> Mapping[str, Task]:
        return lesson.skills(self._working(trick))

    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        return lesson.lesson(self._working(example), self._working(other))

    def ladder(self) -> Sequence[Method]:
        return [replace(self, hand_size=size) for size in HAND_SIZES]

    def diagnose_row(self, laid: Trick, nearest: Trick) -> Correction:
        return slips.diagnose_row(self._working(laid), nearest)

    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Correction:
        (card,) = self._playing_cards([answer], 1, "guess")
        return slips.diagnose_answer(self._working(sent), card)
