"""Which end of a row is first. It is never guessed aloud."""

import pytest

from fifthcard.app.show.commands import FIRST_END_KEYS, Key
from fifthcard.app.show.proof.direction import Basis, Direction
from fifthcard.protocol import Kleber, parse_card
from stall import Stall

ROW, OTHER = "9S 6C 4H 10D", "JC 8D 10S 2H"
FORWARDS, BACKWARDS, NO_SIGN = (0, 1, 2, 3), (3, 2, 1, 0), (1, 2, 3, 0)
ASKS = "refuse which-end"
CAMERAS = [(1, "left"), (-1, "right"), (1j, "top"), (-1j, "bottom")]


def seen_from(turn, start="auto", cue="card"):
    stall = Stall(start=start, cue=cue)
    stall.turn = turn
    return stall


def cued(stall, row=ROW, slots=FORWARDS, cue_card=4):
    said = stall.lay_row(row, slots=slots) + stall.lay("back", cue_card, then=3)
    return [each for each in said if each != "ready"]


def answer(stall, first="9S"):
    return stall.press(FIRST_END_KEYS[stall.game.phase.ends.index(parse_card(first))])[-1:]


@pytest.mark.parametrize(("turn", "start"), CAMERAS)
def test_two_signs_name_a_row_and_only_its_reveal_makes_the_direction_known(turn, start):
    stall = seen_from(turn)
    assert (cued(stall), stall.game.direction.start) == (["announce QS"], None)
    stall.turn_over("back", "QS")
    assert stall.game.direction == Direction(Basis.CONFIRMED, start)
    stall.gather()
    assert cued(stall, OTHER, BACKWARDS) == ["announce 2C"]


def test_a_mirrored_picture_is_undone_first():
    stall = seen_from(-1)
    stall.mirrored = True
    assert cued(stall) + stall.turn_over("back", "QS") == ["announce QS", "reveal QS"]
    assert stall.game.direction.start == "left"


@pytest.mark.parametrize(("turn", "start"), CAMERAS)
@pytest.mark.parametrize(("slots", "cue_card"), [(BACKWARDS, 4), (NO_SIGN, 4), (FORWARDS, -1)])
def test_without_two_signs_it_asks_and_keeps_the_answer(turn, start, slots, cue_card):
    stall = seen_from(turn)
    assert cued(stall, ROW, slots, cue_card) == [ASKS]
    assert {str(card) for card in stall.events[-1].ends} == {"9S", "10D"}
    assert stall.press(Key.CUE) + stall.cover(2, "9S") + stall.bump() + stall.wait(9) == []
    assert (answer(stall), stall.game.direction) == (["announce QS"], Direction(Basis.GIVEN, start))
    stall.gather()
    assert cued(stall, OTHER, slots) == ["announce 2C"]


@pytest.mark.parametrize("cue", ["card", True, False])
def test_the_order_of_laying_alone_is_not_enough(cue):
    stall = seen_from(1, cue=cue)
    assert [each for each in stall.lay_row(ROW) + stall.press(Key.CUE) if each != "ready"] == [ASKS]
    assert answer(stall) == ["announce QS"]


@pytest.mark.parametrize(
    ("slots", "cue_card", "said"),
    [(BACKWARDS, 4, "announce QS"), (FORWARDS, -1, ASKS), (BACKWARDS, -1, ASKS)],
)
def test_a_known_direction_gives_way_to_the_cue_card_and_then_only_to_a_question(slots, cue_card, said):
    stall = seen_from(1, start="left")
    assert (cued(stall, ROW, slots, cue_card), stall.game.direction.start) == ([said], "left")


@pytest.mark.parametrize(("slots", "said"), [(FORWARDS, ASKS), ((0, 1, 3, 2), ASKS), (BACKWARDS, "announce")])
def test_a_key_asks_if_the_assistant_has_changed_sides_and_lays_card_by_card(slots, said):
    stall = seen_from(-1, start="left")
    assert stall.lay_row(ROW, slots=slots) + stall.swap("6C", "4H") + stall.swap("6C", "4H") == ["ready"] * 3
    assert stall.press(Key.CUE)[0].split()[0] == said.split()[0]


def test_a_row_across_the_known_direction_is_asked_about():
    stall = seen_from(-1j, start="left")
    assert cued(stall) + answer(stall) == [ASKS, "announce QS"]


def test_a_question_is_not_got_round_by_ending_the_round_or_moving_a_card():
    stall = seen_from(-1, start="left")
    assert cued(stall) + stall.take("4H") + stall.lay("4H", 2, then=2) == [ASKS, ASKS]
    assert stall.take("back") + stall.press(Key.NEW_ROUND) + stall.wait() + stall.press(Key.CUE) == [
        "clear",
        ASKS,
    ]
    assert answer(stall) == ["announce QS"]


