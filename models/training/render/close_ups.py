"""The heads of spreads, where the indices are. They are so small that each can be rendered afresh."""

from collections.abc import Iterator

import cv2
import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.vision.geometry import Array, Image, Quad, box, to_picture, transform
from training.render import camera
from training.render.art import Art
from training.render.chance import Chance
from training.render.dealer import Dealer
from training.render.indices import USUAL_PLACE, IndexPlace
from training.render.ink import resized
from training.render.layouts import fan, ribbon
from training.render.paint import Shadow, card_corners
from training.render.paper import paper_tint, worn
from training.render.tableau import Tableau
from training.render.tables import table_top
from training.render.truth import Scene

HIDING = 0.36
"""The odds that a card hides the index of the one below."""
FACES_OF_A_DECK = 7
USES_OF_A_DECK = 10
PIXELS_TO_A_MM = 1.1, 3.3
MOST_PIXELS = 420
AROUND_AN_INDEX = box(-0.55, -0.3, 0.45, 0.65)
"""In shares of a card."""

Face = tuple[str, Image, IndexPlace]


def _deck(art: Art, chance: Chance) -> list[Face]:
    dealer, paper, rim = Dealer(art, chance), paper_tint(chance), chance.uniform(0, 0.8) ** 1.5
    dealt = [dealer.deal() for _ in range(FACES_OF_A_DECK)]
    return [(name, worn(face, chance, paper, rim), place or USUAL_PLACE) for name, face, place in dealt]


def _view(cards: list[Quad], pixels_to_a_mm: float, chance: Chance) -> tuple[Array, tuple[int, int]]:
    """And the size of a picture that holds the corners with the indices."""
    tilt = chance.uniform(0, chance.choice((20, 35, 55)))
    bearing, roll = chance.gauss(0, chance.choice((15, 90))), chance.gauss(0, 8)
    view = camera.perspective(tilt, bearing, roll, chance.uniform(350, 900))
    seen = transform(np.concatenate([to_picture(AROUND_AN_INDEX, card) for card in cards]), view)
    extent = np.ptp(seen, axis=0)
    zoom = min(pixels_to_a_mm, MOST_PIXELS / float(extent.max()))
    (left, top), (width, height) = -zoom * seen.min(axis=0), (zoom * extent).astype(int).tolist()
    return np.array([[zoom, 0, left], [0, zoom, top], [0, 0, 1]]) @ view, (width, height)


def _without_index(face: Image, place: IndexPlace) -> Image:
    """As under a glare, or on a joker that has none."""
    height, width = face.shape[:2]
    blank, corner = (
        face.copy(),
        np.s_[3 : round(height * place.bottom) + 6, 3 : round(width * place.right) + 6],
    )
    blank[corner] = np.median(face[4:8, 10:-10], axis=(0, 1))
    return blank


def _close_up(deck: list[Face], table: Image, chance: Chance) -> Scene:
    poses = chance.choice((ribbon, fan))(chance, chance.randint(3, 6), HIDING)
    card_mm = chance.choice(((63, 88), (57, 88)))
    cards = [card_corners((x, y), degrees, card_mm) + chance.normal(4, 2) * 0.25 for x, y, degrees in poses]
    scale = chance.log_uniform(*PIXELS_TO_A_MM)
    view, size = _view(cards, scale, chance)
    tableau = Tableau(resized(cv2.flip(table, chance.randint(-1, 1)), *size))
    # The cards of a fan stand apart from one another, so a shadow can be as wide as a strip of card.
    offset = chance.normal(2) * scale * chance.log_uniform(0.1, 1.3)
    strength, softness = chance.log_uniform(0.12, 0.7), max(scale * chance.log_uniform(0.25, 1.3), 0.55)
    unevenness = chance.choice((0.005, 0.02, 0.05, 0.14))
    are_mirrored = deck[0][2].on_both_sides and chance.odds(0.4)
    for card, (name, face, place) in zip(cards, chance.sample(deck, len(cards)), strict=True):
        is_legible, lift = chance.odds(0.97), chance.log_uniform(0.6, 1.6)
        picture = cv2.flip(face, 1) if are_mirrored and place.on_both_sides else face
        picture = picture if is_legible else _without_index(picture, place)
        tableau.lay(
            cv2.convertScaleAbs(picture, alpha=np.exp(-abs(chance.gauss(0, 1.6 * unevenness)))),
            transform(card, view),
            Shadow(min(strength * lift, 0.8), (offset[0] * lift, offset[1] * lift), softness),
            Kind.FACE,
            name,
            place if is_legible else None,
        )
    return tableau.scene(camera.capture(camera.light(tableau.canvas, chance), chance, 50 * scale), [])


def close_ups(art: Art, chance: Chance) -> Iterator[Scene]:
    """Without end."""
    while True:
        deck, table = _deck(art, chance), resized(table_top(art.textures, chance), 256, 192)
        for _ in range(USES_OF_A_DECK):
            yield _close_up(deck, table, chance)
