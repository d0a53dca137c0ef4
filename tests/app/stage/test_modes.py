"""One mode at a time: nothing of the demo, the set-up or practice reaches the show."""

import json
import random

import numpy as np
import pytest

from fifthcard.app.stage.practice_page import PracticeMessage, PracticePage
from fifthcard.app.store.records import Records
from fifthcard.app.store.settings import load_settings
from hall import CAMERA, OTHER_CAMERA
from phone import sample, swapped, with_a_back

ROW = ["9S", "6C", "4H", "10D"]
KEYS = ["cue", "repeat", "new-round", "reverse", "celebrate", "first-is-one", "how", "peek", "back", "mute"]
BACKSTAGE = ["set-up-camera", "set-up-cards", "set-up-more", "set-up-act", "practice"]


@pytest.mark.parametrize("camera", [CAMERA, None])
def test_the_demo_leaves_the_performers_rules_and_tally_alone(hall, settings_file, camera):
    settings_file.write_text('convention = "chased"\ncue = true')
    hall.start_as_shipped(camera=camera).ask("enter", row=ROW).ask("cue").ask("new-round").ask("demo")
    while hall.operator["mode"] == "demo":
        hall.wait(0.1)
    assert (hall.heard, hall.tally, hall.operator["playing"]) == (
        ["QS", "QS", "fanfare"],
        (1, 0, 0),
        camera or "",
    )
    hall.ask("enter", row=["4C", "7D", "7H", "KS"]).ask("cue")
    assert (hall.audience["hidden"], hall.tally) == ("7C", (2, 0, 0))


def test_the_demo_has_its_own_keys_and_can_be_stopped(hall):
    hall.start().ask("demo").ask("mute").ask("how").ask("set", name="hints", value=True).ask("enter", row=ROW)
    assert (hall.operator["mode"], hall.audience["muted"], hall.tally) == ("demo", True, (0, 0, 0))
    assert hall.refused == ["The demo is playing. Stop it, and then enter the cards."]
    hall.ask("perform")
    assert (hall.operator["playing"], hall.audience["muted"], hall.audience["panel"]) == (CAMERA, False, None)


@pytest.mark.parametrize("mode", BACKSTAGE)
def test_the_shows_keys_do_nothing_backstage(hall, mode):
    hall.start("--cue").show("row").ask(mode)
    before = hall.audience
    for key in KEYS:
        assert hall.ask(key, seconds=0.1).audience == before
    hall.ask("enter", row=ROW)
    assert (hall.heard, hall.tally, load_settings().cameras) == ([], (0, 0, 0), {})
    assert [why.startswith("The show is paused") for why in hall.refused] == [True] * (len(KEYS) + 1)
    assert before["cards"] == []


@pytest.mark.parametrize("mode", ["set-up-cards", "practice"])
def test_what_was_laid_backstage_is_left_over(hall, mode):
    hall.start().show("row-on-wood").show("row").show("bare-table", 3).ask(mode).show("row-on-wood")
    assert hall.audience["words"]["headline"].startswith("Back in a moment")
    hall.ask("perform").wait(5).ask("cue").start().wait().ask("cue").wait(4)
    assert (hall.heard, hall.tally, hall.audience["cards"]) == (["2C", "QS"], (2, 0, 0), [])
    assert "left over" in hall.operator["waiting_for"]
    assert hall.show("row-jumbo").heard == ["2C", "QS", "3H"]


def test_a_round_outlasts_a_visit_to_the_set_up_and_no_swap_made_there_changes_it(hall):
    hall.start().show("row").ask("set-up-camera").show(swapped(sample("row"))).ask("perform").wait(5)
    assert (hall.heard, hall.audience["hidden"]) == (["QS"], "QS")
    assert hall.ask("celebrate").tally == (1, 1, 0)


def test_a_row_that_was_ready_before_the_set_up_can_still_be_cued(hall):
    hall.start("--cue").show("row").ask("set-up-sound").wait().ask("perform").wait().ask("cue")
    assert (hall.heard, hall.tally) == (["QS"], (1, 0, 0))


def test_the_named_card_turned_up_in_practice_is_no_reveal(hall):
    hall.start().show("row").ask("practice").show("five-cards").ask("perform").wait(5)
    assert (hall.audience["scene"], hall.tally) == ("invite", (1, 0, 0))


