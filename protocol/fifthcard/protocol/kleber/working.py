"""One trick's arithmetic, and the words and pictures for it."""

from collections.abc import Sequence
from math import factorial

from fifthcard.protocol.cards import AnyCard, spelt, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import in_order, order_number, place_among_unseen, unpack
from fifthcard.protocol.method import COIN_NAMES, Trick
from fifthcard.protocol.teaching.steps import Picture, cards_picture

GROUPS_PICTURED = 3
ORDERS_PICTURED = 6


class Working:
    """A card's number is its place in the deck."""

    def __init__(self, trick: Trick, deck: Sequence[AnyCard], convention: Convention) -> None:
        self.trick, self.deck, self.convention = trick, deck, convention
        self.row, self.hidden, self.has_coin = trick.row, trick.hidden, trick.coin is not None
        self.hand = sorted(trick.hand, key=deck.index)
        self.size = len(self.hand)
        self.shown = self.numbers(self.row)
        self.hidden_number = deck.index(self.hidden)
        self.skipped = self.hand.index(self.hidden)
        """How many cards of the row are below the hidden one."""
        self.order = self.order_of(self.row)
        self.shortfall = -sum(self.shown) % self.size
        """What the row's sum needs to reach a multiple of the hand's size."""
        self.place = place_among_unseen(self.shown, self.order)

    def numbers(self, cards: Sequence[AnyCard]) -> list[int]:
        return [self.deck.index(card) for card in cards]

    def order_of(self, row: Sequence[AnyCard]) -> int:
        return unpack(self.numbers(row), self.has_coin)[0]

    def sent_by(self, row: Sequence[AnyCard]) -> str:
        order, coin = unpack(self.numbers(row), self.has_coin)
        return f"{order} and {COIN_NAMES[coin]}" if coin else str(order)

    def picture(self, cards: Sequence[AnyCard], marked: Sequence[AnyCard] = ()) -> Picture:
        return cards_picture(cards, marked, self.numbers(cards))

    def _groups_picture(self, groups: dict[int, list[int]], chosen: int) -> Picture:
        tiles = [
            {"number": number, "cards": [spelt(self.deck[value]) for value in values]}
            for number, values in groups.items()
        ]
        return {"kind": "groups", "groups": tiles, "chosen": chosen, "marked": []}

    def unseen_picture(self) -> Picture:
        """The unseen cards about the hidden one, in groups of a hand's size."""
        size, unseen = self.size, [value for value in range(len(self.deck)) if value not in self.shown]
        last = min(max(self.order + 1, GROUPS_PICTURED - 1), (len(unseen) - 1) // size)
        numbers = range(last + 1)[-GROUPS_PICTURED:]
        groups = {number: unseen[size * number : size * (number + 1)] for number in numbers}
        return self._groups_picture(groups, self.order) | {"marked": [spelt(self.hidden)]}

    def orders_picture(self) -> Picture:
        """The page of the dictionary that holds the row. With a coin, those are orders of the other three."""
        values = [value for value in self.shown if not self.has_coin or value != min(self.shown)]
        chosen = order_number(values)
        numbers = range(chosen - chosen % ORDERS_PICTURED, factorial(len(values)))[:ORDERS_PICTURED]
        return self._groups_picture({number: in_order(values, number) for number in numbers}, chosen)

    @property
    def why_hidden(self) -> str:
        return (
            f"The hand adds up to {sum(self.numbers(self.hand))}, which leaves {self.skipped} when divided "
            f"by {self.size}, so the card to hide is {spoken(self.hidden)}."
        )

    @property
    def how_counted(self) -> str:
        return (
            f"{self.size} × {self.order} + {self.shortfall} is {self.place}, "
            f"and skipping {self.skipped} of the row's cards makes {self.hidden_number}."
        )
