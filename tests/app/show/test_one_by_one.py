"""Rules 11 and 12: the cards are shown in turn, and none may be skipped."""

import random
from dataclasses import replace

import pytest

from fifthcard.app.show.commands import Celebrate, Cue, Enter, NewRound, TakeBack
from fifthcard.protocol import DECK, Berlekamp, Cheney, Kleber, decode, parse_card, parse_cards
from fifthcard.vision.table import Doubt
from stall import Stall

ROW, NEXT_ROW = "9S 6C 4H 10D", "JC 8D 10S 2H"
STOPPED = "refuse doubtful-card"


def one_by_one(**setup):
    stall = Stall(one_by_one=True, start="auto", cue="card", **setup)
    stall.wait(0.5)
    return stall


def counted(stall):
    return " ".join(map(str, stall.game.count.cards))


def named(said):
    return [each for each in said if each.startswith(("announce", "reveal"))]


def blurred(stall, guess=None, seconds=1.5):
    """What lies there is out of focus for a while; or if nothing does, a card that is held up."""
    plain = type(stall)._flawed

    def flawed(prop):
        return replace(
            plain(stall, prop), guess=guess and parse_card(guess), confidence=0.5, doubt=Doubt.BLURRED
        )

    stall._flawed = flawed
    said = stall.wait(seconds) if stall.props else stall.hold_up("?", seconds)
    del stall._flawed
    return said


def test_each_card_is_counted_and_the_fourth_is_announced_with_no_cue_or_direction():
    stall = one_by_one()
    assert stall.show_in_turn(ROW) == ["count 9S", "count 6C", "count 4H", "announce QS"]
    assert stall.events[-1].row == parse_cards(ROW)
    assert stall.events[-2].to_json()["cards"] == ["9S", "6C", "4H"]
    assert stall.show_in_turn("QS") == ["reveal QS"]
    assert stall.show_in_turn(NEXT_ROW) == ["clear", "count JC", "count 8D", "count 10S", "announce 2C"]
    assert stall.game.score == (2, 1, 0)


@pytest.mark.parametrize(
    ("method", "cards"),
    [
        (Cheney(hand_size=3), "playing"),
        (Cheney(hand_size=4), "playing"),
        (Kleber(), "playing"),
        (Kleber(hand_size=2), "numbered"),
        (Kleber(hand_size=6), "numbered"),
        (Berlekamp(), "playing"),
    ],
)
def test_it_works_for_every_method(method, cards):
    stall, chance = one_by_one(method=method, cards=cards), random.Random(0)
    for _ in range(5):
        trick = method.advise(chance.sample(list(stall.game.setup.deck), method.row_length + 1))
        said = stall.show_in_turn(" ".join(map(str, (*trick.row, trick.hidden)))) + stall.wait(21)
        assert named(said) == [f"announce {trick.hidden}", f"reveal {trick.hidden}"]


def test_cards_may_be_dealt_onto_a_pile():
    stall, said = one_by_one(), []
    for card in ROW.split():
        under = list(stall.props)
        said += stall.lay(card, 2, then=0)
        stall.props = [prop for prop in stall.props if prop not in under]
        said += stall.wait(1.2)
    assert said == ["count 9S", "count 6C", "count 4H", "announce QS"]


def test_a_card_that_runs_out_of_the_picture_is_not_counted():
    stall = one_by_one()
    stall._flawed = lambda prop: replace(stall._reading(prop), runs_out=True)
    stall.hold_up("2C", 0.9)
    assert counted(stall) == ""


def test_a_card_counts_after_half_a_second_and_only_once():
    stall = one_by_one()
    assert stall.hold_up("2C", 0.4) == []
    assert stall.show_in_turn("9S 9S 6C 9S 4H 6C") == ["count 9S", "count 6C", "count 4H"]
    assert stall.press(Cue()) == []


def test_a_row_on_the_table_is_not_named_even_at_a_cue():
    stall = one_by_one()
    stall.put(ROW)
    assert stall.wait(3) + stall.press(Cue()) == [STOPPED]
    assert stall.state.mishap == "together"


def test_five_together_are_a_peek_and_may_then_be_shown_in_turn():
    stall = one_by_one()
    assert stall.hold_up(f"{ROW} QS") == ["refuse peeked"]
    assert named(stall.show_in_turn(ROW)) == ["announce QS"]


def test_two_together_must_each_be_shown_before_any_other():
    stall = one_by_one()
    stall.hold_up("9S 6C")
    stall.show_in_turn("4H")
    assert (counted(stall), "the six of clubs or the nine of spades" in stall.status) == ("", True)
    assert named(stall.show_in_turn(ROW)) == ["announce QS"]


