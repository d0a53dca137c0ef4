"""Random training scenes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.vision.geometry import (
    Array,
    Image,
    Quad,
    area,
    box,
    homography,
    scaled,
    to_picture,
    transform,
    turned,
)
from training.render import backs, camera, jokers, props, surroundings
from training.render.art import FACE_SIZE, Art
from training.render.chance import Chance
from training.render.dealer import Dealer
from training.render.hands import Grip, random_arm
from training.render.indices import USUAL_PLACE, IndexPlace
from training.render.ink import filled
from training.render.layouts import Pose, held_layout, pile_layout, spread_layout, table_layout
from training.render.paint import Shadow, card_corners, in_front, lay
from training.render.paper import paper_tint, worn
from training.render.rooms import room_behind
from training.render.tableau import Tableau
from training.render.tables import table_top
from training.render.truth import SCENE_SIZE, Scene
from training.render.typefaces import dark_palette


@dataclass(frozen=True)
class Setting:
    """One kind of scene."""

    layout: Callable[[Chance, float], list[Pose]]
    tilts: Mapping[tuple[float, float], float]
    """Ranges of degrees from overhead, and how often each comes up."""
    fills: Mapping[tuple[float, float], float]
    """The same for the share of the picture that the cards span."""
    mixes: Mapping[tuple[int, int, int, int], float]
    """The same for the shares of faces, jokers, backs and other things."""
    warps_mm: tuple[float, ...]
    """How far the corners of a card may be from flat."""
    reflected: float
    """The odds that the table mirrors the cards."""
    cued: float
    """The odds that a card at one end is face down."""
    is_held: bool
    """Whether a hand can hold more than one such card up."""
    covered: float = 0
    """The odds that the top card is face down."""
    handled: float = 0.3
    """The odds that a hand is on a card, or near one."""
    reaches_mm: tuple[tuple[float, float], ...] = ((-32, 10), (10, 70), (-65, -40))
    """How far past a card's middle its fingertip goes: usually, sometimes and seldom."""
    in_a_room: float = 0
    """The odds that a room is behind the cards, and no table."""
    is_dark: bool = False
    """Whether the deck is of dark plastic, with plain backs. On a pale table those could pass for pips."""


TABLES = Setting(
    table_layout,
    tilts={(0, 25): 42, (25, 55): 38, (55, 74): 20},
    fills={(0.72, 1): 62, (0.42, 0.72): 17, (0.2, 0.42): 7, (1, 1.3): 14},
    mixes={(92, 3, 4, 1): 46, (52, 12, 22, 14): 34, (30, 3, 65, 2): 13, (10, 10, 20, 60): 7},
    warps_mm=(0.3, 0.3, 1.6),
    reflected=0.04,
    cued=0.4,
    is_held=False,
)
SPREADS = Setting(
    spread_layout,
    tilts={(0, 25): 60, (25, 45): 30, (45, 60): 10},
    fills={(0.72, 1): 48, (0.45, 0.72): 34, (0.16, 0.45): 12, (1, 1.15): 6},
    mixes={(95, 4, 1, 0): 72, (64, 16, 16, 4): 21, (10, 5, 70, 15): 7},
    warps_mm=(0.3, 0.3, 0.7),
    reflected=0,
    cued=0,
    is_held=True,
    in_a_room=0.06,
)
HELD_UP = Setting(
    held_layout,
    tilts={(0, 25): 65, (25, 55): 35},
    fills={(0.22, 0.5): 45, (0.5, 0.9): 43, (0.9, 1.15): 12},
    mixes={(46, 18, 30, 6): 1},
    warps_mm=(0.3, 1.6),
    reflected=0,
    cued=0,
    is_held=True,
    handled=0.75,
    reaches_mm=((-35, -12), (-15, 15), (15, 50)),
    in_a_room=0.65,
)
PILES = replace(
    HELD_UP,
    layout=pile_layout,
    mixes={(92, 4, 4, 0): 1},
    is_held=False,
    covered=0.6,
    handled=0.4,
    in_a_room=0,
)
DARK_DECKS = replace(
    TABLES,
    tilts={(0, 25): 25, (25, 55): 40, (55, 74): 35},
    fills={(0.72, 1): 55, (0.42, 0.72): 15, (1, 1.4): 30},
    mixes={(60, 6, 34, 0): 3, (15, 2, 83, 0): 1},
    is_dark=True,
)
SETTINGS = (TABLES, SPREADS, HELD_UP, PILES, DARK_DECKS)
SHARES = (52, 23, 14, 4, 7)


