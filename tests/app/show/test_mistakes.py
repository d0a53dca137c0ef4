"""The assistant lays the wrong order, or the operator enters the wrong row."""

from itertools import permutations

import pytest

from fifthcard.app.show.commands import Key, KnowHand
from fifthcard.protocol import RefusedError, parse_cards
from rounds import ROW, SWAPPED, enter
from stall import Stall

HAND = KnowHand(parse_cards(f"{ROW} QS"))


@pytest.mark.parametrize("cue", ["card", True, False])
def test_no_order_names_a_card_that_contradicts_the_hand(cue):
    for order in map(" ".join, permutations(ROW.split())):
        stall = Stall(cue=cue)
        stall.press(HAND)
        stall.put(order)
        said = stall.wait(1.5) + stall.lay("back", 4, then=1.5) + stall.press(Key.CUE)
        assert [each for each in said if "announce" in each] == ["announce QS"] * (order == ROW), order


def test_the_operator_is_told_what_to_swap_and_the_mended_row_is_named():
    stall = Stall(cue=True)
    assert stall.press(HAND) + stall.lay_row(SWAPPED) + stall.press(Key.CUE) + stall.wait(4) == []
    assert stall.status.endswith("Swap the second and third cards.")
    assert stall.swap("4H", "6C") + stall.press(Key.CUE) == ["ready", "announce QS"]


def test_one_by_one_the_hand_is_checked_too():
    stall = Stall(cue="card", one_by_one=True)
    stall.press(HAND)
    assert not any(
        "announce" in each for each in stall.show_in_turn(f"{SWAPPED} back") + stall.press(Key.CUE)
    )
    assert stall.status.endswith("Press N, and have them shown as 9♠ 6♣ 4♥ 10♦.")
    stall.press(Key.NEW_ROUND)
    assert stall.show_in_turn(f"{ROW} back")[-1] == "announce QS"


def test_a_typed_row_that_contradicts_the_hand_is_refused_until_the_hand_is_forgotten():
    stall = Stall()
    stall.press(HAND)
    with pytest.raises(RefusedError, match="does not fit the hand"):
        stall.press(enter(SWAPPED))
    assert stall.press(KnowHand(())) + stall.press(enter(SWAPPED)) == ["announce 10S"]


def test_a_hand_that_was_never_laid_does_not_stop_another_round():
    stall = Stall()
    assert stall.press(HAND) + stall.lay_row("JC 8D 10S 2H") == ["announce 2C"]


def built_up(row):
    stall = Stall(cue=True, build_up="cue")
    assert (stall.lay_row(row) + stall.press(Key.CUE))[-1].startswith("announce")
    return stall


def test_a_hand_that_is_entered_during_a_build_up_withdraws_a_wrong_answer():
    stall = built_up(SWAPPED)
    assert stall.press(HAND) == ["clear"]
    assert stall.swap("4H", "6C") + stall.press(Key.CUE) == ["ready", "announce QS"]
    assert stall.game.score == (1, 0, 0)


@pytest.mark.parametrize(("clues", "said"), [(0, ["announce QS"]), (1, ["announce QS"]), (2, [])])
def test_in_a_build_up_the_row_may_be_put_right_until_the_rank_is_spoken(clues, said):
    stall = built_up(SWAPPED)
    for _ in range(clues):
        stall.press(Key.NEXT_CLUE)
    assert (stall.swap("4H", "6C"), stall.game.score) == (said, (1, 0, 0))
    assert stall.game.progress == (clues if said else None)


def test_a_build_up_never_changes_its_suit():
    stall = built_up(ROW)
    assert (stall.swap("9S", "6C"), str(stall.game.last.answer.trick.hidden)) == ([], "QS")


@pytest.mark.parametrize(("card", "mishap"), [("QS", "right-suit"), ("QH", "wrong-card")])
def test_a_miss_takes_credit_only_for_a_right_suit(card, mishap):
    stall = Stall()
    stall.lay_row(SWAPPED)
    assert (stall.lay(card, 4, then=2), stall.state.mishap) == ([f"reveal {card}"], mishap)


def test_correcting_two_cards_of_a_row_is_one_round():
    stall = Stall()
    stall.lay_row(ROW)
    assert (stall.press(enter("9S 6C 3H 10H"))[0][:8], stall.game.score) == ("announce", (1, 0, 0))


@pytest.mark.parametrize("cue", ["card", True])
def test_a_row_that_was_mistyped_with_no_picture_recovers_when_the_camera_is_back(cue):
    stall = Stall(cue=cue)
    stall.lay_row(ROW)
    stall.interrupt()
    stall.press(enter(SWAPPED))
    stall.wait(3)
    assert (stall.press(Key.CUE), stall.game.score) == (["announce QS"], (1, 0, 0))
    assert stall.lay("QS", 4, then=2) == ["reveal QS"]


def test_a_row_that_is_put_right_is_named_without_lifting_the_cue_card():
    stall = Stall(cue="card")
    assert stall.press(HAND) + stall.lay_row(SWAPPED) + stall.lay("back", 4, then=2) == []
    assert stall.swap("4H", "6C") == ["announce QS"]
