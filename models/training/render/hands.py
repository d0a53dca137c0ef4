"""Real hands: cut out of photographs, and photographed holding a card."""

from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.vision.geometry import (
    Array,
    Image,
    Quad,
    area,
    box,
    enclosing_quad,
    scaled,
    side_lengths,
    turned,
)
from training.render.chance import Chance
from training.render.ink import resized
from training.render.paint import HAND_MM, hand


@dataclass(frozen=True)
class Arm:
    picture: Image
    mask: Image
    outline_mm: Quad
    """The picture's corners, with a fingertip at the origin and the arm running down from it."""


def _sleeved(cut_out: Image, chance: Chance) -> tuple[Image, Image]:
    """At a pixel to the millimetre, in a skin of any depth."""
    zoom = chance.uniform(135, 215) / max(cut_out.shape[0], 0.9 * cut_out.shape[1])
    cut_out = resized(cut_out, cut_out.shape[1] * zoom, cut_out.shape[0] * zoom)[:-6]
    arm = cv2.copyMakeBorder(
        cv2.flip(cut_out, 1) if chance.odds(0.5) else cut_out, 0, 170, 30, 30, cv2.BORDER_CONSTANT
    )
    tint = np.array([0.85, 0.95, 1]) ** chance.uniform(-1.5, 2)
    skin = cv2.convertScaleAbs(arm[..., :3] * tint, alpha=chance.uniform(0.35, 1.3))
    mask, cuff = np.ascontiguousarray(arm[..., 3]), len(cut_out) - 6
    wrist = np.argmax(np.cumsum(mask[cuff - 10 : cuff].sum(axis=0)) >= mask[cuff - 10 : cuff].sum() / 2)
    half = chance.randint(27, 40)
    sleeve = np.array([[-half, cuff], [half, cuff], [half + 12, len(arm)], [-half - 12, len(arm)]])
    sleeve[:, 0] += wrist
    cloth = chance.choice(
        (chance.colour(), chance.colour(saturation=(0, 0.1), value=(0.75, 1)), cv2.mean(skin, mask)[:3])
    )
    cv2.fillConvexPoly(skin, sleeve.astype(np.int32), cloth)
    cv2.fillConvexPoly(mask, sleeve.astype(np.int32), 255)
    return skin, mask


def random_arm(cut_outs: list[Image], chance: Chance) -> Arm:
    if chance.odds(0.2):
        width, length = HAND_MM
        return Arm(*hand(chance, pointing=chance.odds(0.5)), box(-width / 2, 0, width / 2, length))
    skin, mask = _sleeved(chance.choice(cut_outs), chance)
    top, across = np.argwhere(mask > 128)[0]
    return Arm(skin, mask, box(-across, -top, mask.shape[1] - across, mask.shape[0] - top))


@dataclass(frozen=True)
class Grip:
    """A photograph of a hand holding a card. Any other card can be put in its place."""

    photo: Image
    """With the card painted out."""
    card: Quad
    thumb: Image
    """A mask of whatever skin lay in front of the card."""


def _filled(shape: tuple[int, ...], quad: Quad) -> Array:
    return cv2.fillConvexPoly(np.zeros(shape[:2], np.uint8), np.rint(quad).astype(np.int32), 255)


def _outline_of_paper(photo: Image) -> Quad | None:
    blue, _, red = cv2.split(cv2.GaussianBlur(photo, (5, 5), 0).astype(np.float32))
    pale = ((blue > 0.88 * red) & (blue > 0.55 * np.percentile(blue, 95))).astype(np.uint8)
    pale = cv2.morphologyEx(pale, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    contours, _ = cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for hull in map(cv2.convexHull, contours):
        if cv2.contourArea(hull) < 0.05 * pale.size:
            continue
        quad = enclosing_quad(hull)
        top, right, bottom, left = side_lengths(quad)
        aspect = (right + left) / (top + bottom)
        inside = (quad > 3).all() and (quad < np.array(pale.shape[::-1]) - 3).all()
        even = 0.85 < top / bottom < 1.18 and 0.85 < left / right < 1.18
        if (
            inside
            and even
            and cv2.contourArea(hull) > 0.95 * area(quad)
            and 1.02 < max(aspect, 1 / aspect) < 1.7
        ):
            return turned(quad, int(aspect < 1))
    return None


def find_grip(photo: Image) -> Grip | None:
    """Where a pale card stands out clearly from the hand and the room."""
    card = _outline_of_paper(photo)
    if card is None:
        return None
    blue, green, red = cv2.split(cv2.GaussianBlur(photo, (5, 5), 0).astype(np.float32))
    skin = ((red > 1.1 * green) & (red < 2 * green) & (blue > 0.45 * green) & (red > 1.15 * blue)).astype(
        np.uint8
    )
    on_card = _filled(photo.shape, scaled(card, 0.96))
    _, parts = cv2.connectedComponents(
        cv2.morphologyEx(skin & on_card, cv2.MORPH_OPEN, np.ones((11, 11), np.uint8))
    )
    rim = parts[on_card > _filled(photo.shape, scaled(card, 0.92))]
    thumb: Image = cv2.dilate(np.isin(parts, rim[rim > 0]).astype(np.uint8), np.ones((25, 25), np.uint8))
    thumb = 255 * cv2.morphologyEx(thumb & skin, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    hole = _filled(photo.shape, scaled(card, 1.03)) & cv2.bitwise_not(thumb)
    small = [
        cv2.resize(each, None, fx=0.2, fy=0.2)
        for each in (photo, cv2.dilate(hole, np.ones((15, 15), np.uint8)))
    ]
    behind = cv2.resize(cv2.inpaint(small[0], small[1], 2, cv2.INPAINT_TELEA), photo.shape[1::-1])
    return Grip(np.where(hole[..., None] > 0, behind, photo), card, cv2.blur(thumb, (3, 3)))
