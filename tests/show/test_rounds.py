"""The rules of a round, through the tracker but with no pictures."""

import cmath

import pytest

from fifthcard.app.show.commands import Adjust, Cue, Enter, Experiment, NewRound, Repeat
from fifthcard.app.show.round import Named
from fifthcard.protocol import Berlekamp, Kleber, RefusedError, encode, parse_card, parse_cards
from stall import Stall

ROW, SWAPPED, OTHER = "9S 6C 4H 10D", "9S 4H 6C 10D", "JC 8D 10S 2H"


def named(**setup):
    stall = Stall(**setup)
    assert stall.lay_row(ROW) + stall.press(Cue()) in (["announce QS"], ["ready", "announce QS"])
    return stall


def revealed(**setup):
    stall = named(**setup)
    assert stall.lay("QS", 4, then=2) == ["reveal QS"]
    return stall


def enter(row):
    return Enter(parse_cards(row))


# Laying.


@pytest.mark.parametrize("settle", [0.3, 0.8, 2.0, 10.0])
def test_a_row_is_announced_once_just_after_it_settles(settle):
    stall = Stall(settle=settle)
    stall.put(ROW)
    assert stall.wait(30) == ["announce QS"]
    assert stall.events[0].at == pytest.approx(0.1 + settle)


@pytest.mark.parametrize("pause", [0.4, 3, 20])
@pytest.mark.parametrize("pitch", [0.8, 1.2, 2.2])
def test_any_pace_and_any_even_spacing(pause, pitch):
    stall = Stall()
    stall.pitch = pitch
    assert stall.lay_row(ROW, pause=pause) == ["announce QS"]


@pytest.mark.parametrize("slots", [(3, 2, 1, 0), (1, 2, 3, 0), (0, 3, 1, 2), (0, 2, 1, 3), (3, 0, 1, 2)])
def test_the_cards_may_go_down_in_any_order(slots):
    assert Stall().lay_row(ROW, slots=slots) == ["announce QS"]


@pytest.mark.parametrize("pair", [("9S", "6C"), ("6C", "4H"), ("6C", "10D"), ("9S", "10D")])
def test_second_thoughts_before_the_row_has_settled(pair):
    stall = Stall()
    one, other = pair
    laid = " ".join({one: other, other: one}.get(card, card) for card in ROW.split())
    assert stall.lay_row(laid, pause=3, then=0.5) + stall.swap(one, other) == ["announce QS"]


def test_a_face_down_card_may_fill_a_gap():
    stall = Stall()
    for slot, card in enumerate(["9S", "6C", "back", "4H"]):
        assert stall.lay(card, slot, then=3) == []
    assert stall.lay("10D", 4, then=2) == ["announce QS"]


@pytest.mark.parametrize(
    ("setup", "hand"),
    [
        ({"method": Kleber(hand_size=2), "cards": "numbered"}, [0, 1]),
        ({"method": Kleber(hand_size=3), "cards": "numbered"}, [0, 3, 7]),
        ({"method": Kleber(hand_size=8), "cards": "numbered"}, [0, 3, 7, 20, 41, 99, 150, 201]),
        ({"method": Berlekamp()}, "7C AD QH 3S 9S"),
    ],
)
def test_every_method_and_length_of_row(setup, hand):
    stall = Stall(**setup)
    trick = encode(hand, setup["method"], coin="T" if setup["method"].sends_coin else None)
    for _ in range(2):
        assert stall.lay_row(trick.row) == [f"announce {trick.hidden}"]
        assert stall.lay(trick.hidden, len(trick.row), then=2) == [f"reveal {trick.hidden}"]
        assert stall.gather() == ["clear"]


def test_a_hand_that_rests_on_the_row_holds_the_answer():
    stall = Stall()
    assert stall.lay_row(ROW, then=0) + stall.touch("4H", 5) + stall.wait(0.7) == []
    assert stall.wait(0.2) == ["announce QS"]


def test_a_swaying_camera_is_still():
    stall = Stall()
    stall.put(ROW)
    for step in range(10):
        stall.shift, stall.turn = 25 * cmath.exp(0.6j * step), cmath.exp(0.02j * step)
        stall.tick()
    assert stall.said() == ["announce QS"]


# What the reader gets wrong.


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
        stall.wait(2 * earlier)
        stall.put(ROW)
        assert stall.wait(4) == [said]


def test_a_card_that_is_there_twice_is_refused():
    stall = Stall()
    stall.put("9S 6C 6C 10D")
    assert stall.wait(4) == ["refuse repeated-card"]


# Once only.