def test_a_question_lapses_when_the_camera_comes_back_turned_round():
    stall = seen_from(1)
    assert cued(stall, slots=NO_SIGN) == [ASKS]
    stall.interrupt()
    stall.turn = -1
    assert stall.wait(4) + stall.press(Key.FIRST_IS_ONE) == ["ready"]


def test_an_answer_counts_only_while_its_row_lies_there():
    stall = seen_from(1)
    assert stall.press(Key.FIRST_IS_OTHER) + cued(stall, slots=NO_SIGN) == [ASKS]
    assert stall.swap("6C", "4H") + stall.press(Key.FIRST_IS_OTHER) == ["ready"]
    assert stall.game.direction.start is None


@pytest.mark.parametrize(
    ("slots", "said"), [(FORWARDS, "announce QS"), (NO_SIGN, "announce QS"), (BACKWARDS, ASKS)]
)
def test_a_file_is_read_from_the_left_unless_it_grew_from_the_right(slots, said):
    assert seen_from(1, start=None, cue=False).lay_row(ROW, slots=slots) == [said]


def test_a_swap_does_not_hide_the_order_of_laying():
    stall = seen_from(-1)
    stall.lay_row("9S 4H 6C 10D")
    assert stall.swap("4H", "6C") + stall.lay("back", 4, then=2) == ["ready", "announce QS"]


def test_a_swap_made_before_the_last_card_has_rested_gives_no_false_sign():
    stall = Stall(start=None, method=Kleber(hand_size=4), cards="numbered")
    assert stall.lay_row((5, 20, 23), then=0) + stall.swap(5, 23) == ["announce 22"]


def test_once_a_reveal_shows_that_both_signs_misled_they_are_not_believed_again():
    stall = seen_from(1)
    cued(stall, ROW, BACKWARDS, -1)
    assert stall.turn_over("back", "QS") == ["reveal QS"]
    assert "I will ask" in stall.events[-1].message
    stall.gather()
    assert cued(stall, OTHER, BACKWARDS, -1) + answer(stall, "JC") == [ASKS, "announce 2C"]


def test_a_reveal_does_not_change_a_known_direction():
    stall = seen_from(-1, start="left")
    stall.put(f"back {ROW}", -1)
    stall.wait()
    assert stall.turn_over("back", "QS") == ["reveal QS"]
    assert ("press D" in stall.events[-1].message, stall.game.direction.start) == (True, "left")


@pytest.mark.parametrize(("slots", "said"), [(NO_SIGN, ASKS), (BACKWARDS, ASKS), (FORWARDS, "announce 2C")])
def test_after_such_a_reveal_a_row_must_bear_the_known_direction_out(slots, said):
    stall = seen_from(-1, start="left")
    stall.put(f"back {ROW}", -1)
    stall.wait() + stall.turn_over("back", "QS") + stall.gather()
    stall.turn = 1
    assert cued(stall, OTHER, slots) == [said]


@pytest.mark.parametrize("cue", ["card", False])
def test_a_question_answered_while_the_camera_is_out_names_its_row_once(cue):
    stall = seen_from(1, cue=cue)
    assert cued(stall, slots=NO_SIGN) == [ASKS]
    stall.interrupt()
    assert answer(stall) + stall.wait(6) == ["announce QS"]


def test_there_is_nothing_to_reverse_until_there_is_a_direction():
    stall = seen_from(1)
    assert (stall.press(Key.REVERSE), stall.game.direction.start) == ([], None)


def test_with_no_cue_reversing_names_the_row_again_and_counts_it_once():
    stall = seen_from(-1, start="left", cue=False)
    stall.put(ROW)
    stall.wait()
    assert stall.press(Key.REVERSE) + stall.wait() == ["reverse right", "announce QS"]
    assert stall.gather() + stall.lay_row(OTHER) == ["clear", "announce 2C"]
    assert stall.game.score.rounds == 2


def test_with_a_cue_a_reversed_row_is_named_again_only_after_the_round_is_ended():
    stall = seen_from(-1, start="left")
    stall.put(f"back {ROW}", -1)
    stall.wait()
    assert stall.press(Key.REVERSE) + stall.wait() + stall.press(Key.CUE) + stall.wait() == ["reverse right"]
    assert stall.press(Key.NEW_ROUND) + stall.take("back", 2) + stall.press(Key.CUE) == [
        "clear",
        "announce QS",
    ]
    assert stall.game.score.rounds == 1
