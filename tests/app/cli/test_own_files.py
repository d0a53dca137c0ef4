"""What the commands do to files that are the user's, and with what is written in them."""

import json
import shutil

import pytest

from fifthcard.app.cli import live, main
from fifthcard.app.store.settings import load_settings
from fifthcard.vision.sources.frames import Frame
from fifthcard.vision.sources.opening import Source
from helpers import SAMPLES, needs_posix
from phone import sample


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "row.jpg", tmp_path)
    (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "row.jpg", "cards": "AS"}))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((f"{sheet} mine.pdf", "mine.pdf") for sheet in ("crib", "puzzles", "poster", "deck --deck 2")),
        ("read row.jpg --annotate .", "row.annotated.jpg"),
        ("score . --sheet mine.png", "mine.png"),
    ],
)
def test_a_file_of_the_users_is_replaced_only_by_force(folder, capsys, caplog, command, name):
    (folder / name).write_bytes(b"mine")
    assert (main(command.split()), (folder / name).read_bytes()) == (2, b"mine")
    assert "--force" in capsys.readouterr().err + caplog.text
    assert main([*command.split(), "--force"]) < 2
    assert len((folder / name).read_bytes()) > 1000
    assert main(command.split()) < 2


@needs_posix
@pytest.mark.parametrize("command", ["score .", "read .", "decode --act bad.toml 9S 6C 4H 10D"])
def test_escape_codes_from_files_are_spelt_out(folder, capsys, command):
    (folder / "row.jpg").rename(folder / "\x1b[2J.jpg")
    (folder / "labels.jsonl").write_text(
        json.dumps({"file": "\x1b[2J.jpg", "cards": "AS", "source": "\x9b2J"})
    )
    (folder / "bad.toml").write_text('[show]\n"\\u001b[2J" = "x"\n')
    main(command.split())
    printed = "".join(capsys.readouterr())
    assert ("\\x1b[2J" in printed, {"\x1b", "\x9b"} & set(printed)) == (True, set())


@pytest.mark.parametrize(
    ("saved", "camera", "setting"),
    [
        ("", "C920", "terminal-camera"),
        ('browser-camera = "C920"', "http://127.0.0.1/v", "terminal-camera"),
        ('camera = "Other"', "C920", "camera"),
        ("", "http://127.0.0.1/v", "camera"),
    ],
)
def test_the_check_leaves_the_stage_on_the_browsers_camera(
    settings_file, monkeypatch, saved, camera, setting
):
    opened = []

    def open_source(named, realtime):
        opened.append(named)
        picture = sample("row-for-the-check")
        return Source((Frame(number / 10, picture) for number in range(60)), camera)

    monkeypatch.setattr(live, "open_source", open_source)
    settings_file.write_text(saved)
    main(["check", camera, "--mute"])
    assert load_settings().general.keys() - {"browser-camera"} == {setting}
    main(["check", "--mute"])
    assert opened == [camera, camera]
