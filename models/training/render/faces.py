"""Card faces: decks invented from fonts, pips and court pictures, and variations on existing decks."""

import math

import cv2
import numpy as np

from fifthcard.models.labels import RANKS, SUITS
from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, Art, Deck
from training.render.chance import Chance, Colour
from training.render.ink import (
    CYRILLIC_FONTS,
    INDEX_FONTS,
    filled,
    lettering,
    nonsense,
    resized,
    stamp,
    stamp_both_ends,
)

WHITE = (255.0, 255.0, 255.0)
MIDDLE = FACE_WIDTH / 2, FACE_HEIGHT / 2

# Ace, jack, queen and king. V is a French jack and a Dutch queen: only the picture tells them apart.
LANGUAGES = {
    ("A", "J", "Q", "K"): 44, ("1", "V", "D", "R"): 10, ("A", "V", "D", "R"): 2, ("A", "B", "D", "K"): 13,
    ("A", "W", "D", "K"): 7, ("Т", "В", "Д", "К"): 6, ("E", "Kn", "D", "K"): 4, ("Es", "B", "D", "K"): 1,
    ("A", "Kn", "D", "K"): 1, ("A", "B", "V", "H"): 4, ("1", "J", "Q", "K"): 1,
}  # fmt: skip


def _pairs(*heights: float) -> list[tuple[float, float]]:
    return [(side, height) for height in heights for side in (-1, 1)]