def _view(setting: Setting, chance: Chance, subject: Array) -> Array:
    tilt = chance.uniform(*chance.weighted(setting.tilts))
    bearing = chance.gauss(chance.choice((0, 0, 70, -70)), 18) if chance.odds(0.8) else chance.uniform(0, 360)
    roll = chance.gauss(0, 10) if chance.odds(0.7) else chance.uniform(0, 360)
    distance = (float(np.hypot(*subject.T).max()) + 40) * chance.log_uniform(1.35, 4.5)
    fill = chance.uniform(*chance.weighted(setting.fills))
    view = camera.perspective(tilt, bearing, roll, distance)
    return camera.framed(view, subject, SCENE_SIZE, fill, (chance.random(), chance.uniform(0.1, 0.9)))


def _add_sleeve(canvas: Image, quad: Quad, chance: Chance, shadow: Shadow, colour: Image | None) -> None:
    sleeve = scaled(quad, chance.uniform(1.04, 1.08)) + chance.normal(2) * 0.6
    square = np.full((28, 20), 255 if colour is not None else 70, np.uint8)
    lay(canvas, np.full((28, 20, 3), 230 if colour is None else colour, np.uint8), sleeve, shadow, square)


def _card_px(view: Array) -> float:
    return math.sqrt(1.4 * abs(area(transform(card_corners((0, 0), 0), view))))


def _deal(
    tableau: Tableau,
    setting: Setting,
    poses: list[Pose],
    card_mm: tuple[float, float],
    view: Array,
    art: Art,
    chance: Chance,
    light: float = 1,
) -> None:
    palette = dark_palette(chance) if setting.is_dark else None
    dealer, mix, card_px = Dealer(art, chance, palette), chance.weighted(setting.mixes), _card_px(view)
    paper, back = paper_tint(chance) * light, None
    offset = chance.normal(2) * card_px * chance.log_uniform(0.002, 0.014)
    # Light from overhead leaves almost no line where one card lies on another.
    shadow_strengths = (0.05, 0.25) if chance.odds(0.3) else (0.12, 0.75)
    sleeved, sleeve_colour = chance.odds(0.06), np.array(chance.colour()) if chance.odds(0.5) else None
    rim, reflected = chance.uniform(0, 0.8), chance.odds(setting.reflected)
    cue_card = chance.choice((min(poses), max(poses))) if chance.odds(setting.cued) else None
    # Casinos drill the decks that they sell off.
    drilled = (round(chance.gauss(100, 12)), round(chance.gauss(140, 20))), chance.randint(7, 13)
    hole = drilled if chance.odds(0.02) else None
    for x, y, degrees in poses:
        kind = chance.choices((Kind.FACE, Kind.JOKER, Kind.BACK, Kind.OTHER), mix)[0]
        if (x, y, degrees) == cue_card and len(poses) > 3:
            kind = Kind.BACK
        if (x, y, degrees) == poses[-1] and chance.odds(setting.covered):
            kind = Kind.BACK
        name, size, mask = "", card_mm, None
        place: IndexPlace | None = USUAL_PLACE
        if kind is Kind.FACE:
            name, picture, place = dealer.deal()
        elif kind is Kind.OTHER:
            thing = props.not_a_card(art, chance)
            picture, size, mask = thing.picture, thing.size_mm, thing.mask
        elif kind is Kind.JOKER:
            picture, place = jokers.joker(art, chance, setting.is_dark)
        elif palette:
            picture = filled(FACE_SIZE, palette.paper)
        else:
            back = backs.back(art, chance, tableau.canvas) if back is None or chance.odds(0.5) else back
            picture = back
        warped = chance.normal(4, 2) * chance.choice(setting.warps_mm)
        quad = transform(card_corners((x, y), degrees, size) + warped, view)
        softness = max(card_px * chance.uniform(0.003, 0.014), 0.6)
        shadow = Shadow(chance.uniform(*shadow_strengths), (offset[0], offset[1]), softness)
        if sleeved and mask is None:
            _add_sleeve(tableau.canvas, quad, chance, shadow, sleeve_colour)
        picture = worn(picture, chance, paper, rim)
        if hole and kind is not Kind.OTHER:
            cv2.circle(picture, *hole, tableau.canvas[::16, ::16].mean(axis=(0, 1)).tolist(), -1, cv2.LINE_AA)
        if reflected and all(abs(pose[1] - y) < 40 for pose in poses):
            surroundings.add_reflection(tableau.canvas, picture, quad, chance.uniform(0.25, 0.6))
        for depth in range(chance.randint(2, 5) if kind is Kind.BACK and chance.odds(0.25) else 0, 0, -1):
            lay(tableau.canvas, picture, quad + depth * offset + chance.normal(2) * card_px * 0.012, shadow)
        tableau.lay(picture, quad, shadow, kind, name, place, mask)


def _add_stand(tableau: Tableau, poses: list[Pose], view: Array, art: Art, chance: Chance) -> None:
    across, down, _ = np.array(poses).T
    lip = down.max() + chance.uniform(0, 34)
    corners = box(across.min() - 45, lip, across.max() + 45, down.max() + chance.uniform(50, 75))
    if np.ptp(down) < 20 and in_front(corners, view):
        tableau.lay(table_top(art.textures, chance), transform(corners, view), Shadow(), Kind.OTHER, "", None)


