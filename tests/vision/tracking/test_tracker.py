"""What the tracker makes of real pixels: bare cloth, a hand, a camera that moves, and a corrupt frame."""

import cv2
import numpy as np
import pytest

from fifthcard.protocol import parse_card
from fifthcard.vision.geometry import box
from fifthcard.vision.table import Doubt, Reading, Table
from fifthcard.vision.tracking.thumbnail import Thumbnail
from fifthcard.vision.tracking.tracker import Tracker

NOISE = np.random.default_rng(0).normal(0, 60, (540, 960, 1)).astype(np.float32)
CLOTH = np.clip(cv2.GaussianBlur(NOISE, (0, 0), 3)[..., None] + (60, 120, 50), 0, 255).astype(np.uint8)
ROW = {"9S": 200, "6C": 330, "4H": 460, "10D": 590}
SKIN = 130, 160, 210


class Scene:
    def __init__(self):
        self.tracker, self.at = Tracker(), 0.0

    def show(self, cards, seconds=1.0, shift=0, hand=None, outline=None, fragments=()):
        """`cards` gives the left edge of each. The camera's `shift` moves the cloth with them."""
        picture = CLOTH.copy()
        for left in cards.values():
            picture[200:340, left : left + 100] = 230
        if hand is not None:
            picture[180:, hand - 20 : hand + 120] = SKIN
        readings = tuple(
            Reading(
                (box(0, 200, 100, 340) if outline is None else outline) + np.float32([left + shift, 0]),
                parse_card(name),
                1.0,
                None,
            )
            for name, left in cards.items()
            if left != hand
        )
        for _ in range(round(10 * seconds)):
            self.at += 0.1
            table = self.tracker.update(
                Table(readings, fragments), Thumbnail(np.roll(picture, shift, 1)), self.at
            )
        return table


def laid(table):
    return {str(each.card): round(each.laid_at, 1) for each in table.cards}


def test_a_card_under_a_hand_is_hidden_and_one_whose_place_is_bare_is_gone():
    scene = Scene()
    before = laid(scene.show(ROW))
    assert laid(scene.show(ROW, 3, hand=330)) == before
    assert laid(scene.show({"4H": 460, "10D": 590})).keys() == {"4H", "10D"}


@pytest.mark.parametrize("seconds", [0.1, 1])
def test_neither_a_corrupt_frame_nor_a_camera_that_moves_lays_a_card_again(seconds):
    scene = Scene()
    before = laid(scene.show(ROW))
    scene.show(ROW, seconds, shift=200)
    table = scene.show(ROW)
    assert (laid(table), round(abs(table.looks[0].camera.shift))) == (before, 0)


def test_outlines_that_shift_in_a_still_picture_are_not_the_camera():
    scene = Scene()
    scene.show(ROW)
    assert scene.show(ROW, outline=box(20, 200, 120, 340)).looks[0].camera.shift == 0


@pytest.mark.parametrize(
    ("outline", "is_still"), [(box(0, 200, 125, 340), True), (box(20, 200, 120, 340), False)]
)
def test_an_outline_that_is_only_stretched_is_no_movement(outline, is_still):
    scene = Scene()
    scene.show({"9S": 200})
    (track,) = scene.show({"9S": 200}, 0.3, outline=outline).cards
    assert track.has_been_still(0.8, scene.at) == is_still


def test_a_pattern_that_the_empty_table_had_is_no_part_of_a_card():
    scene, places = Scene(), (box(720, 200, 820, 340), box(60, 200, 160, 340))
    phantom, real = (Reading(each, doubt=Doubt.COVERED, is_fragment=True) for each in places)
    scene.show({})
    assert [each.reading for each in scene.show(ROW, hand=60, fragments=(phantom, real)).unread] == [real]
