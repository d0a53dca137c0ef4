"""Holds the accuracy on real photographs. Raise a figure when the models improve; never lower one."""

import importlib.util
import sys
from functools import partial

import cv2
import pytest

from distortions import (
    HIDING_THE_FIFTH,
    MAY_BE_REFUSED,
    MUST_BE_READ,
    distorted_rows,
    rows_of_five,
)
from fifthcard.app import api
from fifthcard.app.scoring.marks import mark_picture
from fifthcard.app.store.labels import load_labels
from helpers import SHARED, needs_shared
from spreads import tally_spreads

CHECK, HARD, FAILURES = (SHARED / "photos" / name for name in ("check", "hard", "failures"))
FEWEST_RIGHT = {
    "rows": 35,
    "hard rows": 200,
    "tables": 154,
    "singles": 271,
    "no cards": 18,
    "foreign": 28,
    "obscured": 8,
}
FEWEST_RIGHT_OF_HARD = {
    "rows": 60,
    "tables": 39,
    "singles": 68,
    "no cards": 47,
    "foreign": 54,
    "obscured": 16,
    "spreads": 30,
}
FEWEST_ROWS_RIGHT = {
    "mirrored": 34,
    "upside down": 34,
    "70 degrees": 31,
    "70 px cards": 32,
    "dim, amber, noisy 640 px": 34,
    "four diagonal stripes": 33,
    "seven level stripes": 34,
    "blurred": 4,
    "very blurred": 0,
    "shaken": 15,
    "very shaken": 0,
    "burnt out": 18,
    "very burnt out": 1,
    "red light": 34,
    "interlaced, 90 px": 17,
    "interlaced, 140 px": 24,
    "aliased, 90 px": 33,
    "aliased, 140 px": 34,
}
# With almost nothing of it showing, a fifth card can still be missed.
MOST_MISSED = {"fifth 70% out of frame": 1, "fifth under a whole hand": 1}
FEWEST_SPREADS_READ = 29
MOST_STRIPS_MISSED = {3: 10, 5: 4, 7: 0}

pytestmark = needs_shared


@pytest.mark.parametrize(
    ("folder", "photos", "fewest_right"),
    [(CHECK, 724, FEWEST_RIGHT), (HARD, 332, FEWEST_RIGHT_OF_HARD), (FAILURES, 14, {"all": 5})],
)
def test_the_independent_scorer(monkeypatch, folder, photos, fewest_right):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    spec = importlib.util.spec_from_file_location("score", SHARED / "score.py")
    spec.loader.exec_module(score := importlib.util.module_from_spec(spec))
    labels = score.load_labels(folder)
    totals = score.tally(labels, [api.read(folder / label["file"]).to_json() for label in labels])
    assert totals["all"]["photos"] == photos
    assert totals["all"]["wrong"] == 0
    assert totals["all"]["misread"] == 0
    assert {
        group: totals[group]["right"]
        for group, fewest in fewest_right.items()
        if totals[group]["right"] < fewest
    } == {}


def test_no_card_is_trusted_twice_by_readings_that_only_agree(request):
    """Without Intel's IPP, as on ARM, the king of this photo falls into two halves that each agree."""
    request.addfinalizer(partial(cv2.ipp.setUseIPP, cv2.ipp.useIPP()))
    cv2.ipp.setUseIPP(False)
    read = [str(seen.card) for seen in api.read(CHECK / "elliothrn/tetes.jpg").cards if seen.card]
    assert "QD" in read
    assert len(read) == len(set(read))


def marks_of(spoilt):
    return [mark_picture(label, label.setup(), picture) for label, picture in spoilt]


@pytest.mark.parametrize("distortion", [*MUST_BE_READ, *MAY_BE_REFUSED])
def test_distorted_rows(distortion):
    marks = marks_of(distorted_rows(CHECK, load_labels(CHECK), distortion))
    assert len(marks) == 35
    assert [mark.label.file for mark in marks if mark.misnamed] == []
    assert [mark.label.file for mark in marks if mark.misread] == []
    assert sum(mark.outcome == "right" for mark in marks) >= FEWEST_ROWS_RIGHT[distortion]


@pytest.mark.parametrize("hiding", HIDING_THE_FIFTH)
def test_a_partly_hidden_fifth_card_blocks_the_answer(hiding):
    marks = marks_of(rows_of_five(CHECK, load_labels(CHECK), hiding))
    assert len(marks) >= 20
    named = [mark.label.file for mark in marks if mark.misnamed]
    assert len(named) <= MOST_MISSED.get(hiding, 0), named


def test_composed_spreads():
    totals = tally_spreads(CHECK, 3)
    assert totals[None].total() >= 60
    assert (totals[None]["read"] >= FEWEST_SPREADS_READ, totals[None]["wrong"]) == (True, 0), totals
    assert all(totals[strip]["wrong"] <= most for strip, most in MOST_STRIPS_MISSED.items()), totals
