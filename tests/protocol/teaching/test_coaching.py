import random
from dataclasses import replace

import pytest

from conventions import random_convention
from fifthcard.app.act.loading import shipped_act
from fifthcard.protocol import Berlekamp, CardError, Cheney, Convention, Kleber, decode
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.identifying import ConventionFinder


@pytest.mark.parametrize(
    ("method", "row", "phrases"),
    [
        (Cheney(), "JC 8D 10S 2H", ["both clubs", "middle, high, low. That order says 4", "Q, K, A, 2"]),
        (Cheney(PRESETS["disguised"]), "9S AD 4H JC", ["add up to 25", "second card is the anchor"]),
        (
            Kleber(),
            "37 7 94 61",
            ["adds up to 237, which leaves 2", "order number 7", "5 × 7 + 1 = 36", "Number 38"],
        ),
        (
            Berlekamp(PRESETS["suit-first"]),
            "QH AD 3S 7C",
            ["right half. That says tails", "nine of spades, and tails"],
        ),
    ],
)
def test_explanations_show_the_working(method, row, phrases):
    steps = method.explanation(decode(row, method))
    assert [
        phrase for phrase in phrases if not any(phrase in shipped_act().word(step.text) for step in steps)
    ] == []
    assert list(dict.fromkeys(step.view for step in steps)) == ["assistant", "row", "magician"]


def identify(lay, seed):
    finder, hands = ConventionFinder(seed), 0
    while hand := finder.next_hand():
        finder.lay(lay(hand))
        hands += 1
    return finder.result(), hands


@pytest.mark.parametrize(
    "convention",
    [
        *PRESETS.values(),
        replace(PRESETS["chased"], ace="high"),
        *(random_convention(random.Random(n)) for n in range(4)),
    ],
)
def test_a_convention_is_found_in_a_few_hands(convention):
    found, hands = identify(lambda hand: Cheney(convention).legal_tricks(hand)[-1].row, seed=0)
    assert found == convention
    assert hands <= 9


@pytest.mark.parametrize("seed", [3, 4])
def test_a_table_of_ones_own_is_not_taken_for_the_usual_one_with_another_ranking(seed):
    mine = Convention(suits="SHDC", anchor="last", table=("HML", "HLM", "MHL", "MLH", "LHM", "LMH"))
    assert identify(lambda hand: Cheney(mine).advise(hand).row, seed)[0] == mine


def test_rows_laid_at_random_fit_no_convention():
    assert identify(lambda hand: hand[:4], seed=0)[0] is None


@pytest.mark.parametrize("places", [(0, 1, 2), (0, 1, 2, 2), (0, 1, 2, 3, 3), (0, 1, 2, 3, 4), (0, 1, 2, 5)])
def test_only_four_different_cards_of_the_hand_are_a_row(places):
    finder = ConventionFinder(0)
    cards = [*finder.next_hand(), 7]
    with pytest.raises(CardError, match="four different cards"):
        finder.lay([cards[place] for place in places])
