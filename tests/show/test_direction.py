import pytest

from fifthcard.app.show.commands import Reverse
from fifthcard.protocol import Kleber
from stall import Stall

ROW, OTHER = "9S 6C 4H 10D", "JC 8D 10S 2H"


def seen_from(turn, start="auto"):
    stall = Stall(start=start)
    stall.turn = turn
    return stall


@pytest.mark.parametrize(("turn", "start"), [(-1, "right"), (1j, "top"), (-1j, "bottom")])
def test_a_row_starts_where_it_grew_from_and_that_is_remembered(turn, start):
    stall = seen_from(turn)
    assert "only a guess" in stall.rounds.direction.warning
    assert stall.lay_row(ROW) + stall.gather() == [f"reverse {start}", "announce QS", "clear"]
    assert stall.rounds.direction.warning is None
    stall.put(OTHER)
    assert stall.wait() == ["announce 2C"]


def test_a_mirrored_picture_is_undone_first():
    stall = seen_from(-1)
    stall.mirrored = True
    assert stall.lay_row(ROW) == ["announce QS"]
    assert stall.rounds.direction.start == "left"


def test_with_no_sign_it_is_left_and_still_a_guess():
    stall = seen_from(1)
    assert stall.lay_row(ROW, slots=(1, 2, 3, 0)) == ["announce QS"]
    assert "only a guess" in stall.rounds.direction.warning
    stall.lay("QS", 4)
    assert stall.rounds.direction.warning is None


def test_a_swap_does_not_hide_the_sign():
    stall = seen_from(-1)
    assert stall.lay_row("9S 4H 6C 10D", then=0.4) + stall.swap("4H", "6C") == [
        "reverse right",
        "announce QS",
    ]


def test_a_swap_made_before_the_last_card_has_rested_gives_no_false_sign():
    stall = Stall(start="auto", method=Kleber(hand_size=4), cards="numbered")
    assert stall.lay_row((5, 20, 23), then=0) + stall.swap(5, 23) == ["announce 22"]


def test_the_assistant_may_change_sides():
    stall = seen_from(1)
    assert stall.lay_row(ROW) + stall.lay("QS", 4) + stall.gather() == ["announce QS", "reveal QS", "clear"]
    stall.turn = -1
    assert stall.lay_row(OTHER) == ["reverse right", "announce 2C"]


def test_a_reveal_that_fits_only_the_reversed_row_teaches_it():
    stall = seen_from(-1)
    stall.put(ROW)
    assert stall.wait() + stall.lay("QS", 4, then=3) == ["announce JD", "reveal QS", "reverse right"]
    assert "from now on rows start at the right" in stall.events[1].message
    stall.gather()
    stall.put(OTHER)
    assert stall.wait() == ["announce 2C"]


def test_a_reveal_outranks_an_assistant_who_lays_the_last_card_first():
    stall, backwards = seen_from(1), (3, 2, 1, 0)
    assert stall.lay_row(ROW, slots=backwards) == ["reverse right", "announce JD"]
    assert stall.lay("QS", 4, then=2) + stall.gather() == ["reveal QS", "reverse left", "clear"]
    assert stall.lay_row(OTHER, slots=backwards) == ["announce 2C"]


def test_a_direction_that_was_given_is_only_questioned():
    stall = seen_from(-1, start="left")
    assert stall.lay_row(ROW) == ["announce JD"]
    assert "seemed to start at the right" in stall.rounds.direction.warning
    assert stall.lay("QS", 4, then=2) == ["reveal QS"]
    assert "press D" in stall.events[-1].message
    assert stall.rounds.direction.start == "left"


def test_reversing_names_the_row_again_and_gives_the_direction_for_good():
    stall = seen_from(1)
    assert stall.lay_row(ROW) + stall.press(Reverse()) + stall.wait() == [
        "announce QS",
        "reverse right",
        "announce JD",
    ]
    assert stall.rounds.score.rounds == 1
    assert stall.gather() + stall.lay_row(ROW) == ["clear", "announce JD"]
