"""The tally, those that earlier releases stored, and the bookmark beside it."""

import json
import os
import time

import pytest

from fifthcard.app.store import bookmark, json_file, tally
from hall import Hall


def tally_file(settings_file):
    return settings_file.with_suffix(".tally.json")


TRICK = {"row": ["9S", "6C", "4H", "10D"], "hidden": "QS", "coin": None}
EARLIER = {
    1: {"open_row": "9S 6C 4H 10D", "opened_at": 0.0},
    2: {"saved_at": 0.0, "bookmark": {"phase": "announced", "named": TRICK, "cards": TRICK["row"]}},
    3: {
        "saved_at": 0.0,
        "bookmark": {"round": {"phase": "named", "answer": {"trick": TRICK}}, "muted": True},
    },
}


@pytest.mark.parametrize("version", EARLIER)
@pytest.mark.parametrize(
    ("date", "tally"), [(time.strftime("%Y-%m-%d"), (8, 5, 1)), ("2020-01-01", (1, 0, 0))]
)
def test_an_earlier_tally_is_continued_on_its_own_day(hall, settings_file, version, date, tally):
    counts = {"version": version, "date": date, "rounds": 7, "right": 5, "wrong": 1}
    tally_file(settings_file).write_text(json.dumps(counts | EARLIER[version]))
    hall.start().show("row")
    assert (hall.start().tally, json.loads(tally_file(settings_file).read_text())["version"]) == (tally, 4)


def spoil(path):
    path.write_text(path.read_text().replace('"Named"', '"Of another release"'))


def cut_off(path):
    path.write_bytes(path.read_bytes()[:40])


def leave_for_ten_minutes(path):
    os.utime(path, (time.time() - 601,) * 2)


@pytest.mark.parametrize("mishap", [spoil, cut_off, leave_for_ten_minutes])
def test_a_bookmark_that_does_not_fit_is_dropped_and_the_tally_is_kept(hall, settings_file, mishap):
    hall.start("--cue").show("row").ask("cue")
    mishap(settings_file.with_suffix(".round.json"))
    hall.start("--cue")
    assert (hall.audience["hidden"], hall.tally, hall.operator["notices"]) == (None, (1, 0, 0), ())


@pytest.mark.parametrize(
    "text",
    [
        '{"version": 9}',
        '{"rounds": 2}',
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

    monkeypatch.setattr(json_file, "RETRY_EVERY_S", -1)
    with monkeypatch.context() as scanner:
        scanner.setattr(json_file, "write_atomically", locked)
        assert "cannot be saved (Access is denied)" in hall.start().show("row").operator["notices"][0]
    assert hall.wait(0.1).operator["notices"] == ()
    assert json.loads(settings_file.with_suffix(".tally.json").read_text())["rounds"] == 1


def test_a_second_stage_that_sits_idle_wipes_nothing(hall, monkeypatch):
    idle = Hall().start(camera=None)
    hall.start().show("row")
    monkeypatch.setattr(bookmark, "REFRESH_EVERY_S", -1)
    monkeypatch.setattr(json_file, "RETRY_EVERY_S", -1)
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
