"""A hand that has just been on the cards holds the answer until it has gone, or has rested."""

import pytest

from rounds import ROW, SWAPPED
from sketch import LENGTH
from stall import WRIST, Stall

BELOW, FAR_BELOW = 1.2j * LENGTH, 3j * LENGTH


def cued(row=ROW, hand_is_seen=True):
    stall = Stall(cue="card")
    stall.hand_is_seen = hand_is_seen
    stall.lay_row(row) + stall.lay("back", 4, then=0)
    return stall


def hover(stall, places, seconds):
    said = []
    for place in places:
        stall.hand = place
        said += stall.wait(seconds)
    stall.hand = None
    return said


@pytest.mark.parametrize("hand_is_seen", [True, False])
def test_a_hand_that_goes_back_to_swap_two_cards_gets_no_answer(hand_is_seen):
    stall = cued(SWAPPED, hand_is_seen)
    assert hover(stall, [stall.place(slot) + BELOW for slot in (3, 2, 1, 2, 3, 2)], 1.5) == []
    assert (stall.status, stall.swap("4H", "6C", then=5)) == (
        "Waiting for hands to leave the cards.",
        ["ready"],
    )
    assert "lift it and put it back" in stall.status


def test_a_hand_that_stays_near_has_rested_after_two_seconds():
    stall = cued()
    assert hover(stall, [stall.place(2) + BELOW], 1.9) == []
    assert hover(stall, [stall.place(2) + BELOW], 1.2) == ["announce QS"]


@pytest.mark.parametrize(
    "places", [[FAR_BELOW] * 3, [FAR_BELOW, BELOW, BELOW + 100]], ids=["away", "and back"]
)
def test_a_hand_that_has_gone_delays_nothing(places):
    assert hover(cued(), places, 0.3) == ["announce QS"]


def test_a_hand_over_the_last_rounds_cards_is_seen_too():
    stall = Stall(cue="card")
    (
        stall.lay_row("JC 8D 10S 2H", first=1j)
        + stall.lay("back", 4 + 1j, then=2)
        + stall.turn_over("back", "2C")
    )
    stall.lay_row(SWAPPED) + stall.lay("back", 4, then=0)
    assert hover(stall, [stall.place(slot + 1j) for slot in (3, 2, 1)], 1) == []


@pytest.mark.parametrize("pause_s", [0.3, 0.4])
def test_a_hand_is_no_scenery_for_having_passed_that_place_on_its_way_to_a_card_and_back(pause_s):
    stall = Stall(cue="card")
    stall.lay_row(ROW)
    stall.hand = passed = stall.place(3) + WRIST
    stall.wait(0.1), stall.touch("10D", 0.2)
    stall.hand = passed
    stall.wait(0.1)
    stall.hand = None
    stall.wait(pause_s), stall.lay("back", 4, then=0)
    stall.hand = passed
    assert stall.wait(1.7) == []
