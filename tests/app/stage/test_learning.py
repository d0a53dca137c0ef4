"""The practice page, in a narrow window."""

import re
from itertools import permutations

from playwright.sync_api import expect

from fifthcard.app.store.records import Records, records_path
from fifthcard.protocol import Berlekamp, Cheney, encode
from fifthcard.protocol.cards import listed
from fifthcard.protocol.cheney.cracking import rounds_to_predict
from fifthcard.protocol.teaching.lessons import lesson
from fifthcard.protocol.teaching.tasks import Answer
from helpers import AT_ONCE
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


def test_real_cards_never_reach_the_show_from_another_tab_of_the_page(stage, phone, visit):
    with stage(phone.url, *AT_ONCE) as address:
        page, audience = visit(address + "practise"), raise_curtain(visit, address)
        page.on("dialog", lambda dialog: dialog.accept("Tom"))
        for button in ("Practise", "Use real cards", "Why it works", "Add a learner"):
            press(page, button)
        expect(page.locator("#learner")).to_have_value("Tom")
        phone.show(sample("row"))
        page.wait_for_timeout(2000)
        expect(page.locator("#mode")).to_contain_text("The show is paused")
        assert (heard(audience), "QS" in "".join(audience.received)) == (0, False)


def test_a_reload_keeps_the_hand_its_coin_and_its_hints(hall, visit):
    with hall.start("--method", "berlekamp").serving() as address:
        page = visit(address + "practise")
        press(page, "Practise")
        page.locator("#hint").click()  # until the hand comes, the code to crack has a Hint of its own
        expect(page.locator("#hints li")).to_have_count(1)
        asked = page.locator("#task").inner_text(), page.locator("#choices").inner_html()
        for _ in range(4):
            page.reload()
            expect(page.locator("#hints li")).to_have_count(1)
            assert (page.locator("#task").inner_text(), page.locator("#choices").inner_html()) == asked
        hand = [card.get_attribute("data-card") for card in page.locator("#choices [data-card]").all()]
        row = encode(hand, Berlekamp(), coin="H" if "heads" in asked[0] else "T").row
        page.locator("#typed").fill(listed(row))
        page.keyboard.press("Enter")
        expect(page.locator("#mark")).to_contain_text("Right.")
        expect(page.locator("#summary")).to_contain_text("is not counted")


def test_a_learner_who_is_renamed_in_another_tab_keeps_one_record(hall, visit):
    with hall.start().serving() as address:
        one, other = visit(address + "practise"), visit(address + "practise")
        press(one, "Practise")
        other.on("dialog", lambda dialog: dialog.accept("Zoë"))
        press(other, "Change this learner's name")
        expect(other.locator("#learner")).to_have_value("Zoë")
        one.bring_to_front()
        hand = [card.get_attribute("data-card") for card in one.locator("#choices [data-card]").all()]
        one.locator("#typed").fill(listed(encode(hand).row))
        one.keyboard.press("Enter")
        expect(one.locator("#summary")).to_contain_text("1 right of 1")
    assert Records(records_path()).learners == ["Zoë"]


def test_the_picker_the_arrow_keys_and_a_hint_on_the_rank(hall, visit):
    (trick,) = rounds_to_predict(Cheney(), 7, 1)
    with hall.start().serving() as address:
        page = visit(address + "practise?seed=7")
        page.locator(f"[data-suit='{trick.hidden.suit}']").click()
        press(page, "Hint")
        expect(page.locator("#crack-hints li")).to_have_count(1)
        expect(page.locator("#crack-ask")).to_be_in_viewport()
        press(page, "Practise")
        expect(page.locator("#choices button")).to_have_count(5)
        for place in range(2):
            page.keyboard.press("ArrowRight")
            expect(page.locator("#choices button").nth(place)).to_be_focused()
        press(page, "Pick my own cards")
        ace, king = (page.locator(f"#choices [data-card='{card}']").bounding_box() for card in ("AC", "KC"))
        assert ace["y"] == king["y"]
        press(page, "Check")
        expect(page.locator("#refusal")).to_have_text("Choose 5 cards first.")
