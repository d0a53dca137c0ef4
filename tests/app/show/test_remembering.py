"""What a round teaches about the deck, through the Python API."""

import cv2
import pytest

from fifthcard.app import api
from odd_deck import ROW, Doubter, laid


class Table:
    def __init__(self, **options):
        self.show, self.at = api.Show(**{"start": "left", **options}), 0

    def see(self, cards, seconds=1.4):
        picture, events = laid(cards) if isinstance(cards, str) else cards, []
        for _ in range(round(seconds * 5)):
            self.at += 0.2
            events += self.show.feed(picture, self.at)
        return [f"{each.event} {each.hidden or each.refusal or ''}".strip() for each in events]

    def tell(self, typed=ROW, lying=ROW, fifth="QS"):
        self.see(lying)
        self.show.enter(typed)
        return self.see(f"{lying} {fifth}")

    def is_read(self):
        """The sample row, laid one place along. Where it was, it would seem only to have been hidden."""
        self.see("", 1.2)
        self.show.new_round()
        return "ready" in self.see(f"- {ROW}", 1.6)


@pytest.mark.parametrize("unclear", ["6C", "9S 4H 10D"])
def test_cards_that_are_typed_and_proved_are_read_from_then_on(monkeypatch, settings_file, unclear):
    Doubter(monkeypatch, unclear)
    table = Table()
    assert not table.is_read()
    assert "reveal" in table.tell()
    assert table.is_read()
    assert [str(each.hidden) for each in table.show.cue()] == ["QS"]
    assert not Table().is_read()
    assert not list(settings_file.parent.iterdir())


def test_the_cards_that_are_read_show_which_way_the_typed_row_lies(monkeypatch):
    Doubter(monkeypatch, "9S 10D")
    table = Table()
    table.tell(lying="10D 4H 6C 9S")
    assert table.is_read()
    assert [str(each.hidden) for each in table.show.cue()] == ["QS"]


@pytest.mark.parametrize(
    ("unclear", "round_"),
    [
        ("6C", {"fifth": "2C"}),
        ("6C", {"lying": "9S 6C 10D 4H"}),
        (ROW, {}),
    ],
    ids=["a wrong reveal", "another order", "no card to go by"],
)
def test_nothing_is_kept_without_proof(monkeypatch, unclear, round_):
    Doubter(monkeypatch, unclear)
    table = Table()
    table.tell(**round_)
    assert not table.is_read()


def test_nothing_is_kept_on_the_operators_word_alone_or_from_under_a_hand(monkeypatch):
    reader, table = Doubter(monkeypatch, "6C"), Table()
    table.tell(fifth="-")
    assert table.show.celebrate()
    assert not table.is_read()
    reader.touched = ["6C"]
    assert "reveal" in table.tell()
    reader.touched = []
    assert not table.is_read()


def test_a_card_is_forgotten_if_a_wrong_name_for_it_explains_a_wrong_answer(monkeypatch):
    Doubter(monkeypatch, "6C")
    table = Table()
    assert "reveal" in table.tell("9S 5C 4H 10D")  # it sends the same card as the six does
    table.see("")
    table.see("6C 4H 10D 9S", 2)
    assert str(table.show.cue()[-1].hidden) == "7C"
    assert "reveal" in table.see("6C 4H 10D 9S 2C", 2)
    assert not table.is_read()


def test_a_remembered_name_that_is_corrected_after_the_reveal_is_not_used_again(monkeypatch):
    Doubter(monkeypatch, "6C")
    table = Table()
    assert "reveal" in table.tell("9S 5C 4H 10D")
    table.see(f"{ROW} QS")
    table.show.enter(ROW)
    table.see("")
    table.see("6C 4H 10D 9S", 2)
    assert "7C" not in [str(each.hidden) for each in table.show.cue()]


def test_the_card_that_was_turned_into_the_named_one_is_the_back(monkeypatch):
    Doubter(monkeypatch, "")
    table = Table()
    assert table.see(ROW) + table.see(f"{ROW} back") == ["ready"]
    table.show.cue()
    assert table.see(f"{ROW} QS") == ["reveal"]
    assert table.is_read()
    table.see(""), table.see(ROW, 2)
    assert table.see(cv2.convertScaleAbs(laid(f"{ROW} back"), alpha=0.85), 2) == ["announce QS"]


@pytest.mark.parametrize(
    "before",
    [("- - - - back", f"{ROW} back"), (ROW, f"{ROW} QS")],
    ids=["it lay there first", "it is the face"],
)
def test_nothing_else_in_the_fifth_place_is_taken_for_the_back(monkeypatch, before):
    reader, table = Doubter(monkeypatch, "QS"), Table()
    for cards in before:
        table.see(cards)
    assert table.show.cue()
    reader.unclear = []
    assert table.see(f"{ROW} QS", 2) == ["reveal"]
    reader.unclear = ["QS"]
    assert table.is_read()
    table.see(""), table.see(ROW, 2)
    assert table.see(before[-1], 2) == []