@pytest.mark.parametrize("begin", [named, revealed])
def test_hands_bodies_nudges_and_bumps_end_nothing(begin):
    stall = begin()
    assert stall.cover(3, "6C", "4H", "9S") + stall.cover(60) + stall.move("10D", 3 + 0.5j) == []
    assert stall.move("10D", 3) + stall.bump() + stall.bump(-2, turn=cmath.exp(0.2j)) == []
    assert stall.game.score.rounds == 1


def test_a_coat_of_the_cloths_own_colour_does_not_bring_the_row_back_as_new():
    stall = named()
    assert stall.cover(3, looks_bare=True) == ["clear"]
    assert isinstance(stall.game.round, Named)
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


# Leftovers.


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
    assert "the ten of diamonds is left over" in stall.status
    assert stall.press(Cue()) == ["announce QS"]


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
    stall = revealed()
    assert stall.move("QS", 1j, then=0.6) + stall.lay_row("8D 10S 2H", first=1 + 1j) == [
        "clear",
        "announce 3S",
    ]


def test_the_last_rows_cards_make_no_row_through_the_gaps_of_the_next():
    stall = Stall(method=Kleber(hand_size=4), cards="numbered")
    assert stall.lay_row((2, 15, 19)) + stall.gather() == ["announce 0", "clear"]
    assert stall.lay(19, 4, then=1) + stall.lay_row((15, 18, 2)) == ["announce 14"]
    assert stall.events[-1].row == (15, 18, 2)


# Reveals.


@pytest.mark.parametrize(("card", "correct"), [("QS", True), ("3C", False)])
@pytest.mark.parametrize("slot", [-2, 4, 1.5 + 0.3j])
def test_a_reveal_is_judged(card, correct, slot):
    stall = named()
    assert stall.lay(card, slot, then=5) == [f"reveal {card}"]
    assert stall.events[-1].correct is correct


@pytest.mark.parametrize("slot", [7, 1 + 1j])
def test_another_card_away_from_the_row_is_no_reveal(slot):
    assert named().lay("3C", slot, then=5) == []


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


# Peeks, refusals and holdups.


def test_five_cards_face_up_are_a_peek_and_become_leftovers():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.take("QS", then=5) == ["refuse peeked"]
    assert stall.lay_row(OTHER, first=1j) == ["clear", "announce 2C"]


def test_a_camera_that_wanders_over_a_deck_finds_no_row_in_it():
    stall = Stall()
    stall.half_height = 100
    stall.put("2C 3C 4C 5C 7C")
    stall.put(ROW, 1j)
    assert stall.wait() == ["refuse peeked"]
    for _ in range(20):
        stall.shift -= 5j
        stall.tick()
    assert stall.wait(5) == []


def test_a_refusal_comes_once_after_two_still_seconds_and_never_for_too_few_cards():
    stall = Stall()
    assert stall.lay_row("9S 6C 4H", then=9) + stall.lay("10D", 5, then=1.9) == []
    assert stall.wait(9) + stall.bump() == ["refuse not-a-row"]
    assert stall.move("10D", 3) == ["announce QS"]


def test_scattered_cards_are_refused_whatever_flickers_beside_them():
    stall = Stall()
    said = stall.lay_row("9S 6C 4H", then=0) + stall.lay("?", 3, then=0) + stall.lay("10D", 1 + 1j, then=0)
    banner = next(prop for prop in stall.props if prop.card is None)
    for tick in range(6):
        banner.touched = tick % 2 == 0
        said += stall.wait(0.8)
    assert said == ["refuse not-a-row"]


@pytest.mark.parametrize(
    ("hold_up", "hint", "words"),
    [
        (lambda stall: stall.lay("?", 3, then=9), "hint-glare", "Card 4 is in glare"),
        (lambda stall: stall.wait(9), "hint-missing", "Only 3 cards"),
        (lambda stall: stall.lay("10D", 3, then=0) + stall.touch("10D", 9), "hint-hands", "hands"),
        (lambda stall: stall.lay("10D", 3, then=0.4) + stall.cover(9, "6C", then=0), "hint-hands", "hides"),
    ],
)
def test_whatever_holds_a_row_up_is_hinted_at_once_after_three_seconds(hold_up, hint, words):
    stall = Stall(hints=True)
    stall.lay_row("9S 6C 4H", then=0.5)
    began = stall.now
    assert [each for each in hold_up(stall) if each.startswith("hint")] == [f"hint {hint}"]
    assert 2.5 < stall.events[-1].at - began < 4
    assert stall.player.watchdog.stuck
    assert words in stall.status


