"""A stall at which nobody knows the trick, and one at which nobody is to learn it."""

import json
import random

import pytest
from playwright.sync_api import expect

from fifthcard.app.stage.views.rules import ConventionSearch
from fifthcard.app.store.settings import load_settings
from fifthcard.protocol import Cheney, Convention, encode
from pages import press, tap
from phone import sample, swapped, with_the_fifth

ROW = ["9S", "6C", "4H", "10D"]


def coached(hall):
    steps = [hall.ask("cue").audience["panel"] for _ in range(3)]
    assert [step["place"] for step in steps] == [f"Step {number} of 3" for number in (1, 2, 3)]
    assert "QS" not in json.dumps([steps, hall.audience["hidden"]])
    assert hall.heard == ["coach-call", "coach-suit", "coach-distance", "coach-say"]
    return steps


def test_a_visitor_is_coached_on_their_own_cards_and_never_told_the_answer(hall):
    steps = coached(hall.start("--play", "coach").show("five-cards").show("row", 4))
    assert steps[2]["text"].startswith("Put your finger on the 9, and move it 3 steps")
    assert (hall.ask("back").audience["panel"], hall.ask("repeat").heard[-1]) == (steps[1], "coach-distance")
    assert (hall.show("five-cards").audience["scene"], hall.tally) == ("celebrate", (1, 1, 0))


def test_a_visitor_is_coached_on_cards_that_were_shown_one_by_one(hall):
    hall.start("--play", "coach", "--one-by-one").wait(0.4).show_in_turn("4H QS 10D 9S 6C")
    assert (hall.audience["scene"], hall.audience["cards"], hall.audience["hidden"]) == ("advice", [], "QS")
    coached(hall.show_in_turn("9S").ask("cue"))
    assert (hall.audience["cards"], hall.audience["words"]["prompt"][-14:]) == (ROW, "to the camera!")
    assert (hall.show_in_turn("QS").audience["scene"], hall.tally) == ("celebrate", (1, 1, 0))


def test_with_the_roles_swapped_a_wrong_fifth_card_gets_a_line_and_r_repeats_the_call(hall):
    hall.start("--play", "assistant").ask("enter", row=[*ROW, "JS"]).ask("enter", row=[*ROW[::-1], "10S"])
    row = swapped(sample("row"))
    assert hall.show(row, 4).ask("repeat").heard == ["laid", "laid"]
    assert hall.show(with_the_fifth(row), 3).heard[2:] == ["mishap-other-card"]


def test_a_kept_secret_leaves_the_row_off_the_audiences_page_and_turns_the_panels_off(hall):
    hall.start().ask("set", name="secret", value=True).show("row").ask("how").ask("peek")
    told = json.dumps(hall.audience)
    assert (hall.audience["hidden"], hall.audience["panel"], len(hall.refused)) == ("QS", None, 2)
    assert not any(f'"{card}"' in told for card in ROW)
    assert (hall.start().audience["cards"], hall.operator["row"]) == ([], ROW)


def test_the_set_up_opens_by_itself_for_a_camera_that_is_named_but_not_after_a_round(hall):
    assert hall.start_as_shipped(is_first_run=True).operator["step"] == "assistant"
    hall.ask("perform").ask("enter", row=ROW)
    assert hall.start_as_shipped(is_first_run=True).operator["mode"] == "performance"


def checked(method, slip_at=None):
    """The set-up's check of an assistant's rule: what it says at each hand, and what it would save."""
    finding, progress = ConventionSearch(is_quick=True), []
    note, found = finding.deal()
    while note["type"] == "hand":
        row = [*map(str, encode(note["cards"], method).row)]
        if len(progress) == slip_at:
            one, other = random.Random(slip_at).sample((1, 2, 3), 2)
            row[one], row[other] = row[other], row[one]
        progress.append(note["progress"])
        note, found = finding.lay(row)
    return progress, found


def test_the_usual_rule_takes_two_hands_and_another_is_confirmed():
    assert checked(Cheney()) == (
        ["Hand 1 of 2.", "Hand 2 of 2."],
        {"method": "cheney", "convention": "standard"},
    )
    progress, saved = checked(Cheney(Convention.named("chased")))
    assert (progress[-1].endswith("to make sure."), saved["convention"]) == (True, "chased")


@pytest.mark.parametrize("slip_at", [0, 1])
def test_one_slip_saves_no_rule(slip_at):
    assert [checked(Cheney(), slip_at)[1] for _ in range(3)] == [None] * 3


def test_an_assistant_who_knows_the_trick_has_their_rule_checked_in_the_set_up(stage, phone, visit):
    with stage(phone.url) as address:
        operator = visit(address + "operator")
        operator.get_by_role("button", name="Someone who knows the trick").click()
        for number in (1, 2):
            expect(operator.locator("#entry-title")).to_contain_text(f"Hand {number} of 2.")
            hand = [card.get_attribute("data-card") for card in operator.locator(".picker button").all()]
            tap(operator, " ".join(map(str, encode(hand).row)))
            press(operator, "That is my row")
        expect(operator.locator("#rule-outcome")).to_contain_text("They use the usual rule")
        operator.keyboard.press("b")
        expect(operator.locator("#blacked-out")).to_be_visible()
        operator.get_by_role("button", name="Nobody").click()
        expect(operator.get_by_role("heading", name="Can the camera see the cards?")).to_be_visible()
    assert load_settings().general["play"] == "coach"


def test_a_new_assistant_learns_their_part_and_is_back_in_the_set_up_after_three_right_rows(
    stage, phone, visit
):
    with stage(phone.url) as address:
        operator = visit(address + "operator")
        operator.get_by_role("button", name="Someone who will learn it now").click()
        lesson = operator.frame_locator("#learning iframe")
        expect(lesson.locator("#place")).to_contain_text("The 5-card trick: step 1")
        lesson.get_by_role("button", name="Skip the lesson").click()
        expect(lesson.locator("#crib .assistant")).to_be_visible()
        for count in range(3):
            expect(lesson.locator("#course-progress")).to_contain_text(f"{count} of 3")
            if count:
                operator.wait_for_timeout(650)
                lesson.get_by_role("button", name="Deal another").click()
            expect(lesson.locator("#typed")).to_be_visible()
            hand = [card.get_attribute("data-card") for card in lesson.locator("#choices [data-card]").all()]
            lesson.locator("#typed").fill(" ".join(map(str, encode(hand).row)))
            lesson.locator("#typed").press("Enter")
        expect(operator.get_by_role("heading", name="Can the camera see the cards?")).to_be_visible()


def test_the_coaching_says_how_equal_ranks_compare(hall):
    hall.start("--play", "coach").ask("enter", row=["7H", "2S", "7C", "QS", "7D"]).ask("cue").ask("cue")
    assert "by suit: clubs, diamonds, hearts, spades" in hall.ask("cue").audience["panel"]["text"]


def test_the_advice_for_a_hand_gives_way_to_what_to_swap(stage, phone, visit):
    with stage(phone.url, "--start", "left") as address:
        operator = visit(address + "operator")
        expect(operator.locator("#phase")).to_have_text("Waiting for cards")
        operator.keyboard.press("a")
        tap(operator, "9S 6C 4H 10D QS")
        press(operator, "Show how to lay them")
        expect(operator.locator("#entry-outcome img.card")).to_have_count(5)
        phone.show(swapped(sample("row")))
        expect(operator.locator("#entry")).to_be_hidden()
        expect(operator.locator("#waiting-for")).to_contain_text("Swap the second and third cards.")
