"""Leftovers."""

import pytest

from fifthcard.app.show.commands import Key
from fifthcard.protocol import Kleber
from rounds import OTHER, ROW, revealed
from stall import Stall


@pytest.mark.parametrize("bumped", [False, True])
def test_a_revealed_card_that_is_left_behind_joins_no_row(bumped):
    stall = revealed()
    stall.gather(*ROW.split())
    assert (stall.bump() if bumped else []) + stall.lay_row(OTHER, pause=3) == ["announce 2C"]


@pytest.mark.parametrize("slot", [4, 5, 5 + 1j])
def test_a_pile_that_lay_apart_joins_no_row_or_peek(slot):
    stall = Stall()
    stall.put("KD", slot)
    assert stall.wait() + stall.lay_row(ROW, pause=3) + stall.swap("9S", "6C") == [
        "announce QS",
        "announce 9C",
    ]


def test_several_piles_and_the_first_card_of_a_row_are_not_refused():
    stall = Stall()
    stall.put("KD", 5)
    stall.put("KC KH", 4 + 1j)
    assert stall.wait() + stall.lay_row(ROW, pause=3) == ["announce QS"]


def test_three_cards_that_run_into_a_pile_are_no_row_and_the_holdup_says_why():
    stall = Stall()
    stall.put("10D", 3)
    assert stall.wait(3) + stall.lay_row("9S 6C 4H", then=5) == []
    assert "The ten of diamonds lay there long before" in stall.status
    assert stall.press(Key.CUE) == ["announce QS"]


def test_a_used_card_put_down_by_itself_joins_no_row():
    stall = revealed()
    stall.gather()
    assert stall.lay("6C", -1, then=5) + stall.lay_row(OTHER, pause=3) == ["announce 2C"]


def test_a_used_card_is_not_by_itself_while_its_neighbour_cannot_be_read():
    stall = revealed()
    stall.gather()
    stall.put("6C ?")
    stall.wait(9)
    stall.props.pop()
    stall.put("- 8D 10S 2H")
    assert stall.wait() == ["announce 10C"]


def test_used_cards_may_be_tidied_away_while_the_next_row_settles():
    stall = revealed()
    stall.gather(*ROW.split())
    said = stall.lay_row(OTHER, then=0)
    stall._carry({stall.prop("QS"): 900 + 400j}, 1.5)
    assert said + stall.wait() == ["announce 2C"]


def test_cards_replaced_one_by_one_make_a_row_only_when_all_are_new():
    stall = revealed()
    said = stall.take("QS")
    for slot, (old, new) in enumerate(zip(ROW.split(), OTHER.split(), strict=True)):
        said += stall.take(old) + stall.lay(new, slot, then=2)
    assert said == ["clear", "announce 2C"]


def test_the_next_row_may_lie_beside_the_last_and_use_its_cards():
    stall = revealed(cue="card")
    said = stall.move("QS", 1j, then=0.6) + stall.lay_row("8D 10S 2H", first=1 + 1j)
    assert said + stall.lay("back", 4 + 1j, then=2) == ["clear", "announce 3S"]


def test_the_revealed_card_may_be_pushed_aside_to_make_room_for_the_cue_card():
    stall = revealed(cue="card")
    said = stall.gather(*ROW.split()) + stall.lay_row(OTHER) + stall.move("QS", 5.2)
    assert said + stall.lay("back", 4, then=2) == ["clear", "ready", "announce 2C"]


def test_the_last_rows_cards_make_no_row_through_the_gaps_of_the_next():
    stall = Stall(method=Kleber(hand_size=4), cards="numbered")
    assert stall.lay_row((2, 15, 19)) + stall.gather() == ["announce 0", "clear"]
    assert stall.lay(19, 4, then=2) + stall.lay_row((15, 18, 2)) == ["announce 14"]
    assert stall.events[-1].row == (15, 18, 2)
