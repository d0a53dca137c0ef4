import re

import cv2
from playwright.sync_api import expect

from fifthcard.app.store.settings import load_settings
from helpers import AT_ONCE, SAMPLES
from pages import drop, heard, key, press, raise_curtain, scene, sent, tap
from phone import demo, sample, swapped, with_the_fifth


def test_a_whole_round_with_the_explanation_and_a_reload(stage, phone, visit):
    with stage(phone.url, "--start", "left") as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        operator.get_by_role("button", name="Show", exact=True).click()
        expect(audience.locator("#headline")).to_have_text("Pick any five cards")

        phone.show(*demo(0, 3.5))
        expect(operator.locator("#phase")).to_have_text("Ready")
        expect(operator.locator("#answer")).to_have_text("The queen of spades")
        expect(operator.locator("#outlines .trusted")).to_have_count(4)
        expect(operator.locator("#outlines .fifth-place")).to_have_count(1)
        scene(audience, "thinking")
        audience.keyboard.press("h")
        expect(audience.locator("#lesson-place")).to_contain_text("An example")
        audience.keyboard.press("p")
        expect(audience.locator("#peek")).to_be_visible()
        audience.keyboard.press("p")
        assert not re.search("QS|queen", "".join(audience.received))
        assert len({text.partition('"cards": ')[2].partition("]")[0] for text in audience.received}) >= 4

        audience.keyboard.press("F5")
        expect(operator.locator("#waiting-for")).to_contain_text("Put the fifth card face down")
        phone.show(*demo(3.5, 5.5))
        expect(audience.locator("#name")).to_have_text("The queen of spades")
        expect(audience.get_by_role("img", name="queen of spades")).to_be_visible()
        audience.wait_for_function("() => heard.length === 2")
        assert heard(operator) == 0

        operator.keyboard.press("h")
        for view in ["assistant"] * 3 + ["row"] * 2 + ["magician"]:
            tab = audience.locator("#views [aria-current]")
            expect(tab).to_have_attribute("data-words", f"lesson.{view}")
            text = audience.locator("#lesson-text").inner_text()
            audience.keyboard.press("PageDown")
            if view != "magician":
                expect(audience.locator("#lesson-text")).not_to_have_text(text)
        assert text == "Count 3 steps forward from 9: 10, J, Q. The hidden card is the queen of spades."

        phone.show(*demo(5.5, 9))
        scene(audience, "celebrate")
        audience.wait_for_function("() => heard.length === 3")
        audience.received.clear()
        audience.reload()
        scene(audience, "celebrate")
        assert heard(audience) == 0
        assert not any('"say"' in text for text in audience.received)

        phone.show(*demo(9, 20))
        scene(audience, "invite")
        expect(operator.locator("#tally")).to_have_text("Today: 1 round, 1 seen right, 0 wrong")


def test_the_operator_is_asked_which_end_is_first_and_one_click_answers(stage, phone, visit):
    phone.show(cv2.flip(sample("row-and-cue-card"), -1))
    with stage(phone.url, "--start", "auto") as address:
        operator = visit(address + "operator")
        expect(operator.locator("#phase")).to_have_text("Which card is first?")
        expect(operator.locator("#ends button")).to_have_count(2)
        operator.get_by_role("button", name="The 9 of spades is first").click()
        expect(operator.locator("#answer")).to_have_text("The queen of spades")
        expect(operator.locator("#ends")).to_be_hidden()
    assert load_settings().for_camera(phone.url) == {"start": "right"}


def test_peeking_invites_a_swap_and_a_correction_overrules_the_camera(hall, visit):
    with hall.start().show("row").serving() as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        key(hall, audience, "p").show(swapped(sample("row")))
        expect(audience.locator("#peek-answer img")).to_have_attribute("alt", "the ten of spades")
        key(hall, audience, "p")
        expect(audience.locator("#name")).to_have_text("The queen of spades")

        operator.get_by_title("Correct card 4").click()
        tap(operator, "2D")
        press(operator, "Use this row")
        assert sent(hall, operator).audience["hidden"] == "2S"


