"""Kleber's method and Berlekamp's: their rules, joined to what teaches them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from math import factorial

from fifthcard.protocol.cards import AnyCard, Joker, sentence, spoken
from fifthcard.protocol.convention import STANDARD, Convention
from fifthcard.protocol.errors import CardError, Refusal, RefusedError, RulesError
from fifthcard.protocol.kleber import rules
from fifthcard.protocol.kleber.explanation import explanation
from fifthcard.protocol.kleber.lesson import lesson
from fifthcard.protocol.kleber.orders import in_order, order_number, place_among_unseen
from fifthcard.protocol.kleber.skills import skills
from fifthcard.protocol.kleber.slips import diagnose_answer, diagnose_row
from fifthcard.protocol.kleber.working import Working
from fifthcard.protocol.method import Diagnosis, Method, Trick, check_arguments, check_count, check_distinct
from fifthcard.protocol.teaching.steps import Crib, Step
from fifthcard.protocol.teaching.tasks import Page, Task

HAND_SIZES = range(2, 9)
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

    def __post_init__(self) -> None:
        check_arguments(
            self.convention, deck=self.deck, number_from=self.number_from, hand_size=self.hand_size
        )
        if self.hand_size is not None and self.hand_size not in self._hand_sizes():
            sizes = self._hand_sizes()
            allowed = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            raise RulesError(f"The {self.name} method takes hands of {allowed} cards, not {self.hand_size}.")
        if self.number_from is None or self.number_from < 0:
            raise RulesError(f"Cards cannot be numbered from {self.number_from}. Start from 0 or 1.")
        if self.deck is not None:
            self._check_deck(
                self.deck,
                self.hand_size or min(max(self.deck, self._hand_sizes()[0]), self._hand_sizes()[-1]),
            )

    def _hand_sizes(self) -> range:
        return HAND_SIZES

    def _largest_deck(self, hand_size: int) -> int:
        return factorial(hand_size) + hand_size - 1

    def _too_large(self, deck: int, hand_size: int) -> str:
        return (
            f"{hand_size} choices of the card to hide and {factorial(hand_size - 1)} orders of the rest make "
            f"{factorial(hand_size)} messages, and {deck - hand_size + 1} cards would be unseen"
        )

    def _check_deck(self, deck: int, hand_size: int) -> None:
        if deck < hand_size:
            raise RulesError(f"A deck of {deck} cannot deal a hand of {hand_size}. Choose a larger deck.")
        if deck > (largest := self._largest_deck(hand_size)):
            raise RulesError(
                f"A deck of {deck} is too large for hands of {hand_size}: "
                f"{self._too_large(deck, hand_size)}. Choose a deck of at most {largest}."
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

    def numbering(self, cards: Sequence[AnyCard], hidden: int) -> tuple[list[int], Sequence[AnyCard]]:
        """Each card's place in the deck, and the deck. `hidden` is 1 for a row and 0 for a hand."""
        sizes = [self.hand_size] if self.hand_size else self._hand_sizes()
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

    def unpack(self, shown: Sequence[int]) -> tuple[int, str | None]:
        """The order number and the coin that a row sends."""
        return order_number(shown), None

    def pack(self, shown: Sequence[int], order: int, coin: str | None) -> list[int]:
        return in_order(shown, order)

    def decode(self, row: Sequence[AnyCard]) -> Trick:
        shown, deck = self.numbering(row, hidden=1)
        order, coin = self.unpack(shown)
        hidden = place_among_unseen(shown, order)
        for value in sorted(shown):
            hidden += value <= hidden
        if hidden >= len(deck):
            raise RefusedError(
                Refusal.IMPOSSIBLE_ROW,
                f"This row sends a card beyond the deck's {len(deck)}. Check the order, and which end "
                "comes first.",
            )
        return Trick(tuple(row), deck[hidden], coin)

    def legal_tricks(self, hand: Sequence[AnyCard], coin: str | None = None) -> list[Trick]:
        self.check_coin(coin)
        values, deck = self.numbering(hand, hidden=0)
        shown, index = sorted(values), sum(values) % len(values)
        hidden = shown.pop(index)
        row = self.pack(shown, (hidden - index) // len(values), coin)
        return [Trick(tuple(deck[value] for value in row), deck[hidden], coin)]

    def explanation(self, trick: Trick) -> list[Step]:
        shown, deck = self.numbering(trick.row, hidden=1)
        order, coin = self.unpack(shown)
        return explanation(trick, deck, order, coin, self.convention)

    def _working(self, trick: Trick) -> Working:
        return Working(trick, self.numbering(trick.row, hidden=1)[1], self.convention, self.unpack)

    def crib(self, numbered: bool) -> Crib:
        return rules.crib(self.cards(numbered), self.row_length, self.sends_coin, self.convention)

    def skills(self, trick: Trick) -> Mapping[str, Task]:
        return skills(self._working(trick))

    def lesson(self, example: Trick, other: Trick) -> Iterable[Page]:
        return lesson(self._working(other), self.explanation(example))

    def number_sent(self, trick: Trick) -> int:
        return self._working(trick).order

    def ladder(self) -> Sequence[Method]:
        smaller = (size for size in BEGINNERS_HANDS if size in self._hand_sizes() and size <= self.row_length)
        return [*(replace(self, hand_size=size, deck=self._largest_deck(size)) for size in smaller), self]

    def diagnose_row(self, laid: Trick, nearest: Trick) -> Diagnosis:
        return diagnose_row(self._working(nearest), laid)

    def diagnose_answer(self, sent: Trick, answer: AnyCard) -> Diagnosis:
        return diagnose_answer(self._working(sent), answer)


@dataclass(frozen=True)
class Berlekamp(Kleber):
    """Five cards from up to 64, and a tossed coin: heads when the lowest card lies in the left half."""

    name = "berlekamp"
    sends_coin = True

    def _hand_sizes(self) -> range:
        return range(5, 6)

    def _largest_deck(self, hand_size: int) -> int:
        return 64

    def _too_large(self, deck: int, hand_size: int) -> str:
        return (
            f"there are 120 messages, and {deck - 4} unseen cards with two sides of a coin need "
            f"{2 * (deck - 4)}"
        )

    def unpack(self, shown: Sequence[int]) -> tuple[int, str | None]:
        others = list(shown)
        slot = others.index(min(others))
        del others[slot]
        return 6 * (slot % 2) + order_number(others), "HT"[slot // 2]

    def pack(self, shown: Sequence[int], order: int, coin: str | None) -> list[int]:
        lowest, *others = sorted(shown)
        row = in_order(others, order % 6)
        row.insert(2 * (coin == "T") + order // 6, lowest)
        return row