def test_a_hand_that_is_only_dealt_on_the_practice_page_silences_nothing(hall):
    practice = PracticePage(Records())
    practice.answer(PracticeMessage("deal", hand=(*ROW, "QS")), hall.start().stage)
    assert (hall.show("row").heard, practice.view(hall.stage)["table"]) == (["QS"], None)


@pytest.mark.parametrize(("mode", "page"), [("set-up-cards", "operator"), ("practice", "practice")])
def test_a_mode_outlasts_a_reload_and_a_restart_but_not_its_page(hall, mode, page):
    name = hall.start().ask(mode).operator["mode"]
    hall.roles -= {page}
    hall.wait(2).roles |= {page}
    assert hall.wait(6).start().show("row").operator["mode"] == name
    hall.roles -= {page}
    assert (hall.wait(9).operator["mode"], hall.heard) == ("performance", [])


def test_the_check_asks_for_one_thing_at_a_time(hall):
    def outcome(picture):
        check = hall.show(picture, 4).operator["check"]
        return check["passed"], check["advice"].partition(".")[0]

    row = sample("row-for-the-check")
    hall.start_as_shipped(camera=OTHER_CAMERA).ask("set-up-cards")
    assert outcome("row") == (False, "")
    assert outcome(swapped(row))[1].startswith("Put them in one straight line")
    assert (hall.operator["start"], hall.operator["prepared"]) == (None, False)
    assert outcome(row) == (False, "Put a fifth card face down just after the king of spades")
    assert outcome(with_a_back(row)) == (True, "")
    assert outcome(with_a_back(row) // 5)[1] == "The cards are dark"
    assert (hall.operator["prepared"], load_settings().for_camera(OTHER_CAMERA)) == (True, {"start": "right"})
    hall.ask("camera", name=CAMERA, seconds=0.1)
    assert (hall.operator["start"], hall.operator["check"]["passed"]) == (None, False)


@pytest.mark.parametrize("seed", range(3))
def test_at_random_nothing_from_backstage_reaches_the_audience_or_the_tally(hall, seed, thorough):
    """With no cue, so that any row which the show took for its own would be named."""
    chance, is_backstage_row, rounds = random.Random(seed), False, 0
    hall.start()
    for _ in range(400 if thorough else 40):
        mode, tally, heard = hall.operator["mode"], hall.tally, len(hall.heard)
        is_backstage = mode in ("set-up", "practice")
        match chance.choice(["mode", "mode", "lay", "lay", "key", "reload", "restart", "wait"]):
            case "mode":
                hall.ask(
                    chance.choice([*BACKSTAGE, "demo", *["perform"] * 4]), seconds=chance.choice([0.1, 1])
                )
            case "lay" if is_backstage:
                is_backstage_row = True
                hall.show(chance.choice(["row-on-wood", "row-jumbo"]), chance.choice([0.1, 0.5, 2]))
            case "lay" if mode == "performance":
                is_backstage_row = False
                row = sample(("row", "row-on-white")[rounds % 2])
                bare = np.full_like(row, np.median(row[:100], axis=(0, 1)))
                hall.show(bare, 4).ask("new-round").show(row, 2).ask("new-round").show(bare)
                rounds += 1
            # In the show, a cue names whatever lies there: that is what the operator asked for.
            case "key" if mode != "performance" or not is_backstage_row:
                hall.ask(chance.choice(KEYS), seconds=0.1)
            case "reload":
                roles, hall.roles = hall.roles, frozenset(["audience"])
                hall.wait(1).roles = roles
            case "restart":
                hall.start()
            case _:
                hall.wait(2)
        told = json.dumps([hall.audience["cards"], hall.audience["hidden"], hall.heard])
        assert not any(f'"{card}"' in told for card in ("JC", "8D", "2H", "10H", "JD", "9D", "3H"))
        assert hall.tally == (rounds, 0, 0)
        if is_backstage and hall.operator["mode"] == mode:
            assert (hall.tally, len(hall.heard), hall.audience["cards"]) == (tally, heard, [])


def test_a_row_that_is_laid_again_from_the_other_side_changes_what_the_check_saves(hall):
    row = sample("row-for-the-check")
    hall.start_as_shipped().ask("set-up-cards").show(row[::-1, ::-1].copy(), 3)
    assert load_settings().for_camera(CAMERA)["start"] == "right"
    assert hall.show("bare-table").show(with_a_back(row), 3).operator["check"]["passed"]
    assert load_settings().for_camera(CAMERA)["start"] == "left"
