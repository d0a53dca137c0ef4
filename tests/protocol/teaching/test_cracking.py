"""The solved rounds of "Crack the code"."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from conventions import random_convention
from fifthcard.protocol import Cheney, Convention
from fifthcard.protocol.cheney import cracking
from fifthcard.protocol.convention import CHOICES, PRESETS


@pytest.mark.parametrize("name", PRESETS)
def test_each_set_decides_the_rule_among_the_presets(name):
    for seed in range(60):
        rounds = cracking.set_to_crack(Cheney(PRESETS[name]), seed)
        assert [each for each in PRESETS if cracking.fits(Cheney(PRESETS[each]), rounds)] == [name]


@pytest.mark.parametrize("seed", range(5))
def test_a_set_decides_every_part_of_the_standard_rule(seed):
    rounds = cracking.set_to_crack(Cheney(), seed)
    options = product(map("".join, permutations("CDHS")), *CHOICES.values())
    conventions = (
        Convention(suits=suits, **dict(zip(CHOICES, rest, strict=True))) for suits, *rest in options
    )
    assert [each for each in conventions if cracking.fits(Cheney(each), rounds)] == [Convention()]


@pytest.mark.parametrize("seed", range(20))
def test_a_set_has_one_row_in_every_order_a_count_past_the_king_and_a_tie(seed):
    method = Cheney(random_convention(random.Random(seed)))
    rounds, new = cracking.set_to_crack(method, seed), cracking.rounds_to_predict(method, seed, 4)
    assert max(Counter(frozenset(each.row) for each in rounds).values()) == 6
    assert {each.hidden.suit for each in rounds[: cracking.OPENING_ROUNDS]} == set("CDHS")
    for tricks in (rounds, new):
        assert {"tie", "turn"} <= set().union(*map(method.hard_features, tricks))
        assert all(method.decode(each.row) == each for each in tricks)
        assert all([card.suit for card in each.row].count(each.hidden.suit) == 1 for each in tricks)
    assert set(rounds).isdisjoint(new)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_more_rounds_never_change_those_before(size):
    method = Cheney(hand_size=size)
    assert cracking.solved_rounds(method, 1, 40)[:7] == cracking.solved_rounds(method, 1, 7)
    assert cracking.rounds_to_predict(method, 1, 9)[:4] == cracking.rounds_to_predict(method, 1, 4)
    assert cracking.fits(method, cracking.solved_rounds(method, 1, 40))
