"""What the reader gets wrong."""

import pytest

from fifthcard.protocol import parse_card
from rounds import ROW
from stall import Stall


@pytest.mark.parametrize("good_frames_before", range(1, 8))
@pytest.mark.parametrize("misread", ["5H", "9S", None])
def test_one_bad_frame_neither_changes_nor_delays_the_answer(misread, good_frames_before):
    stall = Stall()
    stall.put(ROW)
    stall.wait(good_frames_before / 10)
    if misread:
        stall.misread = {parse_card("4H"): parse_card(misread)}
        stall.wait(0.1)
        stall.misread = {}
    else:
        stall.covered = "all"
        stall.wait(0.1)
        stall.covered = ()
    assert stall.wait((8 - good_frames_before) / 10) == ["announce QS"]


@pytest.mark.parametrize("corrupt", range(3, 12))
@pytest.mark.parametrize("cue", ["card", False])
def test_one_corrupt_frame_gives_no_answer_and_does_not_start_the_wait_again(corrupt, cue):
    stall = Stall(cue=cue)
    stall.put(f"{ROW} back")
    for frame in range(1, 13):
        stall.wraps = frame == corrupt
        stall.tick()
    assert (stall.said(), stall.events[0].at <= 1) == (["announce QS"], True)


def test_two_looks_will_do_from_a_slow_camera():
    stall = Stall(rate=1)
    stall.put(ROW)
    assert (stall.wait(1), stall.wait(1)) == ([], ["announce QS"])


def test_a_card_read_now_one_way_and_now_another_is_doubted():
    stall = Stall()
    stall.put(ROW)
    for step in range(40):
        stall.misread = {parse_card("4H"): parse_card("5H")} if step % 3 == 2 else {}
        stall.tick()
    assert stall.said() == ["refuse doubtful-card"]


def test_an_unreadable_card_put_in_the_place_of_another_does_not_pass_for_it():
    stall = Stall()
    stall.lay_row("9S 6C 4H")
    stall.cover(1, meanwhile=lambda: (stall.remove("6C"), stall.put("- ? - 10D")), then=0)
    assert stall.wait(4) == ["refuse doubtful-card"]


def test_something_unread_blocks_only_if_it_came_with_the_row_and_lies_on_its_line():
    for first, earlier, said in (
        (4, False, "refuse doubtful-card"),
        (4, True, "announce QS"),
        (2 + 1j, False, "announce QS"),
    ):
        stall = Stall()
        stall.put("?", first)
        stall.wait(6 * earlier)
        stall.put(ROW)
        assert stall.wait(4) == [said]


def test_a_card_that_is_there_twice_is_refused():
    stall = Stall()
    stall.put("9S 6C 6C 10D")
    assert stall.wait(4) == ["refuse repeated-card"]
