import json
import shutil

import cv2
import pytest

from fifthcard.app.scoring.marks import mark_photo
from fifthcard.app.scoring.videos import mark_video
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import add_label, label_of, load_labels
from helpers import ONE_ROUND, SAMPLES, fifthcard, json_lines

ROW = {"file": "row.jpg", "cards": ["9S", "6C", "4H", "10D"]}
LAID = {"cards": ROW["cards"]}
CLEAN = json.dumps(
    ROW | {"file": "in/é.jpg", "hidden": "QS", "face_down": 0, "source": "Zoë"}, ensure_ascii=False
)


@pytest.fixture
def labelled(tmp_path):
    def folder_of(*lines):
        for name in ("row.jpg", "three-cards.jpg", "row-chased.jpg", "one-round.mp4"):
            shutil.copy(SAMPLES / name, tmp_path)
        (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return tmp_path

    return folder_of


@pytest.mark.parametrize(
    ("changes", "outcome", "reason"),
    [
        ({}, "right", ""),
        ({"cards": "10D 4H 6C 9S", "start": "right"}, "right", ""),
        ({"file": "row-from-the-top.jpg", "layout": "column", "start": "top"}, "right", ""),
        ({"file": "five-cards.jpg", "region": [0, 0.1, 0.78, 0.9]}, "right", ""),
        ({"layout": "scatter", "loose_row": True}, "right", ""),
        ({"layout": "scatter"}, "wrong", "It named QS from 9S 6C 4H 10D, where no card should be named."),
        ({"hidden": "JS"}, "wrong", "It named QS from 9S 6C 4H 10D, where the label has JS."),
        ({"cards": "9S 4H 6C 10D"}, "wrong", "where the label has 10S"),
        ({"cards": "9S 6D 4H 10D"}, "wrong", "It trusted 6C, which the label lacks."),
        ({"file": "three-cards.jpg"}, "refused", "It read 9S 6C 4H, not 9S 6C 4H 10D. Only 3 cards"),
        ({"file": "cut-off.jpg", "cards": []}, "refused", "cut off or damaged"),
        ({"face_down": 1}, "refused", '"face_down" is 0, not 1.'),
    ],
)
def test_a_photo_is_marked(changes, outcome, reason):
    label = label_of(ROW | changes)
    mark = mark_photo(label, label.setup(), SAMPLES / label.file)
    assert (mark.outcome, reason in mark.reason) == (outcome, True), mark.reason


@pytest.mark.parametrize(
    ("rounds", "outcome", "reason"),
    [
        ([{"cards": "AC AD AH AS"}, LAID], "refused", "It never announced AC AD AH AS."),
        ([LAID | {"hidden": "4H"}], "wrong", "it named QS from 9S 6C 4H 10D"),
    ],
)
def test_a_video_is_marked(rounds, outcome, reason):
    label = label_of({"file": "one-round.mp4", "rounds": rounds})
    mark = mark_video(label, {}, SAMPLES / label.file)
    assert (mark.outcome, reason in mark.reason, mark.evidence is not None) == (outcome, True, True)


def test_a_cut_off_video_is_not_right(tmp_path):
    whole = ONE_ROUND.read_bytes()
    (tmp_path / "a.mp4").write_bytes(whole[: int(0.8 * len(whole))])
    label = label_of({"file": "a.mp4", "rounds": [LAID]})
    mark = mark_video(label, {}, tmp_path / "a.mp4")
    assert (mark.outcome, "cut off" in mark.reason) == ("refused", True)


def test_a_folder_is_totalled_by_source_and_its_failures_are_drawn_only_if_asked(labelled):
    folder = labelled(
        ROW | {"source": "hall"},
        ROW | {"source": "hall", "file": "three-cards.jpg"},
        {"file": "one-round.mp4", "rounds": [], "source": "home"},
    )
    before, done = set(folder.iterdir()), fifthcard("score", folder, cwd=folder)
    assert (done.returncode, set(folder.iterdir())) == (1, before)
    totals = [" ".join(line.split()) for line in done.stdout.splitlines()[-4:]]
    assert totals == ["right refused wrong", "hall 1 1 0", "home 0 0 1", "all 1 1 1"]

    done = fifthcard("score", folder, "--json", "--sheet", folder / "failures.png")
    assert [line["outcome"] for line in json_lines(done.stdout)] == ["right", "refused", "wrong"]
    assert cv2.imread(str(folder / "failures.png")).shape == (420, 960, 3)
    assert "labelled photos" in fifthcard("score", folder, "--sheet", folder / "row.jpg").stderr


def test_a_label_wins_over_a_flag_and_the_settings_stay_out(labelled, settings_file):
    settings_file.write_text("this is broken")
    chased = {"file": "row-chased.jpg", "cards": "2S 7D 7H KC"}
    folder = labelled(chased | {"hidden": "5S"}, chased | {"hidden": "3S", "convention": "standard"})
    assert fifthcard("score", folder, "--convention", "chased").returncode == 0


def test_what_a_show_saved_is_scored_as_it_is(tmp_path):
    for rules in (
        ("--convention", "chased", "--start", "right", "--no-cue"),
        ("--method", "berlekamp", "--region", "0,.1,1,.9"),
    ):
        fifthcard("demo", "--mute", "--save", tmp_path / "kept", *rules)
    done = fifthcard("score", tmp_path / "kept", "--json")
    lines = json_lines(done.stdout)
    # By these rules the clip has a wrong reveal, which only a recording can tell.
    assert [(line["file"][-3:], line["outcome"]) for line in lines] == [
        ("jpg", "right"),
        ("avi", "wrong"),
        ("jpg", "right"),
        ("avi", "wrong"),
    ]
    assert lines[0]["found"]["hidden"] == "JD"
    assert '"reader": 2 labels' in done.stderr


def test_a_label_that_the_first_release_saved_opens_whole(labelled):
    convention = {"order": "rank-first", "suits": "CHSD", "ace": "low", "anchor": "first", "count": "forward"}
    convention |= {"table": ["LMH", "LHM", "MLH", "MHL", "HLM", "HML"]}
    saved = {"version": 1, "file": "row-chased.jpg", "cards": ["2S", "7D", "7H", "KC"], "layout": "row"}
    saved |= {"face_down": 0, "complete": True, "deck": "standard", "source": "recorded", "hidden": "5S"}
    saved |= {"labelled_by": "reader", "start": "left", "method": "cheney", "convention": convention}
    assert fifthcard("score", labelled(saved)).returncode == 0


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (ROW | {"layout": "row."}, """In "layout": 'row.' is not one of row, column"""),
        (ROW | {"face_down": "two"}, "'two' is not a whole number."),
        (ROW | {"complete": "mostly"}, "'mostly' is not true or false."),
        (ROW | {"file": "gone.jpg"}, "There is no file gone.jpg"),
        (ROW | {"file": "a\0" * 900}, "There is no file"),
        (ROW | {"cards": ["9S", None]}, 'In "cards"'),
        (ROW | {"hidden": "QS KS"}, "not one card"),
        (ROW | {"refusal": "blurred"}, "doubtful-card"),
        (ROW | {"convention": {"camera": 0}}, "'camera' is not one of"),
        (ROW | {"method": "cheney", "deck": "numbered"}, "kleber"),
        (ROW | {"version": 2}, "a newer one"),
        (ROW | {"rounds": []}, "Only a video"),
        ({"file": "one-round.mp4", "cards": []}, 'A video needs "rounds"'),
        ({"file": "one-round.mp4", "rounds": [["9S"]]}, "Give each round as"),
        ({"file": "row.jpg"}, 'no "cards"'),
        ([ROW], "one object"),
    ],
)
def test_a_bad_label_is_named_by_line(labelled, line, fault):
    with pytest.raises(StoreError, match=r"labels\.jsonl, line 2: ") as raised:
        load_labels(labelled(ROW, line))
    assert fault in str(raised.value)