@pytest.mark.parametrize("guess", [None, "itself", "2D"])
@pytest.mark.parametrize("unread", range(4))
def test_after_an_unread_card_the_hidden_one_is_never_taken_for_the_last(unread, guess):
    stall, said = one_by_one(), []
    for place, card in enumerate([*ROW.split(), "QS"]):
        said += (
            blurred(stall, card if guess == "itself" else guess) if place == unread else stall.hold_up(card)
        )
    assert (named(said), STOPPED in said) == ([], True)
    assert counted(stall) == " ".join(ROW.split()[:unread])


def test_it_goes_on_once_the_card_is_plainly_the_same():
    stall = one_by_one()
    stall.show_in_turn("9S")
    assert (blurred(stall, "6C"), stall.state.mishap) == ([STOPPED], "again")
    assert stall.show_in_turn("6C 4H 10D") == ["count 6C", "count 4H", "announce QS"]


def test_if_it_is_not_plainly_the_same_it_starts_again_from_the_first():
    stall = one_by_one()
    stall.show_in_turn("9S")
    blurred(stall)
    stall.show_in_turn("6C 6C")
    assert (counted(stall), stall.state.mishap) == ("9S", "start-again")
    assert named(stall.show_in_turn(ROW)) == ["announce QS"]


def test_an_unread_first_card_counts_when_it_is_shown_as_the_first():
    stall = one_by_one()
    blurred(stall)
    assert named(stall.show_in_turn(f"9S {ROW}")) == ["announce QS"]


@pytest.mark.parametrize(("is_held", "count"), [(True, "9S"), (False, "")])
def test_a_card_may_come_into_focus_in_the_hand_but_on_a_pile_it_may_be_another(is_held, count):
    stall = one_by_one()
    stall.put("9S")
    stall.props[0].touched = is_held
    blurred(stall)
    stall.wait(1)
    assert counted(stall) == count


def test_what_is_unread_from_the_start_or_after_backspace_is_scenery():
    stall = Stall(one_by_one=True)
    stall.put("?", 6)
    assert stall.wait(3) + stall.show_in_turn("9S") == ["count 9S"]
    stall.put("?", 8)
    assert stall.wait(3) == [STOPPED]
    assert stall.press(TakeBack()) + stall.show_in_turn("6C 4H 10D") == [
        "count 6C",
        "count 4H",
        "announce QS",
    ]


def test_backspace_takes_back_the_last_card_even_the_fourth():
    stall = one_by_one()
    stall.show_in_turn("9S 2D")
    assert stall.press(TakeBack()) == ["count 9S"]
    assert named(stall.show_in_turn("6C 4H 2D")) == ["announce 2S"]
    assert stall.press(TakeBack()) == ["clear", "count 4H"]
    assert (stall.show_in_turn("10D"), stall.game.score) == (["announce QS"], (1, 0, 0))


def test_a_card_that_is_taken_back_while_in_view_is_not_counted_again():
    stall = one_by_one()
    stall.lay("9S", 2, then=1)
    stall.press(TakeBack())
    assert stall.wait(4) + stall.cover(1) == []


def test_a_card_that_was_taken_back_counts_when_it_is_shown_in_the_same_place():
    stall = one_by_one()
    stall.hand_is_seen = False
    stall.show_in_turn("9S 4H")
    stall.press(TakeBack())
    assert stall.show_in_turn("6C 4H 10D") == ["count 6C", "count 4H", "announce QS"]


@pytest.mark.parametrize("restart", [lambda stall: stall.press(NewRound()), lambda stall: stall.wait(20)])
def test_n_or_twenty_seconds_start_again(restart):
    stall = one_by_one()
    stall.show_in_turn("6C 9S")
    stall.wait(18)
    assert counted(stall) == "6C 9S"
    restart(stall)
    assert named(stall.show_in_turn(ROW)) == ["announce QS"]


def test_the_last_rounds_cards_count_for_nothing_until_the_next_has_begun():
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} QS")
    assert stall.show_in_turn("QS 9S 6C") == []
    assert "press N" in stall.status
    assert named(stall.show_in_turn("JC 4H 9S 10D")) == [f"announce {decode('JC 4H 9S 10D').hidden}"]


def test_a_round_that_may_have_begun_with_an_old_card_is_not_misnamed():
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} QS")
    hidden = decode("4H JC 8D 2S").hidden
    assert named(stall.show_in_turn(f"4H JC 8D 2S {hidden}")) == []
    assert stall.state.mishap == "start-again"


def test_a_lone_other_card_is_a_wrong_reveal_and_no_part_of_the_next_round():
    stall = one_by_one()
    stall.show_in_turn(ROW)
    assert named(stall.show_in_turn("5D") + stall.wait(6)) == ["reveal 5D"]
    assert (stall.state.mishap, stall.game.score) == ("wrong-card", (1, 0, 1))
    assert named(stall.show_in_turn(NEXT_ROW)) == ["announce 2C"]


