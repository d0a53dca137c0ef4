import pytest

from fifthcard.app.stage.practice import Practice
from fifthcard.app.stage.requests import PageClosed
from fifthcard.app.store.records import Records
from fifthcard.app.store.settings import load_settings
from hall import CAMERA, OTHER_CAMERA
from phone import sample, swapped, with_the_fifth


@pytest.mark.parametrize("camera", [CAMERA, None])
def test_the_demo_leaves_the_performers_rules_and_tally_alone(hall, settings_file, camera):
    settings_file.write_text('convention = "chased"\ncue = true')
    hall.start_as_shipped(camera=camera).ask("enter", row=["9S", "6C", "4H", "10D"]).ask("cue").ask(
        "new-round"
    ).ask("demo")
    while hall.operator["playing"] == "the demo clip":
        hall.wait(0.1)
    assert (hall.heard, hall.tally, hall.operator["playing"]) == (["QS", "QS"], (1, 0, 0), camera or "")

    hall.ask("enter", row=["4C", "7D", "7H", "KS"]).ask("cue")
    assert (hall.audience["hidden"], hall.tally) == ("7C", (2, 0, 0))
    assert hall.director.state.performance.setup.method.convention.suits == "CHSD"
    practice, stage = Practice(Records()), hall.director.state
    practice.answer({"type": "deal", "drill": "assistant", "hand": ["4C", "7D", "7H", "KS", "7C"]}, stage)
    assert practice.answer({"type": "answer", "cards": ["4C", "7D", "7H", "KS"]}, stage)["right"]


def test_a_row_typed_during_the_demo_is_the_performers(hall, settings_file):
    settings_file.write_text('convention = "chased"')
    hall.start().ask("demo").ask("enter", row=["4C", "7D", "7H", "KS"])
    assert (hall.audience["hidden"], hall.tally) == ("7C", (1, 0, 0))


def test_rows_laid_for_the_set_up_are_not_spoken_shown_or_counted(hall):
    hall.start().ask("set-up").show("row-on-wood").ask("check").wait()
    assert sorted(hall.operator["check"]["seen"].split()) == ["10♠", "2♥", "8♦", "J♣"]
    hall.show("row-for-the-check")
    assert hall.operator["check"]["findings"][-1]["message"] == "The row starts at the left of the picture."
    assert (hall.operator["phase"], hall.audience["cards"]) == ("paused", [])
    hall.ask("end-set-up").wait(3)
    assert (hall.heard, hall.tally, hall.audience["cards"]) == ([], (0, 0, 0), [])
    assert "left over" in hall.operator["waiting_for"]
    assert hall.show("row").heard == ["QS"]


def test_a_check_ends_with_the_page_that_began_it_or_on_a_cue(hall):
    hall.start().ask("check", page=1)
    hall.director.send(2, PageClosed())
    assert hall.wait(0.1).operator["phase"] == "paused"
    hall.director.send(1, PageClosed())
    assert (hall.show("row").operator["phase"], hall.heard) == ("announced", ["QS"])
    assert hall.ask("check").ask("cue").wait().operator["phase"] == "announced"
    assert (hall.heard, hall.tally) == (["QS"], (1, 0, 0))


def test_only_a_check_that_saw_its_row_gives_a_direction_and_only_to_its_camera(hall):
    assert hall.start_as_shipped().ask("check").ask("end-set-up").operator["start"] is None
    hall.ask("check").show("row-for-the-check").ask("end-set-up")
    assert (hall.operator["start"], load_settings().for_camera(CAMERA)) == ("left", {"start": "left"})
    assert hall.ask("camera", name=OTHER_CAMERA).operator["start"] is None


PHASES = {
    "ready": lambda hall: hall.show("row"),
    "typed and ready": lambda hall: hall.ask("enter", row=["9S", "6C", "4H", "10D"]),
    "named": lambda hall: hall.show("row").ask("cue"),
    "swapped": lambda hall: hall.show("row").ask("cue").show(swapped(sample("row"))),
    "experimenting": lambda hall: hall.show("row").ask("cue").ask("peek").show(swapped(sample("row"))),
    "swept": lambda hall: hall.show("row").ask("cue").show("bare-table", 3),
    "revealed": lambda hall: hall.show("row").ask("cue").show("five-cards"),
    "ended by the key": lambda hall: hall.show("row").ask("cue").ask("new-round"),
    "peeked": lambda hall: hall.show("five-cards"),
    "muted": lambda hall: hall.ask("mute"),
}


@pytest.mark.parametrize("phase", PHASES)
def test_a_restart_resumes_every_phase(hall, phase):
    def as_shown():
        on_stage = {name: hall.audience[name] for name in ("scene", "cards", "hidden", "muted")}
        return on_stage, hall.operator["phase"], hall.operator["answer"], hall.tally, list(hall.heard)

    PHASES[phase](hall.start("--cue"))
    before = as_shown()
    hall.start("--cue").wait(5)
    assert as_shown() == before


def test_a_resumed_round_goes_on_and_ends(hall):
    hall.start().show("row")
    hall.start().wait().show("five-cards")
    assert (hall.audience["scene"], hall.tally) == ("celebrate", (1, 1, 0))
    hall.picture = sample("bare-table")
    assert hall.start().wait(4).audience["scene"] == "invite"
    assert (hall.show("row-on-wood").heard, hall.tally) == (["QS", "2C"], (2, 1, 0))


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
