import runpy
import sys
from types import SimpleNamespace

from fifthcard.app.show.commands import Key
from fifthcard.app.terminal import keys

LEFT, PAGE_DOWN = "\xe0K", "\x00Q"


class Console:
    """As the C runtime has it: the code of a special key waits where a character is also pushed back."""

    def __init__(self, *presses):
        self.presses, self.pushed_back = list(presses), ""

    def kbhit(self):
        return bool(self.presses)

    def getwch(self):
        press = self.pushed_back or self.presses.pop(0)
        self.pushed_back = press[1:]
        return press[0]

    def ungetwch(self, character):
        if self.pushed_back:
            raise OSError
        self.pushed_back = character


def test_a_letter_like_the_prefix_of_a_special_key_neither_takes_the_next_key_nor_waits(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setitem(sys.modules, "msvcrt", Console("n", LEFT, "à", "r", PAGE_DOWN, "à"))
        windows.setitem(sys.modules, "_winapi", SimpleNamespace())
        windows.setattr("os.fstat", lambda _: SimpleNamespace(st_mode=0))
        pressed = list(iter(runpy.run_path(keys.__file__)["key_presses"]().__next__, ""))
    letters = keys.SHOW_KEYS["n"], keys.SHOW_KEYS["r"]
    assert [keys.SHOW_KEYS[key] for key in pressed] == [letters[0], Key.BACK, letters[1], Key.CUE]