@pytest.mark.parametrize("pause", [2, 5, 15])
def test_a_wrong_fifth_card_is_no_part_of_a_round_that_follows_soon(pause):
    stall = one_by_one()
    stall.show_in_turn(ROW)
    stall.hold_up("5D", 2, then=pause)
    assert named(stall.show_in_turn(NEXT_ROW)) == ["announce 2C"]


@pytest.mark.parametrize("is_shown_again", [False, True])
@pytest.mark.parametrize("lost_by", ["a pause", "N"])
def test_a_first_card_that_was_passed_over_leads_to_no_wrong_card(lost_by, is_shown_again):
    stall = one_by_one()
    stall.show_in_turn(ROW)
    stall.lay("JC", 2, then=6 if lost_by == "a pause" else 1)
    stall.press(NewRound() if lost_by == "N" else Cue())
    stall.take("JC", then=6)
    said = named(stall.show_in_turn("JC " * is_shown_again + "8D 10S 2H 2C"))
    assert said == ["announce 2C", "reveal 2C"] * is_shown_again


def test_a_card_that_is_being_raised_as_n_is_pressed_counts():
    stall = one_by_one()
    stall.put("9S")
    assert stall.wait(0.3) + stall.press(NewRound()) + stall.wait(1) == ["clear", "count 9S"]


def test_after_two_together_the_second_is_awaited_without_a_word():
    stall = one_by_one()
    stall.hold_up("9S 6C")
    assert (stall.show_in_turn("9S"), stall.state.mishap) == (["count 9S"], None)


@pytest.mark.parametrize("pause", [0, 30])
def test_the_next_round_may_begin_with_no_reveal(pause):
    stall = one_by_one()
    stall.show_in_turn(ROW)
    stall.wait(pause)
    assert named(stall.show_in_turn(NEXT_ROW)) == ["announce 2C"]


def test_cards_that_send_nothing_are_refused_once_and_the_next_round_needs_no_key():
    stall = one_by_one()
    said = stall.show_in_turn("9S 2C 3C 10S") + stall.wait(3)
    assert [each for each in said if "count" not in each] == ["refuse impossible-row"]
    assert stall.state.mishap == "impossible"
    assert named(stall.show_in_turn(NEXT_ROW)) == ["announce 2C"]


@pytest.mark.parametrize(("key", "then"), [(TakeBack(), "4H 10D"), (NewRound(), ROW)])
def test_a_joker_stops_the_count_until_a_key_says_how_to_go_on(key, then):
    stall = one_by_one()
    said = stall.show_in_turn(f"9S 6C JOKER 4H 10D QS {NEXT_ROW}")
    assert ([each for each in said if "count" not in each], stall.state.mishap) == (["refuse joker"], "joker")
    stall.press(key)
    assert named(stall.show_in_turn(then)) == ["announce QS"]


@pytest.mark.parametrize("before", [1, 2, 3])
def test_an_assistant_who_goes_on_after_a_long_pause_gets_no_wrong_card(before):
    stall, cards = one_by_one(), [*ROW.split(), "QS"]
    stall.show_in_turn(" ".join(cards[:before]))
    stall.wait(25)
    assert "No card came for 20 s" in stall.status
    assert named(stall.show_in_turn(" ".join(cards[before:]))) == []
    assert (stall.state.mishap, counted(stall)) == ("start-again", "")
    assert named(stall.show_in_turn(f"9S {ROW}")) == ["announce QS"]


def test_a_card_may_have_been_shown_while_the_camera_was_out():
    stall = one_by_one()
    stall.show_in_turn("9S")
    stall.interrupt()
    stall.wait(1)
    assert named(stall.show_in_turn("4H 10D QS")) == []


def test_a_typed_row_and_the_key_that_celebrates_still_work():
    stall = one_by_one()
    stall.show_in_turn("2D")
    assert stall.press(Enter(parse_cards(ROW))) + stall.press(Celebrate()) == ["announce QS", "reveal QS"]
    assert stall.show_in_turn("QS") == []


@pytest.mark.parametrize("seed", range(40))
def test_whatever_the_reader_and_the_assistant_get_wrong_no_wrong_card_is_named(seed):
    chance = random.Random(seed)
    stall = one_by_one(flaws=0.06, seed=seed)
    trick = Cheney().advise(chance.sample(DECK, 5))
    shown, said = [], []
    for card in map(str, (*trick.row, trick.hidden)):
        slip = chance.random()
        if slip < 0.15:
            said += blurred(stall, chance.choice((None, card)))
        if 0.08 < slip < 0.9:
            said += stall.hold_up(card, chance.uniform(1.3, 3))
        elif slip >= 0.9:
            said += stall.hold_up(" ".join([*shown[-1:], card]), 1.5)
        shown.append(card)
    assert set(named(said)) <= {f"announce {trick.hidden}", f"reveal {trick.hidden}"}
