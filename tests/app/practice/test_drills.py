"""Drills, and what is kept of each learner."""

import json
from collections import Counter

import pytest

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.practice.answers import typed_answer
from fifthcard.app.practice.drill import Drill
from fifthcard.app.store.records import Progress, Record, Records
from fifthcard.protocol import CardError, Cheney, parse_cards
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.teaching.tasks import Answer

# As version 1 is written. Every later release must open this text.
VERSION_1 = """{"version": 1, "tricks": {"cheney-5": {"learnt": true, "trouble": {"tie": 2},
"drills": {"magician": {"answered": 7, "right": 5, "streak": 2, "best_streak": 3,
"seconds": 70.0, "fastest": 4.5}}}}}"""


def test_a_weak_spot_is_of_the_pair_that_the_learner_chose():
    # Only the third pair, from the nine round to the two, passes the ace.
    for seed in range(6):
        drill = Drill(Cheney(), "assistant", seed=seed)
        drill.mark(drill.deal(0, parse_cards("9S QD 4S 2S 8D")), Answer(parse_cards("4S 2S 8D QD")), 1)
        assert "To work on" not in drill.summary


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
    assert (drills[0].summary, json.loads(path.read_text())["version"]) == ("No answers yet.", 2)


@pytest.mark.parametrize("text", ["{", '{"version": 3, "learners": {}}', VERSION_1.replace("7", '"seven"')])
def test_records_that_cannot_be_read_are_left_alone(tmp_path, text, caplog):
    (path := tmp_path / "practice.json").write_text(text)
    drill = Drill(Cheney(), "magician", records=Records(path))
    drill.mark(exercise := drill.deal(0), Answer((exercise.trick.hidden,)), 3)
    assert (drill.record.right, path.read_text(), caplog.text.count("cannot be read")) == (1, text, 1)


def test_each_learner_has_their_own_progress_and_version_1_is_the_firsts(tmp_path):
    (path := tmp_path / "practice.json").write_text(VERSION_1)
    first = Records(path)
    drill = Drill(Cheney(), "magician", records=first.of_learner(" Zoe\u0308 "))
    drill.mark(exercise := drill.deal(0), Answer((exercise.trick.hidden,)), 3)
    first.renamed("Ada")
    again = Records(path)
    assert again.learners == ["Ada", "Zoë"]
    assert again.of(Cheney()) == Progress(True, {"magician": Record(7, 5, 2, 3, 70, 4.5)}, {"tie": 2})
    assert again.of_learner("ZOË").of(Cheney()).drills["magician"].answered == 1
    again.remove()
    assert Records(path).learners == ["Zoë"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\x1b[2J", None, "ada"])
def test_a_name_that_cannot_be_used_is_refused(name):
    with pytest.raises(FifthcardError, match="name"):
        Records().of_learner("Ada").of_learner("Bo").renamed(name)


@pytest.mark.parametrize(("seconds", "was_away"), [(900, False), (30, True)])
def test_a_break_is_not_thinking_time(seconds, was_away):
    drill = Drill(Cheney(), "magician")
    for taken, after_a_break in ((4, False), (seconds, was_away)):
        drill.mark(exercise := drill.deal(0), Answer((exercise.trick.hidden,)), taken, after_a_break)
    assert drill.summary == "2 right of 2 hands. Streak 2 (best 2). Average time 4.0 s. Fastest 4.0 s."


@pytest.mark.parametrize("typed", ["Q", "q ", "queen", "QS"])
def test_a_rank_is_enough_where_the_suit_is_given(typed):
    task = Drill(Cheney(), "count").deal(0, parse_cards("9S 6C 4H 10D QS")).task
    assert task.mark(typed_answer(task, typed)).right


@pytest.mark.parametrize(
    ("drill", "typed"),
    [
        ("read", "3"),
        ("read", "Three!"),
        ("read", "3 steps"),
        ("send", "6 4 10"),
        ("assistant", "9, six, 4, t"),
    ],
)
def test_an_answer_is_understood_as_people_type_it(drill, typed):
    task = Drill(Cheney(), drill).deal(0, parse_cards("9S 6C 4H 10D QS")).task
    assert task.mark(typed_answer(task, typed)).right


@pytest.mark.parametrize(
    ("drill", "typed", "message"),
    [
        ("read", "no idea", "Give one number, from 1 to 6."),
        ("send", "213", "'213' has no suit"),
        ("send", "6c 4h", "Choose 3 cards."),
        ("send", "6c 4h 4h", "Choose 3 different cards."),
    ],
)
def test_what_is_no_answer_is_told_what_is_wanted(drill, typed, message):
    task = Drill(Cheney(), drill).deal(0, parse_cards("9S 6C 4H 10D QS")).task
    with pytest.raises(CardError, match=message):
        task.mark(typed_answer(task, typed))


def test_the_correction_speaks_of_the_pair_that_was_meant():
    task = Drill(Cheney(), "assistant").deal(0, parse_cards("5D 2C AC 10C 3D")).task
    assert (
        "With that pair you would hide the two of clubs"
        in task.mark(Answer(parse_cards("2C 3D 5D 10C"))).message
    )


@pytest.mark.parametrize("seed", range(12))
def test_hints_and_corrections_name_the_same_card_to_hide(seed):
    drill, hand = Drill(Cheney(), "assistant", seed=seed), parse_cards("2C 5C KH 3H 9D")
    for row in map(parse_cards, ("2C 5C KH 3H", "9D 2C KH 3H", "9D 5C 2C KH")):
        outcome = drill.mark(exercise := drill.deal(0, hand), Answer(row), 1)
        hidden = parse_cards([outcome.picture["hidden"]])[0]
        assert f"hide the {hidden.name}" in shipped_act().word(exercise.task.hints[1])
        assert hidden == exercise.trick.hidden or hidden not in row
