"""Once only."""

import cmath

import pytest

from fifthcard.app.show.phases import Named
from rounds import OTHER, ROW, named, revealed


@pytest.mark.parametrize("begin", [named, revealed])
def test_hands_bodies_nudges_and_bumps_end_nothing(begin):
    stall = begin()
    assert stall.cover(3, "6C", "4H", "9S") + stall.cover(60) + stall.move("10D", 3 + 0.5j) == []
    assert stall.move("10D", 3) + stall.bump() + stall.bump(-2, turn=cmath.exp(0.2j)) == []
    assert stall.game.score.rounds == 1


def test_a_coat_of_the_cloths_own_colour_does_not_bring_the_row_back_as_new():
    stall = named()
    assert stall.cover(3, looks_bare=True) == ["clear"]
    assert isinstance(stall.game.phase, Named)
    assert stall.lay("QS", 4) == ["reveal QS"]


def test_a_row_pushed_along_as_a_whole_is_the_same_row():
    stall = named()
    stall._carry({prop: prop.at + 200 for prop in stall.props})
    assert stall.wait(3) == []


def test_until_the_reveal_only_the_same_four_in_a_new_order_are_announced_again():
    stall = named()
    assert stall.swap("6C", "4H") + stall.swap("6C", "4H") == ["announce 10S", "announce QS"]
    assert stall.take("10D") + stall.lay("KD", 3, then=3) == []
    assert stall.game.score == (1, 0, 0)


def test_after_the_reveal_swapping_and_picking_up_are_silent():
    stall = revealed()
    assert stall.swap("6C", "4H") + stall.take("9S", then=3) + stall.take("4H", then=3) == []
    assert stall.gather() == ["clear"]


def test_the_same_four_gathered_and_laid_again_are_a_new_round():
    stall = revealed()
    assert stall.gather() + stall.lay_row(ROW) == ["clear", "announce QS"]
    assert stall.game.score == (2, 1, 0)


def test_cards_that_left_together_are_new_even_if_each_is_first_seen_in_its_old_place():
    stall = named()
    said = stall.gather()
    for slot, card in enumerate(ROW.split()):
        stall.put(card, slot)
        said += stall.wait(1.5)
    assert said == ["clear", "announce QS"]


def test_cards_whose_places_others_have_had_are_new_even_if_they_come_back_all_at_once():
    stall = named()
    for cards in ("", "2C 3C 4C", ""):
        stall.remove()
        stall.put(cards)
        stall.wait(3)
    stall.put(ROW)
    assert stall.wait() == ["announce QS"]


def test_a_lost_camera_ends_nothing_even_if_it_comes_back_aimed_elsewhere():
    stall = revealed()
    stall.interrupt()
    stall.shift, stall.turn = 300, 1.5
    assert stall.wait(6) == []
    assert stall.gather() + stall.lay_row(OTHER) == ["clear", "announce 2C"]


def test_a_round_whose_cards_went_unseen_stays_over_through_a_second_interruption():
    stall = named()
    stall.interrupt()
    stall.remove()
    assert stall.wait(4) + stall.lay("KD", 0) == ["clear"]
    stall.interrupt()
    stall.wait(1)
    assert stall.game.on_show is None
