"""A TOML file as people save and type it, whose faults are named by line."""

import re
import tomllib
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from fifthcard.app.config.values import plain
from fifthcard.app.store.files import StoreError, write_atomically

LARGEST_FILE = 200_000

_WINDOWS_PATH = re.compile(r"""(?im)^(\s*["']?act["']?\s*=\s*")((?:\\.|[^"\\\n])*)(?=")""")
_ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
"""The others, such as the \\n of "acts\\new.toml", are likelier to be part of a Windows path."""
_FORM_OF_A_LINE = 'Each line reads name = value, with words in "quotes".'
_GIVE_IT_ONCE = "Give it only once: if it is a heading, first move its lines under the earlier one."
_MEND_IT = "Mend the line or delete it; the file has not been changed."


def key_for(table: Mapping[str, Any], name: str, normal: Callable[[str], str] = plain) -> str:
    """The user's own spelling of a key, if they have one."""
    return next((key for key in reversed(list(table)) if normal(key) == normal(name)), name)


def put(table: MutableMapping[str, Any], name: str, value: object) -> None:
    """None removes the key."""
    if value is None:
        table.pop(key_for(table, name), None)
    else:
        table[key_for(table, name)] = value


def _with_backslashes_escaped(setting: re.Match[str]) -> str:
    is_as_pasted = "\\" in _ESCAPE.sub("", setting[2])
    return setting[1] + (setting[2].replace("\\", "\\\\") if is_as_pasted else setting[2])


def _is_toml(text: str) -> bool:
    try:
        tomlkit.parse(text)
    except (TOMLKitError, RecursionError):
        return False
    return True


def _mended(line: str) -> str:
    line = line.replace("\N{NO-BREAK SPACE}", " ")
    # An editor curls a quotation mark as it is typed, and leaves the other of the pair.
    line = re.sub(r'^([^#"\'=]*= *)["“”„]([^"]*)["“”](?= *(#.*)?$)', r'\1"\2"', line)
    # TOML knows only lower-case true and false.
    line = re.sub(r"(?i)^([^#\"']*=\s*)(true|false)\b", lambda match: match[1] + match[2].lower(), line)
    return _WINDOWS_PATH.sub(_with_backslashes_escaped, line)


def _values(table: dict[str, Any]) -> dict[str, Any]:
    """Without empty tables: one that is written with dots vanishes with its last key."""
    inner = {key: _values(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}


class TomlFile(ABC):
    def __init__(self, path: Path, text: str) -> None:
        """But for a pasted path, what is TOML already is left alone: so names keep their every character."""
        self.path = path
        text = _WINDOWS_PATH.sub(_with_backslashes_escaped, text.removesuffix("\n"))
        lines = text.split("\n")
        if not _is_toml(text):
            lines = [line if _is_toml(line) else _mended(line) for line in lines]
        if fault := self._read(lines):
            raise StoreError(f"{path}, line {self._line_of(fault, lines)}: {fault} {_MEND_IT}")

    @abstractmethod
    def _take(self, written: dict[str, Any]) -> None:
        """Keeps what the file says. Raises a `ValueError` at the first mistake."""

    def _read(self, lines: list[str]) -> str:
        """Gives the fault, if there is one."""
        try:
            self.document = tomlkit.parse("\n".join(lines) + "\n")
            self._take(self.document.unwrap())
        except RecursionError:
            return "Its brackets are nested too deeply."
        except TOMLKitError as fault:
            cause = str(fault).partition(" at line ")[0].rstrip(".")
            return f"{cause}. {_GIVE_IT_ONCE if cause.endswith('already exists') else _FORM_OF_A_LINE}"
        except ValueError as fault:
            return str(fault)
        return ""

    def _line_of(self, fault: str, lines: list[str]) -> int:
        """The last setting or heading above which the file does not have that fault."""
        if not _is_toml(text := "\n".join(lines) + "\n"):
            try:  # tomlkit sees a repeated heading only lines later
                tomllib.loads(text)
            except (tomllib.TOMLDecodeError, RecursionError) as error:
                if place := re.search(r"at line (\d+), column \d+\)$", str(error)):
                    return int(place[1])
        cuts = [number for number, line in enumerate(lines) if number == 0 or "=" in line or "[" in line]
        after = bisect_left(cuts, True, key=lambda cut: self._read(lines[:cut]) == fault)
        return cuts[after - 1] + 1

    def save(self, private: bool = False) -> None:
        """The file is replaced only by one that opens, and holds what `document` does."""
        text = tomlkit.dumps(self.document)
        if re.search("[\ud800-\udfff]", text):
            raise StoreError(f"That name is not text, so it cannot be saved in {self.path}. Rename it.")
        with suppress(StoreError):
            read_back = type(self)(self.path, text).document.unwrap()
            if len(text.encode()) <= LARGEST_FILE and _values(read_back) == _values(self.document.unwrap()):
                return write_atomically(self.path, text.encode(), private)
        raise StoreError(
            f"{self.path} would not open properly with that change, so it has been left as it was. Make "
            "the change in the file itself."
        )
