import re
import shutil

import cv2
import numpy as np

from fifthcard.protocol import Berlekamp, decode
from helpers import SAMPLES, fifthcard, json_lines


def test_every_photo_is_tried_in_order_and_the_highest_status_returned():
    photos = ["./row.jpg", "missing.jpg", "grid.jpg"]
    done = fifthcard("read", "--json", *photos, cwd=SAMPLES)
    lines = json_lines(done.stdout)
    assert done.returncode == 2
    assert [(line["file"], line["hidden"], line["refusal"]) for line in lines] == [
        ("./row.jpg", "QS", None),
        ("missing.jpg", None, "unreadable-file"),
        ("grid.jpg", None, "not-a-row"),
    ]
    assert (
        lines[0].keys()
        == lines[1].keys()
        == {"file", "cards", "face_down", "mirrored", "hidden", "coin", "refusal", "message", "ms"}
    )
    assert lines[0]["cards"][0].keys() >= {"card", "guess", "confidence", "corners"}
    assert fifthcard("read", "row.jpg", "grid.jpg", cwd=SAMPLES).returncode == 1


def test_a_folder_means_its_photos_and_annotations_never_collide(tmp_path):
    (folder := tmp_path / "my ♠ photos").mkdir()
    for name, source in {
        "a.jpg": "row.jpg",
        "a.PNG": "row-on-wood.jpg",
        "._a.jpg": "labels.jsonl",
        "notes.txt": "labels.jsonl",
    }.items():
        shutil.copy(SAMPLES / source, folder / name)
    done = fifthcard("read", folder, "--annotate", folder, "--speak")
    assert (done.returncode, [line.partition(" -> ")[2] for line in done.stdout.splitlines()]) == (
        0,
        ["The two of clubs", "The queen of spades"],
    )
    assert (folder / "a.jpg").read_bytes() == (SAMPLES / "row.jpg").read_bytes()
    drawn = [cv2.imdecode(np.fromfile(path, np.uint8), 1) for path in folder.glob("*.annotated.jpg")]
    assert [picture.shape[0] > 540 for picture in drawn] == [True, True]


def test_an_empty_folder_and_an_unwritable_one_are_explained(tmp_path):
    assert "no photos" in fifthcard("read", tmp_path).stderr
    done = fifthcard("read", SAMPLES / "row.jpg", "--annotate", SAMPLES / "row.jpg")
    assert (done.returncode, "cannot be written" in done.stderr, "queen of spades" in done.stdout) == (
        2,
        True,
        True,
    )


def test_other_methods_work_through_the_camera():
    for method in ("kleber", "berlekamp"):
        (seen,) = json_lines(
            fifthcard("read", SAMPLES / "row-chased.jpg", "--json", "--method", method).stdout
        )
        (typed,) = json_lines(fifthcard("decode", "2S 7D 7H KC", "--json", "--method", method).stdout)
        assert seen["hidden"] is not None
        assert (seen["hidden"], seen["coin"]) == (typed["hidden"], typed["coin"])


def test_folders_within_folders_are_read_only_when_asked(tmp_path):
    for name in ("b.jpg", "a/deep/c.jpg", "a/d.jpg", ".hidden/e.jpg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(SAMPLES / "five-cards.jpg", tmp_path / name)
    assert len(fifthcard("read", tmp_path).stdout.splitlines()) == 1
    lines = json_lines(fifthcard("read", tmp_path, "--recursive", "--region", "0,.1,.78,.9", "--json").stdout)
    assert [(line["file"], line["hidden"]) for line in lines] == [
        (str(tmp_path / name), "QS") for name in ("b.jpg", "a/d.jpg", "a/deep/c.jpg")
    ]


def test_an_assistant_who_tosses_a_coin_says_how_it_fell():
    run = fifthcard("read", SAMPLES / "five-cards.jpg", "--play", "assistant", "--method", "berlekamp")
    row, side = re.search(r"Lay (.*), and hide .* \((heads|tails)\)", run.stdout).groups()
    assert decode(row, Berlekamp()).coin == side[0].upper()
