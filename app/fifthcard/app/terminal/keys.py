"""Key presses, read as they are made."""

import os
import re
import sys
import time
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any

from fifthcard.app.show.commands import LETTER_KEYS, Key

# An escape sequence is one key: the left arrow, ESC [ D, must not count as D.
keys_in = re.compile(r"\r\n|\x1b\[\[.|\x1b\[[0-9;]*.|\x1bO.|\x1b.|.", re.DOTALL).findall
_FORWARD = ("\x1b[6~", "\x1b[C", "\x1bOC", "\x1b[B", "\x1bOB")
_BACK = ("\x1b[5~", "\x1b[D", "\x1bOD", "\x1b[A", "\x1bOA")
"""A clicker's keys: Page Down, Right and Down; and Page Up, Left and Up."""
ENTER = ("\n", "\r", "\r\n")
BACKSPACE = ("\x7f", "\b")
SHOW_KEYS = {
    **dict.fromkeys((" ", *ENTER, *map(str.lower, _FORWARD)), Key.CUE),
    **dict.fromkeys(map(str.lower, _BACK), Key.BACK),
    **dict.fromkeys(BACKSPACE, Key.TAKE_BACK),
    **LETTER_KEYS,
}
ESCAPE = "\x1b"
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

    _SCAN_CODES = dict.fromkeys("QMP", _FORWARD[0]) | dict.fromkeys("IKH", _BACK[0])

    def _special_key() -> str:
        """Its prefix is also the letter à, after which no code comes, and the show must not wait for one."""
        with suppress(OSError):  # a code is waiting
            msvcrt.ungetwch(" ")
        return _SCAN_CODES.get(msvcrt.getwch(), "")

    class _Keyboard:
        def typed(self) -> str:
            if stat.S_ISFIFO(os.fstat(0).st_mode):
                waiting = _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))[0]
                return os.read(0, waiting).decode(errors="replace") if waiting else ""
            typed = ""
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                typed += _special_key() if key in "\x00\xe0" else key
            return typed

        def close(self) -> None:
            """Its console is never changed."""

else:
    import select
    import termios
    import tty

    def _in_foreground() -> bool:
        """A job in the background is stopped if it touches its terminal."""
        try:
            return os.tcgetpgrp(0) == os.getpgrp()
        except OSError:
            return True  # it is no terminal, or not its own

    class _Keyboard:
        _usual_mode: list[Any] | None = None

        def typed(self) -> str:
            if not _in_foreground():
                return ""
            # After Ctrl-Z, the shell has put the terminal back to whole lines.
            if os.isatty(0) and (mode := termios.tcgetattr(0))[tty.LFLAG] & termios.ICANON:
                self._usual_mode = mode
                tty.setcbreak(0, termios.TCSANOW)
            if not select.select([0], [], [], 0)[0]:
                return ""
            if not (typed := os.read(0, 4096)):
                raise EOFError
            return typed.decode(errors="replace")

        def close(self) -> None:
            if self._usual_mode and os.isatty(0) and _in_foreground():
                termios.tcsetattr(0, termios.TCSAFLUSH, self._usual_mode)


def key_presses(waits: bool = False) -> Generator[str, None, None]:
    """Until no more can come. Unless it `waits`, it gives "" after those that have been pressed so far."""
    with suppress(EOFError, OSError), closing(_Keyboard()) as keyboard:
        while True:
            yield from keys_in(keyboard.typed())
            if waits:
                time.sleep(POLL_S)
            else:
                yield ""
