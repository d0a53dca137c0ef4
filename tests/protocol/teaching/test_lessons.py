"""The lessons."""

import random
from collections import defaultdict
from itertools import permutations

import pytest

from conventions import random_convention
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.practice.drill import Drill, drills_of
from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber, parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.teaching.lessons import lesson
from fifthcard.protocol.teaching.tasks import Answer

CONVENTIONS = (
    Convention(),
    Convention.named("disguised"),
    *(random_convention(random.Random(n)) for n in range(4)),
)
METHODS = [
    *((rung, False) for convention in CONVENTIONS for rung in Cheney(convention).ladder()),
    (Kleber(), False),
    (Kleber(number_from=1), True),
    (Kleber(hand_size=2), True),
    (Kleber(hand_size=3), True),
    (Berlekamp(CONVENTIONS[1], deck=54), False),
]


def outcomes(task):
    coins = "HT" if task.asks_coin else [None]
    return [
        task.mark(Answer(cards, coin)) for cards in permutations(task.choices, task.places) for coin in coins
    ]


@pytest.mark.parametrize(("method", "numbered"), METHODS)
def test_every_task_can_be_done_and_can_be_got_wrong(method, numbered):
    pages = [page for page in lesson(method, numbered) if page.title != "Two must match"]
    drilled = [Drill(method, name, numbered, seed=1).deal(0).task for name in drills_of(method, numbered)]
    for task in [page.task for page in pages] + drilled:
        marks = outcomes(task)
        assert {mark.right for mark in marks} == {True, len(marks) == 1}, task.ask
        assert all(mark.message.startswith("Right.") == mark.right for mark in marks)
        assert all(map(shipped_act().word, task.hints))
    assert pages[-1].task.places == method.row_length


def test_the_ups_and_downs_are_as_the_lesson_says():
    texts = {page.title: page.text for page in lesson(Cheney(), False)}
    assert "123 sends 1, 132 sends 2, 213 sends 3, 231 sends 4, 312 sends 5, 321 sends 6" in texts["Send 2"]
    assert "Up-down is 2 if it starts on the lowest card, and otherwise 4. Down-up is 5 if" in texts["Send 4"]
    sent = defaultdict(list)
    for three in permutations(parse_cards("2C 5C 9C")):  # those that start lower come first
        sent[three[0] < three[1], three[1] < three[2]].append(Cheney().steps_sent(three))
    assert sent == {(1, 1): [1], (0, 0): [6], (1, 0): [2, 4], (0, 1): [3, 5]}


def test_a_hint_never_only_repeats_the_page():
    for page in lesson(Cheney(), False):
        assert [hint for hint in page.task.hints if str(hint) in page.text] == []


@pytest.mark.parametrize(
    ("method", "told", "untold"),
    [
        (Cheney(), "The anchor goes first", "add up"),
        (Cheney(CONVENTIONS[1]), "0 means first, 1 means second", "anchor goes first"),
        (Cheney(Convention(table=Convention().table[::-1])), "321 sends 1, 312 sends 2", "up-up"),
        (Kleber(), "Divide the number by 6", "anchor"),
        (Berlekamp(), "left half for heads", "anchor"),
    ],
)
def test_the_lesson_follows_the_rules_in_force(method, told, untold):
    text = " ".join(page.text for page in lesson(method, False))
    assert (told in text, untold in text) == (True, False)


def test_nobody_can_pick_five_suits():
    outcome = lesson(Cheney(), False)[0].task.mark(Answer(parse_cards("2C 3D 4H 5S KD")))
    assert (outcome.message[:23], outcome.picture["marked"]) == ("2 of yours are diamonds", ["3D", "KD"])


@pytest.mark.parametrize(("method", "numbered"), METHODS)
def test_no_whole_hand_can_be_done_by_copying_a_picture(method, numbered):
    *_, magician, assistant = pages = lesson(method, numbered)
    pictured = {*pages[0].picture["row"], pages[0].picture["hidden"]}
    assert {*map(spelt, assistant.task.choices)} != pictured or len(method.cards(numbered)) < 4
    assert (bool(magician.example), bool(assistant.example)) == (True, True)


def test_the_tasks_on_orders_send_different_numbers():
    *_, reading, magician, assistant = lesson(method := Cheney(), False)
    tricks = method.decode(magician.task.shown), method.legal_tricks(assistant.task.choices)[0]
    assert len({method.steps_sent(reading.task.shown), *map(method.number_sent, tricks)}) == 3
    assert magician.task.start == magician.task.shown[0]


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("word", ["anchor", "send"])
def test_a_word_is_not_used_before_the_page_that_explains_it(size, word):
    for page in lesson(Cheney(hand_size=size), False):
        if f"is called the {word}" in page.text or f"we say that it {word}" in page.text:
            break
        worded = [page.text, page.task.ask, *map(shipped_act().word, page.task.hints)]
        assert word not in " ".join(worded), page.title


def test_the_help_for_a_moving_anchor_gives_the_sum():
    *_, magician, assistant = lesson(Cheney(Convention.named("disguised")), False)
    assert "divide by 4" in magician.text
    assert "add up to" in shipped_act().word(assistant.task.hints[-1])


@pytest.mark.parametrize("size", [3, 4, 5])
def test_after_a_correction_the_last_page_has_another_hand(size):
    hands = [set(lesson(Cheney(hand_size=size), False, attempt)[-1].task.choices) for attempt in range(4)]
    assert all(hands.count(hand) == 1 for hand in hands)


@pytest.mark.parametrize(("count", "word"), [("forward", "higher"), ("backward", "lower")])
def test_round_the_corner_says_which_card_is_not_hidden(count, word):
    assert f"not always the {word} one" in lesson(Cheney(Convention(count=count)), False)[2].text


def test_berlekamps_lesson_introduces_the_coin_before_it_asks_about_one():
    assert "tosses a coin" in lesson(Berlekamp(), False)[0].text
