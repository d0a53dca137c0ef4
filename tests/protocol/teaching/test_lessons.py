"""Lessons, drills and what is kept of them."""

import json
import random
from collections import Counter, defaultdict
from itertools import permutations

import pytest

from conventions import random_convention
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.practice.drill import Drill, drills_of
from fifthcard.app.store.records import Record, Records
from fifthcard.protocol import Berlekamp, CardError, Cheney, Convention, Kleber, parse_cards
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
# As version 1 is written. Every later release must open this text.
VERSION_1 = """{"version": 1, "tricks": {"cheney-5": {"learnt": true, "trouble": {"tie": 2},
"drills": {"magician": {"answered": 7, "right": 5, "streak": 2, "best_streak": 3,
"seconds": 70.0, "fastest": 4.5}}}}}"""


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
    assert "up-down is even (2 or 4), and down-up is odd (3 or 5)" in texts["Send 4"]
    sent = defaultdict(list)
    for three in permutations(parse_cards("2C 5C 9C")):  # those that start lower come first
        sent[three[0] < three[1], three[1] < three[2]].append(Cheney().steps_sent(three))
    assert sent == {(1, 1): [1], (0, 0): [6], (1, 0): [2, 4], (0, 1): [3, 5]}


def test_a_hint_never_only_repeats_the_page():
    for page in lesson(Cheney(), False):
        assert [hint for hint in page.task.hints if str(hint) in page.text] == []


def test_a_weak_spot_is_of_the_pair_that_the_learner_chose():
    # Only the third pair, from the nine round to the two, passes the ace.
    for seed in range(6):
        drill = Drill(Cheney(), "assistant", seed=seed)
        drill.mark(drill.deal(0, parse_cards("9S QD 4S 2S 8D")), Answer(parse_cards("4S 2S 8D QD")), 1)
        assert "To work on" not in drill.summary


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
    assert (outcome.message[:19], outcome.picture["marked"]) == ("You have 2 diamonds", ["3D", "KD"])


def test_a_drill_accepts_any_legal_row_and_counts_only_unaided_first_tries():
    drill, hand = Drill(Cheney(), "assistant"), parse_cards("2C 5C 9C KH 3H")
    rows = [Answer(trick.row) for trick in Cheney().legal_tricks(hand)]
    assert [drill.mark(drill.deal(10, hand), row, 14).right for row in rows] == [True] * 4
    wrong = drill.mark(exercise := drill.deal(0, hand), Answer(hand[:4]), 9)
    assert (wrong.right, len(wrong.steps), drill.mark(exercise, rows[0], 20).right) == (False, 3, True)
    (exercise := drill.deal(0, hand)).hint()
    drill.mark(exercise, rows[0], 1)
    with pytest.raises(CardError):
        drill.mark(drill.deal(0, hand), Answer(parse_cards("AS 2S 3S 4S")), 1)
    assert drill.summary.startswith(
        "4 right of 5 hands. Streak 0 (best 4). Average time 5.0 s. Fastest 4.0 s."
    )


@pytest.mark.parametrize("weakness", ["tie", "turn"])
def test_a_drill_deals_more_of_what_goes_wrong(weakness):
    def dealt(gets_wrong):
        drill, seen = Drill(Cheney(), "magician", seed=5), Counter()
        for _ in range(200):
            trick = (exercise := drill.deal(0)).trick
            seen.update(hard := Cheney().hard_features(trick))
            drill.mark(exercise, Answer((trick.row[1] if gets_wrong in hard else trick.hidden,)), 1)
        return seen[weakness]

    assert dealt(weakness) > 1.7 * dealt(None)


def test_version_1_records_go_on_in_two_programs_at_once_until_a_new_learner(tmp_path):
    (path := tmp_path / "practice.json").write_text(VERSION_1)
    drills = [Drill(Cheney(), "magician", seed=1, records=Records(path)) for _ in range(2)]
    assert drills[0].summary.endswith("Average time 10.0 s. Fastest 4.5 s. To work on: equal ranks.")
    for drill in drills:
        drill.mark(exercise := drill.deal(0), Answer((exercise.trick.hidden,)), 3)
    progress = Records(path).of(Cheney())
    assert (progress.learnt, progress.drills) == (True, {"magician": Record(9, 7, 4, 4, 76, 3)})
    Records(path).forget()
    assert (drills[0].summary, json.loads(path.read_text())["version"]) == ("No hands played yet.", 1)


@pytest.mark.parametrize("text", ["{", '{"version": 2, "tricks": {}}', VERSION_1.replace("7", '"seven"')])
def test_records_that_cannot_be_read_are_left_alone(tmp_path, text, caplog):
    (path := tmp_path / "practice.json").write_text(text)
    drill = Drill(Cheney(), "magician", records=Records(path))
    drill.mark(exercise := drill.deal(0), Answer((exercise.trick.hidden,)), 3)
    assert (drill.record.right, path.read_text(), caplog.text.count("cannot be read")) == (1, text, 1)
