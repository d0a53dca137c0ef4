"""The cue, and the other commands."""

import pytest

from fifthcard.app.show.commands import Adjust, Key
from fifthcard.protocol import RefusedError, parse_cards
from rounds import OTHER, ROW, SWAPPED, enter, named, revealed
from stall import Stall


def test_the_cue_owns_the_timing():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW, then=9) + stall.cover(2) == ["ready"]
    assert stall.events[0].hidden is None
    assert stall.press(Key.CUE) + stall.wait(0.3) + stall.press(Key.CUE) == ["announce QS"]


def test_a_cue_names_a_row_that_has_never_been_still():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW, then=0) + stall.touch("10D", 2) + stall.press(Key.CUE) == ["announce QS"]
    assert stall.wait(3) + stall.lay("QS", 4) == ["reveal QS"]


def test_a_cue_names_the_row_as_it_is_now_and_not_as_it_was_offered():
    stall = Stall(cue=True)
    assert stall.lay_row(SWAPPED) + stall.swap("6C", "4H", then=0.4) + stall.press(Key.CUE) == [
        "ready",
        "announce QS",
    ]


def test_a_cue_names_a_row_that_was_peeked_at():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.press(Key.CUE) + stall.wait(4) + stall.take("QS", 2) == ["refuse peeked"]
    assert stall.press(Key.CUE)[-1] == "announce QS"
    assert stall.lay("QS", 4) == ["reveal QS"]


def test_a_cue_names_a_row_in_which_one_card_was_changed():
    stall = named()
    assert stall.take("10D") + stall.lay("KD", 3, then=2) + stall.press(Key.CUE) == ["announce QS"]
    assert (stall.events[-1].row, stall.game.score.rounds) == (parse_cards("9S 6C 4H KD"), 1)


def test_a_stray_cue_names_nothing_while_the_cards_are_picked_up():
    stall = revealed()
    assert stall.take("9S") + stall.press(Key.CUE) + stall.wait(4) == []


def test_a_key_during_a_corrupt_frame_waits_for_the_next():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW) == ["ready"]
    stall.wraps = True
    assert stall.wait(0.1) + stall.press(Key.CUE) == []
    stall.wraps = False
    assert stall.wait(0.2) == ["announce QS"]


@pytest.mark.parametrize("cue", ["card", True])
@pytest.mark.parametrize("is_moved", [False, True])
def test_a_key_just_before_the_fourth_card_makes_no_row_with_the_revealed_card(cue, is_moved):
    stall = revealed(cue=cue)
    stall.gather(*ROW.split()) + (stall.move("QS", -1, then=4) if is_moved else [])
    first = 0 if is_moved else 1
    said = stall.lay_row("JC 8D 10S", first=first, then=3)
    assert "Space" not in stall.status
    assert [each.card for each in stall.state.row] == [*parse_cards("JC 8D 10S")]
    said += stall.press(Key.CUE) + stall.wait(0.3)
    if not is_moved:
        said += stall.take("QS", then=0)
    assert said + stall.lay("2H", first + 3, then=2) == ["announce 2C"]


def test_a_key_takes_a_leftover_only_once_the_status_has_named_it_for_a_second():
    stall = revealed(cue=True)
    stall.gather("QS", "9S", "6C", "4H")
    assert stall.lay_row("JC 8D 10S", then=0.6) + stall.press(Key.CUE) + stall.wait(4) == []
    assert stall.status.startswith("The ten of diamonds is left over")
    assert stall.press(Key.CUE) == ["announce KC"]


@pytest.mark.parametrize("cue", ["card", True, False])
@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("swapped_for", [0, 2])
def test_an_order_that_was_only_tried_is_never_named_as_a_real_answer(cue, is_closed, swapped_for):
    stall = named(cue=cue)
    stall.press(Key.EXPERIMENT) + stall.swap("6C", "4H", then=swapped_for)
    if is_closed:
        stall.press(Key.END_EXPERIMENT) + stall.wait(1)
    assert stall.press(Key.NEW_ROUND) + stall.wait(3) + stall.press(Key.CUE) + stall.wait(4) == ["clear"]
    assert "Space" not in stall.status