def test_bad_labels_are_all_told_before_anything_is_scored(labelled):
    done = fifthcard("score", labelled(ROW | {"layout": "row."}, ROW, *[{}] * 12))
    assert (done.returncode, done.stdout) == (2, "")
    assert all(words in done.stderr for words in ("line 1:", "line 11:", "And 3 more."))


def test_no_labels_are_no_pass(labelled, tmp_path):
    for folder, fault in ((labelled(), "is empty"), (tmp_path / "nowhere", "cannot be read")):
        with pytest.raises(StoreError, match=fault):
            load_labels(folder)


def test_a_misspelt_field_is_pointed_out(labelled, caplog):
    load_labels(labelled(ROW | {"notes": "mine"}, ROW | {"hiden": "JS"}))
    assert [message.partition(", ")[2] for message in caplog.messages] == [
        'line 2: "hiden" is ignored. Did you mean "hidden"?'
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"{CLEAN}\r\n\r\n".encode("utf-8-sig"),
        f"{CLEAN}\r\n".encode("utf-16"),
        f"\r  {CLEAN},\t".encode(),
        CLEAN.replace("/", "\\\\").replace("face_down", "Face Down").replace("10D", "td").encode(),
        CLEAN.replace("é", "e\N{COMBINING ACUTE ACCENT}").replace(": 0", ": 0.0").encode(),
        CLEAN.replace(": 0", ': "0"').encode(),
    ],
)
def test_labels_as_people_save_them_are_read_and_can_be_added_to(tmp_path, content):
    (tmp_path / "in").mkdir()
    shutil.copy(SAMPLES / "row.jpg", tmp_path / "in" / "é.jpg")
    (tmp_path / "labels.jsonl").write_bytes(content)
    add_label(tmp_path, json.loads(CLEAN))
    saved, added = ((each.file, each.cards, each.facts, each.source) for each in load_labels(tmp_path))
    assert saved == added


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rounds": [LAID | {"reveal": "QS"}], "cue": "card"}, ""),
        ({"rounds": [], "cue": True}, ""),
        ({"rounds": [], "One by one": "yes"}, ""),
        ({"rounds": [LAID], "cue": True, "keys": [{"at": 5, "key": "Space"}]}, ""),
        ({"rounds": [LAID | {"reveal": None}]}, "It took QS for the hidden card, where the label has none"),
        ({"rounds": [], "keys": [{"at": 1, "key": "e", "cards": "2C 2C"}]}, "entered at 1.0 s are refused"),
    ],
)
def test_a_video_is_played_as_its_label_says(fields, reason):
    mark = mark_video(label_of({"file": "one-round.mp4", **fields}), {}, ONE_ROUND)
    assert (mark.outcome, reason in mark.reason) == ("refused" if reason else "right", True)


def test_a_misspelt_field_is_pointed_out_in_a_round_too(labelled, caplog):
    load_labels(labelled({"file": "one-round.mp4", "rounds": [LAID | {"revael": "QS"}], "onebyone": True}))
    assert ('mean "reveal"' in caplog.text, 'mean "one_by_one"' in caplog.text) == (True, True)
