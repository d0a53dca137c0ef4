import pytest

from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber, RulesError, decode
from fifthcard.protocol.methods import METHODS, default_method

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
    trick = method.example(numbered=False)
    assert decode(trick.row, method) == trick
    assert {step.view for step in method.explanation(trick)} == {"assistant", "row", "magician"}