def test_a_table_of_which_only_fragments_are_seen_is_a_holdup_too():
    stall = Stall(hints=True)
    stall.sees_only_fragments = True
    stall.put("? ? ? ?")
    assert stall.wait(5) == ["hint hint-glare"]


def test_a_long_settle_time_is_no_holdup():
    assert Stall(hints=True, settle=8).lay_row(ROW, then=9) == ["announce QS"]


# The cue, and the other commands.


def test_the_cue_owns_the_timing():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW, then=9) + stall.cover(2) == ["ready"]
    assert stall.events[0].hidden is None
    assert stall.press(Cue()) + stall.wait(0.3) + stall.press(Cue()) == ["announce QS"]


def test_a_cue_names_a_row_that_has_never_been_still():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW, then=0) + stall.touch("10D", 2) + stall.press(Cue()) == ["announce QS"]
    assert stall.wait(3) + stall.lay("QS", 4) == ["reveal QS"]


def test_a_cue_names_the_row_as_it_is_now_and_not_as_it_was_offered():
    stall = Stall(cue=True)
    assert stall.lay_row(SWAPPED) + stall.swap("6C", "4H", then=0.2) + stall.press(Cue()) == [
        "ready",
        "announce QS",
    ]


def test_a_cue_names_a_row_that_was_peeked_at():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.press(Cue()) + stall.wait(4) + stall.take("QS") == ["refuse peeked"]
    assert stall.press(Cue())[-1] == "announce QS"
    assert stall.lay("QS", 4) == ["reveal QS"]


def test_a_cue_names_a_row_in_which_one_card_was_changed():
    stall = named()
    stall.put("3C", 7 + 1j)
    assert stall.take("10D") + stall.lay("KD", 3, then=2) + stall.press(Cue()) == ["announce QS"]
    assert (stall.events[-1].row, stall.game.score.rounds) == (parse_cards("9S 6C 4H KD"), 1)


def test_a_stray_cue_names_nothing_while_the_cards_are_picked_up():
    stall = revealed()
    assert stall.take("9S") + stall.press(Cue()) + stall.wait(4) == []


def test_an_early_cue_waits_three_seconds_for_its_row():
    for early, said in ((1, "announce QS"), (3, "ready")):
        stall = Stall(cue=True)
        stall.lay_row("9S 6C 4H")
        assert stall.press(Cue()) + stall.wait(early) + stall.lay("10D", 3, then=2) == [said]


def test_leaving_cue_mode_names_the_row_that_waits():
    stall = Stall(cue=True)
    assert stall.lay_row(ROW) + stall.press(Adjust(cue=False)) + stall.wait() == ["ready", "announce QS"]


def test_repeat():
    stall = Stall()
    assert stall.press(Repeat()) + stall.lay_row(ROW) + stall.press(Repeat()) == ["announce QS", "repeat QS"]
    assert stall.gather() + stall.press(Repeat()) == ["clear"]


def test_the_key_ends_a_round_whose_cards_still_lie_there():
    stall = revealed()
    assert stall.press(NewRound()) + stall.wait() + stall.take("9S", then=3) + stall.gather() == ["clear"]
    assert stall.lay_row(OTHER) == ["announce 2C"]


def test_the_key_is_also_the_way_out_of_a_peek():
    stall = Stall()
    stall.put(f"{ROW} QS")
    assert stall.wait() + stall.take("QS") == ["refuse peeked"]
    assert stall.press(NewRound()) + stall.wait() == ["clear", "announce QS"]


def test_a_typed_row_plays_like_one_seen():
    stall = Stall(cue=True)
    with pytest.raises(RefusedError):
        stall.press(enter("9S 9S 4H 10D"))
    assert stall.press(enter(ROW)) + stall.wait() + stall.press(Cue()) == ["ready", "announce QS"]
    assert stall.lay_row(ROW) + stall.lay("QS", 4) + stall.gather() == ["reveal QS", "clear"]
    assert stall.game.score == (1, 1, 0)


@pytest.mark.parametrize("seen", [SWAPPED, "9S 6C 5H 10D"])
def test_the_camera_does_not_overrule_a_correction(seen):
    stall = Stall()
    stall.lay_row(seen)
    assert stall.press(enter(ROW)) + stall.wait() + stall.bump() + stall.press(Cue()) == ["announce QS"]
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
    before = stall.game.round.answer.trick, stall.game.score
    assert stall.press(Experiment(True)) + stall.swap("6C", "4H") == ["experiment 10S"]
    assert stall.lay("10S", -1, then=2) + stall.press(Experiment(False)) + stall.wait(5) == []
    assert stall.swap("6C", "4H") == []
    assert (stall.game.round.answer.trick, stall.game.score) == before
