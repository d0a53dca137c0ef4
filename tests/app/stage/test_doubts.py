"""What the two pages show of a row that is waiting, and of what is in doubt about it."""

import numpy as np
import pytest

from phone import sample

ROW = ["9S", "6C", "4H", "10D"]
MIDDLE = 480


def outlined_sides(hall):
    middles = [np.mean(corners, axis=0)[0] for corners in hall.operator["fifth_places"]]
    return sorted("left" if middle < MIDDLE else "right" for middle in middles)


@pytest.mark.parametrize(
    ("saved", "sides", "first"), [("left", ["right"], "left"), ("right", ["left", "right"], None)]
)
def test_the_outline_does_not_lead_an_assistant_who_has_changed_sides_to_the_wrong_end(
    hall, saved, sides, first
):
    hall.start_as_shipped("--start", saved).lay("row")
    assert (outlined_sides(hall), hall.operator["start"], hall.audience["cards"]) == (sides, first, ROW)


def test_the_audiences_page_asks_which_end_is_first_once_the_operators_is_closed(hall):
    assert hall.start_as_shipped("--start", "right").lay("row").ask("cue").audience["scene"] == "thinking"
    hall.roles -= {"operator"}
    assert hall.wait(0.1).audience["scene"] == "which-end"


def test_a_row_that_is_ready_stays_on_the_screen_but_invites_no_key_while_the_camera_is_lost(hall):
    assert not hall.start_as_shipped("--start", "left").lay("row").operator["is_blind"]
    assert hall.show(None, 4).operator["is_blind"]
    assert (hall.operator["waiting_for"][:7], hall.audience["cards"]) == ("Press E", ROW)
    assert hall.show(sample("row"), 2).ask("cue").heard == ["QS"]


def test_one_by_one_the_audience_is_told_to_begin_again_only_when_the_count_does(hall):
    hall.start_as_shipped("--one-by-one").show_in_turn("9S 6C 4H 10D QS").wait(4)
    assert (hall.audience["scene"], hall.heard) == ("thinking", [])
    assert hall.operator["waiting_for"].startswith("5 cards are too many.")
    assert hall.show_in_turn("back").audience["scene"] == "mishap"
    assert hall.show_in_turn("9S 6C 4H 10D back").heard[-1] == "QS"
