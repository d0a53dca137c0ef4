"""Deals random faces from one deck: invented, drawn or photographed."""

from fifthcard.models.labels import RANKS, SUITS
from fifthcard.vision.geometry import Image
from training.render.art import Art
from training.render.chance import Chance
from training.render.faces import InventedDeck, with_margin
from training.render.indices import IndexPlace
from training.render.large_print import LargePrintDeck
from training.render.typefaces import Palette

ORIGINS = {"invented": 71, "drawn": 13, "real": 16}
LARGE_PRINT = 0.17
"""Its share of the invented decks."""


class Dealer:
    def __init__(self, art: Art, chance: Chance, palette: Palette | None = None) -> None:
        """With a palette, the deck is invented in those colours."""
        self._chance = chance
        is_large = not palette and chance.odds(LARGE_PRINT)
        self._invented = LargePrintDeck(art, chance) if is_large else InventedDeck(art, chance, palette)
        self._origin = "invented" if palette else chance.weighted(ORIGINS)
        self._deck, self._index_place = chance.choice(
            art.real_decks if self._origin == "real" else art.drawn_decks
        )

    def deal(self) -> tuple[str, Image, IndexPlace | None]:
        # Courts and aces differ most from deck to deck, so they come up more often.
        rank = self._chance.choices(RANKS, (1.3, 0.7, 0.8, 0.7, 0.8, 0.9, 1, 1, 1.2, 1, 1.9, 1.8, 1.8))[0]
        # Clubs are the suit most often misread.
        suit = self._chance.choices(SUITS, (1.3, 1, 1, 1.1))[0]
        name = "AS" if self._chance.odds(0.03) else rank + suit
        if self._origin == "invented" or name not in self._deck:
            return name, self._invented.face(name), self._invented.index_place
        face = self._deck[name]
        printed = with_margin(face, self._chance) if self._origin == "drawn" else face
        return name, printed, self._index_place.within(face, printed)
