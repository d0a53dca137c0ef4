"""When the audience is told that something has gone wrong, and when it is only an assistant at work."""

import pytest

from fifthcard.app.show.commands import Enter, Key
from fifthcard.protocol import parse_cards
from stall import Stall

ROW, IMPOSSIBLE = "9S 6C 4H 10D", "9S 2C 3C 10S"


@pytest.mark.parametrize(
    "cue", [lambda stall: stall.lay("back", 4, then=1.2), lambda stall: stall.press(Key.CUE)]
)
def test_an_impossible_row_is_a_mishap_only_once_it_is_cued(cue):
    stall = Stall(cue="card")
    stall.lay_row(IMPOSSIBLE, then=5)
    assert stall.state.mishap is None
    cue(stall)
    stall.wait(0.2)
    assert stall.state.mishap == "impossible"
    stall.wait(10)
    assert stall.state.mishap == "impossible"
    stall.gather()
    assert stall.state.mishap is None


@pytest.mark.parametrize(
    ("row", "cue", "mishap"),
    [
        (IMPOSSIBLE, False, "impossible"),
        ("9S JOKER 4H 10D", "card", "joker"),
        (f"{ROW} QS", "card", "too-many"),
    ],
)
def test_these_need_no_cue(row, cue, mishap):
    stall = Stall(cue=cue)
    stall.put(row)
    stall.wait(3)
    assert stall.state.mishap == mishap


def test_a_row_that_is_laid_after_a_peek_ends_the_mishap():
    stall = Stall(cue="card")
    stall.put(f"{ROW} QS")
    stall.wait(3)
    stall.take("9S")
    stall.lay("9S", 1j)
    assert stall.state.mishap is None


def test_a_cue_for_a_row_that_cannot_be_read_is_not_met_in_silence():
    stall = Stall(cue=True)
    stall.put("9S 6C ? 10D")
    stall.wait(4)
    assert stall.state.mishap is None
    stall.press(Key.CUE)
    stall.wait(0.2)
    assert stall.state.mishap == "unclear"


def test_a_wrong_fifth_card_is_a_mishap_until_the_right_one_comes():
    stall = Stall()
    stall.lay_row(ROW)
    stall.lay("2D", 4, then=2)
    assert stall.state.mishap == "wrong-card"
    stall.lay("QS", 1j)
    assert stall.state.mishap is None


def test_a_typed_row_ends_the_mishap():
    stall = Stall()
    stall.lay_row(IMPOSSIBLE, then=3)
    assert (stall.press(Enter(parse_cards(ROW))), stall.state.mishap) == (["announce QS"], None)
