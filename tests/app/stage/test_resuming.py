import pytest

from hall import CAMERA, OTHER_CAMERA
from phone import sample, swapped, with_the_fifth


def test_a_resumed_round_goes_on_and_ends(hall):
    hall.start().show("row")
    hall.start().wait().show("five-cards")
    assert (hall.audience["scene"], hall.tally) == ("celebrate", (1, 1, 0))
    hall.picture = sample("bare-table")
    assert hall.start().wait(4).audience["scene"] == "invite"
    assert (hall.show("row-on-wood").heard, hall.tally) == (["QS", "fanfare", "2C"], (2, 1, 0))


def test_a_round_is_not_resumed_under_other_rules(hall):
    hall.start().show("row-chased")
    assert hall.start("--convention", "chased").wait().audience["hidden"] == "5S"


def test_replugging_or_choosing_a_camera_counts_each_round_once(hall):
    hall.start().show("row").show(None, 5).show("row").ask("camera", name=CAMERA).wait()
    hall.ask("camera", name=OTHER_CAMERA).wait(5)
    assert (hall.heard, hall.tally, hall.audience["hidden"]) == (["QS"], (1, 0, 0), "QS")
    hall.picture = sample("row-on-wood")
    hall.ask("camera", name=CAMERA).wait()
    assert (hall.heard, hall.tally) == (["QS", "2C"], (2, 0, 0))


def test_a_bad_address_leaves_the_camera_that_was_working(hall):
    hall.start().ask("camera", name="http://127.0.0.1/none").show("row")
    assert (hall.refused, hall.heard) == (["No video comes from there."], ["QS"])


def test_an_experiment_after_the_reveal_ends_with_the_true_answer_back(hall):
    hall.start().show("row").show("five-cards").ask("peek").show(with_the_fifth(swapped(sample("row"))))
    assert (hall.audience["hidden"], hall.audience["panel"]) == ("10S", {"kind": "peek", "may_swap": True})
    hall.ask("peek").wait(3)
    assert (hall.audience["scene"], hall.audience["hidden"], hall.tally) == ("celebrate", "QS", (1, 1, 0))


def test_no_swap_is_invited_before_the_card_is_named_and_the_true_reveal_closes_the_panel(hall):
    hall.start("--cue").show("row").ask("peek")
    assert hall.audience["panel"] == {"kind": "peek", "may_swap": False}
    assert "Press P" in hall.ask("cue").operator["waiting_for"]
    hall.show("five-cards")
    assert (hall.audience["scene"], hall.audience["panel"], hall.tally) == ("celebrate", None, (1, 1, 0))


@pytest.mark.parametrize("step", ["act", "sound"])
def test_a_restart_goes_on_at_the_same_step_of_the_set_up(hall, step):
    assert hall.start().ask(f"set-up-{step}").start().operator["step"] == step
