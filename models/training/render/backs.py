"""The backs of cards. A back may be any picture at all, with a border or without."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Image
from training.render.art import FACE_HEIGHT, FACE_SIZE, FACE_WIDTH, MIDDLE, Art
from training.render.chance import Chance, Colour
from training.render.faces import recoloured, with_margin
from training.render.ink import filigree, filled, lettering, nonsense, resized, stamp, stamp_both_ends
from training.render.tables import pattern, table_top
from training.render.typefaces import WHITE

LEAST_CONTRAST = 35


def _ink(chance: Chance) -> Colour:
    if chance.odds(0.2):
        return chance.colour(value=(0.02, 0.25))
    return chance.colour(chance.choice(((-0.05, 0.03), (0.55, 0.68), (0, 1))), (0.3, 1), (0.2, 0.9))


def _with_border(design: Image, chance: Chance, odds: float) -> Image:
    border = chance.randint(5, 22) * chance.odds(odds)
    colour = WHITE if chance.odds(0.85) else chance.colour()
    return cv2.copyMakeBorder(design, border, border, border, border, cv2.BORDER_CONSTANT, value=colour)


def _scrollwork(chance: Chance, ground: Colour, ink: Colour) -> Image:
    """Curls, mirrored about both middle lines."""
    design, size = filled(FACE_SIZE, ground), chance.choice((50, 70, 70, 110))
    tile = filigree(chance, 70, chance.randint(10, 55))[10:-10, 10:-10]
    quarter = np.tile(resized(tile, size, size), (3, 2))[: FACE_HEIGHT // 2, : FACE_WIDTH // 2]
    half = np.hstack([quarter, quarter[:, ::-1]])
    stamp(design, np.vstack([half, half[::-1]]), MIDDLE, ink)
    return design


def _lattice(chance: Chance, ground: Colour, ink: Colour) -> Image:
    """Crossing lines, often so fine that a camera sees one tint."""
    design, pitch = filled(FACE_SIZE, ground), chance.log_uniform(4, 26)
    run = round(FACE_HEIGHT * chance.uniform(0.5, 1.1))
    thickness = max(round(pitch * chance.uniform(0.1, 0.3)), 1)
    for x in np.arange(-run, FACE_WIDTH + run, pitch).round().astype(int).tolist():
        for lean in (run, -run):
            cv2.line(design, (x, 0), (x + lean, FACE_HEIGHT), ink, thickness, cv2.LINE_AA)
    return design


def _print(chance: Chance, ground: Colour, ink: Colour) -> Image:
    return pattern(chance, FACE_SIZE, ground, ink, round(chance.log_uniform(4, 26)))


def _ornament(chance: Chance, ink: Colour) -> Image:
    ground, lines = (ink, WHITE) if chance.odds(0.55) else (WHITE, ink)
    return chance.weighted({_scrollwork: 4, _lattice: 3, _print: 3})(chance, ground, lines)


def _add_medallions(design: Image, chance: Chance, ink: Colour) -> None:
    size, centre = chance.randint(35, 110), (MIDDLE[0], chance.choice((MIDDLE[1], MIDDLE[1], 75)))
    ground, lines = chance.sample((ink, WHITE), 2)
    disc = resized(lettering(chance.choice("●●●◆✹"), "DejaVuSans"), size, size * chance.uniform(1, 1.3))
    stamp_both_ends(design, disc, centre, ground)
    stamp_both_ends(design, filigree(chance, size, 20), centre, lines)


def _engraved(art: Art, chance: Chance) -> Image:
    """One ink, in frames that lie one inside another."""
    ink, inset = _ink(chance), 0
    design = _ornament(chance, ink)
    for _ in range(chance.choice((0, 1, 1, 2, 3))):
        inset += chance.randint(6, 24)
        if chance.odds(0.7):
            design[inset:-inset, inset:-inset] = _ornament(chance, ink)[inset:-inset, inset:-inset]
        corner = FACE_WIDTH - inset, FACE_HEIGHT - inset
        cv2.rectangle(design, (inset, inset), corner, chance.choice((ink, WHITE)), chance.randint(1, 4))
    if chance.odds(0.65):
        _add_medallions(design, chance, ink)
    return _with_border(design, chance, 0.8)


def _all_over(art: Art, chance: Chance) -> Image:
    """A pattern that runs off the edge, so that only its outline tells the card from a cloth."""
    ink = _ink(chance)
    lines = (
        WHITE if chance.odds(0.6) else tuple(chance.uniform(0.3, 0.7) * (255 - each) + each for each in ink)
    )
    return chance.weighted({_lattice: 6, _print: 3, _scrollwork: 1})(
        chance, ink, (lines[0], lines[1], lines[2])
    )


def _pictorial(art: Art, chance: Chance) -> Image:
    """A souvenir, or an advertisement."""
    if chance.odds(0.3):
        design = filled(FACE_SIZE, chance.colour(saturation=(0.3, 1), value=(0.05, 0.9)))
    else:
        picture = chance.choice(art.textures) if chance.odds(0.6) else table_top(art.textures, chance)
        design = resized(recoloured(picture, chance), *FACE_SIZE)
    for _ in range(chance.randint(1, 3)):
        size = chance.uniform(40, 150)
        emblem = resized(lettering(chance.choice("★☀♪✿●◆☘♞⚓✈☺❦"), "DejaVuSans"), size, size)
        stamp(design, emblem, (chance.gauss(MIDDLE[0], 20), chance.gauss(MIDDLE[1], 45)), chance.colour())
    if chance.odds(0.5):
        words = resized(nonsense(chance), chance.uniform(90, 170), chance.uniform(14, 34))
        stamp(design, words, (MIDDLE[0], chance.uniform(30, 250)), chance.choice((WHITE, chance.colour())))
    return _with_border(design, chance, 0.5)


def _with_suits(art: Art, chance: Chance) -> Image:
    """Suit signs all over or round the rim, mostly on a dark ground, like a dark deck's face."""
    design = filled(FACE_SIZE, chance.colour(value=(0.02, chance.choice((0.25, 0.25, 0.8)))))
    pips, across = list(chance.choice(art.pips).values()), chance.randint(4, 8)
    pips = pips if chance.odds(0.7) else [chance.choice(pips)]
    pitch, down, rim_only = FACE_WIDTH / across, round(1.3 * across), chance.odds(0.4)
    colours = [WHITE] if chance.odds(0.6) else [WHITE, chance.colour(value=(0.5, 1))]
    size = pitch * chance.uniform(0.45, 0.8)
    for column in range(across):
        for row in range(down):
            if not rim_only or column in (0, across - 1) or row in (0, down - 1):
                place = (column + 0.5) * pitch, (row + 0.5) * FACE_HEIGHT / down
                stamp(design, resized(chance.choice(pips), size, 1.15 * size), place, chance.choice(colours))
    if chance.odds(0.6):
        size = chance.uniform(45, 110)
        colour = chance.choice((WHITE, (40.0, 30.0, 210.0), chance.colour()))
        stamp(design, resized(chance.choice(pips), size, 1.2 * size), MIDDLE, colour)
    border = chance.randint(4, 18) * chance.odds(0.6)
    rim = WHITE if chance.odds(0.4) else design[0, 0].tolist()
    return cv2.copyMakeBorder(design, border, border, border, border, cv2.BORDER_CONSTANT, value=rim)


