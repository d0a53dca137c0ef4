"""Card faces: decks invented from fonts, pips and court pictures, and variations on existing decks."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance, Colour
from training.render.indices import IndexPlace
from training.render.ink import blend, filigree, filled, nonsense, resized, stamp, stamp_both_ends
from training.render.pips import inked, random_pips
from training.render.typefaces import Palette, Typeface, random_palette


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

    def __init__(self, art: Art, chance: Chance, palette: Palette | None = None) -> None:
        self._art, self._chance = art, chance
        self._typeface, palette = Typeface(art, chance), palette or random_palette(chance)
        self._paper, self._inks, self._dark = palette.paper, palette.inks, palette.is_dark
        self.pips = random_pips(art, chance)
        # Small signs take more ink for their size.
        self._index_ink = chance.uniform(0.015, 0.045) if chance.odds(0.25) else 0

        self._jumbo = chance.odds(0.2)
        self._four_indices = chance.odds(0.15 if self._jumbo else 0.4)
        self._index_height = chance.uniform(40, 66) if self._jumbo else chance.uniform(17, 38)
        self._index_width = min(self._index_height * chance.uniform(0.48, 0.85), 44)
        inset = chance.uniform(0, 12) if chance.odds(0.2) and not self._jumbo else 0
        self._index_x = self._index_width / 2 + chance.uniform(5, 14) + inset
        self._index_top = chance.uniform(8, 21) + inset
        self._index_pip = self._index_width * chance.uniform(0.75, 1.25)
        self._index_gap = chance.uniform(2, 8)

        clear_of_index = MIDDLE[0] - self._index_x - self._index_width / 2
        self._pip_width = chance.uniform(18, 30) if self._jumbo else chance.uniform(31, 48) - 0.6 * inset
        self._pip_stretch = chance.uniform(0.92, 1.3)
        self._pip_column = max(
            clear_of_index - self._pip_width / 2 - chance.uniform(-2, 12), 0.75 * self._pip_width
        )
        self._pip_row = chance.uniform(48, 80) if self._jumbo else chance.uniform(76, 100) - 1.5 * inset
        self._frame = clear_of_index - chance.uniform(0, 5), self._pip_row + chance.uniform(18, 30)
        self._framed_pips = chance.odds(0.6 if self._jumbo else 0.07)
        self._frame_colour = self._inks["H"] if self._dark else chance.colour(value=(0, 0.7))
        tinted = not self._dark and chance.odds(0.08)
        self._border = chance.randint(4, 12)
        self._panel = chance.colour((0.08, 0.17), (0.15, 0.5), (0.85, 1)) if tinted else self._paper

    @property
    def index_place(self) -> IndexPlace:
        height = self._index_height + self._index_gap + self._index_pip * self._pip_stretch
        left, right = (self._index_x + side * self._index_width / 2 for side in (-1, 1))
        top, bottom = self._index_top / FACE_HEIGHT, (self._index_top + height) / FACE_HEIGHT
        return IndexPlace(left / FACE_WIDTH, top, right / FACE_WIDTH, bottom, self._four_indices)

    def face(self, name: str) -> Image:
        rank, suit = name[:-1], name[-1]
        face = filled(FACE_SIZE, self._paper)
        border = self._border
        cv2.rectangle(
            face, (border, border), (FACE_WIDTH - 1 - border, FACE_HEIGHT - 1 - border), self._panel, -1
        )
        if rank in "JQK":
            self._draw_court(face, rank, suit)
        else:
            if self._framed_pips:
                self._draw_frame(face, tinted=not self._dark)
            if rank == "A":
                self._draw_ace(face, suit)
            else:
                self._draw_pips(face, rank, suit)
        self._draw_indices(face, rank, suit)
        return face

    def _pip(self, suit: str, width: float, spread: float = 0) -> Image:
        pip = inked(self.pips[suit], spread) if spread else self.pips[suit]
        return resized(pip, width * (0.9 if suit == "D" else 1), width * self._pip_stretch)

    def _draw_indices(self, face: Image, rank: str, suit: str) -> None:
        letter = self._typeface.rank(rank, self._index_width, self._index_height)
        pip = self._pip(suit, self._index_pip, self._index_ink)
        pip_y = self._index_top + self._index_height + self._index_gap + len(pip) / 2
        for x in (self._index_x, FACE_WIDTH - self._index_x)[: 1 + self._four_indices]:
            if rank in "JQK":
                clearing = np.full(
                    (round(pip_y + len(pip) / 2 + 3), max(letter.shape[1], pip.shape[1]) + 4), 255, np.uint8
                )
                stamp_both_ends(face, clearing, (x, len(clearing) / 2), self._panel)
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
        ambiguous = self._typeface.may_be_ambiguous(rank)
        pictured = rank if ambiguous or chance.odds(0.6) else chance.choice("JQK")
        picture = chance.choice(self._art.courts[pictured + suit])
        if not ambiguous and chance.odds(0.3):
            picture = self._remixed(picture)
        framed = self._jumbo or chance.odds(0.65)
        half_width, half_height = (
            self._frame if framed else (chance.uniform(66, 90), chance.uniform(112, 130))
        )
        left, top = round(MIDDLE[0] - half_width), max(round(MIDDLE[1] - half_height), 4)
        picture = resized(picture, FACE_WIDTH - 2 * left, FACE_HEIGHT - 2 * top)
        picture = cv2.flip(picture, 1) if chance.odds(0.5) else picture
        face[top:-top, left:-left] = self._on_dark_paper(picture) if self._dark else self._on_panel(picture)
        if framed or chance.odds(0.3):
            self._draw_frame(face)
        if chance.odds(0.5):
            pip = self._pip(suit, self._pip_width * 0.85)
            for side in chance.choice(((-1,), (-1,), (1,), (-1, 1))):
                centre = (
                    MIDDLE[0] + side * self._pip_column,
                    MIDDLE[1] - self._pip_row - chance.uniform(0, 18),
                )
                stamp_both_ends(face, np.full_like(pip, 255), centre, self._panel)
                stamp_both_ends(face, pip, centre, self._inks[suit])

    def _on_panel(self, picture: Image) -> Image:
        return cv2.multiply(picture, filled(picture.shape[1::-1], self._panel), scale=1 / 255)  # type: ignore[arg-type,unused-ignore]

    def _on_dark_paper(self, picture: Image) -> Image:
        """As a negative, or in the deck's two inks, with the ground round the figure left dark."""
        if self._chance.odds(0.25):
            return cv2.max(255 - picture, filled(picture.shape[1::-1], self._paper))  # type: ignore[arg-type,unused-ignore]
        size = picture.shape[1], picture.shape[0]
        first, second = self._chance.sample([self._inks["S"], self._inks["H"]], 2)
        inked, figure, printed = filled(size, first), 255 - picture.min(axis=2), filled(size, self._paper)
        blend(inked, filled(size, second), cv2.convertScaleAbs(figure, alpha=1.3))
        reach = self._chance.choice((1, 5, 9))
        figure = cv2.morphologyEx(figure, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
        blend(printed, inked, cv2.convertScaleAbs(figure, alpha=1.6))
        return printed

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


def recoloured(picture: Image, chance: Chance) -> Image:
    return np.ascontiguousarray(picture[..., chance.sample(range(3), 3)])


def with_margin(face: Image, chance: Chance, paper: Colour | None = None) -> Image:
    """The face on a slightly larger card, since drawn decks print closer to the edge than real ones."""
    across, down = chance.randint(0, 9), chance.randint(0, 11)
    colour = paper or tuple(map(float, face[FACE_HEIGHT // 2, 1]))
    return cv2.copyMakeBorder(face, down, down, across, across, cv2.BORDER_CONSTANT, value=colour)
