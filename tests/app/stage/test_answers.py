"""On the stage too, nothing is said on a guess, and an answer stands."""

import pytest

from fifthcard.app.store.settings import load_settings
from hall import CAMERA, OTHER_CAMERA
from phone import demo, sample, swapped

ROW = ["9S", "6C", "4H", "10D"]


def film(hall, start_s, end_s):
    for number, frame in enumerate(demo(start_s, end_s)):
        if number % 3:  # the hall takes ten frames a second, and the clip has fifteen
            hall.show(frame, 0.1)
    return hall


def test_a_round_as_shipped_from_across_the_table(hall):
    film(hall.start_as_shipped(camera=OTHER_CAMERA), 0, 3.5).wait(3)
    assert (hall.heard, hall.operator["phase"], hall.operator["answer"]) == ([], "ready", "")
    assert hall.audience["cards"] == ROW
    film(hall, 3.5, 9)
    assert (hall.heard, hall.audience["scene"], hall.tally) == (["QS", "fanfare"], "celebrate", (1, 1, 0))
    assert hall.start_as_shipped(camera=OTHER_CAMERA).operator["start"] == "right"
    assert load_settings().for_camera(OTHER_CAMERA) == {}


def test_the_answer_to_which_end_is_kept_with_its_camera_and_so_is_a_reversal(hall):
    hall.start_as_shipped(camera=OTHER_CAMERA).show("row-and-cue-card").ask("cue").ask("reverse")
    assert (hall.heard, hall.operator["ends"], load_settings().cameras) == ([], ["10D", "9S"], {})
    hall.ask("first-is-other")
    assert (hall.heard, hall.operator["ends"]) == (["QS"], [])
    assert hall.ask("first-is-one").start_as_shipped(camera=OTHER_CAMERA).operator["start"] == "right"
    hall.ask("reverse")
    assert (load_settings().for_camera(OTHER_CAMERA), load_settings().for_camera(CAMERA)) == (
        {"start": "left"},
        {},
    )


def test_a_restart_does_not_answer_the_question(hall):
    film(hall.start_as_shipped("--start", "left", camera=OTHER_CAMERA), 0, 6)
    assert (hall.operator["phase"], hall.operator["start"]) == ("which-end", None)
    hall.start_as_shipped("--start", "left", camera=OTHER_CAMERA).wait(3)
    assert (hall.heard, hall.operator["phase"]) == ([], "which-end")


def test_a_restart_does_not_make_a_cue_card_of_the_deck(hall):
    deck = sample("row-and-cue-card").copy()
    deck[:, :752] = deck[0, 0]
    hall.start_as_shipped("--start", "left").show(deck).show("row-and-cue-card")
    hall.start_as_shipped("--start", "left").wait(3)
    assert (hall.heard, "lift it and put it back" in hall.operator["waiting_for"]) == ([], True)


@pytest.mark.parametrize(("saved", "cue"), [("", "card"), ("cue = true", True), ("cue = false", False)])
def test_a_saved_cue_keeps_its_meaning(hall, settings_file, saved, cue):
    settings_file.write_text(saved)
    hall.start_as_shipped("--start", "left").show("row")
    assert hall.operator["cue"] == cue
    assert hall.heard == ([] if cue else ["QS"])


def test_a_swap_after_a_restart_with_the_panel_open_is_still_an_experiment(hall):
    hall.start().show("row").ask("peek")
    hall.start().wait().show(swapped(sample("row")))
    assert (hall.audience["hidden"], hall.ask("repeat").heard) == ("10S", ["QS", "10S", "10S"])
    assert (hall.ask("cue").ask("peek").wait().audience["hidden"], hall.tally) == ("QS", (1, 0, 0))


def test_clicks_that_run_on_past_the_explanation_are_no_cue(hall):
    hall.start("--cue").show("row").ask("how")
    for _ in range(9):
        hall.ask("cue")
    assert (hall.audience["panel"], hall.heard) == (None, [])
    assert hall.wait(2).ask("cue").heard == ["QS"]


@pytest.mark.parametrize("start", ["start", "start_as_shipped"])
def test_a_round_typed_and_ended_with_the_camera_out_is_not_announced_when_it_is_plugged_in(hall, start):
    getattr(hall, start)("--start", "left").show(None).ask("enter", row=ROW).ask("new-round")
    hall.show("row-and-cue-card", 5)
    assert (hall.heard, hall.tally) == (["QS"], (1, 0, 0))


def test_a_direction_that_is_put_right_on_the_page_outlasts_its_flag(hall):
    hall.start_as_shipped("--start", "left").ask("reverse").ask("camera", name=OTHER_CAMERA)
    assert hall.ask("camera", name=CAMERA).operator["start"] == "right"
