"""Reveals."""

import pytest

from fifthcard.protocol import parse_cards
from rounds import OTHER, ROW, named
from stall import Stall


@pytest.mark.parametrize(("card", "correct"), [("QS", True), ("3C", False)])
@pytest.mark.parametrize("slot", [-1, 4, 1.5 + 0.3j])
def test_a_reveal_is_judged(card, correct, slot):
    stall = named()
    assert stall.lay(card, slot, then=5) == [f"reveal {card}"]
    assert stall.events[-1].correct is correct


@pytest.mark.parametrize("slot", [5, -2, 1 + 1j])
def test_another_card_away_from_the_row_is_no_reveal(slot):
    assert named().lay("3C", slot, then=5) == []


def test_a_card_that_replaces_the_first_is_no_reveal_when_that_one_is_put_at_the_end():
    stall = named()
    assert stall.take("9S") + stall.lay("3C", 0, then=2) + stall.lay("9S", 4, then=3) == []


def test_the_right_card_may_follow_a_wrong_one_and_is_what_counts():
    stall = named()
    assert stall.lay("3C", 4, then=2) + stall.lay("5D", -1, then=2) == ["reveal 3C"]
    assert stall.game.score == (1, 0, 1)
    assert stall.take("5D") + stall.lay("QS", 5) == ["reveal QS"]
    assert stall.game.score == (1, 1, 0)


def test_the_named_card_is_a_reveal_even_after_the_row_was_swept_up():
    stall = named()
    assert stall.gather() + stall.lay("QS", 2, then=2) + stall.take("QS") == ["clear", "reveal QS", "clear"]


@pytest.mark.parametrize("row", ["QS 8D 10H 2H", "JC 8D 10S QS"])
def test_a_named_card_that_was_never_turned_up_may_be_in_the_next_row(row):
    stall = named()
    stall.gather()
    stall.lay_row(row)
    assert stall.events[-1].row == parse_cards(row)


def test_a_card_turned_up_after_the_sweep_and_left_there_joins_no_row():
    stall = named()
    assert stall.gather() + stall.lay("QS", -1, then=3) == ["clear", "reveal QS"]
    assert stall.lay_row(OTHER, pause=3) == ["clear", "announce 2C"]


def test_a_leftover_that_happens_to_be_the_named_card_is_no_reveal_until_it_moves():
    stall = Stall()
    stall.put("QS", 6 + 1j)
    assert stall.wait() + stall.lay_row(ROW, then=5) == ["announce QS"]
    assert stall.move("QS", 4) == ["reveal QS"]
