import os
import select
import shutil
import signal
import subprocess
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.engine import Engine
from fifthcard.app.store.labels import load_labels
from fifthcard.app.store.settings import load_settings
from fifthcard.app.terminal.keys import SHOW_KEYS, key_presses, keys_in
from fifthcard.protocol.cards import listed
from fifthcard.vision.sources.frames import Frame, SourceError
from fifthcard.vision.sources.opening import open_source
from fifthcard.vision.sources.video import open_video
from helpers import (
    AT_ONCE,
    FIFTHCARD,
    ONE_ROUND,
    PATIENCE_S,
    SAMPLES,
    fifthcard,
    json_lines,
    needs_posix,
    running,
)
from phone import demo, sample

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
DEMO_EVENTS = ["announce QS", "reveal QS", "clear"]


def brief(events):
    return [f"{event['event']} {event.get('hidden') or event.get('card') or ''}".strip() for event in events]


def play(frames, **setup):
    show = api.Show(start="left", cue=False, **setup)
    return [event for number, frame in enumerate(frames) for event in show.feed(frame, number / 30)]


def test_the_demo_waits_for_its_cue_card_names_the_card_and_ignores_the_settings(settings_file):
    settings_file.write_text("this is broken")
    done = fifthcard("demo", "--mute")
    assert (done.returncode, "Put the fifth card face down" in done.stderr) == (0, True)
    assert "The queen of spades  (9S 6C 4H 10D)" in done.stdout


def test_an_eventful_performance_replays_the_same_every_time():
    events = json_lines(fifthcard("watch", SAMPLES / "two-rounds.mp4", "--json", "--mute").stdout)
    assert brief(events) == ["announce 2C", "reveal 2C", "clear", "announce 3H", "reveal 6C", "clear"]
    assert [event["correct"] for event in events if "correct" in event] == [True, False]
    assert events == [event.to_json() for event in api.watch(SAMPLES / "two-rounds.mp4")]


@pytest.mark.parametrize(
    "glitch", [np.zeros_like, lambda frame: cv2.blur(frame, (25, 25)), lambda _: sample("row-on-wood")]
)
def test_one_bad_picture_does_not_delay_the_answer(glitch):
    steady = [sample("row")] * 40
    (expected,), (event,) = play(steady), play([*steady[:12], glitch(steady[0]), *steady[13:]])
    assert (event.message, event.at) == ("The queen of spades", expected.at)


def test_movement_away_from_the_cards_holds_nothing_up():
    frames = [
        cv2.circle(sample("row").copy(), (20 * number, 50), 40, (90, 130, 200), -1) for number in range(36)
    ]
    assert [event.message for event in play(frames)] == ["The queen of spades"]


def test_a_bare_dark_cloth_ends_a_round_and_a_blackout_does_not():
    row = sample("row-four-colour") // 2
    bare = np.full_like(row, np.median(row))
    assert [event.event for event in play([row] * 36 + [bare] * 45)] == ["announce", "clear"]
    assert [event.event for event in play([row] * 36 + [row // 200] * 45 + [row] * 36)] == ["announce"]


def test_only_the_region_is_watched():
    assert [event.message for event in play([sample("five-cards")] * 36, region=(0, 0.1, 0.78, 0.9))] == [
        "The queen of spades"
    ]


def convert(path, *steps):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, steps), path], check=True)
    return path


@needs_ffmpeg
@pytest.mark.parametrize("kind", ["hevc", "rotated", "variable-rate"])
def test_phone_videos(tmp_path, kind):
    quickly = "-preset", "ultrafast"
    if kind == "hevc":
        video = convert(
            tmp_path / "a.mov", "-i", ONE_ROUND, "-c:v", "libx265", *quickly, "-x265-params", "log-level=none"
        )
    elif kind == "rotated":
        stored = convert(
            tmp_path / "stored.mp4", "-i", ONE_ROUND, "-vf", "transpose=1", *quickly
        ).read_bytes()
        # A phone stores the picture as its sensor lies, and a matrix that turns it upright.
        upright, turned = (
            [value.to_bytes(4, signed=True) for value in matrix]
            for matrix in ((65536, 0, 0, 0, 65536), (0, -65536, 0, 65536, 0))
        )
        header = stored.index(b"tkhd")
        (video := tmp_path / "видео ♠.MP4").write_bytes(
            stored[:header] + stored[header:].replace(b"".join(upright), b"".join(turned), 1)
        )
    else:
        video = convert(
            tmp_path / "a.mp4",
            "-i",
            ONE_ROUND,
            "-vf",
            r"select=gt(n\,45)+not(mod(n\,3))",
            "-vsync",
            "vfr",
            *quickly,
        )
    events, original = list(api.watch(video)), next(iter(api.watch(ONE_ROUND)))
    assert brief(event.to_json() for event in events) == DEMO_EVENTS
    assert events[0].at == pytest.approx(original.at, abs=0.25)


