"""Cheney's method: its rules, joined to what teaches them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import cast

from fifthcard.protocol.cards import DECK, AnyCard, Card, Joker, sentence, spoken
from fifthcard.protocol.cheney import rules, skills, slips
from fifthcard.protocol.cheney.clock import HAND_SIZES, Clock
from fifthcard.protocol.cheney.explanation import coaching, explanation
from fifthcard.protocol.cheney.lesson import lesson
from fifthcard.protocol.convention import STANDARD, WORDS, Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.method import Diagnosis, Method, Trick, check_arguments, check_count, check_distinct
from fifthcard.protocol.parsing import parse_cards
from fifthcard.protocol.teaching.steps import Crib, Phrase, Step, comparison_rule
from fifthcard.protocol.teaching.tasks import Page, Task

_SIZES = (
    "The cheney method deals 5 cards from 52, 4 from 15 or 3 from 6: three cards send at most 6 steps, so a "
    "suit has 13. For other sizes choose the kleber method."
)


@dataclass(frozen=True)
class Cheney(Clock, Method):
    """Five cards from an ordinary deck; or, for beginners, three or four from a part of one."""

    convention: Convention = STANDARD
    _: KW_ONLY
    hand_size: int = 5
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
                    f"'{card}' has no suit. Type a card as 10D, or choose the kleber method for numbered "
                    "cards."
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

    def _row_and_hidden(self, trick: Trick) -> tuple[Sequence[Card], Card]:
        *shown, last = self._playing_cards([*trick.row, trick.hidden], self.hand_size, "hand")
        return shown, last

    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        if numbered:
            raise RulesError("The cheney method needs suits. For numbered cards choose the kleber method.")
        return self.deck_in_use

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        anchor, others = self.split(self._playing_cards(row, self.hand_size - 1, "row"))
        hidden = self.stepped(anchor, self.steps_sent(others))
        if hidden in others:
            raise RefusedError(
                Refusal.IMPOSSIBLE_ROW,
                f"This row sends {spoken(hidden)}, which is in it. Check the order, and which end comes "
                "first.",
            )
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
                others = [card for card in cards if card is not anchor and card is not hidden]
                tricks.append(Trick(self.laid(anchor, others, self.steps_between(anchor, hidden)), hidden))
        return tricks

    def summary(self, numbered: bool) -> str:
        table = f"The orders for 1 to 6 are {', '.join(self.table)}." if self.table != WORDS else ""
        parts = (
            rules.the_deck(self) if self.hand_size < 5 else "",
            f"Cards compare {comparison_rule(self.convention, self.suits)}." if self.hand_size > 3 else "",
            f"The count goes {self.convention.count}.",
            rules.the_anchor(self),
            table if self.hand_size == 5 else "",
        )
        return " ".join(filter(None, parts))

    def example_hand(self, deck: Sequence[AnyCard]) -> Sequence[AnyCard]:
        if self.hand_size == 5:
            return parse_cards("2C 10S 2H JC 8D")
        first, rest = self.suits[0], self.suits[1:]
        return [Card(1, first), *map(Card, (2, 5), rest), Card(self.most_steps + 2, first)]

    def explanation(self, trick: Trick) -> list[Step]:
        return explanation(self, *self._row_and_hidden(trick))

    def laying(self, trick: Trick) -> list[Step]:
        placing = [step for step in self.explanation(trick) if step.view == "row"][:1]
        return [*super().laying(trick), *placing * (self.convention.anchor != "first")]

    def number_sent(self, trick: Trick) -> int:
        return self.steps_sent(self.split(self._row_and_hidden(trick)[0])[1])

    def start_of(self, trick: Trick) -> AnyCard | None:
        return self.split(self._row_and_hidden(trick)[0])[0]

    def reading(self, trick: Trick) -> list[Step]:
        *steps, count = super().reading(trick)
        picture = count.picture | {"captions": [None, None]}
        return [*steps, Step(count.view, Phrase("cheney.says", count.text.facts), picture)]

    def coaching(self, trick: Trick) -> list[Step]:
        return coaching(self, *self._row_and_hidden(trick))

    def crib(self, numbered: bool) -> Crib:
        ascending = [Card(2, self.suits[0]), Card(5, self.suits[0]), Card(9, self.suits[0])]
        return rules.crib(self, ascending[: self.hand_size - 2])

    def skills(self, trick: Trick) -> Mapping[str, Task]:
        return skills.skills(self, *self._row_and_hidden(trick))

    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        return lesson(self, self._row_and_hidden(example)[0], self._row_and_hidden(other)[0])

    def ladder(self) -> Sequence[Method]:
        return [replace(self, hand_size=size) for size in HAND_SIZES]

    def hard_features(self, trick: Trick) -> set[str]:
        row, hidden = self._row_and_hidden(trick)
        anchor, others = self.split(row)
        ranks = [card.rank for card in others]
        features = {
            "tie": len(set(ranks)) < len(ranks),
            "ace": len(ranks) > 1 and 1 in ranks,
            "turn": self.turns_the_corner(anchor, hidden),
        }
        return {name for name, present in features.items() if present}

    def diagnose_row(self, laid: Trick, nearest: Trick) -> Diagnosis:
        return slips.diagnose_row(self, *self._row_and_hidden(laid), nearest)

    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Diagnosis:
        if not isinstance(answer, Card):
            return super().diagnose_answer(sent, answer)
        return slips.diagnose_answer(self, self._row_and_hidden(sent)[0], answer, sent)
