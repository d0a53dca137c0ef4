"""They run in this process, so that the reader can be made to doubt a card."""

import os
import time

import pytest

from fifthcard.app.cli import live, main
from fifthcard.app.store.deck import StoredMemory
from fifthcard.vision.sources.frames import Frame
from fifthcard.vision.sources.opening import Source
from helpers import json_lines, needs_posix
from odd_deck import ROW, Doubter, laid

pytestmark = needs_posix


@pytest.fixture
def play(monkeypatch):
    """Runs a command on a script of cards to show for 1.6 s each, and of keys to type."""

    def frames(script, keyboard):
        at = 0
        for step in script:
            if isinstance(step, bytes):
                os.write(keyboard, step)
                time.sleep(0.15)
            for _ in range(8 * isinstance(step, str)):
                yield Frame(at := at + 0.2, laid(step))

    def run(command, *script, camera=None):
        stdin, (reading, keyboard) = os.dup(0), os.pipe()
        monkeypatch.setattr(live, "open_source", lambda *_: Source(frames(script, keyboard), camera))
        os.dup2(reading, 0)
        try:
            return main([*command.split(), "--mute", "--json"])
        finally:
            os.dup2(stdin, 0)
            for each in (stdin, reading, keyboard):
                os.close(each)

    return run


def names():
    return [each.name for each in StoredMemory().known]


def test_watch_keeps_a_card_that_was_entered_for_these_settings_only(play, monkeypatch, capfd, settings_file):
    Doubter(monkeypatch, "6C")
    play("watch", ROW, b"e9S 6X\n", ROW, b"E9s 6c 4h 10dd\x7f\r\n", ROW, f"{ROW} QS")
    errors = capfd.readouterr().err
    assert "'6x' is not a card" in errors and "I will remember the six of clubs." in errors
    play("watch", ROW)
    assert json_lines(capfd.readouterr().out)[0]["hidden"] == "QS"
    monkeypatch.setenv("FIFTHCARD_CONFIG", str(settings_file.with_name("other.toml")))
    assert names() == []


def test_the_deal_keeps_the_answers_and_they_can_be_forgotten(play, monkeypatch, capfd):
    Doubter(monkeypatch, "6C QS")
    play("check --deal --wait 3", "", "", b"six\nsix of clubs\njoker\n", "6C", "- QS")
    assert json_lines(capfd.readouterr().out)[-1]["value"] == 1
    assert (main(["memory", "--forget", "6c", "KH"]), names()) == (1, ["6C", "JOKER"])
    assert (main(["memory", "--forget", "6c"]), capfd.readouterr().out) == (0, "The joker: 1 picture\n")
    assert (main(["memory", "--forget", "all"]), names()) == (0, [])


def test_after_a_slow_answer_there_is_still_time_for_the_next_card(play, monkeypatch):
    Doubter(monkeypatch, "6C QS")
    play("check --deal --wait 3", "", "", "6C", "6C", b"6C\n", "6C", "QS", b"QS\n", "QS", camera="one")
    assert names() == ["6C", "QS"]


def test_an_answer_that_was_begun_for_one_card_is_not_given_to_the_next(play, monkeypatch):
    Doubter(monkeypatch, "6C QS")
    play("check --deal --wait 3", "", "", "6C", b"6", "6C", "QS", b"C\n", "QS", b"QS\n", "QS", camera="one")
    assert names() == ["QS"]
