"""Suit signs of many shapes and weights of ink. Fonts and drawn decks have only open, lightly inked clubs."""

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image
from training.render.art import Art
from training.render.chance import Chance
from training.render.ink import resized, trimmed

Pips = dict[str, Image]
"""A mask for each suit."""

_SIDE = 96
_ALONG = np.linspace(0, 1, 24)


def _symmetric(half_widths: Array, heights: Array) -> Image:
    """Both are shares of the sign's size."""
    outline = np.c_[0.5 + np.r_[half_widths, -half_widths[::-1]], np.r_[heights, heights[::-1]]]
    points = np.rint(outline * (_SIDE - 1)).astype(np.int32)
    return cv2.fillPoly(np.zeros((_SIDE, _SIDE), np.uint8), [points], 255, cv2.LINE_AA)


def _lobe(x: float, y: float, across: float, down: float) -> Image:
    """An ellipse, and its mirror image."""
    left, top, *axes = (round(each * (_SIDE - 1)) for each in (x, y, across, down))
    lobe = cv2.ellipse(np.zeros((_SIDE, _SIDE), np.uint8), (left, top), axes, 0, 0, 360, 255, -1, cv2.LINE_AA)
    return np.maximum(lobe, lobe[:, ::-1])


def _stem(chance: Chance) -> Image:
    neck, foot = chance.uniform(0.015, 0.06), chance.uniform(0.08, 0.24)
    return _symmetric(neck + (foot - neck) * _ALONG ** chance.uniform(1.2, 5), 0.5 + _ALONG / 2)


def _club(chance: Chance, stem: Image, hem: float) -> Image:
    """Three leaves, which may overlap until only a dent is left between them."""
    radius = chance.uniform(0.21, 0.29)
    top, tall = radius * chance.uniform(0.85, 1.05), chance.uniform(0.8, 1.02)
    hub = chance.uniform(0.08, 0.2)
    leaves = (
        _lobe(0.5, top * tall, top, top * tall),
        _lobe(radius, hem - radius * tall, radius, radius * tall),
        _lobe(0.5, 0.46, hub, hub + 0.06),
    )
    club: Image = np.max([stem, *leaves], axis=0)
    return club


def _leaf(chance: Chance, hem: float) -> Image:
    """A spade with no stem, or a heart upside down."""
    radius = chance.uniform(0.22, 0.28)
    down = radius * chance.uniform(0.8, 1.05) * hem / 0.9
    shoulder = hem - 1.55 * down
    point = _symmetric((0.5 - 0.165 * radius) * _ALONG ** chance.uniform(0.8, 1.35), shoulder * _ALONG)
    leaf: Image = np.max(
        [point, _lobe(radius, hem - down, radius, down), _lobe(0.5, shoulder, 0.25, 0.2)], axis=0
    )
    return leaf


def _diamond(chance: Chance) -> Image:
    widths = 0.5 * _ALONG ** chance.uniform(0.95, 1.5)
    return _symmetric(np.r_[widths, widths[::-1]], np.r_[_ALONG, 1 + _ALONG] / 2)


def _invented(chance: Chance) -> Pips:
    stem, hem = _stem(chance), chance.uniform(0.74, 0.88)
    return {
        "C": _club(chance, stem, hem),
        "D": _diamond(chance),
        "H": _leaf(chance, 1)[::-1].copy(),
        "S": np.maximum(_leaf(chance, hem), stem),
    }


def inked(pip: Image, spread: float) -> Image:
    """With the ink run outwards by about `spread` of a sign's width, which fills its narrow gaps."""
    soft = cv2.GaussianBlur(np.pad(resized(pip, 64, 64), 12), (0, 0), 64 * spread)
    return trimmed(cv2.convertScaleAbs(np.maximum(soft, 70), alpha=6, beta=-420))


def random_pips(art: Art, chance: Chance) -> Pips:
    pips = _invented(chance) if chance.odds(0.45) else dict(chance.choice(art.pips))
    spread = chance.uniform(0.01, 0.04)
    return {suit: inked(pip, spread) for suit, pip in pips.items()} if chance.odds(0.2) else pips
