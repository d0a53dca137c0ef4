"""A plain back gives the cue, and a larger thing of the same colour does not. The frames are drawn."""

import cv2
import pytest

from fifthcard.app import api
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box
from fifthcard.vision.quality import stands_out
from phone import sample

BLACK, BROWN = (28, 28, 30), (35, 60, 105)


def table(colour=None, scale=1.0):
    """The sample row on a white table, with a plain slab of a card's shape in its fifth place."""
    picture = cv2.copyMakeBorder(sample("row-on-white"), 0, 0, 0, 200, cv2.BORDER_REPLICATE)
    if colour:
        half_width, half_height = round(79 * scale), round(103 * scale)
        corners = (950 - half_width, 270 - half_height), (950 + half_width, 270 + half_height)
        cv2.rectangle(picture, *corners, colour, -1)
    return picture


def named(fifth):
    show = api.Show(start="left")
    frames = [table()] * 20 + [fifth] * 30
    events = [event for tick, frame in enumerate(frames) for event in show.feed(frame, tick / 10)]
    return [str(event.hidden) for event in events if event.event == "announce"]


def test_a_plain_black_back_gives_the_cue():
    assert named(table(BLACK)) == ["2C"]


@pytest.mark.parametrize("colour", [BLACK, BROWN])
@pytest.mark.parametrize("scale", [1.17, 1.25])
def test_a_wallet_does_not(colour, scale):
    assert named(table(colour, scale)) == []


def test_an_outline_that_stops_short_of_a_plain_things_edge_does_not_stand_out():
    picture = Pyramid(table(BLACK))
    assert [stands_out(picture, box(871, 167, 1029, bottom)) for bottom in (373, 350)] == [True, False]
