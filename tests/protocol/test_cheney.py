import random
from itertools import combinations, islice, permutations

import pytest

from conventions import random_convention
from fifthcard.protocol import (
    DECK,
    Cheney,
    Convention,
    RefusedError,
    RulesError,
    decode,
    encode,
    parse_card,
    parse_cards,
)
from fifthcard.protocol.convention import WORDS


@pytest.mark.parametrize(
    ("row", "options", "hidden"),
    [
        ("JC 8D 10S 2H", {}, "2C"),
        ("9S 6C 4H 10D", {}, "QS"),
        ("AC AD AH AS", {}, "2C"),
        ("10H QS JD 9D", {}, "3H"),
        ("9S AD 4H 10C", {}, "10S"),
        ("9S AD 4H 10C", {"ace": "high"}, "AS"),
        ("9S AD 4H 10C", {"count": "backward"}, "8S"),
        ("9S AD 4H JC", {"anchor": "sum-mod-4"}, "4D"),
        ("AD 4H 10C 9S", {"anchor": "last"}, "10S"),
        ("2S 7D 7H KC", {"suits": "CHSD"}, "5S"),
        ("2S 7D 7H KC", {"order": "suit-first"}, "6S"),
    ],
)
def test_rows_worked_by_hand(row, options, hidden):
    assert decode(row, Cheney(Convention(**options))).hidden == parse_card(hidden)


def test_the_rehearsed_row_uses_the_lowest_two_of_the_first_suit_that_repeats():
    trick = encode("2C 10S 2H JC 8D")
    assert (trick.row, trick.message) == (parse_cards("JC 8D 10S 2H"), "The two of clubs")
    assert encode("KS QS 9D 5D 3D").hidden == parse_card("5D")


def test_every_hand_comes_back(thorough):
    method, hands = Cheney(), 0
    for hand in islice(combinations(DECK, 5), 0, None, 1 if thorough else 29):
        trick = method.legal_tricks(hand)[0]
        if method.decode(trick.row).hidden != trick.hidden or {*trick.row, trick.hidden} != set(hand):
            pytest.fail(f"{hand} was laid as {trick}")
        hands += 1
    assert hands == (2_598_960 if thorough else 89_620)


def test_the_count_of_impossible_rows(thorough):
    method, anchors, impossible = Cheney(), DECK if thorough else parse_cards("QD"), 0
    for anchor in anchors:
        for others in permutations(set(DECK) - {anchor}, 3):
            try:
                method.decode((anchor, *others))
            except RefusedError:
                impossible += 1
    assert impossible == 382_200 // 52 * len(anchors)


def test_every_legal_row_of_random_conventions_comes_back():
    chance = random.Random(1)
    for _ in range(2000):
        method, hand = Cheney(random_convention(chance)), chance.sample(DECK, 5)
        tricks = method.legal_tricks(hand)
        assert len(tricks) == sum(one.suit == other.suit for one, other in combinations(hand, 2))
        assert [decode(trick.row, method) for trick in tricks] == tricks


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ("9S 6C 4H", "too-few-cards"),
        ("9S 9S 6C 4H 2D", "too-many-cards"),
        ("9S joker 9S 2D", "joker"),
        ("9S 6C 6C 2D", "repeated-card"),
        ("9S 10S JH KD", "impossible-row"),
    ],
)
def test_the_first_refusal_that_applies_is_given(row, refusal):
    with pytest.raises(RefusedError) as refused:
        decode(row)
    assert refused.value.refusal == refusal


@pytest.mark.parametrize(
    "options", [{"suits": "CDHH"}, {"ace": "middle"}, {"table": WORDS[:5]}, {"anchor": "fifth"}]
)
def test_a_convention_that_cannot_work_is_refused(options):
    with pytest.raises(RulesError):
        Convention(**options)
