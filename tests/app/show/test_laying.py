"""Laying."""

import cmath

import pytest

from fifthcard.protocol import Berlekamp, Kleber, encode
from rounds import ROW
from stall import Stall


@pytest.mark.parametrize("settle", [0.3, 0.8, 2.0, 10.0])
def test_a_row_is_announced_once_just_after_it_settles(settle):
    stall = Stall(settle=settle)
    stall.put(ROW)
    assert stall.wait(30) == ["announce QS"]
    assert stall.events[0].at == pytest.approx(0.1 + settle)


@pytest.mark.parametrize("pause", [0.4, 3, 20])
@pytest.mark.parametrize("pitch", [0.8, 1.2, 2.2])
def test_any_pace_and_any_even_spacing(pause, pitch):
    stall = Stall()
    stall.pitch = pitch
    assert stall.lay_row(ROW, pause=pause) == ["announce QS"]


@pytest.mark.parametrize("slots", [(3, 2, 1, 0), (1, 2, 3, 0), (0, 3, 1, 2), (0, 2, 1, 3), (3, 0, 1, 2)])
def test_the_cards_may_go_down_in_any_order(slots):
    assert Stall().lay_row(ROW, slots=slots) == ["announce QS"]


@pytest.mark.parametrize("pair", [("9S", "6C"), ("6C", "4H"), ("6C", "10D"), ("9S", "10D")])
def test_second_thoughts_before_the_row_has_settled(pair):
    stall = Stall()
    one, other = pair
    laid = " ".join({one: other, other: one}.get(card, card) for card in ROW.split())
    assert stall.lay_row(laid, pause=3, then=0.5) + stall.swap(one, other) == ["announce QS"]


def test_a_face_down_card_may_fill_a_gap():
    stall = Stall()
    for slot, card in enumerate(["9S", "6C", "back", "4H"]):
        assert stall.lay(card, slot, then=3) == []
    assert stall.lay("10D", 4, then=2) == ["announce QS"]


@pytest.mark.parametrize(
    ("setup", "hand"),
    [
        ({"method": Kleber(hand_size=2), "cards": "numbered"}, [0, 1]),
        ({"method": Kleber(hand_size=3), "cards": "numbered"}, [0, 3, 7]),
        ({"method": Kleber(hand_size=8), "cards": "numbered"}, [0, 3, 7, 20, 41, 99, 150, 201]),
        ({"method": Berlekamp()}, "7C AD QH 3S 9S"),
    ],
)
def test_every_method_and_length_of_row(setup, hand):
    stall = Stall(**setup)
    trick = encode(hand, setup["method"], coin="T" if setup["method"].sends_coin else None)
    for _ in range(2):
        assert stall.lay_row(trick.row) == [f"announce {trick.hidden}"]
        assert stall.lay(trick.hidden, len(trick.row), then=2) == [f"reveal {trick.hidden}"]
        assert stall.gather() == ["clear"]


def test_a_hand_that_rests_on_the_row_holds_the_answer():
    stall = Stall()
    assert stall.lay_row(ROW, then=0) + stall.touch("4H", 5) + stall.wait(0.7) == []
    assert stall.wait(0.2) == ["announce QS"]


def test_a_swaying_camera_is_still():
    stall = Stall()
    stall.put(ROW)
    for step in range(10):
        stall.shift, stall.turn = 25 * cmath.exp(0.6j * step), cmath.exp(0.02j * step)
        stall.tick()
    assert stall.said() == ["announce QS"]
