"""Every count on the pages of "Why it works", against counting the long way."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product
from math import comb, prod

import pytest

from fifthcard.app.practice import why
from fifthcard.protocol import Cheney, Convention, Kleber, RefusedError, RulesError, decode

MINE = Convention(suits="DCHS", anchor="third", count="backward")


def numbers(line):
    return [float(cell.replace(",", "")) for cell in line]


def test_the_six_ways_into_four_suits():
    hands = Counter()
    for sizes in product(range(6), repeat=4):
        if sum(sizes) == 5:
            hands[" + ".join(map(str, sorted(sizes, reverse=True)))] += prod(comb(13, size) for size in sizes)
    topic = why.pigeonholes(300, 1, MINE)
    _, *lines, total = topic.table
    assert {shape: numbers([count])[0] for shape, count, _ in lines} == hands
    assert (len(hands), total, sum(int(line[2]) for line in lines)) == (6, ["All", "2,598,960", "300"], 300)
    assert topic.table[topic.marked][0][0] == str(len(topic.picture["marked"]))


@pytest.mark.parametrize("ranks", range(3, 18))
def test_each_clock(ranks):
    ways = [
        sorted(((high - low) % ranks, (low - high) % ranks)) for low, high in combinations(range(ranks), 2)
    ]
    counts = [
        len(ways),
        max(short for short, _ in ways),
        sum(a == b for a, b in ways),
        sum(a > 6 for a, _ in ways),
    ]
    topic = why.clocks(ranks, 0, MINE)
    assert (numbers(topic.table[1]), len(topic.picture["path"]) - 1) == (counts, counts[1])
    assert topic.is_sound == (ranks in (3, 5, 7, 9, 11, 13))


@pytest.mark.parametrize("deck", [5, 8, 11])
def test_hands_and_rows_of_small_decks(deck):
    hands, rows = len([*combinations(range(deck), 5)]), len([*permutations(range(deck), 4)])
    assert numbers(why.decks(deck, 0, MINE).table[1]) == [deck - 4, hands, rows, round(rows / hands, 2)]


def test_the_rows_run_out_where_klebers_method_does():
    usual = why.decks(None, 0, MINE)
    assert usual.table[1] == ["48", "2,598,960", "6,497,400", "2.50"]
    assert all(
        count in usual.text for count in ("24 orders", "48 cards", "120 ways", "2,598,960", "6,497,400")
    )
    assert [why.decks(deck, 0, MINE).is_sound for deck in (123, 124, 125)] == [True, True, False]
    assert "exactly one row" in why.decks(Kleber(deck=124, hand_size=5).deck, 0, MINE).finding
    with pytest.raises(RulesError):
        Kleber(deck=125, hand_size=5)


@pytest.mark.parametrize("number", range(1, 30))
def test_one_row_is_read_by_two_rules_from_both_ends(number):
    def reading(row, order):
        try:
            return f"the {decode(row, Cheney(replace(MINE, order=order))).hidden.name}"
        except RefusedError:
            return why.NO_CARD

    topic = why.agreements(number, 3, MINE)
    row = topic.picture["cards"]
    readings = [[reading(row, order), reading(row[::-1], order)] for order in ("rank-first", "suit-first")]
    assert [line[1:] for line in topic.table[1:]] == readings
    assert ("agree from the left" in topic.finding) == (readings[0][0] == readings[1][0] != why.NO_CARD)
