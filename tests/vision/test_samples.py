"""Every line of samples/labels.jsonl is a test."""

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.scoring.marks import mark_photo
from fifthcard.app.scoring.videos import mark_video
from fifthcard.app.store.labels import load_labels
from helpers import SAMPLES

LABELS = load_labels(SAMPLES)


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label.file)
def test_sample(label):
    path = SAMPLES / label.file
    mark = mark_photo(label, label.setup(), path) if label.rounds is None else mark_video(label, {}, path)
    assert mark.outcome == "right", mark.reason


def test_every_sample_has_a_label():
    assert {path.name for path in SAMPLES.glob("*.*")} - {label.file for label in LABELS} == {"labels.jsonl"}


@pytest.mark.parametrize(
    "label", [label for label in LABELS if "hidden" in label.facts], ids=lambda label: label.file
)
def test_a_mirrored_picture_gives_the_same_row(label):
    frame, setup = cv2.imread(str(SAMPLES / label.file)), label.setup()
    plain, mirrored = (
        api.read(picture, method=setup.method, start=setup.start or "left")
        for picture in (frame, cv2.flip(frame, 1))
    )
    assert (mirrored.hidden, mirrored.mirrored) == (plain.hidden, not plain.mirrored)
    assert [each.card for each in mirrored.cards] == [each.card for each in plain.cards]
    for one, other in zip(plain.cards, mirrored.cards, strict=True):
        assert np.mean(one.corners, axis=0)[0] == pytest.approx(
            frame.shape[1] - np.mean(other.corners, axis=0)[0], abs=8
        )
        assert cv2.contourArea(np.float32(other.corners), oriented=True) > 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 6.5), "blurred"),
        (lambda frame: cv2.resize(frame, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA), "too small"),
        (lambda frame: frame[:, :705], "cut off"),
        (lambda frame: (frame * 0.2 + 204).astype(np.uint8), "glare"),
    ],
)
def test_a_refusal_names_the_card_and_the_cause(spoil, cause):
    verdict = api.read(spoil(cv2.imread(str(SAMPLES / "row.jpg"))))
    assert verdict.refusal == "doubtful-card"
    assert verdict.message.startswith("Card ")
    assert cause in verdict.message
    assert "camera" not in verdict.message


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2), (33, 47)])
def test_odd_frames_hold_no_cards(shape):
    assert (
        api.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)).refusal == "too-few-cards"
    )


@pytest.mark.parametrize("bad", [np.zeros((9, 9)), np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8), None])
def test_what_is_not_a_frame_is_explained(bad):
    with pytest.raises(ValueError, match="BGR"):
        api.read(bad)
