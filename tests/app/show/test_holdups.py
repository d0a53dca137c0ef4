"""Peeks, refusals and holdups."""

import pytest

from rounds import OTHER, ROW
from stall import Stall


def test_five_cards_face_up_are_a_peek_and_become_leftovers():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.take("QS", then=5) == ["refuse peeked"]
    assert stall.lay_row(OTHER, first=1j) == ["clear", "announce 2C"]


def test_a_camera_that_wanders_over_a_deck_finds_no_row_in_it():
    stall = Stall()
    stall.half_height = 100
    stall.put("2C 3C 4C 5C 7C")
    stall.put(ROW, 1j)
    assert stall.wait() == ["refuse peeked"]
    for _ in range(20):
        stall.shift -= 5j
        stall.tick()
    assert stall.wait(5) == []


def test_a_refusal_comes_once_after_two_still_seconds_and_never_for_too_few_cards():
    stall = Stall()
    assert stall.lay_row("9S 6C 4H", then=9) + stall.lay("10D", 5, then=1.9) == []
    assert stall.wait(9) + stall.bump() == ["refuse not-a-row"]
    assert stall.move("10D", 3) == ["announce QS"]


def test_scattered_cards_are_refused_whatever_flickers_beside_them():
    stall = Stall()
    said = stall.lay_row("9S 6C 4H", then=0) + stall.lay("?", 3, then=0) + stall.lay("10D", 1 + 1j, then=0)
    banner = next(prop for prop in stall.props if prop.card is None)
    for tick in range(6):
        banner.touched = tick % 2 == 0
        said += stall.wait(0.8)
    assert said == ["refuse not-a-row"]


@pytest.mark.parametrize(
    ("hold_up", "hint", "words"),
    [
        (lambda stall: stall.lay("?", 3, then=9), "hint-glare", "Card 4 is in glare"),
        (lambda stall: stall.wait(9), "hint-missing", "Only 3 cards"),
        (lambda stall: stall.lay("10D", 3, then=0) + stall.touch("10D", 9), "hint-hands", "hands"),
        (lambda stall: stall.lay("10D", 3, then=0.4) + stall.cover(9, "6C", then=0), "hint-hands", "hides"),
    ],
)
def test_whatever_holds_a_row_up_is_hinted_at_once_after_three_seconds(hold_up, hint, words):
    stall = Stall(hints=True)
    stall.lay_row("9S 6C 4H", then=0.5)
    began = stall.now
    assert [each for each in hold_up(stall) if each.startswith("hint")] == [f"hint {hint}"]
    assert 2.5 < stall.events[-1].at - began < 4
    assert stall.state.stuck
    assert words in stall.status


def test_a_long_settle_time_is_no_holdup():
    assert Stall(hints=True, settle=8).lay_row(ROW, then=9) == ["announce QS"]
