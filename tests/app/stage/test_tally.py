"""The tally, and those that earlier releases stored."""

import json
import time

import pytest

from fifthcard.app.store import json_file, tally
from hall import CAMERA, Hall
from phone import sample


def tally_file(settings_file):
    return settings_file.with_suffix(".tally.json")


@pytest.mark.parametrize(("date", "rounds"), [(time.strftime("%Y-%m-%d"), 8), ("2020-01-01", 1)])
def test_a_version_1_tally_is_continued_on_its_own_day(hall, settings_file, date, rounds):
    tally_file(settings_file).write_text(
        f'{{"version": 1, "date": "{date}", "rounds": 7, "right": 5, "wrong": 1, '
        '"open_row": "", "opened_at": 0.0}'
    )
    hall.start().show("row")
    assert hall.start().tally[0] == rounds


def test_a_version_1_tally_resumes_its_open_row(hall, settings_file):
    stored = {"version": 1, "date": time.strftime("%Y-%m-%d"), "rounds": 7, "right": 5, "wrong": 1}
    tally_file(settings_file).write_text(
        json.dumps(stored | {"open_row": "9S 6C 4H 10D", "opened_at": time.time()})
    )
    hall.start().show("row")
    assert (hall.heard, hall.audience["hidden"], hall.tally) == ([], "QS", (7, 5, 1))


ROW, TRICK = ["9S", "6C", "4H", "10D"], {"row": ["9S", "6C", "4H", "10D"], "hidden": "QS", "coin": None}
NAMED = {"named": TRICK, "cards": ROW, "leftovers": ROW, "sighting": {"order": ROW, "start": "left"}}
REVEALED = NAMED | {"phase": "revealed", "turned_up": "QS", "leftovers": [*ROW, "QS"]}


def store_version_2(settings_file, **bookmark):
    direction = {"start": "left", "basis": "learnt", "laid_from": "left", "laying_misleads": False}
    blank = dict.fromkeys(("offered", "named", "advised", "turned_up", "sighting")) | {
        "cards": [],
        "leftovers": [],
    }
    rest = {"typed": False, "muted": True, "camera": CAMERA, "direction": direction | {"questioned_by": None}}
    counts = {"date": time.strftime("%Y-%m-%d"), "rounds": 3, "right": 1, "wrong": 0, "saved_at": time.time()}
    tally_file(settings_file).write_text(
        json.dumps({"version": 2, **counts, "bookmark": blank | rest | bookmark})
    )


@pytest.mark.parametrize(
    ("bookmark", "picture", "play", "scene"),
    [
        ({"phase": "waiting"}, "bare-table", "magician", "invite"),
        ({"phase": "ready", "offered": TRICK}, "row", "magician", "thinking"),
        ({"phase": "ready", "offered": TRICK, "typed": True}, "bare-table", "magician", "thinking"),
        ({"phase": "announced", **NAMED}, "row", "magician", "named"),
        ({"phase": "cleared", **NAMED, "leftovers": []}, "bare-table", "magician", "invite"),
        (REVEALED, "five-cards", "magician", "celebrate"),
        (
            {"phase": "peeked", "cards": [*ROW, "QS"], "leftovers": [*ROW, "QS"]},
            "five-cards",
            "magician",
            "mishap",
        ),
        ({"phase": "advised", "advised": TRICK}, "five-cards", "assistant", "advice"),
        ({"phase": "laid", "advised": TRICK, "cards": ROW, "leftovers": ROW}, "row", "assistant", "laid"),
        (REVEALED | {"advised": TRICK}, "five-cards", "assistant", "celebrate"),
    ],
)
def test_a_version_2_tally_opens_with_its_counts_and_its_round(
    hall, settings_file, bookmark, picture, play, scene
):
    store_version_2(settings_file, **bookmark)
    hall.picture = sample(picture)
    for _ in ("as it was stored", "as it was written again"):
        hall.start("--cue", "--play", play).wait(4)
        assert (hall.audience["scene"], hall.audience["muted"], hall.tally) == (scene, True, (3, 1, 0))
        hall.ask("mute").ask("mute")
    assert json.loads(tally_file(settings_file).read_text())["version"] == 3


def test_a_swept_round_of_version_2_may_still_be_revealed_and_its_guessed_direction_is_dropped(
    hall, settings_file
):
    store_version_2(settings_file, phase="cleared", **NAMED)
    hall.start_as_shipped().ask("celebrate")
    assert (hall.tally, hall.operator["start"]) == ((3, 2, 0), None)


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 9}',
        '{"version": 2, "bookmark": []}',
        "[]",
        "{",
        '{"version": 3, "rounds": "7"}',
        pytest.param('{"x": ' + "[" * 100_000, id="nested"),
    ],
)
def test_a_tally_that_cannot_be_read_is_left_alone(hall, settings_file, text):
    tally_file(settings_file).write_text(text)
    assert (hall.start().show("row").tally, tally_file(settings_file).read_text()) == ((1, 0, 0), text)


def test_one_failed_save_of_the_tally_does_not_end_the_saving(hall, settings_file, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(tally, "RETRY_EVERY_S", -1)
    with monkeypatch.context() as scanner:
        scanner.setattr(json_file, "write_atomically", locked)
        assert "cannot be saved (Access is denied)" in hall.start().show("row").operator["notices"][0]
    assert hall.wait(0.1).operator["notices"] == ()
    assert json.loads(settings_file.with_suffix(".tally.json").read_text())["rounds"] == 1


def test_a_second_stage_that_sits_idle_wipes_nothing(hall, monkeypatch):
    idle = Hall().start(camera=None)
    hall.start().show("row")
    monkeypatch.setattr(tally, "REFRESH_EVERY_S", -1)
    assert idle.wait(0.2).tally == (1, 0, 0)
    hall.start().wait()
    assert (hall.tally, hall.heard, hall.audience["hidden"]) == ((1, 0, 0), ["QS"], "QS")


def test_two_stages_add_their_rounds_together(hall):
    other = Hall().start()
    hall.start().show("row")
    other.show("row-on-wood").ask("celebrate")
    assert hall.ask("celebrate").tally == (2, 2, 0)


def test_a_round_across_midnight_is_a_round_of_the_new_day(hall, monkeypatch):
    hall.start().show("row")
    monkeypatch.setattr(tally, "_today", lambda: "2999-01-01")
    assert hall.ask("celebrate").tally == (1, 1, 0)