_FOUR, _SIX, _EIGHT = _pairs(-1, 1), _pairs(-1, 0, 1), _pairs(-1, -1 / 3, 1 / 3, 1)
# Each rank's usual layout, then the rarer ones, so that counting one pattern of pips is not enough.
PIP_LAYOUTS: dict[str, list[list[tuple[float, float]]]] = {
    "2": [[(0, -1), (0, 1)]],
    "3": [[(0, -1), (0, 0), (0, 1)]],
    "4": [_FOUR],
    "5": [[*_FOUR, (0, 0)]],
    "6": [_SIX],
    "7": [[*_SIX, (0, -0.5)], [*_SIX, (0, 0)], [*_pairs(-0.5, 0.5), (0, -1), (0, 0), (0, 1)]],
    "8": [[*_SIX, (0, -0.5), (0, 0.5)], _EIGHT],
    "9": [
        [*_EIGHT, (0, 0)],
        [*_EIGHT, (0, -2 / 3)],
        [*_EIGHT, (0, -2 / 3)],
        [*_SIX, (0, -1), (0, 0), (0, 1)],
        [*_SIX, (0, -0.6), (0, 0), (0, 0.6)],
    ],
    "10": [
        [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
        [*_pairs(-0.7, 0, 0.7), (0, -1), (0, -1 / 3), (0, 1 / 3), (0, 1)],
    ],
}


class InventedDeck:
    """One printer's choices, made at random and kept for every card of the deck."""

    def __init__(self, art: Art, chance: Chance) -> None:
        self._art, self._chance = art, chance
        letters = chance.weighted(LANGUAGES)
        self._letters = dict(zip("AJQK", letters, strict=True))
        self._font = chance.choice(CYRILLIC_FONTS if "Д" in letters else INDEX_FONTS)
        self._embolden = chance.choice((0, 0, 1, 1, 2))
        self._ten = chance.choice(("10", "10", "I0", "l0"))
        self.pips = dict(chance.choice(art.pips))
        self._choose_colours()

        self._jumbo = chance.odds(0.17)
        self._four_indices = chance.odds(0.15 if self._jumbo else 0.55)
        self._index_height = chance.uniform(42, 66) if self._jumbo else chance.uniform(17, 34)
        self._index_width = self._index_height * chance.uniform(0.48, 0.72 if self._jumbo else 0.85)
        inset = chance.uniform(0, 12) if chance.odds(0.2) and not self._jumbo else 0
        self._index_x = self._index_width / 2 + chance.uniform(5, 14) + inset
        self._index_top = chance.uniform(8, 21) + inset
        self._index_pip = self._index_width * chance.uniform(0.8, 1.2)
        self._index_gap = chance.uniform(2, 8)

        clear_of_index = MIDDLE[0] - self._index_x - self._index_width / 2
        self._pip_width = chance.uniform(18, 30) if self._jumbo else chance.uniform(31, 48) - 0.6 * inset
        self._pip_stretch = chance.uniform(1.0, 1.3)
        self._pip_column = max(
            clear_of_index - self._pip_width / 2 - chance.uniform(-2, 12), 0.75 * self._pip_width
        )
        self._pip_row = chance.uniform(48, 80) if self._jumbo else chance.uniform(76, 100) - 1.5 * inset
        self._frame = clear_of_index - chance.uniform(0, 5), self._pip_row + chance.uniform(18, 30)
        self._framed_pips = chance.odds(0.6 if self._jumbo else 0.07)
        self._frame_colour = chance.colour(value=(0, 0.7))

    def _choose_colours(self) -> None:
        chance = self._chance
        black = chance.colour(saturation=(0, 0.4), value=(0.02, 0.22))
        red = chance.colour((-0.04, 0.03), (0.7, 1), (0.6, 1))
        self._paper = WHITE
        self._inks = {"C": black, "D": red, "H": red, "S": black}
        if chance.odds(0.1):
            green = chance.colour((0.28, 0.42), (0.7, 1), (0.35, 0.7))
            self._inks["D"] = chance.colour(
                chance.choice(((0.55, 0.66), (0.06, 0.13))), (0.7, 1), (0.6, 0.95)
            )
            self._inks[chance.choice("CCS")] = green
        elif chance.odds(0.07):
            self._paper = black
            pale = chance.colour(saturation=(0, 0.2), value=(0.6, 1))
            bright = chance.colour(saturation=(0.6, 1), value=(0.6, 1))
            self._inks = {"C": pale, "D": bright, "H": bright, "S": pale}

    def face(self, name: str) -> Image:
        rank, suit = name[:-1], name[-1]
        face = filled(FACE_SIZE, self._paper)
        if rank in "JQK":
            self._draw_court(face, rank, suit)
        else:
            if self._framed_pips:
                self._draw_frame(face, tinted=self._paper == WHITE)
            if rank == "A":
                self._draw_ace(face, suit)
            else:
                self._draw_pips(face, rank, suit)
        self._draw_indices(face, rank, suit)
        return face

    def _pip(self, suit: str, width: float) -> Image:
        return resized(self.pips[suit], width * (0.9 if suit == "D" else 1), width * self._pip_stretch)

    def _draw_indices(self, face: Image, rank: str, suit: str) -> None:
        text = self._ten if rank == "10" else self._letters.get(rank, rank)
        width = self._index_width * (1.25 if len(text) > 1 else {"1": 0.6, "J": 0.8, "W": 1.2}.get(text, 1))
        letter = resized(lettering(text, self._font, self._embolden), width, self._index_height)
        pip = self._pip(suit, self._index_pip)
        pip_y = self._index_top + self._index_height + self._index_gap + len(pip) / 2
        for x in (self._index_x, FACE_WIDTH - self._index_x)[: 1 + self._four_indices]:
            if rank in "JQK":
                clearing = np.full(
                    (round(pip_y + len(pip) / 2 + 3), round(max(width, self._index_pip)) + 4), 255, np.uint8
                )
                stamp_both_ends(face, clearing, (x, len(clearing) / 2), self._paper)
            stamp_both_ends(face, letter, (x, self._index_top + self._index_height / 2), self._inks[suit])
            stamp_both_ends(face, pip, (x, pip_y), self._inks[suit])

    def _draw_frame(self, face: Image, tinted: bool = False) -> None:
        corner = round(MIDDLE[0] - self._frame[0]), round(MIDDLE[1] - self._frame[1])
        opposite = FACE_WIDTH - corner[0], FACE_HEIGHT - corner[1]
        if tinted:
            cv2.rectangle(face, corner, opposite, self._chance.colour((0.1, 0.6), (0, 0.3), (0.92, 1)), -1)
        cv2.rectangle(face, corner, opposite, self._frame_colour, self._chance.choice((1, 1, 2)))

    def _draw_pips(self, face: Image, rank: str, suit: str) -> None:
        chance, layouts = self._chance, PIP_LAYOUTS[rank]
        if chance.odds(0.03):
            stamp(face, self._pip(suit, chance.uniform(50, 90)), MIDDLE, self._inks[suit])
            return
        layout = layouts[0] if chance.odds(0.5) else chance.choice(layouts)
        pip = self._pip(
            suit, min(self._pip_width, self._pip_row * (0.62 if len(layout) > 7 else 0.9) / self._pip_stretch)
        )
        for across, down in layout:
            centre = MIDDLE[0] + across * self._pip_column, MIDDLE[1] + down * self._pip_row
            stamp(face, pip[::-1] if down > 0 else pip, centre, self._inks[suit])

    def _draw_ace(self, face: Image, suit: str) -> None:
        chance, ink = self._chance, self._inks[suit]
        if not chance.odds(0.8 if suit == "S" else 0.25):
            stamp(face, self._pip(suit, self._pip_width * chance.uniform(1, 1.7)), MIDDLE, ink)
            return
        width = chance.uniform(55, 140)
        centre = MIDDLE[0], MIDDLE[1] - chance.uniform(0, 22)
        if chance.odds(0.5):
            wreath = filigree(chance, round(width * chance.uniform(1.1, 1.3)), chance.randint(15, 70))
            stamp(face, wreath, centre, ink if chance.odds(0.7) else chance.colour())
        if chance.odds(0.15):
            picture = chance.choice(chance.choice(list(self._art.courts.values())))
            face[85:195, 45:155] = recoloured(resized(picture[60:170], 110, 110), chance)
            width *= 0.5
        stamp(face, self._pip(suit, width), centre, ink)
        if chance.odds(0.5):
            stamp(face, self._pip(suit, width * chance.uniform(0.8, 0.92)), centre, self._paper)
            stamp(face, self._pip(suit, width * chance.uniform(0.35, 0.78)), centre, ink)
        if chance.odds(0.4):
            engraving = self._pip(suit, width * 0.85)
            engraving[np.arange(len(engraving)) % chance.randint(2, 4) > 0] = 0
            stamp(face, engraving, centre, self._paper)
        if chance.odds(0.4):
            stamp(face, filigree(chance, round(width * 0.45), 25), centre, self._paper)
        if chance.odds(0.7):
            stamp(face, filigree(chance, round(width * 0.8), chance.randint(5, 30)), centre, self._paper)
        for y in chance.sample((32, 50, 212, 228, 244), chance.randint(0, 4)):
            line = resized(nonsense(chance), chance.uniform(50, 125), chance.uniform(6, 18))
            stamp(face, line, (MIDDLE[0], y), ink)

    def _draw_court(self, face: Image, rank: str, suit: str) -> None:
        chance = self._chance
        # A picture of the wrong rank teaches that the index decides, except where the index is ambiguous.
        pictured = rank if self._letters[rank] == "V" or chance.odds(0.6) else chance.choice("JQK")
        picture = chance.choice(self._art.courts[pictured + suit])
        if self._letters[rank] != "V" and chance.odds(0.3):
            picture = self._remixed(picture)
        framed = self._jumbo or chance.odds(0.65)
        half_width, half_height = (
            self._frame if framed else (chance.uniform(66, 90), chance.uniform(112, 130))
        )
        left, top = round(MIDDLE[0] - half_width), max(round(MIDDLE[1] - half_height), 4)
        picture = resized(picture, FACE_WIDTH - 2 * left, FACE_HEIGHT - 2 * top)
        picture = cv2.flip(picture, 1) if chance.odds(0.5) else picture
        face[top:-top, left:-left] = picture if self._paper == WHITE else 255 - picture
        if framed or chance.odds(0.3):
            self._draw_frame(face)
        if chance.odds(0.5):
            pip = self._pip(suit, self._pip_width * 0.85)
            for side in chance.choice(((-1,), (-1,), (1,), (-1, 1))):
                centre = (
                    MIDDLE[0] + side * self._pip_column,
                    MIDDLE[1] - self._pip_row - chance.uniform(0, 18),
                )
                stamp_both_ends(face, np.full_like(pip, 255), centre, self._paper)
                stamp_both_ends(face, pip, centre, self._inks[suit])

    def _remixed(self, picture: Image) -> Image:
        """A court figure that no deck has: new colours and new clothes, below the same head."""
        chance = self._chance
        donor = chance.choice(chance.choice(list(self._art.courts.values())))
        picture, waist = picture.copy(), chance.randint(55, 90)
        picture[waist:-waist] = recoloured(donor[waist:-waist], chance)
        inset = chance.randint(0, 30)
        picture[:waist, 30:-30] = recoloured(donor[inset : inset + waist, 30:-30], chance)
        picture[-waist:, 30:-30] = picture[:waist, 30:-30][::-1, ::-1]
        return picture


def filigree(chance: Chance, size: int, strokes: int) -> Image:
    """A symmetric tangle of curls, as a mask."""
    mask = np.zeros((size, size), np.uint8)
    for _ in range(strokes):
        angle, reach = chance.uniform(0, math.tau), 0.4 * size * math.sqrt(chance.random())
        centre = round(size / 2 + reach * math.cos(angle)), round(size / 2 + reach * math.sin(angle))
        axes = chance.randint(2, size // 8 + 2), chance.randint(2, size // 10 + 2)
        cv2.ellipse(
            mask,
            centre,
            axes,
            chance.uniform(0, 360),
            0,
            chance.uniform(150, 360),
            255,
            chance.choice((1, 1, 2)),
        )
    return np.maximum(mask, mask[:, ::-1])


def recoloured(picture: Image, chance: Chance) -> Image:
    return np.ascontiguousarray(picture[..., chance.sample(range(3), 3)])


def with_margin(face: Image, chance: Chance, paper: Colour | None = None) -> Image:
    """The face on a slightly larger card, since drawn decks print closer to the edge than real ones."""
    across, down = chance.randint(0, 9), chance.randint(0, 11)
    colour = paper or tuple(map(float, face[FACE_HEIGHT // 2, 1]))
    return cv2.copyMakeBorder(face, down, down, across, across, cv2.BORDER_CONSTANT, value=colour)


class Dealer:
    """Deals random faces from one deck: invented, drawn or photographed."""

    def __init__(self, art: Art, chance: Chance) -> None:
        self._chance = chance
        self._invented = InventedDeck(art, chance)
        self._origin = chance.weighted({"invented": 64, "drawn": 17, "real": 19})
        self._deck: Deck = (
            {}
            if self._origin == "invented"
            else chance.choice(art.real_decks if self._origin == "real" else art.drawn_decks)
        )

    def deal(self) -> tuple[str, Image]:
        # Courts and aces differ most from deck to deck, so they come up more often.
        rank = self._chance.choices(RANKS, (1.3, 0.7, 0.8, 0.7, 0.8, 0.9, 1, 1, 1.2, 1, 1.9, 1.8, 1.8))[0]
        name = "AS" if self._chance.odds(0.03) else rank + self._chance.choice(SUITS)
        if name not in self._deck:
            return name, self._invented.face(name)
        face = self._deck[name]
        return name, with_margin(face, self._chance) if self._origin == "drawn" else face
