"""Rounds are played to a real show, kept, and played again."""

import json
import os
import random
import re
import signal
import time

import cv2
import numpy as np
import pytest

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.recording import compression, recorder, rounds
from fifthcard.app.recording.folder import kept_rounds
from fifthcard.app.recording.playback import Playback
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.scoring.videos import mark_video
from fifthcard.app.show import commands
from fifthcard.app.show.commands import Enter, HandOver, Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.store import recordings
from fifthcard.app.store.avi import load_pictures
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import Label, label_of, load_labels, replace_label
from fifthcard.app.store.recordings import load_journal, load_readings
from fifthcard.protocol import Berlekamp, parse_cards
from fifthcard.protocol.cards import listed
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap
from helpers import PATIENCE_S, SAMPLES, fifthcard, json_lines, needs_posix, running
from phone import alone, sample, swapped, with_the_fifth

ROW = "9S 6C 4H 10D"


class Filmed:
    """A show with a recorder, to which pictures are shown at five a second."""

    def __init__(self, folder, saves_all=True, **setup):
        self.folder, self.recorder, self.at = folder, Recorder(folder), 0.0
        self.recorder.saves_all = saves_all
        self.engine = Engine(Setup(**{"start": "left"} | setup), listener=self.recorder.hear)

    def show(self, picture, seconds=1.6):
        picture = sample(picture) if isinstance(picture, str) else picture
        for _ in range(round(5 * seconds)):
            self.at += 0.2
            self.engine.step(Gap(self.at, "Lost: /home/me") if picture is None else Frame(self.at, picture))
        return self

    def press(self, command):
        self.engine.obey(command)
        return self

    def labels(self):
        self.recorder.__exit__()
        return [*reversed(kept_rounds(self.folder).values())]

    def marks(self):
        return [mark_video(label, {}, self.folder / label.file) for label in self.labels()]


@pytest.fixture
def filmed(tmp_path):
    return lambda **options: Filmed(tmp_path / "kept", **options).show("bare-table", 1)


def without_words(events):
    return [{name: value for name, value in event.items() if name != "message"} for event in events]


def moved_along(picture):
    """As the row lies in `with_the_fifth`."""
    four = with_the_fifth(picture)
    four[:, 752:] = sample("row")[:, :120].repeat(2, axis=1)[:, :208]
    return four


def test_each_round_is_a_recording_that_begins_with_what_the_show_knew(filmed):
    show = filmed().show(moved_along(sample("row"))).show(with_the_fifth(sample("row")), 4)
    show.show("bare-table").show("row-on-wood", 2.4)
    first, second = marks = show.marks()
    assert [(mark.outcome, mark.notes) for mark in marks] == [("right", [])] * 2
    assert first.label.written["rounds"] == [{"cards": ROW.split(), "hidden": "QS", "reveal": "QS"}]
    assert (first.label.labelled_by, second.label.labelled_by) == ("reveal", "reader")
    assert load_journal(show.folder / second.label.file).before.last_round.reveal == "QS"


def test_a_row_that_follows_hard_on_the_last_is_not_left_over_in_its_replay(filmed):
    show = filmed().show(moved_along(sample("row"))).show(with_the_fifth(sample("row")), 3)
    show.show(alone("back"), 1).show("row-on-wood", 2.4)
    assert [(mark.outcome, mark.notes) for mark in show.marks()] == [("right", [])] * 2


def test_the_round_after_one_with_no_reveal_has_the_laying_of_its_cards(filmed):
    show = filmed().show("row").show("bare-table", 5).show("row-on-wood", 2.4)
    times = [step.at for step in load_journal(show.folder / show.labels()[-1].file).steps]
    assert np.diff(times) == pytest.approx(0.2)


def test_a_minute_that_was_kept_with_no_cards_is_not_written_over_by_a_later_round(filmed):
    show = filmed(saves_all=False).show("bare-table", 3)
    show.recorder.keep()
    (label,) = show.show("bare-table", 6).show("row", 4).labels()
    assert (label.rounds, load_journal(show.folder / label.file).steps[0].at) == ((), 0.2)


def test_a_row_that_is_laid_soon_after_a_pause_is_not_left_over_in_its_replay(filmed):
    show = filmed().press(HandOver())
    show.engine.interrupt()
    show.show("bare-table", 1.6).press(Key.NEW_ROUND).show("bare-table", 1).show("row", 2.4)
    assert [(mark.outcome, mark.notes) for mark in show.marks()] == [("right", [])]


