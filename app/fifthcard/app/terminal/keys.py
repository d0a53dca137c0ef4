"""Key presses, read as they are made."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fifthcard.app.show.commands import LETTER_KEYS, Key

# An escape sequence is one key: the left arrow, ESC [ D, must not count as D.
keys_in = re.compile(r"\r\n|\x1b\[\[.|\x1b\[[0-9;]*.|\x1bO.|\x1b.|.", re.DOTALL).findall
_CLICKER = ("\x1b[6~", "\x1b[C", "\x1bOC", "\x1b[B", "\x1bOB")
"""Page Down, Right and Down."""
ENTER = ("\n", "\r", "\r\n")
BACKSPACE = ("\x7f", "\b")
SHOW_KEYS = {
    **dict.fromkeys((" ", *ENTER, *map(str.lower, _CLICKER)), Key.CUE),
    **dict.fromkeys(BACKSPACE, Key.TAKE_BACK),
    **LETTER_KEYS,
}
ESCAPE, END = "\x1b", ""
POLL_S = 0.05


class Line:
    """Text that is typed a key at a time, while the show goes on."""

    def __init__(self) -> None:
        self.text = ""

    def add(self, key: str) -> str | None:
        """The whole line, once Enter has ended it. Esc ends it empty."""
        if key in (*ENTER, ESCAPE):
            text, self.text = self.text, ""
            return "" if key == ESCAPE else text.strip()
        if key in BACKSPACE:
            self.text = self.text[:-1]
        elif key.isprintable():
            self.text += key
        return None


if sys.platform == "win32":
    import _winapi
    import msvcrt
    import stat
    import time

    def _poll_console() -> str:
        if not msvcrt.kbhit():
            time.sleep(POLL_S)
            return ""
        key = msvcrt.getwch()
        if key in "\x00\xe0":
            return _CLICKER[0] if msvcrt.getwch() in "QMP" else ""  # the same three keys
        return key

    def _poll_pipe() -> str | None:
        """It peeks first, since a read that waits cannot be ended."""
        try:
            if waiting := _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]:
                return os.read(0, waiting).decode(errors="replace")
        except OSError:
            return None
        time.sleep(POLL_S)
        return ""

    @contextmanager
    def _keyboard() -> Iterator[Callable[[], str | None]]:
        yield _poll_pipe if stat.S_ISFIFO(os.fstat(0).st_mode) else _poll_console

else:
    import select
    import termios
    import tty

    def _poll() -> str | None:
        """None once there will be no more."""
        try:
            if not select.select([0], [], [], POLL_S)[0]:
                return ""
            return os.read(0, 4096).decode(errors="replace") or None
        except OSError:
            return None

    def _in_foreground() -> bool:
        try:
            return os.tcgetpgrp(0) == os.getpgrp()
        except OSError:
            return True  # not our controlling terminal, so reading it cannot stop us

    @contextmanager
    def _keyboard() -> Iterator[Callable[[], str | None]]:
        if not os.isatty(0):
            yield _poll
        elif not _in_foreground():
            yield lambda: None
        else:
            before = termios.tcgetattr(0)
            try:
                tty.setcbreak(0)
                yield _poll
            finally:
                termios.tcsetattr(0, termios.TCSAFLUSH, before)


@contextmanager
def listening(take: Callable[[str], None]) -> Iterator[None]:
    """Calls `take`, on another thread, with each key that is pressed, and with `END` if no more can come."""
    stop = threading.Event()
    with _keyboard() as poll:

        def listen() -> None:
            while not stop.is_set() and (typed := poll()) is not None:
                for key in keys_in(typed):
                    take(key)
            take(END)

        listener = threading.Thread(target=listen, name="keys", daemon=True)
        listener.start()
        try:
            yield
        finally:
            stop.set()
            listener.join()
