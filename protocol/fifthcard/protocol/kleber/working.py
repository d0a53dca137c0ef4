"""One trick's arithmetic, and the words for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import factorial

from fifthcard.protocol.cards import AnyCard, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import place_among_unseen
from fifthcard.protocol.method import COIN_NAMES, Trick
from fifthcard.protocol.teaching.steps import Picture, cards_picture


@dataclass(frozen=True)
class Working:
    """`unpack` gives the order number and the coin that some numbers send."""

    trick: Trick
    deck: Sequence[AnyCard]
    convention: Convention
    unpack: Callable[[Sequence[int]], tuple[int, str | None]]

    def numbers(self, cards: Sequence[AnyCard]) -> list[int]:
        return [self.deck.index(card) for card in cards]

    def sent_by(self, row: Sequence[AnyCard]) -> str:
        order, coin = self.unpack(self.numbers(row))
        return f"{order} and {COIN_NAMES[coin]}" if coin else str(order)

    def picture(self, cards: Sequence[AnyCard], marked: Sequence[AnyCard] = ()) -> Picture:
        return cards_picture(cards, marked, self.numbers(cards))

    @property
    def hand(self) -> list[AnyCard]:
        return sorted([*self.trick.row, self.trick.hidden], key=self.deck.index)

    @property
    def order(self) -> int:
        return self.unpack(self.numbers(self.trick.row))[0]

    @property
    def orders(self) -> range:
        return range(factorial(len(self.trick.row)) // (2 if self.trick.coin else 1))

    @property
    def why_hidden(self) -> str:
        total, size = sum(self.numbers(self.hand)), len(self.hand)
        return (
            f"The hand adds up to {total}, which leaves {total % size} when divided by {size}, so the card "
            f"to hide is {spoken(self.trick.hidden)}."
        )

    @property
    def how_counted(self) -> str:
        shown, size = self.numbers(self.trick.row), len(self.hand)
        place, hidden = place_among_unseen(shown, self.order), self.deck.index(self.trick.hidden)
        return (
            f"{size} × {self.order} + {-sum(shown) % size} is {place}, and skipping {hidden - place} of the "
            f"row's cards makes {hidden}."
        )