def _arm_at(
    setting: Setting, pose: Pose, view: Array, art: Art, chance: Chance, light: float
) -> tuple[Image, Quad, Shadow, Image] | None:
    """With a fingertip on the card, just short of it, or well past it."""
    arm, degrees = random_arm(art.hands, chance), chance.gauss(chance.choice((0, 0, 180)), 45)
    reach = chance.uniform(*chance.choices(setting.reaches_mm, (6, 3, 1))[0])
    turn = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2]
    corners = (arm.outline_mm + np.array([chance.gauss(0, 20), -reach])) @ turn.T + pose[:2]
    shadow = Shadow(
        chance.uniform(0.1, 0.5), (chance.gauss(0, 4), chance.gauss(0, 4)), chance.uniform(1.5, 4)
    )
    skin = cv2.convertScaleAbs(arm.picture, alpha=light)
    return (skin, transform(corners, view), shadow, arm.mask) if in_front(corners, view) else None


def _add_glare(tableau: Tableau, card_px: float, chance: Chance) -> None:
    spot = to_picture(np.array([[chance.random(), chance.random()]]), chance.choice(tableau.quads))[0]
    radius = card_px * chance.log_uniform(0.08, 0.8)
    radii = radius, radius * chance.log_uniform(0.5, 2)
    strength = chance.uniform(0.4, 1.3 if radius < 0.3 * card_px else 0.85)
    tableau.canvas = camera.add_glare(tableau.canvas, spot, radii, strength)


def _in_a_grip(grip: Grip, top_card: Quad, view: Array, chance: Chance) -> tuple[Image, Quad]:
    """The photograph, moved so that it holds the top card, and where its corners went."""
    held = turned(grip.card, chance.choice((0, 2)))
    matrix = homography(held[[1, 0, 3, 2]] if chance.odds(0.5) else held, transform(top_card, view))
    canvas = cv2.warpPerspective(
        cv2.blur(grip.photo, (2, 2)), matrix, SCENE_SIZE, borderMode=cv2.BORDER_REPLICATE
    )
    return canvas, transform(box(0, 0, *grip.photo.shape[1::-1]), matrix)


def random_scene(art: Art, chance: Chance) -> Scene:
    setting = chance.choices(SETTINGS, SHARES)[0]
    card_mm = chance.choice(((63, 88), (63, 88), (57, 88), (59, 91)))
    laid = np.array(setting.layout(chance, card_mm[0]))
    laid[:, :2] -= laid[:, :2].mean(axis=0)
    poses: list[Pose] = [(x, y, degrees) for x, y, degrees in laid.tolist()]
    view = _view(setting, chance, np.concatenate([card_corners((x, y), degrees) for x, y, degrees in poses]))
    card_px = _card_px(view)
    clutter: list[Quad] = []

    may_be_held = (setting.is_held or len(poses) == 1) and card_px > 90
    grip = chance.choice(art.grips) if art.grips and may_be_held and chance.odds(0.15) else None
    top_card = card_corners(poses[-1][:2], poses[-1][2], card_mm)
    if grip and in_front(scaled(top_card, 4), view):
        canvas, photo_corners = _in_a_grip(grip, top_card, view, chance)
        _deal(tableau := Tableau(canvas), setting, poses, card_mm, view, art, chance)
        tableau.lay_hand(grip.photo, photo_corners, Shadow(0.3, (1, 2), 2), grip.thumb)
    else:
        light = 1.0
        if chance.odds(setting.in_a_room):
            # The camera exposes for the lamps and windows, and leaves the card dark.
            light = chance.log_uniform(0.22, 0.7) if chance.odds(0.55) else 1
            canvas, clutter = room_behind(art.textures, chance, light)
        else:
            canvas = surroundings.table(art.textures, chance, view, SCENE_SIZE, setting.is_dark)
            clutter = surroundings.add_clutter(canvas, view, poses, chance)
        tableau = Tableau(canvas)
        is_on_a_palm = may_be_held and chance.odds(setting.handled / 3)
        if is_on_a_palm and (beneath := _arm_at(setting, poses[0], view, art, chance, light)):
            lay(tableau.canvas, *beneath)
        _deal(tableau, setting, poses, card_mm, view, art, chance, light)
        if chance.odds(0.06):
            _add_stand(tableau, poses, view, art, chance)
        if chance.odds(setting.handled) and (
            arm := _arm_at(setting, chance.choice(poses), view, art, chance, light)
        ):
            tableau.lay_hand(*arm)

    for _ in range(chance.choice((0, 0, 0, 0, 0, 1, 2))):
        _add_glare(tableau, card_px, chance)
    canvas = camera.hard_light(tableau.canvas, chance, card_px) if chance.odds(0.17) else tableau.canvas
    return tableau.scene(camera.capture(camera.light(canvas, chance), chance, card_px), clutter)
