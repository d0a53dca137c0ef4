"""The computer as the assistant, and the key that celebrates in either part."""

import random

import pytest

from fifthcard.app.show.commands import Enter, Key
from fifthcard.app.show.phases import Advised
from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber, decode, parse_cards
from stall import Stall

HAND, ROW = "2C 10S 2H JC 8D", "JC 8D 10S 2H"


def advised(hand=HAND, **setup):
    stall = Stall(play="assistant", **setup)
    stall.lay_row(hand, pause=0.3)
    assert isinstance(stall.game.phase, Advised)
    return stall


def test_a_whole_round_and_the_next():
    stall = Stall(play="assistant")
    assert stall.lay_row(HAND) == ["advise 2C"]
    assert stall.gather(then=10) == []
    assert stall.lay_row(ROW) == ["laid"]
    assert stall.events[-1].to_json().keys() == {"event", "at", "row", "coin", "message"}
    assert stall.lay("2C", 4, then=2) == ["reveal 2C"]
    assert stall.lay_row("9S 6C 4H 10D QS", first=1j) == ["clear", "advise QS"]
    assert stall.game.score == (1, 1, 0)


@pytest.mark.parametrize(("hand", "row"), [("AC 3D AD", "3D AC"), ("2C AH 4H 5D", "4H 5D 2C")])
def test_the_small_tricks_are_played_in_either_part(hand, row):
    method = Cheney(hand_size=len(hand.split()))
    (hidden,) = set(hand.split()) - set(row.split())
    for stall, naming in (
        (Stall(method=method), f"announce {hidden}"),
        (advised(hand, method=method), "laid"),
    ):
        stall.remove()
        stall.wait()
        assert stall.lay_row(row) + stall.lay(hidden, method.row_length) == [naming, f"reveal {hidden}"]


def test_a_hand_may_be_scattered():
    stall = Stall(play="assistant")
    for card, slot in zip(HAND.split(), (0, 3 + 1j, 6, 0.5 + 2j, 6 + 2j), strict=True):
        said = stall.lay(card, slot, then=2)
    assert said == ["advise 2C"]


def test_a_card_turned_over_where_it_lies_is_hidden_and_then_revealed():
    stall = advised("JC 8D 10S 2H 2C")
    card = stall.prop("2C")
    hidden, card.card, card._drawn = card.card, "back", {}
    assert stall.wait(1.5) == ["laid"]
    card.card, card._drawn = hidden, {}
    assert stall.wait(1) == ["reveal 2C"]


def test_a_wrong_order_is_not_confirmed():
    stall = advised(hints=True)
    stall.gather()
    assert stall.lay_row("JC 10S 8D 2H", then=5) == ["hint hint-order"]
    assert stall.status == f"That is not the order: lay {ROW}."
    assert stall.swap("10S", "8D") == ["laid"]


@pytest.mark.parametrize("start", ["left", "auto"])
@pytest.mark.parametrize("meanwhile", ["still", "touched", "covered"])
def test_a_cue_never_calls_the_magician_to_a_wrong_row(start, meanwhile):
    stall = advised(start=start)
    stall.gather()
    stall.lay_row("JC 10S 8D 2H")
    stall.prop("8D").touched = meanwhile == "touched"
    stall.covered = [stall.prop("8D")] if meanwhile == "covered" else ()
    assert stall.wait(0.8) + stall.press(Key.CUE) == []


def test_another_right_way_to_lay_the_hand_is_confirmed_with_its_own_hidden_card():
    stall = advised("2C 4C 5H 9H KD")
    other = Cheney().legal_tricks(parse_cards("2C 4C 5H 9H KD"))[1]
    stall.gather()
    assert stall.lay_row(other.row) == ["laid"]
    assert stall.lay("9H", 4) == ["reveal 9H"]


@pytest.mark.parametrize(("start", "said"), [("auto", ["laid"]), ("left", [])])
def test_a_row_that_seems_backwards_is_accepted_only_while_the_direction_is_unknown(start, said):
    stall = advised(start=start)
    stall.gather()
    assert stall.lay_row("2H 10S 8D JC") == said


def test_it_can_be_played_with_no_camera():
    stall = Stall(play="assistant")
    assert stall.press(Enter(parse_cards(HAND))) == ["advise 2C"]
    assert stall.press(Key.CELEBRATE) == []
    assert stall.press(Key.CUE) == ["laid"]
    assert stall.press(Key.CELEBRATE) == ["reveal 2C"]


def test_a_cue_does_not_call_the_magician_while_the_hidden_card_is_face_up():
    stall = advised()
    assert stall.press(Key.CUE) + stall.wait(1) + stall.press(Key.CUE) == []
    assert stall.gather() + stall.press(Key.CUE) == ["laid"]


def test_a_cue_does_not_call_the_magician_to_a_wrong_row():
    stall = advised()
    assert stall.take("2C", then=3) + stall.press(Key.CUE) == []


def test_advice_ends_with_a_new_hand_or_the_key_or_a_minute_of_bare_table():
    stall = advised()
    stall.gather()
    assert stall.lay_row("9S 6C 4H 10D QS") == ["advise QS"]
    assert stall.press(Key.NEW_ROUND) + stall.wait(5) == ["clear"]
    stall.gather()
    stall.lay_row(HAND)
    assert stall.gather(then=65) == ["clear"]


@pytest.mark.parametrize(
    "method", [Cheney(Convention.named("disguised")), Kleber(hand_size=4, deck=27), Berlekamp()]
)
def test_whatever_is_confirmed_sends_the_card_that_is_left(method):
    chance = random.Random(1)
    for seed in range(15):
        hand = chance.sample(list(method.cards()), method.row_length + 1)
        stall = advised(hand, method=method, flaws=0.03, seed=seed)
        advice = stall.game.phase.trick
        stall.gather()
        assert stall.lay_row(advice.row, then=3) == ["laid"]
        sent = decode(stall.events[-1].row, method)
        assert ({*sent.row, sent.hidden}, sent.coin) == (set(hand), advice.coin)


def test_a_row_typed_over_leftovers_can_still_have_a_wrong_reveal():
    stall = Stall()
    stall.lay_row(ROW)
    stall.press(Key.NEW_ROUND)
    assert stall.press(Enter(parse_cards("JC 8D 10S 9H"))) + stall.lay("2C", 4, then=2) == [
        "announce KC",
        "reveal 2C",
    ]


def test_the_key_celebrates_once_and_for_a_while_even_after_the_row_is_swept_up():
    stall = Stall()
    assert stall.press(Key.CELEBRATE) == []
    stall.lay_row(ROW)
    assert stall.gather() == ["clear"]
    assert stall.press(Key.CELEBRATE) + stall.press(Key.CELEBRATE) + stall.wait(5) == ["reveal 2C"]
    assert (stall.wait(2), stall.game.score) == (["clear"], (1, 1, 0))
