"""Deals random faces from one deck: invented, drawn or photographed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fifthcard.models.labels import RANKS, SUITS
from fifthcard.vision.geometry import Image
from training.render import props
from training.render.art import Art
from training.render.chance import Chance
from training.render.faces import InventedDeck, with_margin
from training.render.indices import IndexPlace
from training.render.large_print import LargePrintDeck


@dataclass(frozen=True)
class Stock:
    """How often each kind of deck comes up."""

    origins: Mapping[str, float]
    large_print: float
    """Its share of the invented ones."""
    back: Callable[[Art, Chance], Image]


USUAL_STOCK = Stock({"invented": 66, "drawn": 15, "real": 19}, large_print=0.08, back=props.back)
ODD_STOCK = Stock({"invented": 1}, large_print=0.45, back=props.back_with_suits)


class Dealer:
    def __init__(self, art: Art, chance: Chance, stock: Stock) -> None:
        self._chance = chance
        self._invented = (LargePrintDeck if chance.odds(stock.large_print) else InventedDeck)(art, chance)
        self._origin = chance.weighted(stock.origins)
        self._deck, self._index_place = chance.choice(
            art.real_decks if self._origin == "real" else art.drawn_decks
        )

    def deal(self) -> tuple[str, Image, IndexPlace | None]:
        # Courts and aces differ most from deck to deck, so they come up more often.
        rank = self._chance.choices(RANKS, (1.3, 0.7, 0.8, 0.7, 0.8, 0.9, 1, 1, 1.2, 1, 1.9, 1.8, 1.8))[0]
        name = "AS" if self._chance.odds(0.03) else rank + self._chance.choice(SUITS)
        if self._origin == "invented" or name not in self._deck:
            return name, self._invented.face(name), self._invented.index_place
        face = self._deck[name]
        printed = with_margin(face, self._chance) if self._origin == "drawn" else face
        return name, printed, self._index_place.within(face, printed)
