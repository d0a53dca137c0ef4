"""The practice page, in a narrow window."""

import re

from playwright.sync_api import expect

from pages import heard, press, raise_curtain, tap
from phone import sample


def narrow(page):
    page.set_viewport_size({"width": 600, "height": 800})
    return page


def answer(page, typed, mark):
    page.locator("#typed").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#mark")).to_contain_text(mark)
    assert page.evaluate("document.documentElement.scrollWidth") <= 600
    page.wait_for_timeout(650)


def test_a_newcomer_learns_the_smallest_trick_by_keyboard_and_is_remembered(stage, phone, visit):
    with stage(phone.url) as address:
        page = narrow(visit(address + "practise"))
        answers = "AC 2D 3C", "3D", "AC", "3C 2D", "2D", "3C 2D"
        for number, typed in enumerate(answers, 1):
            expect(page.locator("#place")).to_have_text(f"The 3-card trick: step {number} of 6")
            answer(page, typed, "Right." if number > 1 else "two must match")
            page.keyboard.press("Enter")
        expect(page.locator("#place")).to_contain_text("The 4-card trick: step 1")
        page.reload()
        expect(page.locator("#place")).to_contain_text("The 4-card trick: step 1")
        expect(page.locator("#ladder")).to_contain_text("✓ 3 cards")
        for button, place in ("Skip", "4-card trick: step 2"), ("5 cards", "5-card"), ("4 cards", "step 2"):
            press(page, button)
            expect(page.locator("#place")).to_contain_text(place)
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Start a new learner")
        expect(page.locator("#place")).to_contain_text("The 3-card trick: step 1")
        with page.expect_download() as download:
            page.get_by_text("pocket sheets").click()
        assert download.value.path().read_bytes().startswith(b"%PDF")


def test_practice_in_both_roles(stage, phone, visit):
    with stage(phone.url) as address:
        page, audience = narrow(visit(address + "practise")), raise_curtain(visit, address)

        def own_hand(cards):
            press(page, "Pick my own cards")
            page.locator("#typed").fill(cards)
            page.keyboard.press("Enter")
            expect(page.locator("#task")).not_to_contain_text("Pick a hand")

        press(page, "5 cards")
        expect(page.locator("#place")).to_contain_text("5-card")
        press(page, "Practise")
        own_hand("JC 8D 10H 4S AC")
        press(page, "Hint")
        expect(page.locator("#hints")).to_contain_text("are both clubs")
        tap(page, "JC 8D 10H 4S", "#choices")
        expect(page.locator("#choices [data-card='4S']")).to_be_focused()
        page.get_by_role("button", name="Check", exact=True).dblclick()
        expect(page.locator("#mark")).to_contain_text("This row sends 4; you need 3.")
        page.wait_for_timeout(650)
        press(page, "Try this again")
        answer(page, "jc 8d 4s th", "Right. The ace of clubs.")

        own_hand("9S 6C 4H 10D QS")
        press(page, "Use real cards")
        phone.show(sample("three-cards"))
        expect(page.locator("#table-words")).to_contain_text("Only 3 cards")
        phone.show(sample("row"))
        expect(page.locator("#table-words")).to_have_text("I see 9♠ 6♣ 4♥ 10♦.")
        expect(page.locator("#live")).to_be_visible()
        press(page, "Check the row on the table")
        expect(page.locator("#summary")).to_contain_text("1 right of 2 hands. Streak 1")
        assert (heard(audience), re.search("9S|QS", "".join(audience.received))) == (0, None)
        page.reload()
        expect(page.locator("#mode")).to_contain_text("The show is paused")
        own_hand("2S 3C 4D 10H QS")
        expect(page.locator("#table-words")).to_contain_text("which you were not dealt")
        press(page, "Give it back to the show")
        expect(audience.locator("#headline")).to_have_text("Pick any five cards")

        page.locator("#drill").select_option("magician")
        expect(page.locator("#task")).to_have_text("Here is the row. Which card is hidden?")
        page.wait_for_timeout(650)
        own_hand("9S 6C 4H 10D QS")
        tap(page, "JS")
        expect(page.locator("#mark")).to_contain_text("counted the nine itself")
        expect(page.locator("#mark .diagram-trick img").last).to_have_attribute("alt", "queen of spades")
        page.locator("#drill").select_option("assistant")
        expect(page.locator("#task")).to_contain_text("Hide one card")
        page.reload()
        expect(page.locator("#summary")).to_contain_text("1 right of 2 hands. Streak 1")
