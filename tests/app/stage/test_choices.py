"""What the stage saves, and how it goes on when a file is at fault."""

import pytest
from filelock import Timeout

from fifthcard.app.stage import choices
from fifthcard.app.stage.messages import Message, MessageError, parsed
from fifthcard.app.store import files, json_file
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings import load_settings
from hall import CAMERA, OTHER_CAMERA


def test_a_typo_saved_during_a_show_is_a_notice_and_choices_wait_for_its_mending(
    hall, settings_file, monkeypatch
):
    monkeypatch.setattr(choices, "RETRY_EVERY_S", -1)
    hall.start()
    settings_file.write_text("setle = 1\n")
    hall.ask("set", name="hints", value=True).ask("camera", name=OTHER_CAMERA).ask("camera", name=CAMERA)
    assert (hall.show("row").heard, hall.refused) == (["QS"], [])
    assert "line 1: There is no setting 'setle'" in hall.operator["notices"][0]
    settings_file.write_text("settle = 1\n")
    assert hall.wait(0.2).operator["notices"] == ()
    assert load_settings().general == {"settle": 1, "hints": True, "camera": CAMERA}


def test_a_cameras_problem_does_not_hide_that_a_save_failed(hall, settings_file):
    hall.start(camera=None)
    settings_file.mkdir()
    hall.ask("set", name="hints", value=True)
    assert hall.operator["problem"] == "No camera was found."
    assert "cannot be read" in hall.operator["notices"][0]


def test_a_saved_act_that_has_gone_is_a_notice_and_stays_saved(hall, settings_file):
    settings_file.write_text('act = "gone.toml"\n')
    assert hall.start().ask("set", name="hints", value=True).show("row").heard == ["QS"]
    assert "gone.toml cannot be read" in hall.operator["notices"][0]
    assert load_settings().general["act"].name == "gone.toml"
    with pytest.raises(StoreError, match="cannot be read"):
        hall.start("--act", "gone.toml")


@pytest.mark.parametrize(
    ("flags", "name", "value", "saved"),
    [
        ("--convention chased", "method", "kleber", {"method": "kleber"}),
        ("--convention chased --ace high", "hand-size", 4, {"hand-size": 4}),
        ("--method kleber", "convention", "chased", {"convention": "chased"}),
        ("--method kleber", "play", "assistant", {"play": "assistant"}),
        ("--method kleber --convention chased", "hand-size", 6, {"method": "kleber", "hand-size": 6}),
    ],
)
def test_a_rule_given_for_one_run_is_saved_only_if_a_choice_needs_it(hall, flags, name, value, saved):
    hall.start(*flags.split()).ask("set", name=name, value=value)
    assert (load_settings().general, hall.refused) == (saved, [])


def test_a_direction_cannot_be_chosen_for_no_camera(hall):
    hall.start_as_shipped(camera=None).ask("set", name="start", value="right")
    assert (hall.operator["start"], hall.refused[0].startswith("Choose a camera first")) == (None, True)


def test_a_convention_that_was_found_is_not_lost_by_trying_a_preset(hall):
    found = {"convention": "standard", "suits": "SHDC", "ace": "high"}
    hall.start().stage.choose_rules(found)
    hall.ask("set", name="convention", value="chased").start()
    assert (hall.operator["rules"]["convention"], hall.operator["has_own_convention"]) == ("chased", True)
    assert hall.ask("own-convention").operator["rules"]["convention"] is None
    assert load_settings().general == found | {"own-convention": found}


def test_a_message_with_half_a_character_is_refused():
    with pytest.raises(MessageError):
        parsed('{"type": "browser-camera", "name": "\\ud800"}', Message)


@pytest.mark.parametrize(
    "changes",
    [
        [("method", "kleber"), ("cards", "numbered"), ("method", "cheney")],
        [("hand-size", 4), ("method", "kleber")],
    ],
)
def test_rules_that_are_chosen_while_the_file_is_broken_are_the_rules_of_the_next_start(
    hall, settings_file, monkeypatch, changes
):
    monkeypatch.setattr(choices, "RETRY_EVERY_S", -1)
    hall.start()
    settings_file.write_text("hints =\n")
    for name, value in changes:
        hall.ask("set", 0.1, name=name, value=value)
    settings_file.write_text("")
    chosen = hall.wait(0.2).operator["rules"]
    assert hall.start().operator["rules"] == chosen


def test_a_program_that_is_stuck_saving_is_waited_for_only_once(hall, monkeypatch):
    waits = []

    def stuck(path, patience_s):
        waits.append(patience_s)
        raise Timeout(path)

    for module in (choices, json_file):
        monkeypatch.setattr(module, "RETRY_EVERY_S", -1)
    hall.start()
    monkeypatch.setattr(files, "FileLock", stuck)
    assert hall.ask("set", name="hints", value=True).show("row").heard == ["QS"]
    assert len(waits) > 10
    assert [each for each in waits if each] == [files.LOCK_PATIENCE_S] * 2  # the settings and the tally
