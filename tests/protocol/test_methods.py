from dataclasses import dataclass

import pytest

from fifthcard.protocol import (
    Berlekamp,
    Cheney,
    Convention,
    Kleber,
    Method,
    RulesError,
    Trick,
    decode,
    encode,
)
from fifthcard.protocol.methods import METHODS, default_method
from fifthcard.protocol.teaching.explaining import example_trick, explain
from fifthcard.protocol.teaching.slips import check_answer, check_row

CHASED = Convention.named("chased")


def test_methods_are_listed_by_name():
    assert list(METHODS.items()) == [("cheney", Cheney), ("kleber", Kleber), ("berlekamp", Berlekamp)]
    assert (default_method(), default_method(numbered=True)) == (Cheney, Kleber)


@pytest.mark.parametrize(
    ("sizes", "method"),
    [
        ({}, Cheney(CHASED)),
        ({"deck": 52, "hand_size": 5, "number_from": 1}, Cheney(CHASED)),
        ({}, Kleber(CHASED)),
        ({"deck": 27, "hand_size": 4, "number_from": 1}, Kleber(CHASED, deck=27, hand_size=4, number_from=1)),
        ({"deck": 64}, Berlekamp(CHASED, deck=64)),
    ],
)
def test_a_method_is_configured_from_a_convention_and_sizes(sizes, method):
    assert METHODS[method.name].configured(CHASED, **sizes) == method


@pytest.mark.parametrize(
    ("name", "sizes", "reason"),
    [
        ("cheney", {"deck": 54}, "deals 5 cards from 52"),
        ("cheney", {"hand_size": 6}, "deals 5 cards from 52"),
        ("kleber", {"deck": 125, "hand_size": 5}, "at most 124"),
        ("berlekamp", {"hand_size": 4}, "hands of 5 cards"),
    ],
)
def test_sizes_that_cannot_work_are_refused(name, sizes, reason):
    with pytest.raises(RulesError, match=reason):
        METHODS[name].configured(CHASED, **sizes)


@pytest.mark.parametrize("name", METHODS)
def test_every_listed_method_explains_its_own_example(name):
    method = METHODS[name].configured(CHASED)
    trick = example_trick(method, numbered=False)
    assert decode(trick.row, method) == trick
    assert {step.view for step in explain(method, trick)} == {"assistant", "row", "magician"}


@dataclass(frozen=True)
class NextOfThree(Method):
    """Two cards from three: the one shown sends the next."""

    convention: Convention = CHASED
    name = "next"
    row_length = 1

    def cards(self, numbered=False):
        return range(3)

    def decode(self, row):
        return Trick(tuple(row), (row[0] + 1) % 3)

    def legal_tricks(self, hand, coin=None):
        return [trick for card in hand if (trick := self.decode([card])).hidden in hand]


def test_a_method_that_gives_only_its_rules_can_be_played_and_marked():
    method = NextOfThree()
    trick = encode([0, 2], method)
    assert trick == example_trick(method, numbered=True) == Trick((2,), 0)
    assert explain(method, trick) == []
    assert (
        check_row(method, [0], 2).message
        == "This row does not send number 2. Hide number 0 instead. The row is 2."
    )
    assert check_answer(method, [2], 1).slips == ("miscounted",)
