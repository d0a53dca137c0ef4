"""Loads the drawn decks and textures, and cuts card faces out of real photographs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from fifthcard.app.store.labels import load_labels
from fifthcard.models.labels import RANKS, SUITS
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, area, enclosing_quad, scaled, side_lengths, turned
from training.render.hands import Grip, find_grip
from training.render.indices import IndexPlace, find_index_place, trace_ranks
from training.render.ink import SUIT_FONTS, lettering, resized, trimmed

FACE_SIZE = FACE_WIDTH, FACE_HEIGHT = 200, 280
MIDDLE = FACE_WIDTH / 2, FACE_HEIGHT / 2
CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)

# Each of these decks is a whole family of court drawings.
HELD_OUT_DECKS = ("gnome-anglo", "gnome-neoclassical", "gnome-tigullio")
HELD_OUT_SOURCES = ("edje", "predrag", "predrag-njegovanovic", "geaxgx", "wemaxon", "kom1323", "ahaannwadhwa")
UNTRACEABLE = "nicu", "pysol", "spatz", "gnome-lh"
"""Their lettering is shaded, too coarse, too near the edge, or in two sizes."""

Deck = dict[str, Image]


@dataclass(frozen=True)
class Art:
    drawn_decks: list[tuple[Deck, IndexPlace]]
    real_decks: list[tuple[Deck, IndexPlace]]
    courts: dict[str, list[Image]]
    """By card, the middle of its picture in each deck, without the indices."""
    pips: list[dict[str, Image]]
    glyphs: list[dict[str, Image]]
    """By rank, as each deck letters it."""
    jokers: list[Image]
    backs: list[Image]
    other_games: list[Image]
    textures: list[Image]
    hands: list[Image]
    """With alpha, fingers uppermost."""
    grips: list[Grip]


def read_picture(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    picture = cv2.imread(str(path), flags)
    if picture is None:
        raise SystemExit(f"Cannot read {path}. Check the --art, --photos and --hands folders.")
    return picture


def load_deck(folder: Path) -> Deck:
    """Faces, backs and jokers by file name, without the drawn outline that real cards lack."""
    deck = {path.stem: resized(read_picture(path), *FACE_SIZE) for path in sorted(folder.glob("*.webp"))}
    outline = _outline_mask(deck)
    paper = np.median(deck["2D"].reshape(-1, 3), axis=0)
    for name, face in deck.items():
        if not name.startswith("BACK"):
            face[outline] = paper
    return deck


def _outline_mask(deck: Deck) -> Image:
    # Blue and green vanish in red ink; what is dark in the red of a red two can only be outline.
    red = deck["2H"][..., 2]
    dark = (red < np.median(red) - 25) & (deck["2H"][..., 2].astype(int) - deck["2H"][..., 1] < 40)
    dark[16:-16, 16:-16] = False
    dark[:2] = dark[-2:] = dark[:, :2] = dark[:, -2:] = True
    mask: Image = cv2.dilate(dark.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    return mask


def _bright_cards(photo: Image) -> list[Image]:
    """Rectify each pale quadrilateral on a dark table, largest first."""
    paleness = cv2.GaussianBlur(photo.min(axis=2), (5, 5), 0)
    _, pale = cv2.threshold(paleness, 0, 255, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    faces = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        if cv2.contourArea(contour) < 8000:
            break
        quad = enclosing_quad(contour) + 0.5
        top, right, bottom, left = side_lengths(quad)
        aspect = (right + left) / (top + bottom)
        if cv2.contourArea(contour) > 0.95 * area(quad) and 1.2 < max(aspect, 1 / aspect) < 1.8:
            faces.append(Pyramid(photo).crop(scaled(turned(quad, int(aspect < 1)), 0.985), FACE_SIZE))
    return faces


def _whitened(face: Image) -> Image:
    """Divide out the lamp, so that the scene can bring its own."""
    paper = cv2.dilate(resized(face, 25, 35), np.ones((13, 13), np.uint8))
    return cv2.divide(face, resized(cv2.blur(paper, (9, 9)), *FACE_SIZE), scale=250)


def _middle_pip(three: Image) -> Image | None:
    middle = three[100:180, 60:140].min(axis=2)
    _, ink = cv2.threshold(middle, 0, 255, cv2.THRESH_OTSU | cv2.THRESH_BINARY_INV)
    _, parts = cv2.connectedComponents(ink)
    pip = trimmed(np.where(parts == parts[40, 40], ink, 0).astype(np.uint8))
    return pip if 28 < min(pip.shape) <= max(pip.shape) < 78 else None


def _pip_sets(drawn: list[Deck], photographed: list[Deck]) -> list[dict[str, Image]]:
    sets = [
        {suit: lettering(sign, font) for suit, sign in zip(SUITS, "♣♦♥♠", strict=True)} for font in SUIT_FONTS
    ]
    for number, deck in enumerate([*drawn, *photographed]):
        found = {suit: _middle_pip(deck["3" + suit]) for suit in SUITS if "3" + suit in deck}
        pips = {suit: pip for suit, pip in found.items() if pip is not None}
        if number >= len(drawn):  # a photographed card may lie either way up
            pips = {suit: _turned_like(pip, sets[0][suit]) for suit, pip in pips.items()}
        if len(pips) == len(SUITS):
            sets.append(pips)
    return sets


def _turned_like(pip: Image, model: Image) -> Image:
    model = resized(model, pip.shape[1], pip.shape[0])
    return min(pip, pip[::-1].copy(), key=lambda way_up: cv2.norm(way_up, model))


def _with_index_places(decks: Iterable[Deck]) -> list[tuple[Deck, IndexPlace]]:
    return [(deck, place) for deck in decks if (place := find_index_place(deck))]


def load_art(art_folder: Path, photo_folder: Path, hand_folder: Path) -> Art:
    """Everything that training may see: the held-out decks and sources stay out."""
    folders = [path for path in sorted((art_folder / "decks").iterdir()) if path.name not in HELD_OUT_DECKS]
    drawn = {folder.name: load_deck(folder) for folder in folders}
    textures = [read_picture(path) for path in sorted((art_folder / "textures").glob("*.jpg"))]
    real: dict[str, Deck] = defaultdict(dict)
    other_games: list[Image] = []
    grips: list[Grip] = []
    for label in load_labels(photo_folder):
        # Only the hand and the room are taken, so the cards themselves can still serve for calibration.
        if label.hands and label.complete:
            grips += filter(None, [find_grip(read_picture(photo_folder / label.file))])
        if label.source in HELD_OUT_SOURCES:
            continue
        photo = read_picture(photo_folder / label.file)
        if label.layout == "none":
            textures.append(photo)
            other_games += map(_whitened, _bright_cards(photo))
        elif label.layout in ("single", "crop"):
            faces = [resized(photo, *FACE_SIZE)] if label.layout == "crop" else _bright_cards(photo)
            if faces:
                real[label.source][str(label.cards[0])] = _whitened(faces[0])

    small_index = [
        deck
        for name, deck in drawn.items()
        if not any(big in name for big in ("jumbo", "nicu", "pysol", "4index", "plastic"))
    ]
    small_index += real.values()
    extras = [(name, face) for deck in drawn.values() for name, face in deck.items()]
    real_decks = _with_index_places(real.values())
    # Real decks' lettering counts twice.
    clean = _with_index_places(deck for name, deck in drawn.items() if not name.startswith(UNTRACEABLE))
    traced = [trace_ranks(*deck) for deck in (*clean, *real_decks, *real_decks)]
    return Art(
        drawn_decks=_with_index_places(drawn.values()),
        real_decks=real_decks,
        glyphs=[glyphs for glyphs in traced if "8" in glyphs],
        grips=grips,
        courts={
            name: [deck[name][24:-24, 36:-36] for deck in small_index if name in deck]
            for name in CARD_NAMES[-12:]
        },
        pips=_pip_sets(list(drawn.values()), list(real.values())),
        jokers=[face for name, face in extras if name.startswith("JOKER")],
        backs=[face for name, face in extras if name.startswith("BACK")],
        other_games=other_games,
        textures=[resized(texture, 384, 384) for texture in textures],
        hands=[read_picture(path, cv2.IMREAD_UNCHANGED) for path in sorted(hand_folder.rglob("*.webp"))],
    )
