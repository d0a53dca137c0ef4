"""What the two pages are told, as a stall is run."""

import json

import pytest

from fifthcard.app.stage.views.evidence import what_was_read
from fifthcard.app.stage.views.rules import ConventionSearch
from fifthcard.app.store.settings import load_settings
from fifthcard.protocol import Berlekamp, Cheney, Convention, decode, encode, parse_cards
from fifthcard.protocol.teaching.slips import check_row
from fifthcard.vision.reader import PlayingCardReader
from phone import sample, swapped, with_the_fifth

ROW = ["9S", "6C", "4H", "10D"]


def test_rules_chosen_on_the_page_hold_at_once_and_after_a_restart(hall):
    hall.start().show("row-chased").ask("set", name="convention", value="chased")
    assert hall.operator["rules"]["name"] == "Cheney's method, the chased convention"
    assert (hall.wait(3).audience["scene"], hall.ask("cue").audience["hidden"]) == ("invite", "5S")
    hall.start("--method", "kleber").ask("set", name="cards", value="numbered")
    assert hall.start().operator["rules"]["name"] == "Kleber's method, numbered cards"
    hall.ask("set", name="method", value="cheney")
    assert hall.start().operator["rules"]["name"] == "Cheney's method, the chased convention"
    hall.ask("set", name="cards", value="numbered")
    assert ("needs suits" in hall.refused[0], "cards" in load_settings().general) == (True, False)


def test_a_convention_of_ones_own_is_found_and_put_in_force(hall):
    mine = Cheney(Convention(suits="SHDC", anchor="last", table=("HML", "HLM", "MHL", "MLH", "LHM", "LMH")))
    finding = ConventionSearch(is_quick=False)
    note, found = finding.deal()
    while note["type"] == "hand":
        note, found = finding.lay(list(map(str, encode(note["cards"], mine).row)))
    hall.start().stage.choose_rules(found)
    assert hall.wait(0.1).operator["rules"]["name"] == "Cheney's method, your own convention"
    assert hall.start().stage.setup.method == mine


def test_a_wrong_reveal_says_if_another_rule_fits(hall):
    hall.start("--convention", "suit-first").show("row").show("five-cards", 2.5)
    assert (hall.operator["repair"]["fits_another_rule"], hall.tally) == (True, (1, 0, 1))


def test_the_explanation_outlasts_the_cards(hall):
    step = hall.start().show("row").ask("how").ask("cue").audience["panel"]
    assert step["place"] == "Step 2 of 6"
    hall.show("bare-table", 3)
    assert (hall.audience["scene"], hall.audience["panel"]) == ("invite", step)


@pytest.mark.parametrize("panel", ["how", "peek"])
def test_escape_closes_either_panel(hall, panel):
    assert hall.start().show("row").ask(panel).audience["panel"]["kind"] == panel
    assert (hall.ask("perform").audience["panel"], hall.audience["hidden"]) == (None, "QS")


def test_the_explanation_gives_way_to_a_mishap_in_the_next_round(hall):
    hall.start().ask("how").show("joker", 4)
    assert (hall.audience["scene"], hall.audience["panel"]) == ("mishap", None)


def test_a_reversed_row_has_one_remedy_which_is_not_asked_for_twice(hall):
    hall.start("--start", "right").show("row").show("five-cards", 2.5)
    assert (hall.operator["waiting_for"].endswith("press D."), hall.operator["repair"]) == (True, None)
    hall.ask("reverse").wait()
    assert hall.operator["waiting_for"].endswith("from now on rows start at the left.")


def test_reversing_turns_a_typed_row_round_and_not_the_camera(hall):
    hall.start("--cue", "--start", "left").ask("enter", row=ROW[::-1]).ask("reverse").ask("cue")
    assert (hall.heard, hall.operator["start"], load_settings().cameras) == (["QS"], "left", {})


def test_a_repair_covers_both_sides_of_the_coin(hall):
    hall.start("--method", "berlekamp").show("row").show("five-cards", 2.5)
    ways = hall.operator["repair"]["ways"]
    assert (
        [decode(way["row"], Berlekamp()).coin for way in ways] == [way["coin"] for way in ways] == ["H", "T"]
    )


@pytest.mark.parametrize("row", ["AD 3S 7C QH", "QH 7C AD 3S"])
def test_a_repair_keeps_the_side_that_the_row_sent(row):
    row, method = parse_cards(row), Berlekamp()
    corrections = [check_row(method, row, card) for card in method.cards() if card not in row]
    assert {each.repaired.coin for each in corrections if each} == {method.decode(row).coin}


def test_a_swap_that_sends_nothing_is_met_in_character(hall):
    hall.start("--method", "berlekamp", "--order", "suit-first").show(swapped(sample("row"))).ask(
        "peek"
    ).show("row")
    assert hall.audience["hidden"] is None
    assert hall.audience["words"]["swap"].startswith("In that order, the cards tell me nothing")
    assert hall.heard[-1] == "hint-impossible"


def test_all_that_it_saw_is_this_rounds_row(hall):
    def shown():
        picture = what_was_read(hall.stage.presenter.show)
        return (
            None if picture is None else {str(each.card) for each in PlayingCardReader().read(picture).cards}
        )

    hall.start().show("row").show("five-cards").ask("peek").show(with_the_fifth(swapped(sample("row"))))
    assert shown() == set(ROW)
    hall.ask("peek").ask("enter", row=["2C", "3D", "KH", "AS"]).ask("peek")
    assert shown() is None


def test_the_tally_is_reset_and_stays_so(hall):
    hall.start().show("row").ask("reset-tally").show("five-cards", 3)
    assert (hall.tally, hall.start().wait().tally) == ((0, 0, 0), (0, 0, 0))


def test_with_the_camera_out_a_new_round_clears_the_audiences_page(hall):
    hall.start().show("row").show(None).ask("new-round")
    assert (hall.audience["scene"], hall.audience["cards"]) == ("invite", [])


def test_with_one_screen_a_typed_row_shows_and_its_answer_does_not(hall):
    hall.start("--cue").ask("set", name="one-screen", value=True).ask("enter", row=ROW)
    assert (hall.operator["row"], hall.operator["answer"]) == (ROW, "")


def test_once_the_row_is_laid_nothing_gives_the_card_away_even_after_a_restart(hall):
    def all_that_is_told():
        return json.dumps([hall.audience, hall.operator | {"deck": None}, hall.heard])

    hall.start().ask("set", name="play", value="assistant").show("five-cards")
    assert (hall.audience["scene"], hall.audience["cards"], hall.audience["hidden"]) == ("advice", ROW, "QS")
    hall.show("row", 4)
    for key in ("repeat", "peek", "how", "cue", "how"):
        assert not {"QS", "queen"} & set(all_that_is_told().replace('"', " ").split()), key
        hall.ask(key)
    hall.start().wait()
    assert (hall.operator["phase"], hall.heard, "QS" in all_that_is_told()) == ("laid", ["laid"] * 2, False)
    assert (hall.show("five-cards").audience["scene"], hall.tally) == ("celebrate", (1, 1, 0))
