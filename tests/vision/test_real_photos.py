"""Holds the accuracy on real photographs. Raise a figure when the models improve; never lower one.

Each figure is as it was measured. A result may fall short of it by the margin, since a few marginal photos go
either way with the processor and the build of OpenCV. A wrong or misread card has no margin.
"""

import importlib.util
import sys
from functools import cache, partial

import cv2
import pytest

from distortions import (
    HIDING_THE_FIFTH,
    MAY_BE_REFUSED,
    MUST_BE_READ,
    covered_rows,
    distorted_rows,
    rows_of_five,
)
from fifthcard.app import api
from fifthcard.app.scoring.marks import mark_picture
from fifthcard.app.store.labels import load_labels
from helpers import SHARED, needs_shared
from spreads import five_card_rows, tables_of_each_source, tally_spreads

CHECK, HARD, FAILURES, ROOMS = (SHARED / "photos" / name for name in ("check", "hard", "failures", "rooms"))
MARGIN, MARGIN_OF_A_SET = 2, 4
"""In photos or cards: of one group, and of all the groups of a set together."""
RIGHT = {
    CHECK: {
        "rows": 35,
        "hard rows": 202,
        "tables": 154,
        "singles": 271,
        "no cards": 18,
        "foreign": 31,
        "obscured": 8,
    },
    HARD: {
        "rows": 62,
        "tables": 39,
        "singles": 69,
        "no cards": 47,
        "foreign": 55,
        "obscured": 17,
        "spreads": 35,
    },
}
FAILURES_RIGHT, READ_AMONG_HEAVY_CLUBS, BLACK_BACKS, HELD_LISTED, JOKERS = 10, 95, 22, 12, 6
ROWS_RIGHT = {
    "mirrored": 35,
    "upside down": 35,
    "70 degrees": 33,
    "70 px cards": 33,
    "dim, amber, noisy 640 px": 34,
    "four diagonal stripes": 34,
    "seven level stripes": 35,
    "blurred": 9,
    "very blurred": 0,
    "shaken": 21,
    "very shaken": 0,
    "burnt out": 23,
    "very burnt out": 1,
    "red light": 35,
    "interlaced, 90 px": 23,
    "interlaced, 140 px": 32,
    "aliased, 90 px": 33,
    "aliased, 140 px": 35,
}
COVERED_ROWS_RIGHT = 20
SPREADS_READ = {"rows": 56, "tables": 33}
# With almost nothing of it showing, a fifth card can still be missed. These are limits, and have no margin.
MOST_MISSED = {"fifth 70% out of frame": 1, "fifth under a whole hand": 1}
MOST_STRIPS_MISSED = {"rows": {2: 4, 3: 2, 5: 0, 7: 0}, "tables": {2: 5, 3: 1, 5: 0, 7: 0}}

pytestmark = needs_shared


@cache
def check_labels():
    return load_labels(CHECK)


@pytest.fixture
def scored(monkeypatch):
    """By the independent scorer, with the checks that hold for every folder."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    spec = importlib.util.spec_from_file_location("score", SHARED / "score.py")
    spec.loader.exec_module(score := importlib.util.module_from_spec(spec))

    def right_by_group(folder, photos):
        labels = score.load_labels(folder)
        totals = score.tally(labels, [api.read(folder / label["file"]).to_json() for label in labels])
        assert (totals["all"]["photos"], totals["all"]["wrong"], totals["all"]["misread"]) == (photos, 0, 0)
        return {group: total["right"] for group, total in totals.items()}

    return right_by_group


@pytest.mark.parametrize(("folder", "photos"), [(CHECK, 724), (HARD, 332)], ids=["check", "hard"])
def test_the_check_and_hard_photos(scored, folder, photos):
    right = scored(folder, photos)
    assert [group for group, measured in RIGHT[folder].items() if right[group] < measured - MARGIN] == [], (
        right
    )
    assert right["all"] >= sum(RIGHT[folder].values()) - MARGIN_OF_A_SET


def test_the_photos_that_an_earlier_reader_got_wrong(scored):
    assert scored(FAILURES, 14)["all"] >= FAILURES_RIGHT - MARGIN


def test_a_heavily_printed_club_is_never_trusted_as_a_spade():
    clubs = [label for label in load_labels(ROOMS) if label.source == "clubs"]
    read = [(label, seen.card) for label in clubs for seen in api.read(ROOMS / label.file).cards if seen.card]
    assert [label.file for label, card in read if card not in label.cards] == []
    assert (
        len({(label.file, card) for label, card in read})
        == len(read)
        >= READ_AMONG_HEAVY_CLUBS - MARGIN_OF_A_SET
    )


def seen_in_rooms(source):
    labels = [label for label in load_labels(ROOMS) if label.source == source]
    return [(label, api.read(ROOMS / label.file)) for label in labels]


def test_plain_black_backs_are_seen():
    seen = sum(
        min(verdict.face_down, label.facts.get("face_down", 0)) for label, verdict in seen_in_rooms("black")
    )
    assert seen >= BLACK_BACKS - MARGIN


def test_a_card_held_up_against_the_light_is_listed():
    assert sum(bool(verdict.cards) for _, verdict in seen_in_rooms("held")) >= HELD_LISTED - MARGIN


def test_jokers_with_no_index_are_read():
    read = sum(
        "JOKER" in [str(seen.card) for seen in verdict.cards] for _, verdict in seen_in_rooms("jokers")
    )
    assert read >= JOKERS - MARGIN


def test_no_whole_card_goes_unlisted():
    whole = [label for label in load_labels(FAILURES) if label.complete]
    short = [each.file for each in whole if len(api.read(FAILURES / each.file).cards) < len(each.cards)]
    assert (len(whole) > 10, short) == (True, [])


def test_no_card_is_trusted_twice_by_readings_that_only_agree(request):
    """Without Intel's IPP, as on ARM, the king of this photo falls into two halves that each agree."""
    request.addfinalizer(partial(cv2.ipp.setUseIPP, cv2.ipp.useIPP()))
    cv2.ipp.setUseIPP(False)
    read = [str(seen.card) for seen in api.read(CHECK / "elliothrn/tetes.jpg").cards if seen.card]
    assert "QD" in read
    assert len(read) == len(set(read))


