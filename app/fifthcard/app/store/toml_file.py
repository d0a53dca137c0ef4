"""A TOML file as people save and type it, whose faults are named by line."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from fifthcard.app.config.values import FieldError, plain, read_fields
from fifthcard.app.store.files import StoreError

_WINDOWS_PATH = re.compile(r"""(?im)^(\s*["']?act["']?\s*=\s*")([^"\n]*)(?=")""")
_ESCAPE = re.compile(r"\\(\\|u[0-9a-fA-F]{4})")


def key_for(table: Mapping[str, Any], name: str, normal: Callable[[str], str] = plain) -> str:
    """The user's own spelling of a key, if they have one."""
    return next((key for key in reversed(list(table)) if normal(key) == normal(name)), name)


def _with_backslashes_escaped(setting: re.Match[str]) -> str:
    is_as_pasted = "\\" in _ESCAPE.sub("", setting[2])
    return setting[1] + (setting[2].replace("\\", "\\\\") if is_as_pasted else setting[2])


def _tidied(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ").removesuffix("\n") + "\n"
    # An editor curls a quotation mark as it is typed, and leaves the other of the pair.
    text = re.sub(r'(?m)^([^#"\'\n=]*= *)["“”„]([^"\n]*)["“”](?= *(#.*)?$)', r'\1"\2"', text)
    text = _WINDOWS_PATH.sub(_with_backslashes_escaped, text)
    # TOML knows only lower-case true and false.
    return re.sub(r"(?im)^([^#\"'\n]*=\s*)(true|false)\b", lambda match: match[1] + match[2].lower(), text)


class TomlFile:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, _tidied(text)
        try:
            self.document = tomlkit.parse(self._text)
        except ParseError as fault:
            cause = str(fault).partition(" at line ")[0]
            raise self.broken(
                fault.line, f'{cause}. Each line reads name = value, with words in "quotes".'
            ) from None
        except RecursionError:
            raise self.broken(self.line_of(""), "Its brackets are nested too deeply.") from None
        except TOMLKitError as fault:
            key = re.search(r'"(.*)"', str(fault))
            raise self.broken(self.line_of(key[1] if key else "", last=True), str(fault)) from None

    def broken(self, line: int, cause: str) -> StoreError:
        return StoreError(
            f"{self._path}, line {line}: {cause} Mend the line or delete it; the file has not been changed."
        )

    def line_of(self, key: str, heading: str = "", last: bool = False) -> int:
        lines = list(enumerate(self._text.split("\n"), 1))
        headings = (number for number, line in lines if heading in line and line.lstrip().startswith("["))
        first = next(headings, 1) if heading else 1
        names_key = re.compile(rf"""\s*\[*\s*([\w-]+\.)?["']?{re.escape(key)}["']?\s*[=.\]]""")
        found = [number for number, line in lines if number >= first and names_key.match(line)] or [first]
        return found[-1 if last else 0]

    def fields(
        self, table: Mapping[str, Any], format_: type, heading: str = ""
    ) -> tuple[dict[str, Any], list[str]]:
        """As `read_fields`, for the table under a heading."""
        try:
            return read_fields(table, format_)
        except FieldError as error:
            raise self.broken(self.line_of(error.key, heading), str(error)) from None
