"""Standard streams that are closed, full or abandoned, and shells that expand no wildcards."""

import errno
import io
import shutil
import subprocess
from pathlib import Path

import pytest

from fifthcard.app.cli import main
from helpers import FIFTHCARD, PATIENCE_S, SAMPLES, fifthcard, json_lines, needs_posix


def redirected(how, *arguments):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {how}', "sh", *FIFTHCARD, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )
    assert "Traceback" not in done.stderr
    assert "Exception" not in done.stderr
    return done


@needs_posix
@pytest.mark.parametrize("how", ["<&-", "<&- 2>&-"])
def test_a_closed_input_presses_no_keys(how):
    events = json_lines(redirected(how, "demo", "--json", "--mute").stdout)
    assert [event["event"] for event in events] == ["ready", "announce", "reveal", "clear"]


@needs_posix
@pytest.mark.parametrize("arguments", [["decode", "9S 6C 4H 10D"], ["read", SAMPLES / "row.jpg"], ["--help"]])
@pytest.mark.parametrize(("how", "cause"), [(">&-", "closed"), (">/dev/full", "No space")])
def test_an_output_that_takes_nothing_is_named(how, cause, arguments):
    if "/dev/full" in how and not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    done = redirected(how, *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_pipe_closed_on_windows_ends_quietly(tmp_path, monkeypatch, capsys):
    class Abandoned(io.TextIOWrapper):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Abandoned((tmp_path / "pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", pipe)
        assert main(["decode", "9S 6C 4H 10D"]) == 0
    assert capsys.readouterr().err == ""


def test_wildcards_are_expanded_where_the_shell_left_them(tmp_path):
    (folder := tmp_path / "show [1]").mkdir()
    for name in ("b.jpg", "a.jpg", "c.txt"):
        shutil.copy(SAMPLES / "row.jpg", folder / name)
    lines = json_lines(fifthcard("read", "--json", folder / "*.jpg", folder / "*.png").stdout)
    assert [(Path(line["file"]).name, line["hidden"]) for line in lines] == [
        ("a.jpg", "QS"),
        ("b.jpg", "QS"),
        ("*.png", None),
    ]
