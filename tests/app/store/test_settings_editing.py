import random
import stat
import subprocess
import sys

import pytest

from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings import load_settings, save_settings
from fifthcard.vision.sources.names import stream_name
from helpers import needs_posix
from odd_text import odd_text

CAMERAS = [
    'cameras.C920.start = "right" # mine\n',
    'cameras.C920.start = "right" # mine\nsettle = 1\ncameras.Other.start = "top"\n',
    'cameras = { C920 = { start = "right" } } # mine\n',
    'cameras.C920 = { start = "right" } # mine\n',
    '"Cameras".c920.Start = "right" # mine\n',
]
HEADINGS = [
    '[cameras]\nC920.start = "right" # mine\nOther.start = "top"\n',
    '[cameras]\n# mine\nC920 = { start = "right" }\n',
    '[cameras] # mine\n[cameras.C920]\nstart = "right"\n',
    '[cameras.C920]\nstart = "right" # mine\n[cameras.Other]\nstart = "top"',
]
LAYOUTS = [
    *(text for cameras in CAMERAS for text in (cameras + "cue = true\n", "cue = true\n" + cameras, cameras)),
    *(before + heading for heading in HEADINGS for before in ("", "cue = true\n")),
    'cameras.C920.start = "right" # mine\ncue = true\n[cameras.Other]\nstart = "top"\n',
    "cameras = {} # mine\ncue = true",
    "# mine",
]
CHANGES = [
    {"start": "left"},
    {"region": (0.0, 0.0, 0.5, 0.5)},
    {"hints": True},
    {"cue": None},
    {"start": "top", "cue": False},
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_save_changes_nothing_else_however_the_file_is_laid_out(settings_file, text):
    chance = random.Random(text)
    for first in CHANGES:
        settings_file.write_text(text)
        for changes in (first, *chance.sample(CHANGES, 2)):
            before, camera = load_settings(), chance.choice(["C920", "C920", "New.one"])
            general, cameras = dict(before.general), {name: dict(own) for name, own in before.cameras.items()}
            for name, value in changes.items():
                table = cameras.setdefault(camera.casefold(), {}) if name in ("start", "region") else general
                table[name] = value
            save_settings(changes, camera)
            after = load_settings()
            assert after.general == {name: value for name, value in general.items() if value is not None}
            assert after.cameras == cameras
            assert "# mine" in settings_file.read_text()


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_cameras_only_setting_can_be_removed_however_the_file_is_laid_out(settings_file, text):
    settings_file.write_text(text)
    save_settings({"start": None}, "C920")
    assert "start" not in load_settings().for_camera("C920")


def test_two_programs_saving_at_once_lose_nothing():
    script = (
        "import sys; from fifthcard.app.store.settings import save_settings\n"
        "for number in range(15): save_settings({'start': 'top'}, f'{sys.argv[1]} {number}')"
    )
    savers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [saver.wait() for saver in savers] == [0, 0]
    assert len(load_settings().cameras) == 30


@needs_posix
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_new_file_is_private_and_an_old_one_keeps_its_permissions(settings_file, mode):
    save_settings({"cue": True})
    assert stat.S_IMODE(settings_file.stat().st_mode) == 0o600
    settings_file.chmod(mode)
    save_settings({"cue": False})
    assert stat.S_IMODE(settings_file.stat().st_mode) == mode


def test_a_camera_that_may_be_its_own_twin_gets_no_direction():
    save_settings({"start": "right"}, "C920", twins=["C920 (2)"])
    settings = load_settings()
    assert settings.for_camera("C920", ["C920 (2)"]) == {"start": "right"}
    assert settings.for_camera("C920") == {}


@pytest.mark.parametrize(
    "address", ["http://host/v?pwd=Secret", "http://me:a#b@host/v", "http://me:a/b@host/v"]
)
def test_a_stream_saved_under_a_name_with_its_password_keeps_its_direction(settings_file, address):
    settings_file.write_text(f'version = 1\n[cameras."{address}"]\nstart = "right"\n')
    assert load_settings().for_camera(stream_name(address)) == {"start": "right"}
    save_settings({"start": "top"}, stream_name(address))
    assert list(load_settings().cameras.values()) == [{"start": "top"}]


@needs_posix
@pytest.mark.parametrize(
    ("address", "mode"),
    [("http://me:secret@host/v", 0o600), ("http://host/v?pwd=secret", 0o600), ("http://host/v", 0o644)],
)
@pytest.mark.parametrize("setting", ["camera", "terminal-camera"])
def test_a_file_that_is_given_a_password_becomes_private(settings_file, setting, address, mode):
    settings_file.write_text("cue = true\n")
    settings_file.chmod(0o644)
    save_settings({setting: address})
    assert stat.S_IMODE(settings_file.stat().st_mode) == mode


def test_a_name_that_is_not_text_is_refused_and_nothing_is_lost(settings_file):
    save_settings({"cue": True})
    with pytest.raises(StoreError, match="not text"):
        save_settings({"camera": "C920 \ud800"})
    assert load_settings().general == {"cue": True}


def test_whatever_is_saved_loads_back_the_same(settings_file):
    chance = random.Random(0)
    for _ in range(100):
        settings_file.write_text(chance.choice(["", *LAYOUTS]))
        camera, name = odd_text(chance), f"a{odd_text(chance)}z"
        act = settings_file.parent / odd_text(chance).replace("\0", "_")
        meant = dict(load_settings().general)
        for changes in ({"start": "top", "camera": name}, {"region": (0, 0, 0.5, 1), "act": act}):
            save_settings(changes, camera)
            meant |= changes
            assert load_settings().for_camera(camera) == meant


@pytest.mark.parametrize("first", ["Caméra FaceTime HD", "CAME\u0301RA FaceTime HD"])
def test_a_camera_that_was_given_two_headings_has_the_settings_of_both(settings_file, first):
    name = "Caméra FaceTime\xa0HD"
    settings_file.write_text(
        f'version = 1\n\n[cameras."{first}"]\nstart = "left"\nregion = [0, 0, 0.5, 1]\n\n'
        f'[cameras."{name}"]\nstart = "right"\n',
        encoding="utf-8",
    )
    assert load_settings().for_camera(name) == {"start": "right", "region": (0, 0, 0.5, 1)}
    save_settings({"start": "top", "region": None}, name)
    assert load_settings().for_camera(name) == {"start": "top"}


@pytest.mark.parametrize("changes", [{"camera": "\xa0"}, {"settle": 1000}])
def test_a_file_is_never_replaced_by_one_that_would_not_open(settings_file, changes):
    settings_file.write_text("cue = true\n")
    with pytest.raises(StoreError, match="left as it was"):
        save_settings(changes)
    assert settings_file.read_text() == "cue = true\n"
    assert not list(settings_file.parent.glob("*.part"))


def test_nor_by_one_that_says_something_else(settings_file, monkeypatch):
    settings_file.write_text("cue = true\n")
    monkeypatch.setattr("tomlkit.dumps", lambda _: "hints = true\n")
    with pytest.raises(StoreError, match="left as it was"):
        save_settings({"hints": True})
    assert settings_file.read_text() == "cue = true\n"