def _plain(art: Art, chance: Chance) -> Image:
    """One colour, and black as often as not, with a sheen and at most a faint pattern or a small badge."""
    black = chance.colour(saturation=(0, 0.3), value=(0.02, 0.25))
    ground = black if chance.odds(0.6) else chance.colour(saturation=(0.35, 1), value=(0.25, 1))
    design = filled(FACE_SIZE, ground)
    if chance.odds(0.3):
        design = cv2.addWeighted(design, 0.92, _ornament(chance, ground), 0.08, 0)
    sheen = np.clip(chance.clouds(FACE_SIZE, 2) * chance.uniform(0, 18), 0, 60).astype(np.uint8)
    stamp(design, sheen, MIDDLE, WHITE)
    if chance.odds(0.15):
        stamp(design, filigree(chance, chance.randint(40, 90), 20), MIDDLE, chance.colour(value=(0.5, 1)))
    return _with_border(design, chance, 0.15)


def _drawn(art: Art, chance: Chance) -> Image:
    design = recoloured(chance.choice(art.backs), chance)
    return with_margin(design, chance, WHITE) if chance.odds(0.65) else design[16:-16, 16:-16]


def back(art: Art, chance: Chance, table: Image) -> Image:
    """Never one that would vanish on `table`, or bare cloth would be learnt as a back."""
    styles = {_engraved: 33, _all_over: 15, _pictorial: 11, _with_suits: 11, _drawn: 11, _plain: 24}
    cloth = np.median(table[::16, ::16], axis=(0, 1))
    while True:
        design = chance.weighted(styles)(art, chance)
        if np.percentile(np.abs(design[::4, ::4] - cloth).max(axis=2), 90) > LEAST_CONTRAST:
            return design
