"""Drawn decks that the networks cannot read in full, and rendered scenes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from fifthcard.vision.geometry import Image, Quad, transform
from training.render import camera
from training.render.art import FACE_HEIGHT, FACE_WIDTH, load_deck
from training.render.chance import Chance
from training.render.indices import USUAL_PLACE, find_index_place
from training.render.paint import Shadow, card_corners, lay
from training.render.studio import ROOM_FOR_SIX, row_places
from training.render.tables import lay_table

SIZE = 1280, 720
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
LAMPS = (1, 1, 1), (0.72, 0.88, 1), (0.5, 0.75, 1), (1, 0.88, 0.75)


def white_back(chance: Chance) -> Image:
    """A ring, a polygon or only a word, in one ink."""
    back, ink = np.full((FACE_HEIGHT, FACE_WIDTH, 3), 250, np.uint8), chance.colour(value=(0.1, 0.7))
    radius, sides = chance.randint(26, 48), chance.choice((0, 3, 5, 6, 40))
    if sides:
        turns = np.linspace(0, 2 * np.pi, sides, endpoint=False)
        points = np.rint(np.c_[np.sin(turns), -np.cos(turns)] * radius + (100, 125)).astype(np.int32)
        cv2.fillPoly(back, [points], ink, cv2.LINE_AA)
        cv2.circle(back, (100, 125), radius // 3, (250, 250, 250), -1, cv2.LINE_AA)
    word = "".join(chance.sample("ABCDEGHKMNORSTUZ", 4))
    cv2.putText(back, word, (58, 152 + radius * bool(sides)), cv2.FONT_HERSHEY_DUPLEX, 1, ink, 2, cv2.LINE_AA)
    return back


def _both_ends(face: Image, box: tuple[slice, slice], paint: Image) -> Image:
    painted = face.copy()
    painted[box] = painted[::-1, ::-1][box] = paint
    return painted


class OddDeck:
    def __init__(self, folder: Path) -> None:
        self.faces = load_deck(folder)
        self._paper = np.median(self.faces["2D"].reshape(-1, 3), axis=0)
        self._index = find_index_place(self.faces) or USUAL_PLACE

    def painted_out(self, name: str) -> Image:
        """The card without its indices."""
        rows, columns = self._index.bottom * FACE_HEIGHT + 4, self._index.right * FACE_WIDTH + 4
        return _both_ends(self.faces[name], np.s_[: int(rows), : int(columns)], self._paper)

    def _pip(self, suit: str) -> Image:
        middle = self.faces["3" + suit][105:175, 65:135]
        left, top, width, height = cv2.boundingRect((middle.min(axis=2) < 150).astype(np.uint8))
        return middle[top : top + height, left : left + width]

    def twin(self, name: str) -> Image:
        """The same drawing, with the large pip of the other suit of its colour."""
        face, pip = self.painted_out(name), self._pip(name[-1])
        fits: list[tuple[float, int, int, int, int]] = []
        for scale in np.linspace(0.6, 1.3, 15).tolist():
            scaled = cv2.resize(pip, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            _, fit, _, corner = cv2.minMaxLoc(cv2.matchTemplate(face[:100], scaled, cv2.TM_CCOEFF_NORMED))
            fits.append((fit, corner[0], corner[1], scaled.shape[0], scaled.shape[1]))
        _, left, top, height, width = max(fits)
        other = cv2.resize(self._pip(SAME_COLOUR[name[-1]]), (width, height), interpolation=cv2.INTER_AREA)
        return _both_ends(face, np.s_[top : top + height, left : left + width], other)


@dataclass(frozen=True)
class Shot:
    picture_bgr: Image
    corners: list[Quad]
    """Of each card, in the order given."""


def _gently_filmed(picture: Image, chance: Chance) -> bytes:
    """Any light that someone would choose to perform in, and a fair webcam."""
    field = np.exp(chance.clouds(SIZE, 3) * chance.uniform(0.02, 0.18))
    gains = np.array(chance.choice(LAMPS), np.float32) * chance.uniform(0.4, 1.1)
    lit = cv2.convertScaleAbs(picture * field[..., None] * gains)
    tones = 255 * np.linspace(0, 1, 256) ** chance.log_uniform(0.8, 1.25)
    soft = cv2.GaussianBlur(cv2.LUT(lit, tones.astype(np.uint8)), (0, 0), chance.uniform(0.4, 1.3))
    noisy = camera.add_noise(soft, chance.uniform(1, 5), chance)
    return cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(60, 92)])[1].tobytes()


def shoot(cards: Sequence[Image], cloth: Image, chance: Chance, is_harsh: bool = False) -> Shot:
    """A row, from any side of the table. A harsh scene has the worst light and lenses of training."""
    view = camera.perspective(chance.uniform(0, 50), 0, chance.gauss(chance.choice((0, 180)), 8), 700)
    place = chance.random(), chance.random()
    view = camera.framed(view, ROOM_FOR_SIX, SIZE, chance.uniform(0.55, 1), place)
    canvas = lay_table(cloth, view, SIZE, chance.log_uniform(250, 800), chance.uniform(0, 360))
    corners = []
    for card, (x, _) in zip(cards, row_places(len(cards), chance.uniform(70, 82)), strict=True):
        flat = card_corners((x + chance.gauss(0, 1.5), chance.gauss(0, 4)), chance.gauss(0, 4))
        corners.append(transform(flat + chance.normal(4, 2) * 0.4, view))
        face = cv2.flip(card, -1) if chance.odds(0.5) else card
        lay(canvas, face, corners[-1], Shadow(chance.uniform(0.2, 0.6), (1, 2), 1.5))
    if is_harsh:
        jpeg = camera.capture(camera.light(canvas, chance), chance, abs(corners[0][3] - corners[0][0]).max())
    else:
        jpeg = _gently_filmed(canvas, chance)
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    return Shot(picture, corners)
