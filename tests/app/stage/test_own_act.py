"""A performer's own language, words, voice, rules and part, in a browser."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.act.sounds import SAMPLE_RATE, samples_of
from fifthcard.app.store.settings import load_settings
from fifthcard.protocol import encode
from helpers import SAMPLES
from pages import HUMS_S, drop, heard, key, press, raise_curtain, sent, tap
from phone import sample


def seconds(language, clip):
    return pytest.approx(len(samples_of(shipped_act(language).clips[clip])) / SAMPLE_RATE, abs=0.01)


def test_a_round_in_french_on_the_stage_and_as_an_overlay(stage, phone, visit):
    with stage(phone.url, "--language", "fr", "--start", "left") as address:
        audience, overlay = raise_curtain(visit, address), visit(address + "overlay")
        expect(audience.locator("#headline")).to_have_text("Choisissez cinq cartes")
        expect(audience.locator("html")).to_have_attribute("lang", "fr")
        phone.show(sample("row"))
        expect(audience.get_by_role("img", name="le dix de carreau").first).to_be_visible()
        audience.keyboard.press("ArrowRight")
        expect(audience.locator("#name")).to_have_text("La dame de pique")
        assert audience.evaluate("heard") == [seconds("fr", "lead-in"), seconds("fr", "QS")]
        audience.keyboard.press("c")
        expect(overlay.locator("#headline")).to_have_text("Et la voilà !")
        shot = cv2.imdecode(np.frombuffer(overlay.screenshot(omit_background=True), np.uint8), -1)
        assert (0.2 < (shot[..., 3] == 0).mean() < 0.9, heard(overlay)) == (True, 0)
        audience.keyboard.press("h")
        audience.keyboard.press("ArrowDown")
        expect(audience.locator("#lesson-place")).to_have_text("Étape 2 sur 6")
        expect(audience.locator("#lesson-picture")).to_contain_text("cachée")


def test_a_round_with_the_roles_swapped(hall, visit):
    with hall.start().serving() as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        operator.locator("#show-more summary").click()
        operator.get_by_label("The computer plays").select_option("assistant")
        sent(hall, operator).show("five-cards")
        expect(audience.locator("#hidden-face img")).to_have_attribute("alt", "the queen of spades")
        hall.show("row", 4)
        expect(audience.locator("#headline")).to_contain_text("Magician, turn round")
        expect(operator.locator("#phase")).to_have_text("Laid")
        assert not re.search("QS|queen", audience.content() + operator.locator("#show").inner_html())
        assert hall.show("five-cards").heard == ["laid", "fanfare"]


def test_reworded_lines_stay_text_and_recorded_clips_are_played(stage, phone, visit):
    with stage(phone.url) as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        press(operator, "Act")
        invitation = operator.get_by_label("Invitation")
        for words, outcome in (("Take {lots}", "this line takes {hand}"), ("<i>Take</i> {hand}", "Saved")):
            invitation.fill(words)
            invitation.press("Enter")
            expect(operator.locator("#act-lines")).to_contain_text(outcome)
        expect(audience.locator("#headline")).to_have_text("<i>Take</i> five")
        press(operator, "Record the lead-in and the cards")
        expect(operator.locator("#recorded")).to_contain_text("2 of 53")
        expect(operator.locator("#prompt")).to_have_text("the two of clubs")
        operator.keyboard.press("Escape")
        operator.get_by_label("Lead-in", exact=True).fill("I see it now")
        operator.keyboard.press("Enter")
        expect(operator.locator("#clips")).to_contain_text("I see it now (recorded with other words)")
    with stage(phone.url, port=address.split(":")[2].strip("/")):
        expect(operator.locator("#offline")).to_be_hidden()
        press(operator, "Show")
        expect(operator.locator("#mode")).to_be_hidden()
        for number, row in enumerate(("JC 8D 4S 10H", "9S 6C 4H 10D"), 1):
            operator.keyboard.press("e")
            tap(operator, row)
            operator.keyboard.press("Enter")
            audience.wait_for_function("wanted => heard.length === wanted", arg=2 * number)
        lead_in, ace = (pytest.approx(hum + 0.25, abs=0.15) for hum in HUMS_S)
        assert audience.evaluate("heard") == [lead_in, ace, lead_in, seconds("en", "QS")]


def test_esc_leaves_the_act_from_a_text_box_and_another_act_clears_its_messages(hall, visit):
    with hall.start().ask("set-up-act").serving() as address:
        operator = visit(address + "operator")
        invitation, lines = operator.get_by_label("Invitation"), operator.locator("#act-lines")
        expect(invitation).to_have_value("Pick any {hand} cards")
        invitation.fill("Take {lots}")
        key(hall, operator, "Escape")
        assert hall.operator["mode"] == "performance"
        expect(lines).to_contain_text("cannot be filled in")
        operator.request.put(address + "act", data={"key": "fr"})
        sent(hall, operator)
        expect(invitation).to_have_value("Choisissez {hand} cartes")
        expect(lines).not_to_contain_text("cannot be filled in")


def test_the_convention_is_sought_or_chosen_and_both_pages_say_so(stage, phone, visit):
    with stage(phone.url) as address:
        operator, practice = visit(address + "operator"), visit(address + "practise")
        press(practice, "Lesson")
        expect(practice.locator("#rules")).to_contain_text("the standard convention")
        press(operator, "Set-up")
        press(operator, "Other settings")
        press(operator, "Find it from a few hands")
        expect(operator.locator("#entry-title")).to_contain_text("Hand 1 of about 6.")
        hand = [card.get_attribute("data-card") for card in operator.locator(".picker button").all()]
        tap(operator, " ".join(map(str, encode(hand).row)))
        press(operator, "That is my row")
        expect(operator.locator("#entry-title")).to_contain_text("Hand 2 of about")
        press(operator, "Close")
        operator.locator("#convention").select_option("chased")
        expect(operator.locator("#in-force")).to_contain_text("the chased convention")
        expect(practice.locator("#rules")).to_contain_text("the chased convention")
        expect(practice.locator("#news")).to_contain_text("The rules have been changed")
        assert load_settings().general["convention"] == "chased"


def test_entering_by_mouse_on_one_screen_then_cueing(stage, phone, visit, settings_file):
    settings_file.write_text("one-screen = true\ncue = true")
    phone.show(sample("row"))
    with stage(phone.url, "--start", "left") as address:
        operator = visit(address + "operator")
        expect(operator.locator("#phase")).to_have_text("Ready")
        operator.get_by_title("Correct card 4").click()
        tap(operator, "QS")
        press(operator, "Use this row")
        expect(operator.locator("#entry-outcome")).to_contain_text("which is in it")
        operator.locator("#entry-slots").get_by_role("button", name="queen of spades", exact=True).click()
        tap(operator, "2D")
        press(operator, "Use this row")
        expect(operator.locator("#slots").get_by_role("img", name="2 of diamonds")).to_be_visible()
        expect(operator.locator("#entry")).to_be_hidden()
        for _ in range(2):
            operator.keyboard.press("Space")
            expect(operator.locator("#answer")).to_have_text("The two of spades")
            operator.wait_for_timeout(800)
        assert (heard(operator), operator.locator("#entry").is_visible()) == (2, False)

        drop(operator, SAMPLES / "row-on-white.jpg")
        expect(operator.locator("#photo-message")).to_have_text("The cards have been read.")
        with operator.expect_response("**/photo?start=right") as turned:
            operator.locator("#photo").get_by_role("button", name="Reverse", exact=True).click()
        assert (turned.value.json()["row"], turned.value.json()["hidden"]) == (
            ["AS", "AH", "AD", "AC"],
            None,
        )
        press(operator, "Close")

        operator.keyboard.press("a")
        tap(operator, "2C 10S 2H JC 8D")
        press(operator, "Show how to lay them")
        shown = operator.locator("#entry-outcome img.card")
        expect(shown).to_have_count(5)
        assert [card.get_attribute("src")[7:-4] for card in shown.all()] == ["JC", "8D", "10S", "2H", "2C"]


def test_a_recording_stops_when_its_prompt_goes_and_no_clip_is_lost_to_a_click(
    stage, phone, visit, settings_file
):
    other = settings_file.parent / "acts" / "other.toml"
    other.parent.mkdir()
    other.write_text("")
    with stage(phone.url) as address:
        operator = visit(address + "operator")
        press(operator, "Act")
        press(operator, "Record the lead-in and the cards")
        expect(operator.locator("#recorded")).not_to_contain_text("0 of 53")
        operator.keyboard.press("o")
        expect(operator.frame_locator("#other-page").locator("#headline")).not_to_be_empty()
        operator.keyboard.press("o")
        expect(operator.locator("#recording")).to_be_hidden()
        press(operator, "Record the rest")
        operator.locator("#act-choice").select_option(label="Your own: other")
        expect(operator.locator("#recording")).to_be_hidden()
        expect(operator.locator("#recorded")).to_contain_text("0 of 53")
        operator.locator("#act-choice").select_option(label="Your own: my-en")
        lead_in = other.with_name("my-en") / "lead-in.wav"
        recorded = lead_in.read_bytes()
        press(operator, "Delete: Your card is")
        expect(operator.get_by_role("button", name="Delete: Your card is")).to_be_disabled()
        press(operator, "Undo: Your card is")
        expect(operator.get_by_role("button", name="Delete: Your card is")).to_be_enabled()
        late = operator.request.put(f"{address}voice/lead-in?rate=8000&act=earlier", data=bytes(8000))
        assert (late.status, lead_in.read_bytes(), other.with_suffix("").exists()) == (400, recorded, False)