def test_a_round_is_kept_though_its_row_is_put_right_to_hold_the_card_that_was_turned_up(filmed):
    show = filmed().press(Enter(parse_cards(ROW))).press(Key.CELEBRATE).show("bare-table", 0.4)
    (label,) = show.press(Enter(parse_cards("QS 6C 4H 10D"))).show("bare-table", 0.4).labels()
    assert label.written["rounds"] == [{"cards": ["QS", "6C", "4H", "10D"], "hidden": "2S"}]


def test_whatever_stops_a_round_being_saved_is_told(filmed, monkeypatch):
    monkeypatch.setattr("fifthcard.app.recording.recorder.save_round", lambda *_: int("no number"))
    show = filmed().show("row")
    assert show.labels() == []
    assert "Rounds are not being saved" in show.recorder.state.notice


def test_the_shows_own_readings_are_used_only_until_the_reader_changes(filmed, monkeypatch):
    show = filmed().show("row")
    (label,) = show.labels()
    journal = load_journal(path := show.folder / label.file)
    blank = [as_jpeg(sample("bare-table"))] * len(journal.frame_times)
    path.write_bytes(recordings.packed(journal, blank, load_readings(path)))
    assert mark_video(label, {}, path).outcome == "right"
    monkeypatch.setattr(recordings, "_this_reader", lambda: 0)
    mark = mark_video(label, {}, path)
    assert (mark.reason, "does not give the events" in mark.notes[0]) == (f"It never announced {ROW}.", True)


def test_leftovers_stay_leftovers_in_a_replay(filmed):
    show = filmed(saves_all=False).show("row").press(commands.HandOver())
    show.engine.interrupt()
    show.recorder._current, show.recorder._ended = rounds.Round([]), None
    show.show("row", 3).recorder.keep()
    (mark,) = show.marks()
    assert (mark.outcome, mark.notes, mark.found) == ("right", [], {"rounds": []})


def test_a_wrong_order_is_the_assistants_slip(filmed):
    wrong, slip = (
        swapped(sample("row")),
        "The assistant slipped: 9S 4H 6C 10D sends 10S, but QS was turned up.",
    )
    (mark,) = filmed().show(moved_along(wrong)).show(with_the_fifth(wrong), 2.4).marks()
    assert (mark.outcome, mark.label.written["rounds"][0]["reveal"]) == ("right", "QS")
    assert f"{slip} They should have lain as {ROW}." in mark.notes


def test_a_row_that_was_read_backwards_fails_until_it_is_read_rightly(filmed):
    show = filmed(start="right").show(moved_along(sample("row"))).show(with_the_fifth(sample("row")), 2.4)
    (mark,) = show.marks()
    assert (mark.outcome, mark.reason.endswith("but QS was turned up.")) == ("wrong", True)
    mended = label_of({**mark.label.written, "start": "left"})
    assert mark_video(mended, {}, show.folder / mended.file).outcome == "right"


def test_a_card_that_had_to_be_entered_is_labelled_by_the_operator_and_fails(filmed):
    typed = "9S 6C KH 10D"
    show = (
        filmed().show("one-card-smeared").press(commands.Enter(parse_cards(typed))).show("one-card-smeared")
    )
    (mark,) = show.marks()
    assert (mark.outcome, mark.reason) == (
        "refused",
        f"It did not read {typed}: the cards had to be entered.",
    )
    labels = load_labels(show.folder)
    assert [(listed(each.cards or each.rounds[0]["cards"]), each.labelled_by) for each in labels] == [
        (typed, "operator")
    ] * 2


def test_a_correction_takes_the_place_of_the_row_that_was_named(filmed):
    show = filmed().show("row").press(commands.Enter(parse_cards("9S 7C 4H 10D"))).show("row", 0.4)
    (mark,) = show.marks()
    assert ([listed(each["cards"]) for each in mark.label.rounds], mark.outcome) == (
        ["9S 7C 4H 10D"],
        "wrong",
    )


def test_a_row_that_is_never_cued_is_kept_and_one_that_needed_its_key_can_be_made_to_fail(filmed):
    show = filmed(cue="card").show("row").show("bare-table", 7).show("row-on-wood", 2.4)
    never, keyed = show.press(Key.CUE).show("row-on-wood", 0.4).marks()
    assert (never.label.rounds, never.outcome, keyed.outcome) == ((), "right", "right")
    strict = label_of({**keyed.label.written, "keys": []})
    assert mark_video(strict, {}, show.folder / strict.file).reason == "It never announced JC 8D 10S 2H."


def test_the_coin_falls_the_same_way_in_a_replay(filmed):
    show = filmed(play="assistant", method=Berlekamp())
    for _ in range(8):
        show.press(commands.Enter(parse_cards("7C AD QH 3S 9S"))).show("bare-table", 0.2)
    (mark,) = show.marks()
    coins = {event.get("coin") for event in load_journal(show.folder / mark.label.file).events}
    assert (coins, mark.notes) == ({"H", "T"}, [])


