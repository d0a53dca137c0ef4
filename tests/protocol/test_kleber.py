import random
from itertools import combinations
from math import factorial, perm

import pytest

from conventions import random_convention
from fifthcard.protocol import (
    Berlekamp,
    CardError,
    Cheney,
    Convention,
    Kleber,
    RefusedError,
    RulesError,
    Trick,
    decode,
    encode,
    parse_cards,
)
from helpers import SHARED, json_lines, needs_shared


def test_published_examples():
    assert encode([7, 37, 38, 61, 94], Kleber()) == Trick((37, 7, 94, 61), 38)
    assert encode([1, 4, 6], Kleber()) == Trick((4, 1), 6)
    assert decode([5, 2], Kleber(number_from=1)).hidden == 7
    berlekamp = Berlekamp(Convention(order="suit-first"))
    assert encode("7C AD QH 3S 9S", berlekamp, coin="H").row == parse_cards("QH 7C AD 3S")
    assert decode("QH AD 3S 7C", berlekamp).message == "The nine of spades, and tails"


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_hand_of_the_largest_deck_has_a_row_of_its_own(size):
    deck = factorial(size) + size - 1
    tricks = [encode(hand, Kleber()) for hand in combinations(range(deck), size)]
    assert [decode(trick.row, Kleber()) for trick in tricks] == tricks
    assert len({trick.row for trick in tricks}) == perm(deck, size - 1)


def test_random_hands_come_back():
    chance = random.Random(2)
    for _ in range(1500):
        kind, numbered = chance.choice((Kleber, Berlekamp)), chance.random() < 0.5
        size = 5 if kind is Berlekamp else chance.randint(2, 8)
        largest = min(64 if kind is Berlekamp else factorial(size) + size - 1, 99_999 if numbered else 54)
        method = kind(
            random_convention(chance),
            deck=chance.randint(size, largest),
            number_from=chance.randint(0, 1),
            hand_size=size,
        )
        hand, coin = (
            chance.sample(method.cards(numbered), size),
            chance.choice("HT") if kind is Berlekamp else None,
        )
        trick = encode(hand, method, coin=coin)
        assert {*trick.row, trick.hidden} == set(hand)
        assert decode(trick.row, method) == Trick(trick.row, trick.hidden, coin)


@pytest.mark.parametrize(
    ("method", "hand", "count"),
    [
        (lambda: Kleber(deck=125), "1 2 3 4 5", "120 messages, and 121 cards"),
        (Kleber, "AC 2C 3C 4C", "at most 27"),
        (lambda: Berlekamp(deck=65), "1 2 3 4 5", "need 122"),
        (lambda: Kleber(deck=50_000), "1 2", "at most 40327"),
    ],
)
def test_too_large_a_deck_is_refused_with_the_count_that_forbids_it(method, hand, count):
    with pytest.raises(RulesError, match=count):
        encode(hand, method())


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("1 2 3 124", CardError),
        ("1 2 3 4C", CardError),
        ("KS QS JS 10S", RefusedError),
        ("AS 2S 3S BJ", RefusedError),
        ("", RefusedError),
    ],
)
def test_rows_that_send_nothing(row, error):
    with pytest.raises(error):
        decode(row, Kleber())


@needs_shared
def test_other_peoples_vectors():
    vectors = json_lines((SHARED / "protocol" / "vectors.jsonl").read_text(encoding="utf-8"))
    assert len(vectors) == 265
    for vector in vectors:
        options = dict(vector["convention"])
        options.pop("packing", None)
        if vector["method"] == "cheney":
            method = Cheney(Convention(**options))
        else:
            sizes = {"deck": options.pop("deck"), "number_from": options.pop("first", 0)}
            method = {"kleber": Kleber, "berlekamp": Berlekamp}[vector["method"]](
                Convention(**options), **sizes
            )
        *row, hidden = hand = parse_cards([*vector["row"], vector["hidden"]])
        expected = Trick(tuple(row), hidden, vector.get("coin"))
        assert decode(row, method) == expected, vector
        legal = method.legal_tricks(hand, expected.coin)
        assert expected in (legal[:1] if vector.get("rehearsal_rule") else legal), vector
