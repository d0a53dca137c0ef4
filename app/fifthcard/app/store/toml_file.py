"""A TOML file as people save and type it, whose faults are named by line."""

import re
import tomllib
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import Item

from fifthcard.app.config.values import FieldError, plain, read_fields
from fifthcard.app.store.files import StoreError, write_atomically

_WINDOWS_PATH = re.compile(r"""(?im)^(\s*["']?act["']?\s*=\s*")((?:\\.|[^"\\\n])*)(?=")""")
_ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
"""The others, such as the \\n of "acts\\new.toml", are likelier to be part of a Windows path."""
_FORM_OF_A_LINE = 'Each line reads name = value, with words in "quotes".'
_GIVE_IT_ONCE = "Give it only once: if it is a heading, first move its lines under the earlier one."


def key_for(table: Mapping[str, Any], name: str, normal: Callable[[str], str] = plain) -> str:
    """The user's own spelling of a key, if they have one."""
    return next((key for key in reversed(list(table)) if normal(key) == normal(name)), name)


def _with_backslashes_escaped(setting: re.Match[str]) -> str:
    is_as_pasted = "\\" in _ESCAPE.sub("", setting[2])
    return setting[1] + (setting[2].replace("\\", "\\\\") if is_as_pasted else setting[2])


def _with_path_escaped(text: str) -> str:
    return _WINDOWS_PATH.sub(_with_backslashes_escaped, text)


def quoted_path(path: str) -> Item:
    """With only the escapes that are not taken for a pasted backslash."""
    return tomlkit.value('"' + re.sub(r'["\\\0-\x1f\x7f]', lambda odd: f"\\u{ord(odd[0]):04x}", path) + '"')


def _is_toml(text: str) -> bool:
    try:
        tomlkit.parse(text)
    except (TOMLKitError, RecursionError):
        return False
    return True


def _holds(text: str, keys: tuple[str, ...]) -> bool:
    with suppress(tomllib.TOMLDecodeError, KeyError):
        return reduce(getitem, keys, tomllib.loads(text)) is not None
    return False


def _mended(line: str) -> str:
    line = line.replace("\N{NO-BREAK SPACE}", " ")
    # An editor curls a quotation mark as it is typed, and leaves the other of the pair.
    line = re.sub(r'^([^#"\'=]*= *)["“”„]([^"]*)["“”](?= *(#.*)?$)', r'\1"\2"', line)
    # TOML knows only lower-case true and false.
    line = re.sub(r"(?i)^([^#\"']*=\s*)(true|false)\b", lambda match: match[1] + match[2].lower(), line)
    return _with_path_escaped(line)


def _as_toml(text: str) -> str:
    """But for a pasted path, what is TOML already is left alone: so names keep their every character."""
    text = _with_path_escaped(text.removesuffix("\n") + "\n")
    if _is_toml(text):
        return text
    return "\n".join(line if _is_toml(line) else _mended(line) for line in text.split("\n"))


def _line_at_fault(text: str, fault: TOMLKitError) -> int:
    """tomlkit sees a repeat only lines later, and counts a line separator inside a name as a line."""
    try:
        tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        if place := re.search(r"at line (\d+), column \d+\)$", str(error)):
            return int(place[1])
    return fault.line if isinstance(fault, ParseError) else 1


class TomlFile(ABC):
    def __init__(self, path: Path) -> None:
        self._path, self._text = path, _as_toml(self._read(path))
        try:
            self.document = tomlkit.parse(self._text)
        except RecursionError:
            raise self.broken(1, "Its brackets are nested too deeply.") from None
        except TOMLKitError as fault:
            cause = str(fault).partition(" at line ")[0].rstrip(".")
            remedy = _GIVE_IT_ONCE if cause.endswith("already exists") else _FORM_OF_A_LINE
            raise self.broken(_line_at_fault(self._text, fault), f"{cause}. {remedy}") from None

    @abstractmethod
    def _read(self, path: Path) -> str: ...

    def save(self, private: bool = False) -> None:
        """The file is replaced only by one that opens, and holds what `document` does."""
        try:
            content = tomlkit.dumps(self.document).encode()
        except UnicodeEncodeError:
            raise StoreError(
                f"That name is not text, so it cannot be saved in {self._path}. Rename it."
            ) from None
        write_atomically(self._path, content, private, self._check_copy)

    def _check_copy(self, copy: Path) -> None:
        with suppress(StoreError):
            if type(self)(copy).document.unwrap() == self.document.unwrap():
                return
        raise StoreError(
            f"{self._path} would not open properly with that change, so it has been left as it was. Make "
            "the change in the file itself."
        )

    def broken(self, line: int, cause: str) -> StoreError:
        return StoreError(
            f"{self._path}, line {line}: {cause} Mend the line or delete it; the file has not been changed."
        )

    def line_of(self, *keys: str) -> int:
        """The last line to name the key before the text above it holds it, under those headings."""
        lines = self._text.split("\n")
        naming = [number for number, line in enumerate(lines) if keys[-1] in line] or [0]
        after = bisect_left(naming, True, key=lambda number: _holds("\n".join(lines[:number]), keys))
        return naming[max(after - 1, 0)] + 1

    def fields(self, format_: type, *headings: str) -> tuple[dict[str, Any], list[str]]:
        """As `read_fields`, for the table under those headings."""
        try:
            return read_fields(reduce(getitem, headings, self.document.unwrap()), format_)
        except FieldError as error:
            raise self.broken(self.line_of(*headings, error.key), str(error)) from None
