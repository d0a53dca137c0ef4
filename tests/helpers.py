import io
import json
import logging
import os
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from fifthcard.app.cli import main

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "samples"
ONE_ROUND = SAMPLES / "one-round.mp4"
SHARED = ROOT.parent / "shared"
FIFTHCARD = [sys.executable, "-c", "import sys; from fifthcard.app.cli import main; sys.exit(main())"]
AT_ONCE = "--no-cue", "--start", "left"
"""For tests of other things: a row is named as soon as it lies still."""
PATIENCE_S = 60
"""Only ever a limit on a hang: no test measures speed."""

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the photos and vectors in ../shared are absent"
)
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def in_a_process(*arguments, typed="", **options):
    command = [*FIFTHCARD, *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fifthcard(*arguments, **options):
    """Starting Python takes longer than most commands do, so they run in this process if they can."""
    if options:
        return in_a_process(*arguments, **options)
    output, errors = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(output),
        redirect_stderr(errors),
        patch.object(sys, "stdin", io.StringIO()),
        patch.object(logging.root, "handlers", []),
    ):
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
    return subprocess.CompletedProcess(arguments, status, output.getvalue(), errors.getvalue())


def json_lines(text):
    return [json.loads(line) for line in text.splitlines() if line.strip()]


class Running:
    """A command that is still going, whose output is read a line at a time."""

    def __init__(self, process):
        self.process = process
        self._lines, self._remarks, self.errors = queue.Queue(), queue.Queue(), []
        threading.Thread(target=lambda: [*map(self._lines.put, process.stdout)], daemon=True).start()
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self):
        for line in self.process.stderr:
            self.errors.append(line)
            self._remarks.put(line)

    def told(self, words):
        """Waits for these words on standard error."""
        while words not in self._remarks.get(timeout=PATIENCE_S):
            pass

    def line(self):
        return self._lines.get(timeout=PATIENCE_S).strip()

    def event(self):
        return json.loads(self.line())

    def type(self, keys):
        self.process.stdin.write(keys)
        self.process.stdin.flush()


@contextmanager
def running(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*FIFTHCARD, *map(str, arguments)], encoding="utf-8", **pipes)
    command = Running(process)
    try:
        yield command
    finally:
        process.kill()
        process.wait()
    command.listener.join(PATIENCE_S)
    assert "Traceback" not in (errors := "".join(command.errors)), errors
