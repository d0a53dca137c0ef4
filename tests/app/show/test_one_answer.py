"""Once a card is named, nothing that a spectator does changes it, and its round is counted once."""

import pytest

from fifthcard.app.show.commands import Enter, Key
from fifthcard.protocol import parse_cards
from stall import Stall

ROW, SWAPPED, OTHER = "9S 6C 4H 10D", "9S 4H 6C 10D", "JC 8D 10S 2H"
with_a_cue = pytest.mark.parametrize("cue", ["card", True])
with_any_cue = pytest.mark.parametrize("cue", ["card", True, False])


def cue_again(stall):
    """Both kinds."""
    said = stall.take("back") if any(prop.card == "back" for prop in stall.props) else []
    return (
        said
        + stall.lay("back", 5 if any(each.at.real > 450 for each in stall.props) else 4, then=2)
        + stall.press(Key.CUE)
        + stall.wait(4)
    )


def named(cue, row=ROW):
    stall = Stall(cue=cue)
    said = stall.lay_row(row) + cue_again(stall) + stall.take("back")
    assert sum(each.startswith("announce") for each in said) == 1
    return stall


def enter(stall, row):
    said = stall.press(Enter(parse_cards(row)))
    return [each for each in said + stall.wait(1) + stall.press(Key.CUE) if each != "ready"]


@with_a_cue
def test_the_same_four_moved_about_and_cued_again_change_nothing(cue):
    stall = named(cue)
    assert stall.swap("6C", "4H") + cue_again(stall) + stall.move("9S", 4) + cue_again(stall) == []
    assert stall.press(Key.REPEAT) + stall.turn_over("back", "QS") == ["repeat QS", "reveal QS"]
    assert stall.game.score == (1, 1, 0)


@with_a_cue
@pytest.mark.parametrize("fifth", ["", "3C"], ids=["gathered", "shown with another card"])
def test_the_answer_stands_even_when_they_are_gathered_and_laid_again(cue, fifth):
    stall = named(cue)
    stall.gather()
    if fifth:
        stall.put(f"{SWAPPED} {fifth}")
        stall.wait()
        stall.gather()
    assert stall.lay_row(SWAPPED) + cue_again(stall) + stall.press(Key.REPEAT) == ["repeat QS"]
    assert stall.game.score.rounds == 1


@with_a_cue
@pytest.mark.parametrize("row", [ROW, OTHER])
def test_after_the_reveal_any_row_that_is_laid_anew_is_a_new_round(cue, row):
    stall = named(cue)
    stall.lay("QS", 4)
    stall.gather()
    stall.lay_row(row) + cue_again(stall)
    assert (stall.events[-1].row, stall.game.score) == (parse_cards(row), (2, 1, 0))


@with_any_cue
@pytest.mark.parametrize("peeking", [False, True])
@pytest.mark.parametrize("card", ROW.split())
def test_a_swap_with_the_revealed_card_names_nothing(cue, peeking, card):
    stall = named(cue)
    assert stall.lay("QS", 4) + stall.press(Key.EXPERIMENT if peeking else Key.END_EXPERIMENT) == [
        "reveal QS"
    ]
    said = stall.swap(card, "QS") + stall.press(Key.CUE) + stall.take(card, then=4) + cue_again(stall)
    assert [each for each in said if not each.startswith("experiment")] == []
    assert stall.game.score == (1, 1, 0)


@with_any_cue
def test_cards_swapped_with_the_revealed_one_and_left_lying_join_no_later_row(cue):
    stall = named(cue)
    stall.lay("QS", 4) + stall.swap("6C", "QS")
    assert "announce 2C" in stall.lay_row(OTHER, first=1j) + stall.press(Key.CUE)


@pytest.mark.parametrize("hidden", ["9S", "6C"])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_cue_does_not_let_a_pile_stand_in_for_a_card_that_is_hidden(hidden, is_named):
    stall = Stall(cue=True)
    stall.put("KD", 4)
    stall.wait()
    stall.lay_row(ROW)
    if is_named:
        stall.press(Key.CUE)
    stall.covered = [stall.prop(hidden)]
    assert stall.wait(1) + stall.press(Key.CUE) == []


def test_the_named_card_may_begin_the_next_row_beside_the_last():
    stall = named("card")
    assert stall.lay_row("QS 8D 10S 2H", first=1j) == ["reveal QS", "clear", "ready"]


@with_any_cue
def test_keys_during_an_experiment_keep_to_what_the_screen_shows(cue):
    stall = named(cue)
    assert stall.press(Key.EXPERIMENT) + stall.swap("6C", "4H") == ["experiment 10S"]
    assert cue_again(stall) + stall.press(Key.REPEAT) == ["experiment 10S"]
    assert stall.press(Key.END_EXPERIMENT) + cue_again(stall) + stall.press(Key.REPEAT) == ["repeat QS"]


@with_any_cue
def test_an_experiment_that_is_closed_in_the_middle_of_a_swap_changes_nothing(cue):
    stall = named(cue)
    stall.press(Key.EXPERIMENT)
    assert stall.swap("6C", "4H", then=0) + stall.press(Key.END_EXPERIMENT) + stall.wait(5) == []


@with_a_cue
def test_a_spare_cue_does_not_wait_for_the_next_row(cue):
    stall = named(cue)
    stall.press(Key.CUE)
    stall.put(OTHER, 1j)
    assert stall.wait() == ["clear", "ready"]


@with_any_cue
@pytest.mark.parametrize("revealed", [False, True])
def test_a_row_named_again_after_the_round_was_ended_counts_once(cue, revealed):
    stall = named(cue)
    if revealed:
        stall.lay("QS", 4) + stall.take("QS")
    assert stall.press(Key.NEW_ROUND) + stall.wait() + stall.press(Key.CUE) == ["clear", "announce QS"]
    assert stall.game.score == (1, revealed, 0)


def test_a_cue_after_the_round_was_ended_makes_no_row_with_the_revealed_card():
    stall = named("card")
    stall.lay("QS", 4)
    assert stall.press(Key.NEW_ROUND) + stall.take("9S") + stall.press(Key.CUE) + stall.wait(4) == ["clear"]


@with_any_cue
def test_correcting_a_wrong_reveal_counts_one_round(cue):
    stall = named(cue, SWAPPED)
    assert (stall.lay("QS", 4, then=2), stall.game.score) == (["reveal QS"], (1, 0, 1))
    assert enter(stall, ROW) + stall.wait() == ["announce QS", "reveal QS"]
    assert stall.game.score == (1, 1, 0)


@with_any_cue
@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("lying", [f"{ROW} back", f"{SWAPPED} back", f"{ROW} QS"])
def test_a_row_typed_while_the_camera_was_away_is_not_announced_when_it_comes_back(cue, ended, lying):
    stall = Stall(cue=cue)
    stall.wait(9)
    assert enter(stall, ROW) == ["announce QS"]
    stall.interrupt()
    if ended:
        stall.press(Key.NEW_ROUND)
    stall.put(lying)
    assert stall.wait(6) == ["reveal QS"] * (lying.endswith("QS") and not ended)
    assert stall.game.score.rounds == 1


@with_any_cue
def test_a_row_typed_twice_is_named_once(cue):
    stall = Stall(cue=cue)
    assert (enter(stall, ROW) + enter(stall, ROW), stall.game.score.rounds) == (["announce QS"], 1)
