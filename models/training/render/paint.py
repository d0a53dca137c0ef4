"""Lays flat things and hands on a picture of a table."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from fifthcard.vision.geometry import Array, Image, Quad, box, homography, side_lengths
from training.render.chance import Chance
from training.render.ink import blend, filled, resized

HAND_MM = 130.0, 325.0
"""The width and length of `hand`'s picture. The fingertips are at its top."""


@dataclass(frozen=True)
class Shadow:
    strength: float = 0.4
    offset: tuple[float, float] = (1.0, 1.5)
    softness: float = 1.2
    """In pixels, like the offset."""


def card_corners(centre: tuple[float, float], degrees: float, size: tuple[float, float] = (63, 88)) -> Quad:
    """In millimetres on the table."""
    turn = cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2]
    corners: Quad = box(-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2) @ turn.T + centre
    return corners.astype(np.float32)


def in_front(corners_mm: Quad, view: Array) -> bool:
    """What reaches behind the camera has no picture."""
    return bool((np.c_[corners_mm, np.ones(4)] @ view[2]).min() > 0.25)


@cache
def rounded_mask() -> Image:
    mask = np.zeros((560, 400), np.uint8)
    cv2.rectangle(mask, (22, 22), (377, 537), 255, -1)
    return resized(cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (45, 45))), 200, 280)


def lay(
    canvas: Image, picture: Image, quad: Quad, shadow: Shadow, mask: Image | None = None
) -> tuple[tuple[slice, slice], Image]:
    """Paint `picture` on `quad`.

    Returns the part of the canvas touched and how fully each pixel is covered.
    """
    reach = 3 * shadow.softness + max(map(abs, shadow.offset)) + 2
    limit = canvas.shape[1], canvas.shape[0]
    left, top = np.clip(quad.min(axis=0) - reach, 0, limit).astype(int)
    right, bottom = np.clip(quad.max(axis=0) + reach, 0, limit).astype(int)
    window, size = (slice(top, bottom), slice(left, right)), (right - left, bottom - top)
    if min(size) < 1:
        return window, np.zeros(size[::-1], np.uint8)

    sides = side_lengths(quad)
    width = min(1.25 * max(sides[0], sides[2]), picture.shape[1])
    height = min(1.25 * max(sides[1], sides[3]), picture.shape[0])
    picture = resized(picture, width, height)
    mask = resized(rounded_mask() if mask is None else mask, width, height)
    matrix = homography(box(0, 0, picture.shape[1], picture.shape[0]) - 0.5, quad - (left, top) - 0.5)
    cover = cv2.warpPerspective(mask, matrix, size)

    shift: Array = np.array([[1, 0, shadow.offset[0]], [0, 1, shadow.offset[1]]], np.float32)
    shade = cv2.GaussianBlur(cv2.warpAffine(cover, shift, size), (0, 0), shadow.softness)
    light = 255 - cv2.convertScaleAbs(shade, alpha=shadow.strength)
    canvas[window] = cv2.multiply(canvas[window], cv2.merge([light] * 3), scale=1 / 255)
    blend(canvas[window], cv2.warpPerspective(picture, matrix, size, borderMode=cv2.BORDER_REPLICATE), cover)
    return window, cover


def hand(chance: Chance, pointing: bool) -> tuple[Image, Image]:
    """A hand and forearm from above, with its mask, at a pixel to the millimetre."""
    size = int(HAND_MM[0]), int(HAND_MM[1])
    mask = np.zeros(size[::-1], np.uint8)
    spread = chance.uniform(17, 28)
    for finger, tip_y in enumerate((18, 10, 18, 38)):
        curled = pointing and finger != 1
        tip = round(65 + (finger - 1) * spread * (0.7 if curled else 1)), 85 if curled else tip_y
        cv2.line(mask, (44 + 17 * finger, 115), tip, 255, chance.randint(15, 18), cv2.LINE_AA)
    cv2.line(mask, (50, 170), (chance.randint(10, 25), 100), 255, 20, cv2.LINE_AA)
    cv2.ellipse(mask, (69, 140), (39, 52), 0, 0, 360, 255, -1, cv2.LINE_AA)
    cv2.line(mask, (69, 170), (69, size[1]), 255, 58, cv2.LINE_AA)

    skin = filled(size, chance.colour((0.01, 0.08), (0.2, 0.6), (0.3, 0.98)))
    cv2.ellipse(skin, (65, 11), (5, 7), 0, 0, 360, chance.colour((-0.03, 0.04), (0.15, 0.5), (0.6, 1)), -1)
    if chance.odds(0.5):
        skin[chance.randint(200, 280) :] = chance.colour()
    roundness = cv2.GaussianBlur(mask, (0, 0), 4) / 255 * 0.6 + 0.4 + 0.04 * chance.clouds(size, 9)
    return np.clip(skin * roundness[..., None], 0, 255).astype(np.uint8), mask


def hand_corners(fingertip: tuple[float, float], degrees: float) -> Quad:
    corners = card_corners((0, 0), degrees, HAND_MM)
    placed: Quad = corners - (corners[0] + corners[1]) / 2 + fingertip
    return placed.astype(np.float32)
