"""Kleber's method and Berlekamp's: their rules, joined to what teaches them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from math import factorial

from fifthcard.protocol.cards import AnyCard, Joker, sentence, spoken
from fifthcard.protocol.convention import STANDARD, Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError, impossible_row
from fifthcard.protocol.kleber import explanation, lesson, rules, slips
from fifthcard.protocol.kleber.orders import pack, place_among_unseen, unpack
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import Correction, Method, Trick, check_arguments, check_count, check_distinct
from fifthcard.protocol.teaching.steps import Crib, Step, comparison_rule
from fifthcard.protocol.teaching.tasks import Page, Task

BEGINNERS_HANDS = 3, 4
ORDINARY_DECK = 52


@dataclass(frozen=True)
class Kleber(Method):
    """Two to eight cards from a deck of up to n! + n - 1, numbered or real."""

    convention: Convention = STANDARD
    """Its order, suits and ace number the real cards; the jokers BJ and RJ follow them."""
    _: KW_ONLY
    deck: int | None = None
    """By default 52 for real cards, and the largest possible for numbers."""
    number_from: int = 0
    """The number printed on the lowest card."""
    hand_size: int | None = None
    """By default it follows from the cards given, and the camera takes it to be five."""
    name = "kleber"
    _hand_sizes = range(2, 9)

    def __post_init__(self) -> None:
        check_arguments(
            self.convention, deck=self.deck, number_from=self.number_from, hand_size=self.hand_size
        )
        fewest, most = self._hand_sizes[0], self._hand_sizes[-1]
        if self.hand_size is not None and self.hand_size not in self._hand_sizes:
            allowed = f"{fewest} to {most}" if fewest < most else most
            raise RulesError(f"The {self.name} method takes hands of {allowed} cards, not {self.hand_size}.")
        if self.number_from is None or self.number_from < 0:
            raise RulesError(f"Cards cannot be numbered from {self.number_from}. Start from 0 or 1.")
        if self.deck is not None:
            self._check_deck(self.deck, self.hand_size or min(max(self.deck, fewest), most))

    def _largest_deck(self, hand_size: int) -> int:
        """There must be a message for each unseen card, or with a coin two."""
        return factorial(hand_size) // (2 if self.sends_coin else 1) + hand_size - 1

    def _check_deck(self, deck: int, hand_size: int) -> None:
        if deck < hand_size:
            raise RulesError(f"A deck of {deck} cannot deal a hand of {hand_size}. Choose a larger deck.")
        if deck > (largest := self._largest_deck(hand_size)):
            orders, unseen = factorial(hand_size - 1), deck - hand_size + 1
            coin = f", which with two sides of a coin need {2 * unseen}" if self.sends_coin else ""
            raise RulesError(
                f"A deck of {deck} is too large for hands of {hand_size}: {hand_size} choices of the card to "
                f"hide and {orders} orders of the rest make {hand_size * orders} messages, and {unseen} "
                f"cards would be unseen{coin}. Choose a deck of at most {largest}."
            )

    @property
    def row_length(self) -> int:
        return (self.hand_size or 5) - 1

    @cached_property
    def _real_cards(self) -> tuple[AnyCard, ...]:
        return (*self.convention.places, Joker.BLACK, Joker.RED)

    def _deck_of(self, numbered: bool, hand_size: int) -> Sequence[AnyCard]:
        size = self.deck or (self._largest_deck(hand_size) if numbered else ORDINARY_DECK)
        self._check_deck(size, hand_size)
        return range(self.number_from, self.number_from + size) if numbered else self._real_cards[:size]

    def cards(self, numbered: bool = False) -> Sequence[AnyCard]:
        return self._deck_of(numbered, self.row_length + 1)

    def _numbering(self, cards: Sequence[AnyCard], hidden: int) -> tuple[list[int], Sequence[AnyCard]]:
        """Each card's place in the deck, and the deck. `hidden` is 1 for a row and 0 for a hand."""
        sizes = [self.hand_size] if self.hand_size else self._hand_sizes
        check_count(cards, sizes[0] - hidden, sizes[-1] - hidden, "row" if hidden else "hand")
        numbered = isinstance(cards[0], int)
        if any(isinstance(card, int) != numbered for card in cards):
            raise CardError("Numbers and playing cards are mixed. Give one kind only.")
        deck = self._deck_of(numbered, len(cards) + hidden)
        for card in cards:
            if card in deck:
                continue
            if isinstance(card, Joker):
                raise RefusedError(
                    Refusal.JOKER,
                    "A joker counts only when typed as BJ or RJ, in a deck of 54. Swap it for another card.",
                )
            raise CardError(
                f"{sentence(spoken(card))} is not in this deck, which runs from {deck[0]} to {deck[-1]}. "
                "Check the deck's size, and the number that it starts from."
            )
        check_distinct(cards)
        return [deck.index(card) for card in cards], deck

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        shown, deck = self._numbering(row, hidden=1)
        order, coin = unpack(shown, self.sends_coin)
        hidden = place_among_unseen(shown, order)
        for value in sorted(shown):
            hidden += value <= hidden
        if hidden >= len(deck):
            raise impossible_row(f"This row sends a card beyond the deck's {len(deck)}.")
        return Trick(tuple(row), deck[hidden], coin)

    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        self.check_coin(coin)
        values, deck = self._numbering(hand, hidden=0)
        shown, index = sorted(values), sum(values) % len(values)
        hidden = shown.pop(index)
        row = pack(shown, (hidden - index) // len(values), coin)
        return [Trick(tuple(deck[value] for value in row), deck[hidden], coin)]

    def _working(self, trick: Trick) -> Working:
        return Working(
            trick, self._deck_of(isinstance(trick.hidden, int), len(trick.row) + 1), self.convention
        )

    def summary(self, numbered: bool) -> str:
        deck, hands = self.cards(numbered), f"Hands of {self.row_length + 1}"
        if numbered:
            return f"{hands} from cards numbered {deck[0]} to {deck[-1]}."
        return f"{hands} from {len(deck)} cards, which compare {comparison_rule(self.convention)}."

    def crib(self, numbered: bool) -> Crib:
        return rules.crib(self.cards(numbered), self.row_length, self.sends_coin, self.convention)

    def example(self, numbered: bool) -> Trick:
        deck, size = self.cards(numbered), self.row_length + 1
        evenly_spread = [deck[(2 * place + 1) * len(deck) // (2 * size)] for place in range(size)]
        return self.legal_tricks(evenly_spread, "H" if self.sends_coin else None)[0]

    def explanation(self, trick: Trick) -> list[Step]:
        return explanation.explanation(self._working(trick))

    def number_sent(self, trick: Trick) -> int:
        return self._working(trick).order

    def skills(self, trick: Trick) -> Mapping[str, Task]:
        return lesson.skills(self._working(trick))

    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        return lesson.lesson(self._working(other), self.explanation(example))

    def ladder(self) -> Sequence[Method]:
        smaller = (size for size in BEGINNERS_HANDS if size in self._hand_sizes and size <= self.row_length)
        return [*(replace(self, hand_size=size, deck=self._largest_deck(size)) for size in smaller), self]

    def diagnose_row(self, laid: Trick, nearest: Trick) -> Correction:
        return slips.diagnose_row(self._working(nearest), laid)

    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Correction:
        return slips.diagnose_answer(self._working(sent), answer)


@dataclass(frozen=True)
class Berlekamp(Kleber):
    """Five cards from up to 64, and a tossed coin: heads when the lowest card lies in the left half."""

    name = "berlekamp"
    sends_coin = True
    _hand_sizes = range(5, 6)
