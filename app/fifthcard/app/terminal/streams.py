"""Makes the standard streams safe to use, whatever they have been connected to."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

_SPELT_OUT = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\r\t"}


class OutputError(Exception):
    """Standard output takes no more."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"The output cannot be written ({cause.strerror}). Send it somewhere else.")
        # Windows calls a pipe whose reader has gone an invalid argument.
        self.reader_has_gone = cause.errno in (errno.EPIPE, errno.EINVAL)


class _PlainText:
    """A file's name or contents may hold escape codes, which a terminal would obey."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def _call(self, method: str, *arguments: str) -> Any:
        return getattr(self._stream, method)(*arguments)

    def write(self, text: str) -> Any:
        return self._call("write", text.translate(_SPELT_OUT))

    def flush(self) -> None:
        self._call("flush")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream or sys.stderr, name)


class _Output(_PlainText):
    def _call(self, method: str, *arguments: str) -> Any:
        if self._stream is None:
            raise OutputError(OSError(errno.EBADF, "it is closed"))
        try:
            return getattr(self._stream, method)(*arguments)
        except OSError as error:
            # Otherwise Python would complain again, as it flushed on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise OutputError(error) from None


@contextmanager
def standard_streams() -> Iterator[None]:
    """Within it, a failure to write to standard output raises `OutputError`."""
    # A closed stream's number would go to the next file opened, and a video be read as key presses.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(number)
    sys.stdin, sys.stderr = sys.stdin or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr, sys.stdin):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a file's name may hold anything
    output = _Output(sys.stdout)
    os.environ["PYTHON_COLORS"] = "0"  # or those of argparse would be spelt out
    with redirect_stdout(output), redirect_stderr(_PlainText(sys.stderr)):
        try:
            yield
        finally:
            output.flush()