def test_a_lost_camera_is_hidden_from_the_audience(stage, phone, visit):
    with stage(phone.url, "--method", "berlekamp", "--order", "suit-first", "--start", "left") as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        scene(audience, "invite")
        before = audience.locator("body").inner_text()
        phone.fault = "dropped"
        expect(operator.locator("#phase")).to_have_text("No picture")
        assert audience.locator("body").inner_text() == before

        operator.keyboard.press("e")
        tap(operator, "QH AD 3S 7C")
        operator.keyboard.press("Enter")
        expect(audience.locator("#name")).to_have_text("The nine of spades")
        expect(audience.locator("#coin")).to_have_text("Tails")
        audience.wait_for_function("() => heard.length === 3")
        operator.keyboard.press("n")
        scene(audience, "invite")
        phone.fault = None
        expect(operator.locator("#phase")).to_have_text("Waiting for cards")


def test_a_wrong_reveal_shows_the_operator_the_repair(hall, visit):
    row = swapped(sample("row"))
    with hall.start().show(row).show(with_the_fifth(row), 2.5).serving() as address:
        operator = visit(address + "operator")
        expect(operator.locator("#repair")).to_contain_text("Swap the second and third cards.")
        expect(operator.locator("#tally")).to_contain_text("1 wrong")


def test_after_a_restart_the_pages_come_back_without_announcing_again(stage, phone, visit):
    with stage(phone.url, *AT_ONCE) as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        expect(operator.locator("#direction")).to_contain_text("audience")
        phone.show(sample("row"))
        audience.wait_for_function("() => heard.length === 2")
    expect(operator.locator("#offline")).to_be_visible()
    with stage(phone.url, *AT_ONCE, port=address.split(":")[2].strip("/")):
        expect(operator.locator("#offline")).to_be_hidden()
        audience.wait_for_timeout(3000)
        expect(operator.locator("#phase")).to_have_text("Named")
        scene(audience, "named")
        expect(operator.locator("#tally")).to_contain_text("1 round,")
        assert heard(audience) == 2


def test_with_no_camera_it_offers_the_demo_and_reads_a_photo(stage, visit, settings_file):
    settings_file.write_text('camera = "<img src=x> not plugged in"')
    with stage() as address:
        operator = visit(address + "operator")
        expect(operator.locator("#problem")).to_contain_text("<img src=x>")
        drop(operator, SAMPLES / "row-on-white.jpg", "<b>mine</b>.jpg")
        expect(operator.locator("#photo-message")).to_have_text("The two of clubs")
        expect(operator.locator("#photo-name")).to_have_text("<b>mine</b>.jpg")
        operator.get_by_role("button", name="Close").click()
        operator.get_by_role("button", name="Play the demo clip").click()
        expect(operator.locator("#mode")).to_contain_text("Demo")
        expect(operator.locator("#answer")).to_have_text("The queen of spades")


def test_a_saved_stream_is_waited_for_and_its_password_is_never_shown(stage, phone, visit, settings_file):
    settings_file.write_text(f'camera = "{phone.url}?password=hunter2"')
    phone.fault = "dropped"
    phone.show(sample("row"))
    with stage(*AT_ONCE) as address:
        operator = visit(address + "operator")
        expect(operator.locator("#problem")).to_contain_text("No video comes from")
        phone.fault = None
        expect(operator.locator("#answer")).to_have_text("The queen of spades")
        assert not any("hunter2" in str(message) for message in operator.received)


def test_a_numbered_card_is_shown_and_spoken(hall, visit):
    with hall.start("--cards", "numbered").serving() as address:
        audience, operator = raise_curtain(visit, address), visit(address + "operator")
        press(operator, "Enter the cards E")
        tap(operator, "37 7 94 61")
        key(hall, operator, "Enter")
        expect(audience.locator("#name")).to_have_text("Number 38")
        audience.wait_for_function("() => heard.length === 4")
