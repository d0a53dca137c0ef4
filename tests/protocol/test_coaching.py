import random
from collections import Counter
from dataclasses import replace

import pytest
from test_cheney import random_convention

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.coach.drill import Drill
from fifthcard.protocol import DECK, Berlekamp, CardError, Cheney, Kleber, decode, parse_card, parse_cards
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.explaining import explain
from fifthcard.protocol.identifying import ConventionFinder
from fifthcard.protocol.slips import check_answer, check_row, sends


def test_the_slip_and_the_smallest_repair_are_put_plainly():
    correction = check_row(Cheney(), parse_cards("JC 8D 10H 4S"), parse_card("AC"))
    assert correction.message == "You counted the jack itself as step one. Swap the last two cards."


@pytest.mark.parametrize(
    ("slip", "row", "hidden"),
    [
        ("counted-anchor", "JC 8D 10H 4S", "AC"),
        ("hid-lower", "7C 2D 9H 5S", "3C"),
        ("past-the-king", "2C 4D 9H 5S", "JC"),
        ("sorted-row", "3C 5S 8D 10H", "7C"),
        ("right-to-left", "10D 4H 6C 9S", "QS"),
        ("suit-first", "2C 9D KS 5H", "4C"),
        ("tie-order", "2S 7D KC 7H", "6S"),
        ("anchor-suit", "6C 9S 4H 10D", "QS"),
        ("ace-order", "9S 4H AD 10C", "JS"),
    ],
)
def test_each_slip_of_an_assistant_is_named(slip, row, hidden):
    assert slip in check_row(Cheney(), parse_cards(row), parse_card(hidden)).slips[:2]


@pytest.mark.parametrize(
    ("slip", "row", "answer"),
    [
        ("counted-anchor", "9S 6C 4H 10D", "JS"),
        ("hid-lower", "9S 6C 4H 10D", "6S"),
        ("past-the-king", "JC 8D 10S 2H", "KC"),
        ("sorted-row", "9S 6C 4H 10D", "10S"),
        ("right-to-left", "9S 6C 4H 10D", "JD"),
        ("suit-first", "2C 9D KS 5H", "4C"),
        ("tie-order", "2S 7D KC 7H", "6S"),
        ("anchor-suit", "9S 6C 4H 10D", "QH"),
        ("miscounted", "9S 6C 4H 10D", "3S"),
    ],
)
def test_each_slip_of_a_magician_is_named(slip, row, answer):
    assert slip in check_answer(Cheney(), parse_cards(row), parse_card(answer)).slips


def test_any_row_is_either_accepted_or_repaired_into_a_legal_one():
    chance, accepted = random.Random(3), 0
    for _ in range(1200):
        method = chance.choice((Cheney, Cheney, Kleber, Berlekamp))(random_convention(chance))
        *row, hidden = hand = chance.sample(DECK, 5)
        correction = check_row(method, row, hidden)
        assert (correction is None) == sends(method, row, hidden)
        accepted += correction is None
        if correction:
            assert correction.repaired == decode(correction.repaired.row, method)
            assert {*correction.repaired.row, correction.repaired.hidden} == set(hand)
    assert accepted > 5


@pytest.mark.parametrize(
    ("method", "row", "phrases"),
    [
        (Cheney(), "JC 8D 10S 2H", ["both clubs", "middle, high, low. That order says 4", "Q, K, A, 2"]),
        (Cheney(PRESETS["disguised"]), "9S AD 4H JC", ["add up to 25", "second card is the anchor"]),
        (
            Kleber(),
            "37 7 94 61",
            ["adds up to 237 and leaves 2", "order number 7", "5 × 7 + 1 = 36", "Number 38"],
        ),
        (
            Berlekamp(PRESETS["suit-first"]),
            "QH AD 3S 7C",
            ["right half, which says tails", "nine of spades, and tails"],
        ),
    ],
)
def test_explanations_show_the_working(method, row, phrases):
    steps = explain(method, decode(row, method))
    assert [
        phrase for phrase in phrases if not any(phrase in shipped_act().word(step.text) for step in steps)
    ] == []
    assert list(dict.fromkeys(step.view for step in steps)) == ["assistant", "row", "magician"]


def identify(lay, seed):
    finder, hands = ConventionFinder(seed), 0
    while hand := finder.next_hand():
        finder.lay(*lay(hand))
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
    def lay(hand):
        trick = Cheney(convention).legal_tricks(hand)[-1]
        return trick.row, trick.hidden

    found, hands = identify(lay, seed=0)
    assert found == convention
    assert hands <= 9


def test_rows_laid_at_random_fit_no_convention():
    assert identify(lambda hand: (hand[:4], hand[4]), seed=0)[0] is None


def test_a_drill_accepts_any_legal_row_and_keeps_streak_and_time():
    drill, hand = Drill(Cheney(), "assistant"), parse_cards("2C 5C 9C KH 3H")
    marks = [drill.mark(drill.deal(10, hand), trick.row, 14) for trick in Cheney().legal_tricks(hand)]
    assert [mark.right for mark in marks] == [True] * 4
    wrong = drill.mark(drill.deal(0, hand), hand[:4], 9)
    assert wrong.slips
    assert wrong.steps
    with pytest.raises(CardError):
        drill.mark(drill.deal(0, hand), parse_cards("AS 2S 3S 4S"), 1)
    assert drill.summary == "4 right of 5 hands. Streak 0, best 4. 5.0 s a hand."


@pytest.mark.parametrize("weakness", ["tie", "turn"])
def test_a_drill_deals_more_of_what_goes_wrong(weakness):
    def dealt(gets_wrong):
        drill, seen = Drill(Cheney(), "magician", seed=5), Counter()
        for _ in range(200):
            exercise = drill.deal(0)
            seen.update(hard := Cheney().hard_features(exercise.trick))
            drill.mark(exercise, [exercise.cards[1] if gets_wrong in hard else exercise.trick.hidden], 1)
        return seen[weakness]

    assert dealt(weakness) > 1.7 * dealt(None)
