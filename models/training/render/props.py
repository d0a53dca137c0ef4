"""Things on a card table that only look like cards."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import CARD_NAMES, FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance
from training.render.faces import InventedDeck
from training.render.ink import (
    INDEX_FONTS,
    filigree,
    filled,
    lettering,
    nonsense,
    resized,
    stamp,
    stamp_both_ends,
)
from training.render.oddments import Oddment, oddment
from training.render.typefaces import WHITE


def _shedding_game_card(art: Art, chance: Chance) -> Image:
    colour = chance.colour(saturation=(0.7, 1), value=(0.6, 1)) if chance.odds(0.85) else (20.0, 20.0, 20.0)
    face = filled(FACE_SIZE, WHITE)
    border = chance.randint(6, 16)
    cv2.rectangle(face, (border, border), (FACE_WIDTH - border, FACE_HEIGHT - border), colour, -1)
    ring = chance.choice((-1, -1, 6))
    cv2.ellipse(
        face,
        (100, 140),
        (chance.randint(60, 80), chance.randint(100, 125)),
        chance.uniform(15, 35),
        0,
        360,
        WHITE,
        ring,
    )
    sign = chance.choice([*"0123456789⊘⇄", "+2", "+4"])
    mask = lettering(sign, chance.choice(INDEX_FONTS) if sign.isascii() else "DejaVuSans", 2)
    large = resized(mask, chance.uniform(55, 90), chance.uniform(85, 125))
    stamp(face, large, (MIDDLE[0] + 3, MIDDLE[1] + 3), (0, 0, 0))
    stamp(face, large, MIDDLE, colour if ring < 0 else WHITE)
    stamp_both_ends(face, resized(mask, 24, 34), (border + 20, border + 26), WHITE)
    return face


def _matching_game_card(art: Art, chance: Chance) -> Image:
    if art.other_games and chance.odds(0.6):
        return chance.choice(art.other_games)
    face, colour = filled(FACE_SIZE, WHITE), chance.colour(saturation=(0.6, 1), value=(0.4, 0.9))
    shape = resized(lettering(chance.choice("◆◇●○~▬▭"), "DejaVuSans", 1), chance.uniform(110, 140), 55)
    count = chance.randint(1, 3)
    for place in range(count):
        stamp(face, shape, (MIDDLE[0], MIDDLE[1] + 75 * (place - (count - 1) / 2)), colour)
    return face


def _card_of_strange_suit(art: Art, chance: Chance) -> Image:
    deck = InventedDeck(art, chance)
    deck.pips = dict.fromkeys(deck.pips, lettering(chance.choice("★★☀☾⚔"), "DejaVuSans", 1))
    return deck.face(chance.choice(CARD_NAMES[4:40]))


def _stationery(art: Art, chance: Chance) -> Image:
    face = filled(FACE_SIZE, chance.colour(saturation=(0, 0.1 if chance.odds(0.6) else 0.6), value=(0.7, 1)))
    ink = chance.colour(value=(0, 0.6))
    if chance.odds(0.4):
        flap = np.array([[0, 0], [chance.randint(70, 130), FACE_HEIGHT // 2], [0, FACE_HEIGHT]])
        cv2.polylines(face, [flap], False, (150, 150, 150), chance.randint(1, 3), cv2.LINE_AA)
    elif chance.odds(0.7):
        for y in range(30, chance.randint(60, 260), chance.randint(14, 40)):
            stamp(
                face,
                resized(nonsense(chance), chance.uniform(80, 170), chance.uniform(7, 16)),
                (MIDDLE[0], y),
                ink,
            )
    return face


def _cover_card(art: Art, chance: Chance) -> Image:
    """What a performer lays over the fifth card."""
    face = filled(FACE_SIZE, chance.colour(saturation=(0, 0.08), value=(0.85, 1)))
    ink, height = chance.colour(value=(0, 0.8)), chance.uniform(70, 210)
    mark = lettering("?", chance.choice(INDEX_FONTS), chance.randint(0, 3))
    stamp(face, resized(mark, height * chance.uniform(0.5, 0.7), height), MIDDLE, ink)
    if chance.odds(0.3):
        cv2.rectangle(face, (12, 12), (FACE_WIDTH - 12, FACE_HEIGHT - 12), ink, chance.randint(1, 5))
    return face


def _voucher(art: Art, chance: Chance) -> Image:
    """Banknotes and tickets: a pale picture, with numbers in the corners and no suit."""
    paper, ink = chance.colour(saturation=(0, 0.3), value=(0.8, 1)), chance.colour(saturation=(0.4, 1))
    face = filled(FACE_SIZE[::-1], paper)
    figure = chance.choice(chance.choice((art.textures, *chance.sample(list(art.courts.values()), 2))))
    engraving = 255 - resized(figure[..., 1], chance.uniform(90, 240), chance.uniform(110, 190))
    stamp(face, engraving, (chance.uniform(100, 190), 100), ink)
    stamp(face, filigree(chance, 150, chance.randint(5, 60)), (chance.uniform(60, 220), 100), chance.colour())
    value = lettering(chance.choice(("2", "5", "10", "20", "50", "100")), chance.choice(INDEX_FONTS))
    for place in chance.sample(((35, 35), (35, 165), (245, 35), (245, 165), (150, 50)), chance.randint(2, 4)):
        stamp(face, resized(value, size := chance.uniform(22, 50), 1.3 * size), place, ink)
    stamp(face, resized(nonsense(chance), 90, 14), (140, chance.uniform(15, 185)), ink)
    return cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE)


def _card_box(art: Art, chance: Chance) -> Image:
    colour = chance.colour(saturation=(0.6, 1), value=(0.2, 0.8))
    ground, ink = chance.choice(((colour, WHITE), (colour, WHITE), (WHITE, colour)))
    face = filled(FACE_SIZE, ground)
    cv2.rectangle(face, (6, 6), (FACE_WIDTH - 6, FACE_HEIGHT - 6), ink, chance.randint(4, 16))
    stamp(face, resized(chance.choice(art.pips)["S"], 100, 115), MIDDLE, ink)
    stamp(face, filigree(chance, 90, 20), MIDDLE, ground)
    for y in (45, 225, 252):
        stamp(face, resized(nonsense(chance), 165, chance.uniform(16, 38)), (MIDDLE[0], y), ink)
    return face


def not_a_card(art: Art, chance: Chance) -> Oddment:
    if chance.odds(0.5):
        return oddment(art, chance)
    draw, width, length = chance.weighted(
        {
            (_shedding_game_card, 56, 87): 4,
            (_matching_game_card, 57, 88): 2,
            (_card_of_strange_suit, 57, 88): 1,
            (_stationery, chance.randint(55, 115), chance.randint(85, 165)): 3,
            (_cover_card, chance.randint(60, 76), chance.randint(88, 104)): 2,
            (_voucher, chance.randint(60, 75), chance.randint(100, 150)): 2,
            (_card_box, 67, 93): 1.5,
        }
    )
    return Oddment(draw(art, chance), (width, length))
