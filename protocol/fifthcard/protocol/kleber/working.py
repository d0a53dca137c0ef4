"""One trick's arithmetic, and the words for it."""

from collections.abc import Sequence

from fifthcard.protocol.cards import AnyCard, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import place_among_unseen, unpack
from fifthcard.protocol.method import COIN_NAMES, Trick
from fifthcard.protocol.teaching.steps import Picture, cards_picture


class Working:
    """A card's number is its place in the deck."""

    def __init__(self, trick: Trick, deck: Sequence[AnyCard], convention: Convention) -> None:
        self.trick, self.deck, self.convention = trick, deck, convention
        self.row, self.hidden, self.has_coin = trick.row, trick.hidden, trick.coin is not None
        self.hand = sorted([*self.row, self.hidden], key=deck.index)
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
