"""The show speaks when the fifth card is put face down beside the row."""

import pytest

from fifthcard.app.show.commands import Key
from fifthcard.protocol import Kleber, decode
from stall import Stall

ROW, SWAPPED, OTHER = "9S 6C 4H 10D", "9S 4H 6C 10D", "JC 8D 10S 2H"


def ready(row=ROW, deck_at=None, **setup):
    stall = Stall(**{"cue": "card", **setup})
    if deck_at is not None:
        stall.lay("back", deck_at, then=2)
    assert stall.lay_row(row, then=9) == ["ready"]
    return stall


@pytest.mark.parametrize("slot", [3.7, 4, 4.5, 4 + 0.3j])
def test_it_waits_for_the_fifth_card_and_says_so(slot):
    stall = ready()
    assert "Put the fifth card face down" in stall.status
    assert stall.lay("back", slot, then=0.6) == []
    assert stall.wait(0.4) == ["announce QS"]
    assert stall.turn_over("back", "QS") == ["reveal QS"]


@pytest.mark.parametrize("slot", [4.7, 5.2, -2, 4 + 0.7j, 6, 4 + 1j, 1.5 + 1j])
def test_a_back_outside_the_fifth_place_is_no_cue_and_one_just_outside_gets_advice(slot):
    stall = ready()
    assert stall.lay("back", slot, then=5) == []
    assert ("too far" in stall.status) == (slot in (4.7, 5.2, -2, 4 + 0.7j))


@pytest.mark.parametrize("size", [0.6, 1.3])
def test_something_of_another_size_is_no_cue(size):
    stall = ready()
    assert (stall.lay("back", 4.2, then=5, size=size), len(stall.game.table.backs)) == ([], 1)


def test_it_may_fill_a_gap():
    stall = Stall(cue="card")
    for slot, card in zip((0, 1, 3, 4), ROW.split(), strict=True):
        stall.lay(card, slot)
    assert stall.lay("back", 2, then=2) == ["announce QS"]


def test_it_may_come_together_with_the_row():
    stall = Stall(cue="card")
    stall.put(f"{ROW} back")
    assert stall.wait() == ["announce QS"]


def test_a_back_that_the_reader_misses_costs_a_key_press():
    stall = ready()
    stall.sees_backs = False
    assert stall.lay("back", 4, then=5) + stall.press(Key.CUE) == ["announce QS"]


def test_with_a_key_for_the_cue_it_is_no_cue():
    stall = ready(cue=True)
    assert stall.lay("back", 4, then=5) == []
    assert stall.status == "The row is ready. Press Space to name the card."


def test_the_printed_deck_has_no_backs_to_wait_for():
    assert "fifth card" not in ready((5, 20, 23), method=Kleber(hand_size=4), cards="numbered").status


def test_a_back_that_is_still_in_a_hand_is_no_cue():
    stall = ready()
    assert stall.lay("back", 4, then=0) + stall.touch("back", 5) == []
    assert stall.wait() == ["announce QS"]


def test_the_assistant_may_sort_and_think_and_swap():
    stall = ready(SWAPPED)
    assert stall.swap("4H", "6C") + stall.lay("back", 4, then=2) == ["ready", "announce QS"]


def test_a_back_that_lay_there_first_counts_only_once_it_is_put_down_again():
    stall = ready(deck_at=4)
    assert "lift it and put it back" in stall.status
    assert stall.take("back") + stall.lay("back", 4, then=2) == ["announce QS"]


@pytest.mark.parametrize("to", [4.4, 3.8, 4 + 0.3j])
def test_a_deck_that_is_nudged_is_no_cue(to):
    assert ready(SWAPPED, deck_at=4).move("back", to, then=5) == []


def test_a_deck_that_the_camera_turns_onto_is_no_cue():
    stall = Stall(cue="card", start="top")
    stall.turn, stall.half_height = 1j, 400
    stall.put("back", 4)
    said = stall.lay_row(SWAPPED)
    for _ in range(20):
        stall.shift -= 8j
        said += stall.wait(0.1)
    assert (said + stall.wait(3), "lift it" in stall.status) == (["ready"], True)


def test_a_patch_of_cloth_that_is_read_as_a_back_is_no_cue():
    stall = ready(SWAPPED)
    stall.put("back", 4)
    things = stall._things
    stall._things = lambda: frozenset(each for each in things() if each[0] != "back")
    assert (stall.wait(9), len(stall.game.table.backs)) == ([], 1)


def test_a_back_that_is_put_on_such_a_patch_must_settle_for_itself():
    stall = ready()
    stall.put("back", 4)
    things = stall._things
    stall._things = lambda: frozenset(each for each in things() if each[0] != "back")
    stall.wait(3)
    stall._things = things
    assert (stall.wait(0.3), stall.wait(2)) == ([], ["announce QS"])