def test_an_early_cue_waits_three_seconds_for_its_row():
    for early, said in ((1, "announce QS"), (3, "ready")):
        stall = Stall(cue=True)
        stall.lay_row("9S 6C 4H")
        assert stall.press(Key.CUE) + stall.wait(early) + stall.lay("10D", 3, then=2) == [said]


def test_leaving_cue_mode_names_the_row_that_waits():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW) + stall.press(Adjust(cue=False)) + stall.wait() == ["ready", "announce QS"]


def test_repeat():
    stall = Stall()
    assert stall.press(Key.REPEAT) + stall.lay_row(ROW) + stall.press(Key.REPEAT) == [
        "announce QS",
        "repeat QS",
    ]
    assert stall.gather() + stall.press(Key.REPEAT) == ["clear"]


def test_the_key_ends_a_round_whose_cards_still_lie_there():
    stall = revealed()
    assert stall.press(Key.NEW_ROUND) + stall.wait() + stall.take("9S", then=3) + stall.gather() == ["clear"]
    assert stall.lay_row(OTHER) == ["announce 2C"]


def test_the_key_is_also_the_way_out_of_a_peek():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.take("QS") == ["refuse peeked"]
    assert stall.press(Key.NEW_ROUND) + stall.wait() == ["clear", "announce QS"]


def test_a_typed_row_plays_like_one_seen():
    stall = Stall(cue=True)
    with pytest.raises(RefusedError):
        stall.press(enter("9S 9S 4H 10D"))
    assert stall.press(enter(ROW)) + stall.wait() + stall.press(Key.CUE) == ["ready", "announce QS"]
    assert stall.lay_row(ROW) + stall.lay("QS", 4) + stall.gather() == ["reveal QS", "clear"]
    assert stall.game.score == (1, 1, 0)


@pytest.mark.parametrize("seen", [SWAPPED, "9S 6C 5H 10D"])
def test_the_camera_does_not_overrule_a_correction(seen):
    stall = Stall()
    stall.lay_row(seen)
    assert stall.press(enter(ROW)) + stall.wait() + stall.bump() + stall.press(Key.CUE) == ["announce QS"]
    assert stall.lay("QS", 4) + stall.gather() == ["reveal QS", "clear"]
    assert stall.game.score == (1, 1, 0)


def test_a_typed_row_after_a_finished_one_begins_a_new_round():
    stall = Stall()
    assert stall.press(enter(ROW)) + stall.press(enter(OTHER)) == ["announce QS", "clear", "announce 2C"]
    assert stall.game.score.rounds == 2
    stall = revealed()
    assert stall.press(enter(SWAPPED)) + stall.wait() == ["clear", "announce 10S"]
    assert stall.game.score == (2, 1, 0)


@pytest.mark.parametrize("begin", [named, revealed])
def test_an_experiment_ends_with_the_true_answer_back_and_never_touches_the_score(begin):
    stall = begin(cue=True)
    before = stall.game.phase.answer.trick, stall.game.score
    assert stall.press(Key.EXPERIMENT) + stall.swap("6C", "4H") == ["experiment 10S"]
    assert stall.lay("10S", -1, then=2) + stall.press(Key.END_EXPERIMENT) + stall.wait(5) == []
    assert stall.swap("6C", "4H") == []
    assert (stall.game.phase.answer.trick, stall.game.score) == before


def test_a_key_names_nothing_when_the_fifth_card_is_turned_up_beside_a_row_with_an_unread_end():
    stall = Stall(cue="card")
    for slot, card in enumerate(("?", "6C", "4H", "10D", "QS")):
        stall.lay(card, slot, then=1)
    stall.wait(2)
    assert not [each for each in stall.press(Key.CUE) + stall.wait(4) if each.startswith("announce")]


def test_the_first_card_stays_in_a_row_whose_second_cannot_be_read():
    stall = Stall(cue="card")
    for slot, card in enumerate(("9S", "?", "4H", "10D", "?")):
        stall.lay(card, slot, then=1)
    stall.wait(2)
    assert [str(each.card) for each in stall.game.missing.tracks if each.card] == ["9S", "4H", "10D"]