@pytest.mark.parametrize(("share", "events"), [(0.8, ["announce QS"]), (0.005, [])])
def test_a_cut_off_video_is_reported(tmp_path, share, events):
    whole = ONE_ROUND.read_bytes()
    (tmp_path / "a.mp4").write_bytes(whole[: int(share * len(whole))])
    done = fifthcard("watch", tmp_path / "a.mp4", "--json", "--mute")
    assert (done.returncode, brief(json_lines(done.stdout))[:1]) == (2, events)
    assert "cut off" in done.stderr


@needs_ffmpeg
def test_an_mkv_whose_sound_outlasts_its_picture_is_cut_off_only_if_it_is(tmp_path):
    silence = "-f", "lavfi", "-i", "anullsrc=duration=20"
    video = convert(tmp_path / "a.mkv", "-i", ONE_ROUND, *silence, "-c:v", "copy", "-c:a", "flac")
    assert sum(1 for _ in open_video(video)) == sum(1 for _ in open_video(ONE_ROUND))
    video.write_bytes((whole := video.read_bytes())[: len(whole) // 2])
    with pytest.raises(SourceError, match="cut off"):
        sum(1 for _ in open_video(video))


@pytest.mark.parametrize("fault", ["dropped", "stalled"])
def test_a_failing_stream_is_noticed_and_reopened_without_announcing_again(phone, fault):
    phone.show(sample("row"))
    with running("watch", phone.url, "--json", "--mute", *AT_ONCE) as watch:
        assert watch.event()["hidden"] == "QS"
        phone.fault = fault
        assert watch.event()["event"] == "camera-lost"
        phone.fault = None
        assert watch.event()["event"] == "camera-back"
        time.sleep(1.5)
        phone.show(sample("row-on-wood"))
        assert brief([watch.event(), watch.event()]) == ["clear", "announce 2C"]


def test_a_stream_of_identical_frames_gets_a_warning_and_still_takes_a_cue(phone):
    phone.show(sample("row"))
    phone.fault = "frozen"
    with running("watch", phone.url, "--json", "--mute", "--cue", "--start", "left") as watch:
        watch.told("not changing at all")
        watch.type(" ")
        assert brief([watch.event(), watch.event()]) == ["ready", "announce QS"]


def test_a_slow_reader_gets_the_newest_frame(phone):
    frames = open_source(phone.url).frames
    next(frames)
    phone.show(*[sample("bare-table")] * 5, sample("row-on-white"))
    time.sleep(3)
    assert next(frames).picture_bgr.mean() > 200
    frames.close()


def test_keys_drive_a_cued_show(phone):
    phone.show(sample("row"))
    with running("watch", phone.url, "--json", "--mute", "--cue", "--start", "left") as watch:
        assert watch.event().keys() == {"event", "at", "row"}
        watch.type("x\x1b[D\x1b[6~")
        assert brief([watch.event()]) == ["announce QS"]
        watch.type("RN")
        assert brief([watch.event(), watch.event()]) == ["repeat QS", "clear"]


def test_only_the_shows_keys_do_anything():
    def actions_in(typed):
        return [SHOW_KEYS[key] for key in map(str.lower, keys_in(typed)) if key in SHOW_KEYS]

    assert actions_in("\x1b[15~\x1bOR\x1b[1;2Db.q") == []
    assert actions_in("\x1b[D\x1b[5~") == ["back", "back"]
    assert actions_in(" \r\x1b[6~dNr") == ["cue", "cue", "cue", "reverse", "new-round", "repeat"]


@needs_posix
@pytest.mark.parametrize("fault", [None, "stalled"])
def test_ctrl_c_ends_it_cleanly(phone, fault):
    phone.show(sample("row"))
    with running("watch", phone.url, "--json") as watch:
        watch.event()
        phone.fault = fault
        time.sleep(0.3)
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(20) == 0


@needs_posix
def test_a_terminal_gets_a_status_line_and_is_left_as_it_was_found():
    import termios

    ours, theirs = os.openpty()
    before, shown = termios.tcgetattr(theirs), b""
    process = subprocess.Popen([*FIFTHCARD, "demo", "--mute"], stdin=theirs, stdout=theirs, stderr=theirs)
    try:
        while b"New round" not in shown and select.select([ours], [], [], PATIENCE_S)[0]:
            shown += os.read(ours, 4096)
        assert process.wait(PATIENCE_S) == 0
    finally:
        process.kill()
    assert b"\r9S 6C 4H 10D | left first | Waiting for the cards to lie still." in shown
    assert termios.tcgetattr(theirs) == before


@needs_posix
def test_keys_are_read_at_once_even_after_a_shell_has_had_the_terminal():
    import termios

    ours, theirs = os.openpty()
    usual, stdin = termios.tcgetattr(theirs), os.dup(0)
    os.dup2(theirs, 0)
    try:
        with closing(key_presses()) as keys:
            for key in "nr":
                assert next(keys) == ""
                os.write(ours, key.encode())
                assert select.select([0], [], [], PATIENCE_S)[0]
                assert (next(keys), next(keys)) == (key, "")
                termios.tcsetattr(theirs, termios.TCSANOW, usual)
    finally:
        os.dup2(stdin, 0)


def test_a_stuck_show_says_why_hints_and_keeps_the_frame(tmp_path, phone):
    phone.show(sample("three-cards"))
    with running(
        "watch", phone.url, "--json", "--mute", *AT_ONCE, "--hints", "--save", tmp_path / "kept"
    ) as watch:
        assert watch.event()["hint"] == "hint-missing"
        watch.told("Only 3 cards face up")
        phone.show(sample("row"))
        assert watch.event()["hidden"] == "QS"
    stuck = load_labels(tmp_path / "kept")[0]
    assert (stuck.file.endswith("-stuck.jpg"), listed(stuck.cards)) == (True, "9S 6C 4H")


def test_a_new_camera_asks_which_end_is_first_and_keeps_the_answer(phone):
    phone.show(cv2.flip(sample("row-and-cue-card"), -1))
    with running("watch", phone.url, "--json", "--mute") as watch:
        assert "Press 1 for the ten of diamonds, or 2 for the nine of spades" in watch.event()["message"]
        watch.type(" 2")
        assert (watch.event()["start"], watch.event()["hidden"]) == ("right", "QS")
    assert load_settings().for_camera(phone.url) == {"start": "right"}


def test_a_file_that_grew_from_the_right_names_the_flag_to_give(tmp_path):
    film = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (960, 540))
    for frame in demo(0, 5.5):
        film.write(cv2.flip(frame, -1))
    film.release()
    (asked,) = json_lines(fifthcard("watch", tmp_path / "a.avi", "--json", "--mute").stdout)
    assert "--start right for the nine of spades" in asked["message"]
    assert "queen of spades" in fifthcard("watch", tmp_path / "a.avi", "--mute", "--start", "right").stdout


def test_a_file_is_read_from_the_left_with_no_advice_about_cameras(tmp_path):
    film = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 4, (480, 270))
    for _ in range(20):
        film.write(cv2.resize(sample("row"), (480, 270), interpolation=cv2.INTER_AREA) // 4)
    film.release()
    done = fifthcard("watch", tmp_path / "a.avi", "--mute")
    assert "The queen of spades" in done.stdout
    assert [word for word in ("camera", "lamp", "guess") if word in done.stderr] == []


def test_a_still_table_is_read_once_a_second_however_the_camera_sways_and_the_lamps_flicker():
    engine, looks = Engine(Setup()), set()
    for number in range(300):
        swayed = np.roll(sample("row"), round(4 * np.sin(number / 5)), axis=1)
        engine.step(Frame(number / 30, cv2.convertScaleAbs(swayed, alpha=0.85 + 0.15 * np.sin(number))))
        looks |= {engine.state.last_read} if number >= 90 else set()
    assert (engine.state.phase.answer.trick.message, len(looks)) == ("The queen of spades", 8)


def test_worsening_light_is_warned_of(phone):
    phone.show(*[sample("row")] * 30, sample("row") // 5)
    with running("watch", phone.url, "--json", "--mute", *AT_ONCE) as watch:
        assert watch.event()["hidden"] == "QS"
        watch.told("Add a lamp")


def test_a_build_up_in_the_terminal_gives_the_clues_first_and_the_same_events():
    quick, built_up = (fifthcard("demo", "--mute", "--json", *flags) for flags in ([], ["--build-up"]))
    assert built_up.stdout == quick.stdout
    assert built_up.stderr.endswith("I see a black card…\n")
