import cv2
import numpy as np
import pytest

from fifthcard.app.check.conditions import examine
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.store.settings import load_settings
from helpers import SAMPLES, fifthcard, json_lines, running
from phone import sample, with_a_back


def findings(done):
    return {finding["check"]: finding for finding in json_lines(done.stdout)}


def test_a_camera_across_the_table_is_learnt_and_then_used(phone):
    phone.show(cv2.rotate(with_a_back(sample("row-for-the-check")), cv2.ROTATE_180))
    found = findings(fifthcard("check", phone.url, "--json"))
    assert list(found) == [
        "frame-rate",
        "card-size",
        "angle",
        "sharpness",
        "light",
        "glare",
        "direction",
        "back",
        "sound",
    ]
    assert [found[check]["verdict"] for check in list(found)[1:-1]] == ["good"] * 7
    assert load_settings().for_camera(phone.url)["start"] == "right"
    phone.show(cv2.rotate(sample("row-and-cue-card"), cv2.ROTATE_180))
    with running("watch", "--json", "--mute") as watch:
        assert watch.event()["hidden"] == "QS"


def test_another_row_teaches_nothing(settings_file):
    done = fifthcard("check", SAMPLES / "two-rounds.mp4", "--json", "--mute", "--wait", "8")
    assert (done.returncode, findings(done)["direction"]["verdict"], settings_file.exists()) == (
        1,
        "bad",
        False,
    )


def test_dealing_lists_what_was_not_read(phone):
    phone.show(*[with_a_back(sample("row-for-the-check"))] * 60, sample("row-on-white"))
    message = findings(fifthcard("check", phone.url, "--json", "--mute", "--deal", "--wait", "6"))["deck"][
        "message"
    ]
    assert message.startswith("8 of 52 cards read. Not read: 2D 2H 2S 3C")


@pytest.mark.parametrize(
    ("check", "name", "spoil"),
    [
        ("card-size", "row-far", lambda frame: frame),
        ("light", "row", lambda frame: frame // 5),
        ("angle", "row-steep", lambda frame: cv2.resize(frame, None, fx=1.5, fy=1)),
        ("sharpness", "row", lambda frame: cv2.GaussianBlur(frame, (0, 0), 3)),
        ("glare", "row", lambda frame: (frame * 0.3 + 178).astype(np.uint8)),
    ],
)
def test_each_flaw_gets_its_own_remedy(check, name, spoil):
    picture = spoil(sample(name))
    flawed = [
        finding.check
        for finding in examine(picture, reader_for("playing").read(picture).cards)
        if finding.remedy
    ]
    assert flawed == [check]


@pytest.mark.parametrize(("picture", "first"), [(sample("row"), "1"), (sample("row")[::-1, ::-1], "2")])
def test_practice_reads_real_cards_under_the_camera_and_asks_which_end_is_first(phone, picture, first):
    phone.show(picture.copy())
    done = fifthcard("practise", "9S 6C 4H 10D QS", "--rounds", "1", "--camera", phone.url, typed=first)
    assert f"{first} for the nine of spades" in done.stdout
    assert "I see 9S 6C 4H 10D.\nRight. The queen of spades." in done.stdout
