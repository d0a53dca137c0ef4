"""Holds the accuracy on real photographs. Raise a figure when the models improve; never lower one."""

import importlib.util
import sys

import cv2
import pytest

from distortions import (
    HIDING_THE_FIFTH,
    MAY_BE_REFUSED,
    MUST_BE_READ,
    distorted_rows,
    is_plain_row,
    rows_of_five,
)
from fifthcard.app import api
from fifthcard.app.scoring.marks import mark_picture
from fifthcard.app.store.labels import load_labels
from helpers import SHARED, needs_shared

CHECK, HARD = SHARED / "photos" / "check", SHARED / "photos" / "hard"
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
    "obscured": 15,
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
    "shaken": 12,
    "very shaken": 0,
    "burnt out": 18,
    "very burnt out": 1,
    "red light": 34,
}
# With almost nothing of it showing, a fifth card can still be missed.
MOST_MISSED = {"fifth 70% out of frame": 1, "fifth under a whole hand": 1}

pytestmark = needs_shared


@pytest.fixture(autouse=True)
def alike_on_every_processor():
    """Intel's IPP rounds differently from one to the next."""
    cv2.ipp.setUseIPP(False)
    yield
    cv2.ipp.setUseIPP(True)


@pytest.mark.parametrize(
    ("folder", "photos", "fewest_right"),
    [(CHECK, 724, FEWEST_RIGHT), (HARD, 332, FEWEST_RIGHT_OF_HARD)],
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


def marks_of(spoilt):
    return [mark_picture(label, label.setup(), picture) for label, picture in spoilt]


@pytest.mark.parametrize("distortion", [*MUST_BE_READ, *MAY_BE_REFUSED])
def test_distorted_rows(distortion, thorough):
    # What cannot be read takes longest.
    in_full, rows = thorough or distortion in MUST_BE_READ, [*filter(is_plain_row, load_labels(CHECK))]
    marks = marks_of(distorted_rows(CHECK, rows if in_full else rows[::7], distortion))
    assert len(marks) == (35 if in_full else 5)
    assert [mark.label.file for mark in marks if mark.misnamed] == []
    assert sum(mark.outcome == "right" for mark in marks) >= FEWEST_ROWS_RIGHT[distortion] * in_full


@pytest.mark.parametrize("hiding", HIDING_THE_FIFTH)
def test_a_partly_hidden_fifth_card_blocks_the_answer(hiding):
    marks = marks_of(rows_of_five(CHECK, load_labels(CHECK), hiding))
    assert len(marks) >= 20
    named = [mark.label.file for mark in marks if mark.misnamed]
    assert len(named) <= MOST_MISSED.get(hiding, 0), named