def test_a_white_back_does_not_stop_the_key():
    stall = ready()
    assert stall.lay("?", 4, then=5) == []
    assert "If it is the fifth card, face down, press Space" in stall.status
    assert stall.press(Key.CUE) == ["announce QS"]


@pytest.mark.parametrize("order", [SWAPPED, "10D 4H 6C 9S"])
def test_the_last_rounds_cards_in_another_order_need_the_key(order):
    stall = ready()
    stall.lay("back", 4, then=2) + stall.turn_over("back", "QS") + stall.gather()
    assert stall.lay_row(order) + stall.lay("back", 4, then=3) == ["ready"]
    assert ("cards again" in stall.status, stall.press(Key.CUE)) == (
        True,
        [f"announce {decode(order).hidden}"],
    )


def test_a_picture_of_the_named_card_is_no_reveal_while_the_cue_card_lies_face_down():
    stall = ready()
    stall.lay("back", 4, then=2)
    stall.put("QS", 2j)
    assert stall.wait(3) + stall.cover(1, "back") == []
    assert stall.turn_over("back", "QS") == ["reveal QS"]


def _lose_the_camera(stall):
    stall.interrupt()
    return stall.wait(4)


def _overlook_it(stall):
    stall.sees_backs = False
    said = stall.wait(9)
    stall.sees_backs = True
    return said + stall.wait(3)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda stall: stall.cover(3, "back"),
        lambda stall: stall.cover(3),
        lambda stall: stall.cover(3, looks_bare=True),
        lambda stall: stall.bump(),
        lambda stall: stall.bump(-2),
        _lose_the_camera,
        _overlook_it,
    ],
)
def test_nothing_that_hides_the_deck_lays_it_again(mishap):
    stall = ready(SWAPPED, deck_at=4.2)
    assert set(mishap(stall)) <= {"ready"}
    assert stall.take("back") + stall.swap("4H", "6C") + stall.lay("back", 4, then=2) == [
        "ready",
        "announce QS",
    ]


def test_a_deck_seen_through_a_blur_that_hides_the_faces_has_not_moved():
    stall = ready(SWAPPED, deck_at=4.2)
    stall.covered, stall.shift = [stall.prop(card) for card in ROW.split()], 80 + 50j
    said = stall.wait(0.6)
    stall.covered = ()
    assert set(said + stall.wait(5)) <= {"ready"}


@pytest.mark.parametrize("pause", [0.4, 3])
@pytest.mark.parametrize("keys", [(), (Key.NEW_ROUND,)])
def test_five_dealt_face_up_name_nothing_even_when_one_is_turned_down(pause, keys):
    stall = Stall(cue="card")
    said = stall.lay_row(f"{SWAPPED} QS", pause=pause) + stall.turn_over("QS", "back")
    for key in keys:
        said += stall.press(key)
    assert [each for each in said + stall.wait(5) if each not in ("ready", "clear")] == ["refuse peeked"]
    stall.gather()
    assert stall.lay_row(ROW) + stall.lay("back", 4, then=2) == ["ready", "announce QS"]


def test_a_card_of_the_last_round_may_begin_the_next_however_long_the_think():
    stall = ready()
    stall.lay("back", 4, then=2)
    stall.turn_over("back", "QS")
    stall.gather()
    assert stall.lay("6C", 0, then=30) + stall.lay_row("8D 10S 2H", first=1) == []
    assert stall.lay("back", 4, then=2) == ["announce 10C"]


def test_the_last_rounds_cue_card_does_not_cue_the_next():
    stall = ready()
    stall.lay("back", 4, then=2)
    assert stall.gather(*ROW.split()) + stall.lay_row(OTHER, then=5) == ["clear", "ready"]


def test_a_row_that_sends_nothing_is_refused_and_must_be_cued_again_when_it_is_put_right():
    stall = Stall(cue="card")
    assert stall.lay_row("9S 10S JH KD", then=0.4) + stall.lay("back", 4, then=3) == ["refuse impossible-row"]
    assert stall.swap("10S", "KD") == ["ready"]


@pytest.mark.parametrize(("is_one_at_a_time", "said"), [(False, []), (True, ["announce QS"])])
def test_after_a_round_whose_cue_card_was_missed_its_cards_dropped_by_the_deck_are_no_row(
    is_one_at_a_time, said
):
    stall = Stall(cue="card")
    assert stall.lay_row(SWAPPED) + stall.lay("QS", 4, then=2) == ["ready", "refuse peeked"]
    stall.gather()
    stall.lay_row(ROW) if is_one_at_a_time else stall.put(ROW)
    stall.wait()
    assert stall.lay("back", 4, then=3) == said
