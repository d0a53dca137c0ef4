import hashlib
from itertools import combinations

import pytest

from fifthcard.protocol import RulesError
from fifthcard.protocol.matching import Matching
from helpers import fifthcard, json_lines


@pytest.mark.parametrize(
    ("size", "hide", "deck", "digest"),
    [
        (5, 2, 14, "83f9e8a00803"),
        (4, 1, 27, "88519d240cba"),
        (4, 2, 7, "c994e504ff2c"),
        (6, 3, 13, "0f8760f21dcf"),
        (3, 2, 4, "40104c16b963"),
        (5, 2, 9, "451a22689cc9"),
    ],
)
def test_every_hand_comes_back_by_a_table_that_never_changes(size, hide, deck, digest):
    matching, rows = Matching(size, hide, deck), []
    for hand in combinations(range(deck), size):
        row, hidden = matching.encode(hand)
        assert (matching.decode(row), tuple(sorted(row + hidden)), len(hidden)) == (hidden, hand, hide)
        rows.append(row)
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("sizes", "reason"),
    [
        ((5, 2, 15), "3,003 hands of 5, and only 2,730 rows of 3. Choose a deck of at most 14"),
        ((5, 1, 52), "2,598,960 hands of 5, and the table holds 200,000. Choose a deck of at most 31"),
        ((5, 5), "at least one hidden and one shown"),
    ],
)
def test_what_cannot_work_is_refused_with_its_count(sizes, reason):
    with pytest.raises(RulesError, match=reason):
        Matching(*sizes)


def test_a_large_deck_with_hardly_a_row_to_spare():
    matching, hand = Matching(7, 3), [0, 3, 4, 9, 15, 20, 21]  # 170,544 hands, 175,560 rows
    row, hidden = matching.encode(hand)
    assert (len(matching.cards), sorted(row + matching.decode(row)), len(hidden)) == (22, hand, 3)


def test_from_the_command_line():
    flags = "--method", "matching", "--hide", 2, "--number-from", 1
    (laid,) = json_lines(fifthcard("encode", 14, 1, 9, 4, 6, *flags, "--json").stdout)
    (named,) = json_lines(fifthcard("decode", *laid["row"], *flags, "--json").stdout)
    assert named["hidden"] == laid["hidden"] == sorted({14, 1, 9, 4, 6} - set(laid["row"]))
    assert fifthcard("decode", 1, 2, 15, *flags).returncode == 2
    assert "only for typed numbers" in fifthcard("crib", "--method", "matching").stderr