def test_an_eight_with_the_pips_of_a_seven_is_read_by_its_indices():
    """Each half of an eight has the pips of half a seven, and this deck's figures are very fine."""
    verdict = api.read(SHARED / "photos/train/predrag-njegovanovic/8C.jpg")
    assert [str(seen.card) for seen in verdict.cards] == ["8C"]


def marks_of(spoilt):
    return [mark_picture(label, label.setup(), picture) for label, picture in spoilt]


def test_an_index_smeared_by_glare_is_no_joker():
    glaring = [label for label in check_labels() if label.file.endswith("MrSpejn_car2_1_row1.jpg")]
    assert [mark.outcome for mark in marks_of(distorted_rows(CHECK, glaring, "70 px cards"))] == ["right"]


def test_a_black_card_is_not_taken_to_run_out_of_the_frame():
    assert [str(seen.card) for seen in api.read(HARD / "yufan3/crop_0221.jpg").cards] == ["6S"]


@pytest.mark.parametrize("distortion", [*MUST_BE_READ, *MAY_BE_REFUSED])
def test_distorted_rows(distortion):
    marks = marks_of(distorted_rows(CHECK, check_labels(), distortion))
    assert len(marks) == 35
    assert [mark.label.file for mark in marks if mark.misnamed] == []
    assert [mark.label.file for mark in marks if mark.misread] == []
    assert sum(mark.outcome == "right" for mark in marks) >= ROWS_RIGHT[distortion] - MARGIN


@pytest.mark.parametrize("hiding", HIDING_THE_FIFTH)
def test_a_partly_hidden_fifth_card_blocks_the_answer(hiding):
    marks = marks_of(rows_of_five(CHECK, check_labels(), hiding))
    assert len(marks) >= 20
    named = [mark.label.file for mark in marks if mark.misnamed]
    assert len(named) <= MOST_MISSED.get(hiding, 0), named
    assert [mark.label.file for mark in marks if mark.misread] == []


def test_a_cover_card_does_not_block_the_row():
    marks = marks_of(covered_rows(CHECK, check_labels()))
    assert [mark.label.file for mark in marks if mark.misnamed or mark.misread] == []
    assert sum(mark.outcome == "right" for mark in marks) >= COVERED_ROWS_RIGHT - MARGIN


@pytest.mark.parametrize(("cut_from", "fewest_composed"), [("rows", 60), ("tables", 35)])
def test_composed_spreads(cut_from, fewest_composed):
    if cut_from == "rows":
        totals = tally_spreads(five_card_rows(CHECK), 3)
    else:
        totals = tally_spreads(tables_of_each_source(CHECK) + tables_of_each_source(HARD), 1)
    assert totals[None].total() >= fewest_composed
    assert (totals[None]["read"] >= SPREADS_READ[cut_from] - MARGIN, totals[None]["wrong"]) == (True, 0), (
        totals
    )
    assert all(totals[strip]["wrong"] <= most for strip, most in MOST_STRIPS_MISSED[cut_from].items()), totals
