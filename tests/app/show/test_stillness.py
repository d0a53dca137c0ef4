"""What counts as a movement of one card."""

from itertools import count

import pytest

from fifthcard.protocol import parse_card
from fifthcard.vision.geometry import box
from fifthcard.vision.table import Doubt, Reading
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.track import Track


def reading(outline):
    return Reading(outline, parse_card("9S"), 0.99, None)


@pytest.mark.parametrize("zoom", [1, 0.7, 1.4])
@pytest.mark.parametrize(
    ("outline", "is_still"),
    [(box(0, 0, 100, 140), True), (box(0, 0, 125, 140), True), (box(20, 0, 120, 140), False)],
    ids=["the same", "stretched on one side", "shifted"],
)
def test_only_a_shift_is_a_movement_however_the_camera_has_zoomed(outline, is_still, zoom):
    track = Track(reading(box(0, 0, 100, 140)), True, 0, count())
    track.motion.follow_camera(CameraMotion(turn=zoom))
    for at in (1, 1.1):
        track.see(reading(outline * zoom), True, at, lone=False)
    assert track.motion.rests(1.1) == is_still


@pytest.mark.parametrize(("whole", "laid_at"), [(True, 0), (False, 2)])
def test_a_card_laid_over_a_mark_on_the_cloth_is_no_older_for_it(whole, laid_at):
    outline = box(0, 0, 100, 140)
    unread = Reading(outline, None, 0.0, Doubt.COVERED)
    track = Track(unread, whole, 0, count())
    track.see(unread, whole, 1.9, lone=False)
    for at in (2, 2.5):
        track.see(reading(outline), True, at, lone=False)
    assert track.motion.laid_at == laid_at
