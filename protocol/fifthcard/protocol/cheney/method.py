"""Cheney's method: its rules, joined to what teaches them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar, cast

from fifthcard.protocol.cards import DECK, AnyCard, Card, Joker, spoken
from fifthcard.protocol.cheney.clock import MOST_STEPS, Clock
from fifthcard.protocol.cheney.crib import crib
from fifthcard.protocol.cheney.explanation import explanation
from fifthcard.protocol.cheney.slips import SORTED_BEFORE_READING, laying_slips, reading_slips, row_fault
from fifthcard.protocol.convention import STANDARD, WORDS, Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.method import Method, Trick, check_count, check_distinct, sends
from fifthcard.protocol.parsing import parse_cards
from fifthcard.protocol.teaching import Crib, Slip, Step, comparison_rule

_ALL_CARDS = frozenset(DECK)


def _playing_cards(cards: Sequence[AnyCard], count: int, what: str) -> Sequence[Card]:
    distinct = set(cards)
    if len(cards) == len(distinct) == count and distinct <= _ALL_CARDS:
        return cast(Sequence[Card], cards)
    for card in cards:
        if isinstance(card, int):
            raise CardError(
                f"'{card}' has no suit. Type a card as 10D, or choose the kleber method for numbered cards."
            )
    check_count(cards, count, count, what)
    if any(isinstance(card, Joker) for card in cards):
        raise RefusedError(Refusal.JOKER, "This trick has no place for a joker. Swap it for another card.")
    check_distinct(cards)
    raise CardError("Those are not cards of an ordinary deck.")


def _row_and_hidden(row: Sequence[AnyCard], hidden: AnyCard) -> tuple[Sequence[Card], Card]:
    *shown, last = _playing_cards([*row, hidden], 5, "hand")
    return shown, last


@dataclass(frozen=True)
class Cheney(Clock, Method):
    """Five cards from an ordinary deck."""

    convention: Convention = STANDARD
    name = "cheney"
    feature_behind_slip: ClassVar[Mapping[str, str]] = {**Method.feature_behind_slip, "past-the-king": "turn"}

    @classmethod
    def configured(cls, convention: Convention, **sizes: int) -> Method:
        if sizes.get("deck", 52) != 52 or sizes.get("hand_size", 5) != 5:
            raise RulesError(
                "The cheney method deals 5 cards from 52: three cards send at most 6 steps, so a suit has "
                "13. For other sizes choose the kleber method."
            )
        return cls(convention)

    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        if numbered:
            raise RulesError("The cheney method needs suits. For numbered cards choose the kleber method.")
        return DECK

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        anchor, three = self.split(_playing_cards(row, 4, "row"))
        hidden = self.stepped(anchor, self.steps_sent(three))
        if hidden in three:
            raise RefusedError(
                Refusal.IMPOSSIBLE_ROW,
                f"This row sends {spoken(hidden)}, which is in it. Check the order, and which end comes "
                "first.",
            )
        return Trick(tuple(row), hidden)

    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        self.check_coin(coin)
        # In this order the first pair is the rehearsed one: the first suit that repeats, and its lowest two.
        cards = sorted(_playing_cards(hand, 5, "hand"), key=lambda card: (card.suit, card.rank))
        tricks = []
        for anchor, hidden in combinations(cards, 2):
            if anchor.suit == hidden.suit:
                if self.steps_between(anchor, hidden) > MOST_STEPS:
                    anchor, hidden = hidden, anchor
                three = [card for card in cards if card is not anchor and card is not hidden]
                tricks.append(Trick(self.laid(anchor, three, self.steps_between(anchor, hidden)), hidden))
        return tricks

    def summary(self, numbered: bool) -> str:
        convention = self.convention
        anchor = "where the sum of the four says" if convention.anchor == "sum-mod-4" else convention.anchor
        table = (
            "" if convention.table == WORDS else f" The orders for 1 to 6 are {', '.join(convention.table)}."
        )
        return (
            f"Cards compare {comparison_rule(convention)}. The card that gives the suit lies {anchor}, and "
            f"the count goes {convention.count}.{table}"
        )

    def example_hand(self, deck: Sequence[AnyCard]) -> Sequence[AnyCard]:
        return parse_cards("2C 10S 2H JC 8D")

    def explanation(self, trick: Trick) -> list[Step]:
        return explanation(self, *_row_and_hidden(trick.row, trick.hidden))

    def crib(self) -> Crib:
        return crib(self)

    def compared_cards(self, row: Sequence[AnyCard]) -> Sequence[AnyCard]:
        _, three = self.split(_playing_cards(row, 4, "row"))
        return three

    def hard_features(self, trick: Trick) -> set[str]:
        row, hidden = _row_and_hidden(trick.row, trick.hidden)
        anchor, _ = self.split(row)
        turns_the_corner = (hidden.rank - anchor.rank) * self.direction < 0
        return super().hard_features(trick) | ({"turn"} if turns_the_corner else set())

    def laying_slips(self, row: Sequence[AnyCard], hidden: AnyCard) -> Iterable[Slip]:
        return laying_slips(self, *_row_and_hidden(row, hidden))

    def reading_slips(self, row: Sequence[AnyCard], answer: AnyCard) -> Iterator[Slip]:
        if not isinstance(answer, Card):
            return
        shown = _playing_cards(row, 4, "row")
        if sends(self, self.ascending(shown), answer):
            yield SORTED_BEFORE_READING
        yield from reading_slips(self, shown, answer)

    def row_fault(self, laid: Trick, repaired: Trick) -> Slip:
        return row_fault(self, *_row_and_hidden(laid.row, laid.hidden))