def test_a_lost_camera_is_replayed_without_its_name(filmed):
    show = filmed(cue=True).show("row").show(None, 1).show("row").press(Key.CUE).show("row", 0.4)
    (mark,) = show.marks()
    content = (show.folder / mark.label.file).read_bytes()
    assert (mark.outcome, mark.notes, b"camera-back" in content, b"/home" in content) == (
        "right",
        [],
        True,
        False,
    )


def test_nothing_is_written_unless_asked_and_a_round_that_is_kept_early_is_completed(filmed):
    show = filmed(saves_all=False).show(moved_along(sample("row")))
    assert list(show.folder.iterdir()) == []
    show.recorder.keep()
    show.show(with_the_fifth(sample("row")), 3).show("bare-table").show("row-on-wood", 2.4)
    (label,) = show.labels()
    assert (str(label.rounds[0]["reveal"]), len(load_labels(show.folder))) == ("QS", 1)


def test_what_a_person_says_of_a_round_that_is_still_going_on_stands(filmed):
    show = filmed(saves_all=False).show(moved_along(sample("row")))
    show.recorder.keep()
    show.recorder._writer.submit(int).result()
    said = {"rounds": [{"cards": ["9S", "7C", "4H", "10D"]}], "keys": [], "labelled_by": "operator"}
    (label,) = kept_rounds(show.folder).values()
    replace_label(show.folder, label.file, label.written | said)
    (label,) = show.show(with_the_fifth(sample("row")), 3).labels()
    assert (listed(label.rounds[0]["cards"]), str(label.rounds[0]["reveal"]), label.keys) == (
        "9S 7C 4H 10D",
        "QS",
        (),
    )


def test_a_round_that_sticks_is_suggested_until_it_is_named(filmed):
    show = filmed(saves_all=False).show("three-cards", 4)
    assert show.recorder.state.suggestion == "stuck"
    assert show.show("row").recorder.state.suggestion == ""


def test_with_no_picture_there_is_nothing_to_keep():
    with Recorder() as recorder, pytest.raises(FifthcardError, match="no round to keep"):
        recorder.keep()


def test_only_the_last_minute_is_held_and_no_more_than_fits(filmed, monkeypatch):
    show = filmed(saves_all=False).show("bare-table", 90)
    held = show.recorder._current
    assert 59 < show.at - held.moments[0].step.at < 62
    monkeypatch.setattr(recorder, "MOST_BYTES", limit := 10 * held.playable[0].jpeg_bytes)
    show.show("bare-table", 3)
    assert 0.7 * limit < sum(each.jpeg_bytes for each in held.moments) < 1.3 * limit


def test_a_round_that_has_been_crowded_out_of_memory_ends_quietly(filmed, monkeypatch):
    show = filmed(saves_all=False).show(moved_along(sample("row")))
    monkeypatch.setattr(recorder, "MOST_BYTES", 1)
    show.show(with_the_fifth(sample("row")), 8)
    assert (show.engine.state.phase.is_right, show.labels()) == (True, [])


def test_pictures_are_compressed_again_only_as_far_as_is_needed(monkeypatch):
    noise = np.random.default_rng(0).integers(0, 30, sample("row").shape, np.uint8)
    jpegs = [cv2.imencode(".jpg", cv2.add(sample("row"), noise))[1].tobytes()] * 6
    monkeypatch.setattr(compression, "BYTES_A_MINUTE", limit := 3 * len(jpegs[0]))
    assert compression.within_limit(jpegs, 120) == jpegs
    assert 0.6 * limit < sum(map(len, compression.within_limit(jpegs, 30))) <= limit


def test_a_full_disk_gives_one_notice_and_loses_no_earlier_round(filmed, monkeypatch, caplog):
    def full(*_):
        raise OSError(28, "No space left on device")

    show = filmed().show("row").show("bare-table").show("row-on-wood", 2.4)
    show.recorder._writer.submit(monkeypatch.setattr, os, "fsync", full).result()
    before = set(show.folder.iterdir())
    show.show("bare-table").show("row-jumbo", 2.4)
    assert [mark.outcome for mark in show.marks()] == ["right"]
    assert (caplog.text.count("No space left"), set(show.folder.iterdir())) == (1, before)
    assert str(show.engine.state.phase.answer.trick.hidden) == "3H"


