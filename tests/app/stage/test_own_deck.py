import json

import pytest
from playwright.sync_api import expect

from fifthcard.app.store.deck import StoredMemory, deck_path
from odd_deck import ROW, Doubter, laid
from pages import press, tap
from phone import sample, with_a_back


def remembered(hall):
    return [each["words"] for each in hall.operator["remembered"]]


def question(hall):
    return hall.operator["check"]["deal"]["question"]


def dealing(hall, *flags):
    return hall.start_as_shipped(*flags).ask("set-up-cards", 0.1).ask("deal-through", 0.1)


def test_a_card_that_was_entered_is_still_known_after_a_restart(hall, monkeypatch):
    Doubter(monkeypatch, "6C")
    hall.start().show(laid(ROW), 0.6).ask("enter", 0.1, row=ROW.split()).show(laid(f"{ROW} QS"), 0.6)
    assert json.loads(deck_path().read_text())["version"] == 1
    hall.show("bare-table").start().show("bare-table", 3.2).show(laid("6C 9S 4H 10D"))
    assert (remembered(hall), hall.operator["answer"]) == (["the six of clubs"], "The nine of clubs")


def test_the_set_up_learns_a_white_back(hall, monkeypatch):
    Doubter(monkeypatch, "")
    picture = with_a_back(sample("row-for-the-check"))
    picture[:, 752:] = laid("- - - - back")[:, 752:]
    hall.start_as_shipped().ask("set-up-cards", 0.1).show(picture, 4)
    assert (hall.operator["check"]["passed"], remembered(hall)) == (True, ["the back"])


def test_a_back_that_was_named_in_the_deal_is_the_cue_one_by_one(hall, monkeypatch):
    Doubter(monkeypatch, "")
    dealing(hall, "--one-by-one").show(laid("- - 9S"), 0.5).show(laid("- - back"))
    hall.ask("name-card", 0.1, key=question(hall), name="back").show("bare-table", 0.3).ask("perform", 1.2)
    for card in (*ROW.split(), "back"):
        assert hall.operator["phase"] != "announced"
        hall.show(laid(f"- - {card}"), 0.9)
    assert hall.operator["answer"] == "The queen of spades"


def test_the_deal_asks_about_one_card_at_a_time_and_takes_no_late_answer(hall, monkeypatch):
    Doubter(monkeypatch, "6C QS")
    dealing(hall).show(laid("9S 6C QS"), 2)
    assert question(hall) is None and "one at a time" in hall.operator["check"]["deal"]["advice"]
    six = question(hall.show(laid("9S 6C")))
    hall.ask("name-card", 0.1, key=six, name="9S")
    queen = question(hall.show(laid("9S QS")))
    hall.ask("name-card", 0.1, key=six, name="6C").ask("name-card", 2, key=queen, name=None)
    assert [why[:17] for why in hall.refused] == ["I have already re", "That card has gon"]
    assert (question(hall), remembered(hall)) == (None, [])


def test_the_deal_takes_no_name_that_it_has_read_on_another_card(hall, monkeypatch):
    Doubter(monkeypatch, "6C")
    six = question(dealing(hall).show(laid("9S"), 0.6).show(laid("- - 6C"), 2))
    hall.ask("name-card", 0.1, key=six, name="9S")
    assert (question(hall), remembered(hall), len(hall.refused)) == (six, [], 1)


@pytest.mark.parametrize(
    "text", ['{"version": 2, "cards": []}', '{"version": 1, "cards": [{"name": "KS", "jpeg": "AAAA"}]}', "{"]
)
def test_a_newer_or_damaged_file_is_left_alone(hall, monkeypatch, text):
    deck_path().write_text(text)
    Doubter(monkeypatch, "6C")
    hall.start().show(laid(ROW), 0.6).ask("enter", 0.1, row=ROW.split()).show(laid(f"{ROW} QS"), 0.6)
    assert "damaged, or a newer fifthcard wrote it" in hall.operator["notices"][0]
    assert (remembered(hall), deck_path().read_text()) == (["the six of clubs"], text)


def test_the_page_asks_what_a_card_is_and_can_forget_it(hall, monkeypatch, visit):
    Doubter(monkeypatch, "6C")
    with dealing(hall).serving() as address:
        page = visit(address + "operator")
        hall.show(laid("9S 6C"))
        expect(page.locator("#question img")).to_have_js_property("naturalWidth", 120)
        tap(page, "6C", "#question")
        while not remembered(hall.wait(0.1)):
            page.wait_for_timeout(20)
        assert [each.name for each in StoredMemory().known] == ["6C"]
        page.locator("#remembered summary").click()
        press(page, "Forget the six of clubs")
        while remembered(hall.wait(0.1)):
            page.wait_for_timeout(20)
        expect(page.locator("#remembered")).to_be_hidden()
        expect(page.locator("#remembered-news")).to_have_text(
            "It has forgotten the look of the six of clubs."
        )
    assert StoredMemory().known == ()
