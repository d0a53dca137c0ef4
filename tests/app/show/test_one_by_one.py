"""The cards are shown in turn, and counted. The count is checked at the cue."""

import random
from dataclasses import replace

import pytest

from fifthcard.app.show.commands import Enter, Key
from fifthcard.protocol import DECK, Berlekamp, Cheney, Kleber, decode, parse_cards
from stall import Stall

ROW, NEXT_ROW = "9S 6C 4H 10D", "JC 8D 10S 2H"
TOO_FEW, TOO_MANY = "refuse too-few-cards", "refuse too-many-cards"


def one_by_one(**setup):
    return Stall(**{"one_by_one": True, "start": "auto", "cue": "card", **setup})


def counted(stall):
    return " ".join(map(str, stall.game.count.cards))


def outcome(said):
    return [each for each in said if each.startswith(("announce", "reveal", "refuse"))]


def test_each_card_is_counted_and_the_back_of_the_fifth_brings_the_answer():
    stall = one_by_one()
    assert stall.show_in_turn(ROW) + stall.wait(9) == [
        "count 9S",
        "count 6C",
        "count 4H",
        "count 10D",
        "ready",
    ]
    assert stall.events[-2].to_json()["cards"] == ROW.split()
    assert (
        stall.status == "4 of 4: the ten of diamonds. Now show the back of the hidden card, or press Space."
    )
    assert stall.show_in_turn("back QS") == ["announce QS", "reveal QS"]
    assert outcome(stall.show_in_turn(f"{NEXT_ROW} back")) == ["announce 2C"]
    assert stall.game.score == (2, 1, 0)


@pytest.mark.parametrize(("cue", "by_back", "by_key"), [("card", 1, 0), (True, 0, 1)])
def test_a_key_is_a_cue_too_and_may_be_the_only_one(cue, by_back, by_key):
    stall = one_by_one(cue=cue)
    assert outcome(stall.press(Key.CUE) + stall.show_in_turn(f"{ROW} back")) == ["announce QS"] * by_back
    assert stall.press(Key.CUE) == ["announce QS"] * by_key


def test_with_no_cue_the_fourth_card_brings_the_answer():
    assert one_by_one(cue=False).show_in_turn(ROW) == ["count 9S", "count 6C", "count 4H", "announce QS"]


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
    stall, chance = (
        one_by_one(method=method, cards=cards, cue=cards == "playing" and "card"),
        random.Random(0),
    )
    for _ in range(5):
        trick = method.advise(chance.sample(list(stall.game.setup.deck), method.row_length + 1))
        said = stall.show_in_turn(" ".join(map(str, (*trick.row, "back", trick.hidden)))) + stall.wait(3)
        assert outcome(said) == [f"announce {trick.hidden}", f"reveal {trick.hidden}"]


def test_cards_may_be_dealt_onto_a_pile_whose_last_shows_again_as_the_fifth_is_turned():
    stall, said = one_by_one(), []
    for card in [*ROW.split(), "back", "10D", "QS"]:
        stall.remove()
        said += stall.lay(card, 2, then=1.2)
    assert said[3:] == ["count 10D", "ready", "announce QS", "reveal QS"]


@pytest.mark.parametrize("missed", range(4))
@pytest.mark.parametrize("how", ["unread", "waved", "unseen"])
def test_a_card_that_is_missed_shows_at_the_cue_and_the_count_starts_again(missed, how):
    stall, said = one_by_one(), []
    for place, card in enumerate([*ROW.split(), "back"]):
        if place != missed:
            said += stall.hold_up(card)
        elif how == "unseen":
            stall.interrupt()
        else:
            said += stall.hold_up("?" if how == "unread" else card, 0.3 if how == "waved" else 3)
    assert (outcome(said), counted(stall), stall.state.mishap) == ([TOO_FEW], "", "start-again")
    assert stall.status == "I counted 3 cards, and not 4. Start again from the first card."
    assert outcome(stall.show_in_turn(f"{ROW} back")) == ["announce QS"]


@pytest.mark.parametrize(
    ("cards", "refusal", "mishap"),
    [
        (f"QS {ROW}", TOO_MANY, "start-again"),
        ("9S 2C 3C 10S", "refuse impossible-row", "impossible"),
        ("9S JOKER 4H 10D", "refuse joker", "joker"),
    ],
)
def test_cards_that_make_no_row_are_refused_at_the_cue_and_the_next_round_needs_no_key(
    cards, refusal, mishap
):
    stall = one_by_one()
    assert (outcome(stall.show_in_turn(f"{cards} back") + stall.wait(3)), stall.state.mishap) == (
        [refusal],
        mishap,
    )
    assert outcome(stall.show_in_turn(f"{NEXT_ROW} back")) == ["announce 2C"]


def test_a_card_counts_after_half_a_second_and_only_once():
    stall = one_by_one()
    assert stall.hold_up("2C", 0.4) == []
    assert stall.show_in_turn("9S 9S 6C 9S 4H 6C") == ["count 9S", "count 6C", "count 4H"]


def test_a_card_that_runs_out_of_the_picture_is_not_counted():
    stall = one_by_one()
    stall._flawed = lambda prop: replace(stall._reading(prop), runs_out=True)
    assert stall.hold_up("2C") == []


def test_what_cannot_be_read_stops_nothing():
    stall = one_by_one()
    stall.wait(3)
    stall.put("? - ?", 6)
    assert stall.wait(9) == []
    assert outcome(stall.show_in_turn(f"{ROW} back")) == ["announce QS"]