def test_another_program_plays_a_recording_at_its_own_times():
    path = SAMPLES / "with-keys.avi"
    video, times = cv2.VideoCapture(str(path)), []
    while video.read()[0]:
        times.append(video.get(cv2.CAP_PROP_POS_MSEC) / 1000)
    recorded = load_journal(path).frame_times
    assert times == pytest.approx([at - recorded[0] for at in recorded], abs=0.03)
    assert len(load_pictures(path)) == len(times)


@pytest.mark.parametrize("name", ["with-keys", "one-by-one", "must-wait"])
def test_a_recording_of_version_1_replays_to_its_own_events(name):
    done = fifthcard("replay", SAMPLES / f"{name}.avi", "--json")
    replayed, recorded = without_words(json_lines(done.stdout)), load_journal(SAMPLES / f"{name}.avi").events
    # Once the reader has changed, the pictures are read afresh, and an event may move a little.
    assert replayed == [event | {"at": pytest.approx(event["at"], abs=0.5)} for event in recorded]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"version":1', b'"version":2'),
        (b'"cue":"card"', b'"cue":"cart"'),
        (b'"what":"cue"', b'"what":"cut"'),
    ],
)
def test_a_damaged_or_newer_recording_is_explained(tmp_path, old, new):
    (path := tmp_path / "a.avi").write_bytes((SAMPLES / "with-keys.avi").read_bytes().replace(old, new))
    with pytest.raises(StoreError, match="damaged, or a newer fifthcard"):
        Playback(path, Label(file="a.avi"), {})


def test_a_recording_that_is_cut_off_is_not_right(tmp_path):
    (path := tmp_path / "a.avi").write_bytes((SAMPLES / "must-wait.avi").read_bytes()[:300_000])
    mark = mark_video(label_of({"file": "a.avi", "rounds": [], "cue": "card"}), {}, path)
    assert (mark.outcome, "cut off" in mark.reason) == ("refused", True)


def test_the_replay_page_says_what_the_proof_lacks_and_keeps_names_as_text(tmp_path):
    name = "a&b.avi" if os.name == "nt" else "<!--<script>.avi"
    (tmp_path / name).write_bytes((SAMPLES / "must-wait.avi").read_bytes())
    assert fifthcard("replay", name, "why.html", cwd=tmp_path).returncode == 0
    page = (tmp_path / "why.html").read_text(encoding="utf-8")
    replay = json.loads(re.search(r'id="replay">([^<]*)</script>', page)[1])
    last = replay["moments"][-1]
    assert (replay["name"], last["lacks"], len(last["backs"]), len(last["fifth_places"])) == (
        name,
        "cue",
        1,
        1,
    )
    assert "I did not see that face-down card put down" in last["status"]
    (tmp_path / "mine.html").write_text("mine")
    assert "may be your own work" in fifthcard("replay", name, "mine.html", cwd=tmp_path).stderr


@needs_posix
@pytest.mark.parametrize("seed", range(2))
def test_a_round_from_a_stream_replays_to_the_same_events_at_the_same_times(phone, tmp_path, seed):
    chance, url = random.Random(seed), phone.url.replace("//", "//me:secret@")
    with running("watch", url, "--json", "--mute", "--cue", "--save", tmp_path) as watch:
        watch.told("Watching")
        phone.show(*[sample("bare-table")] * 5, sample(chance.choice(["row", "row-on-wood", "row-jumbo"])))
        live = [watch.event()]
        for keys, answers in (
            (" ", 1),
            (chance.choice("12"), None),
            *((key, 1) for key in chance.sample("rc", 2)),
        ):
            time.sleep(chance.random() / 2)
            watch.type(keys)
            live.append(watch.event())
            while answers is None and live[-1]["event"] != "announce":
                live.append(watch.event())
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(PATIENCE_S) == 0
    (label,) = kept_rounds(tmp_path).values()
    replayed = fifthcard("replay", tmp_path / label.file, "--json")
    assert without_words(json_lines(replayed.stdout)) == without_words(live)
    for path in (path for path in tmp_path.iterdir() if path.is_file()):
        assert not re.search(rb"secret|127\.0\.0\.1|" + re.escape(bytes(tmp_path)), path.read_bytes())


def test_k_keeps_the_round_and_a_kill_leaves_it_whole(phone, settings_file):
    folder = settings_file.with_suffix(".rounds")
    with running("watch", phone.url, "--json", "--mute", "--no-cue", "--start", "left") as watch:
        watch.told("K keeps a round")
        phone.show(*[sample("bare-table")] * 3, sample("row"))
        assert (watch.event()["hidden"], folder.exists()) == ("QS", False)
        watch.type("k")
        watch.told("People may be in the picture")
    assert fifthcard("score", folder).returncode == 0
