"""The practice page, in a narrow window."""

import re
from itertools import permutations

from playwright.sync_api import expect

from fifthcard.protocol import Cheney
from fifthcard.protocol.cards import listed
from fifthcard.protocol.cheney.cracking import rounds_to_predict
from fifthcard.protocol.teaching.lessons import lesson
from fifthcard.protocol.teaching.tasks import Answer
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
        press(page, "Teach me the rule")
        for number, step in enumerate(lesson(Cheney(hand_size=3), False), 1):
            expect(page.locator("#place")).to_have_text(f"The 3-card trick: step {number} of 6")
            tries = map(Answer, permutations(step.task.choices, step.task.places))
            right = next(each for each in tries if step.task.mark(each).right)
            answer(page, listed(right.cards), "Right." if number > 1 else "two must match")
            page.keyboard.press("Enter")
        expect(page.locator("#place")).to_contain_text("The 4-card trick: step 1")
        page.reload()
        expect(page.locator("#place")).to_contain_text("The 4-card trick: step 1")
        expect(page.locator("#ladder")).to_contain_text("✓ 3 cards")
        for button, place in ("Skip", "4-card trick: step 2"), ("5 cards", "5-card"), ("4 cards", "step 2"):
            press(page, button)
            expect(page.locator("#place")).to_contain_text(place)
        page.on("dialog", lambda dialog: dialog.accept("<b>Zoë</b>"))
        press(page, "Add a learner")
        expect(page.locator("#crack")).to_be_visible()
        press(page, "Practise")
        expect(page.locator("#summary")).to_have_text("No answers yet.")
        press(page, "Lesson")
        expect(page.locator("#place")).to_contain_text("The 3-card trick: step 1")
        press(page, "Add a learner")
        expect(page.locator("#news")).to_contain_text("already a learner called <b>Zoë</b>")
        page.reload()
        expect(page.locator("#learner")).to_have_value("<b>Zoë</b>")
        page.locator("#learner").select_option("Learner 1")
        expect(page.locator("#place")).to_contain_text("4-card trick: step 2")
        assert "rung" not in page.get_by_text("a poster").get_attribute("href")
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

        press(page, "Lesson")
        press(page, "5 cards")
        expect(page.locator("#place")).to_contain_text("5-card")
        press(page, "Practise")
        own_hand("JC 8D 10H 4S AC")
        press(page, "Hint")
        expect(page.locator("#hints")).to_contain_text("are both clubs")
        tap(page, "JC 8D 10H 4S", "#choices")
        expect(page.locator("#submit")).to_be_focused()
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
        expect(page.locator("#table-words")).to_contain_text("I cannot tell which end")
        expect(page.locator("#live")).to_be_visible()
        page.locator("#ends button").first.click()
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
        assert page.locator("#choices [tabindex='0']").count() == 1
        page.locator("#choices [data-card='AC']").press("ArrowDown")
        expect(page.locator("#choices [data-card='AD']")).to_be_focused()
        tap(page, "JS")
        expect(page.locator("#mark")).to_contain_text("counted the nine itself")
        expect(page.locator("#mark .diagram-trick img").last).to_have_attribute("alt", "queen of spades")
        page.locator("#drill").select_option("assistant")
        expect(page.locator("#task")).to_contain_text("Hide one card")
        page.reload()
        expect(page.locator("#summary")).to_contain_text("1 right of 2 hands. Streak 1")


def test_a_new_learner_cracks_a_row_before_any_rule_is_shown_and_then_sees_why_it_works(hall, visit):
    (trick,) = rounds_to_predict(Cheney(), 7, 1)
    with hall.start().serving() as address:
        page = narrow(visit(address + "practise?seed=7"))
        expect(page.locator("#rounds li")).to_have_count(4)
        press(page, "Show more rounds")
        expect(page.locator("#rounds li")).to_have_count(7)
        assert not re.search("anchor|clock|same suit|first card", page.locator("body").inner_text())
        page.locator(f"[data-suit]:not([data-suit='{trick.hidden.suit}'])").first.click()
        expect(page.locator("#crack-mark")).to_contain_text("It is not")
        press(page, "Hint")
        page.reload()
        expect(page.locator("#crack-hints li")).to_have_count(1)
        page.locator(f"[data-suit='{trick.hidden.suit}']").click()
        page.wait_for_timeout(550)
        tap(page, str(trick.hidden))
        expect(page.locator("#crack-mark")).to_contain_text("Was that luck?")

        press(page, "Why it works")
        press(page, "Deal 100")
        expect(page.locator("#why-table tr").last).to_have_text("All2,598,960101")
        for value, finding in (("12", "A tie!"), ("125", "The rows have run out")):
            title = page.locator("#why-title").inner_text()
            press(page, "Next")
            expect(page.locator("#why-title")).not_to_have_text(title)
            page.locator("#why-slider").fill(value)
            expect(page.locator("#why-finding")).to_contain_text(finding)
        press(page, "Next")
        expect(page.locator("#why-finding")).to_contain_text("4 different cards")
        assert page.evaluate("document.documentElement.scrollWidth") <= 600
        press(page, "Try some hands")
        expect(page.locator("#task")).to_contain_text("Hide one card")
        sheets = [page.request.get(address + "puzzles.pdf").body() for _ in range(3)]
        assert len(set(sheets)) > 1


def test_klebers_ladder_can_be_climbed_from_its_lowest_rung(hall, visit):
    with hall.start("--cards", "numbered").serving() as address:
        page = visit(address + "practise")
        press(page, "Lesson")
        expect(page.locator("#teaching")).to_contain_text("3 of 8 cards")
        press(page, "5 cards")
        expect(page.locator("#teaching")).to_contain_text("5 of 124 cards")