@pytest.mark.parametrize("packet", ["QS", "4H"])
@pytest.mark.parametrize("is_seen_first", [False, True])
def test_the_packet_in_the_other_hand_is_not_counted(packet, is_seen_first):
    stall, said = one_by_one(), []
    stall.lay(packet, -3, then=2 * is_seen_first, size=0.6)
    for card in [*ROW.split(), "back"]:
        stall.props = [prop for prop in stall.props if str(prop.card) != card]
        said += stall.hold_up(card, then=1.5)
    assert (outcome(said), stall.events[-1].row) == (["announce QS"], parse_cards(ROW))


def test_cards_of_one_size_that_come_together_are_not_counted():
    stall = one_by_one()
    stall.put(ROW)
    assert (stall.wait(3) + stall.press(Key.CUE), stall.state.mishap) == ([], "together")


@pytest.mark.parametrize(
    ("slot", "size", "is_there_first"), [(2j, 1, True), (4 + 2j, 1, False), (2j, 0.5, False)]
)
def test_a_back_that_was_there_or_is_elsewhere_or_is_small_is_no_cue(slot, size, is_there_first):
    stall = one_by_one()
    said = stall.lay("back", slot + 0.9, size=size) if is_there_first else []
    said += stall.show_in_turn(ROW) + ([] if is_there_first else stall.lay("back", slot, size=size))
    assert outcome(said + stall.wait(3)) == []


def test_backspace_takes_back_the_last_card_even_after_the_answer():
    stall = one_by_one()
    stall.show_in_turn("9S 2D")
    assert stall.press(Key.TAKE_BACK) == ["count 9S"]
    assert outcome(stall.show_in_turn("6C 4H 2D back")) == ["announce 2S"]
    assert stall.press(Key.TAKE_BACK) == ["clear", "count 4H"]
    assert (outcome(stall.show_in_turn("10D back")), stall.game.score) == (["announce QS"], (1, 0, 0))


def test_a_card_that_is_taken_back_counts_only_when_it_is_shown_again():
    stall = one_by_one()
    stall.lay("9S", 2, then=1)
    stall.press(Key.TAKE_BACK)
    assert stall.wait(4) + stall.take("9S", then=1.2) == []
    assert stall.lay("9S", 2, then=1) == ["count 9S"]


@pytest.mark.parametrize("restart", [lambda stall: stall.press(Key.NEW_ROUND), lambda stall: stall.wait(3)])
def test_n_or_twenty_seconds_start_again(restart):
    stall = one_by_one()
    stall.show_in_turn("6C 9S")
    stall.wait(18)
    assert counted(stall) == "6C 9S"
    restart(stall)
    assert outcome(stall.show_in_turn(f"{ROW} back")) == ["announce QS"]


@pytest.mark.parametrize("row", ["4H JC 8D 2S", "QS 8D 10S 2H", "JC 4H 9S 10D"])
def test_the_last_rounds_cards_count_in_the_next(row):
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} back QS") + stall.wait(1)
    assert outcome(stall.show_in_turn(f"{row} back")) == [f"announce {decode(row).hidden}"]


def test_a_card_of_the_last_round_that_was_shown_round_first_cannot_change_the_order_of_the_next():
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} back QS") + stall.wait(1)
    assert outcome(stall.show_in_turn("QS JC 8D QS 2H back")) == [TOO_MANY]


@pytest.mark.parametrize("trailing", ["4H", "4H 10D"])
def test_cards_that_trail_after_a_miscount_cannot_change_the_order_of_the_next_attempt(trailing):
    stall = one_by_one()
    assert outcome(stall.show_in_turn(f"9S 6C back {trailing} {ROW} back")) == [TOO_FEW, TOO_MANY]
    assert outcome(stall.show_in_turn(f"{ROW} back")) == ["announce QS"]


def test_the_answer_stands_when_its_cards_are_shown_again():
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} back")
    assert outcome(stall.show_in_turn("9S 4H 6C 10D back QS")) == ["reveal QS"]


def test_a_lone_other_card_is_a_wrong_reveal_and_no_part_of_the_next_round():
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} back")
    assert outcome(stall.show_in_turn("5D") + stall.wait(6)) == ["reveal 5D"]
    assert (stall.state.mishap, stall.game.score) == ("wrong-card", (1, 0, 1))
    assert outcome(stall.show_in_turn(f"{NEXT_ROW} back")) == ["announce 2C"]


@pytest.mark.parametrize("pause", [0, 30])
def test_the_next_round_may_begin_with_no_reveal(pause):
    stall = one_by_one()
    stall.show_in_turn(f"{ROW} back") + stall.wait(pause)
    assert outcome(stall.show_in_turn(f"{NEXT_ROW} back")) == ["announce 2C"]


def test_a_typed_row_and_the_key_that_celebrates_still_work():
    stall = one_by_one()
    stall.show_in_turn("2D")
    assert stall.press(Enter(parse_cards(ROW))) + stall.press(Key.CELEBRATE) == ["announce QS", "reveal QS"]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_the_reader_and_the_assistant_get_wrong_no_wrong_card_is_named(seed):
    chance = random.Random(seed)
    stall, trick = one_by_one(flaws=0.06, seed=seed), Cheney().advise(chance.sample(DECK, 5))
    shown, said = [], []
    for card in map(str, (*trick.row, "back", trick.hidden)):
        slip = chance.random()
        said += stall.hold_up("?") if slip < 0.15 else []
        if 0.08 < slip < 0.9:
            said += stall.hold_up(card, chance.uniform(1.3, 3))
        elif slip >= 0.9:
            said += stall.hold_up(" ".join([*shown[-1:], card]), 1.5)
        shown.append(card)
    assert {each for each in said if each.startswith("announce")} <= {f"announce {trick.hidden}"}
