"""The build-up, the mishaps, the blackout and cards shown one by one, as the pages are told of them."""

import json

import pytest

from fifthcard.app.show.telling import clues_to
from fifthcard.app.store.settings import load_settings
from fifthcard.protocol import Cheney, Kleber, Trick
from phone import alone, sample, swapped, with_the_fifth

ROW = ["9S", "6C", "4H", "10D"]
BUILT_UP = ["build-up-black", "build-up-S", "QS"]


def may_be(hall):
    return [card for card, remains in hall.audience["deck"] if remains]


def test_a_build_up_narrows_down_by_itself_and_tells_no_more_than_it_has_said(hall):
    hall.start("--build-up").show("row", 1.3)
    assert (hall.audience["words"]["headline"], len(may_be(hall))) == ("I see a black card…", 26)
    assert (hall.audience["hidden"], "queen" in json.dumps(hall.audience["words"]), hall.tally) == (
        None,
        False,
        (1, 0, 0),
    )
    hall.ask("cue").ask("how").ask("peek", 0.3).ask("celebrate", 0.4).wait(1)
    assert ({card[-1] for card in may_be(hall)}, hall.audience["panel"]) == ({"S"}, None)
    hall.wait(3)
    assert (hall.audience["scene"], hall.audience["hidden"], hall.heard) == ("named", "QS", BUILT_UP)
    assert hall.show("five-cards").heard[3:] == ["fanfare"]


def test_on_cue_it_takes_one_step_for_each_press_and_outlasts_the_cards(hall):
    hall.start("--build-up-on-cue").ask("set", name="one-screen", value=True).show("row", 8)
    assert (hall.heard, hall.operator["answer"]) == (BUILT_UP[:1], "")
    hall.show("bare-table", 3).ask("cue", 0.1).ask("cue").ask("repeat")
    assert hall.heard == [*BUILT_UP[:2], "build-up-S"]
    assert hall.ask("cue").audience["hidden"] == "QS"
    assert (hall.wait(6).audience["scene"], hall.tally) == ("invite", (1, 0, 0))


def test_a_build_up_that_is_ended_never_goes_on(hall):
    hall.start("--build-up").show("row", 1.3).ask("new-round").wait(7)
    assert hall.heard == BUILT_UP[:1]


def test_a_build_up_is_silent_during_the_set_up_and_goes_on_after_it(hall):
    assert hall.start("--build-up").show("row", 1.3).ask("set-up-camera", 7).heard == BUILT_UP[:1]
    assert hall.ask("perform", 7).heard[1:] == BUILT_UP


def test_a_card_that_is_turned_up_early_is_celebrated(hall):
    hall.start("--build-up-on-cue").show("row").show("five-cards")
    assert (hall.audience["scene"], hall.heard[-1]) == ("celebrate", "fanfare")


@pytest.mark.parametrize(
    "deck", [Cheney().cards(), Cheney(hand_size=3).cards(), Kleber(deck=54).cards(), range(124)]
)
def test_every_clue_is_true_and_rules_something_out(deck):
    for hidden in deck:
        remaining = set(deck)
        for clue in clues_to(Trick((), hidden), deck):
            assert {hidden} < set(clue.remaining) < remaining
            remaining = set(clue.remaining)


def test_the_choices_are_saved_and_the_quick_answer_is_the_default(hall):
    assert hall.start().show("row").heard == ["QS"]
    hall.ask("set", name="build-up", value="cue").ask("set", name="one-by-one", value=True)
    assert load_settings().general == {"build-up": "cue", "one-by-one": True}
    assert (hall.start().operator["build_up"], hall.operator["one_by_one"]) == ("cue", True)


def test_a_wrong_fifth_card_takes_the_wrong_answer_off_the_screen(hall):
    hall.start().show(swapped(sample("row"))).show(with_the_fifth(swapped(sample("row"))), 12)
    assert (hall.audience["scene"], hall.audience["hidden"], hall.heard) == (
        "mishap",
        None,
        ["10S", "mishap-right-suit"],
    )
    assert hall.ask("repeat").heard[2:] == ["mishap-right-suit"]
    assert "It was the queen of spades, not the ten" in hall.operator["waiting_for"]


def test_after_a_wrong_card_the_explanation_is_of_the_row_that_was_laid(hall):
    hall.start().show(swapped(sample("row"))).show(with_the_fifth(swapped(sample("row"))), 2.5).ask("how")
    steps = [hall.audience["panel"], *(hall.ask("cue", 0.1).audience["panel"] for _ in range(3))]
    assert steps[0]["picture"]["cards"] == ["9S", "4H", "6C", "10D"]
    assert steps[2]["text"].endswith("So the row says the ten of spades.")
    assert "the card was the queen of spades" in steps[3]["text"]


@pytest.mark.parametrize("key", ["repeat", "new-round"])
def test_once_the_table_is_swept_the_explanation_is_still_of_their_round(hall, key):
    panel = hall.start().show("row").show("bare-table", 3).ask(key).ask("how").audience["panel"]
    assert (panel["place"], set(panel["picture"]["cards"])) == ("Step 1 of 6", {*ROW, "QS"})


def test_a_blackout_lasts_through_a_restart_and_the_show_goes_on(hall):
    hall.start().ask("blackout").show("row")
    assert (hall.start().audience["blackout"], hall.heard) == (True, ["QS"])
    assert not hall.ask("blackout").audience["blackout"]


def test_each_card_that_is_shown_appears_and_can_be_taken_back(hall):
    hall.start_as_shipped("--one-by-one").wait(0.4).show_in_turn("9S 4H").ask("take-back")
    assert hall.audience["cards"] == ["9S"]
    hall.show_in_turn("6C 4H 10D")
    assert (hall.heard, hall.audience["scene"], hall.operator["phase"]) == ([], "thinking", "ready")
    assert "show the back of the hidden card" in hall.operator["waiting_for"]
    hall.show_in_turn("back QS")
    assert (hall.heard, hall.tally) == (["QS", "fanfare"], (1, 1, 0))


def test_the_place_of_a_card_that_has_gone_is_not_judged_as_a_card(hall):
    hall.start("--one-by-one").wait(0.4)
    for card in ("9S", "6C", "4H"):
        assert hall.show_in_turn(card).operator["warnings"] == []


def test_after_a_restart_the_count_is_kept(hall):
    hall.start_as_shipped("--one-by-one").show_in_turn("9S").start_as_shipped("--one-by-one").wait(0.5)
    assert (hall.audience["cards"], hall.show_in_turn("6C 4H 10D back").heard) == (["9S"], ["QS"])


@pytest.mark.parametrize("key", ["take-back", "new-round"])
def test_an_answer_that_is_withdrawn_stops_being_spoken(hall, key):
    hall.start("--one-by-one").show_in_turn("9S 6C 4H 10D")
    assert (hall.heard, hall.is_hushed) == (["QS"], False)
    assert hall.ask(key).is_hushed


def test_a_card_that_was_in_view_during_the_set_up_is_not_counted(hall):
    hall.start("--one-by-one").ask("set-up-cards").show(alone("9S")).ask("perform").wait()
    assert (hall.audience["cards"], hall.heard) == ([], [])
