"""A TOML file as people save and type it, whose faults are named by line."""

import codecs
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from fifthcard.protocol.errors import FifthcardError


def plain(key: str) -> str:
    return re.sub(r"[\s_]+", "-", key.strip().lower())


def key_for(table: Mapping[str, Any], name: str, normal: Callable[[str], str] = plain) -> str:
    """The user's own spelling of a key, if they have one."""
    return next((key for key in reversed(list(table)) if normal(key) == normal(name)), name)


class TomlFile:
    def __init__(self, path: Path, content: bytes, error: type[FifthcardError]) -> None:
        self._path, self._error = path, error
        self._text = self._tidied(content)
        try:
            self.document = tomlkit.parse(self._text)
        except ParseError as fault:
            cause = str(fault).partition(" at line ")[0]
            raise self.broken(
                fault.line, f'{cause}. Each line reads name = value, with words in "quotes".'
            ) from None
        except TOMLKitError as fault:
            key = re.search(r'"(.*)"', str(fault))
            raise self.broken(self.line_of(key[1] if key else "", last=True), str(fault)) from None

    def _tidied(self, content: bytes) -> str:
        try:
            text = content.decode(
                "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
            )
        except UnicodeDecodeError as fault:
            raise self.broken(
                content[: fault.start].count(b"\n") + 1, "It is not UTF-8 text: save it as UTF-8."
            ) from None
        text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ").removesuffix("\n") + "\n"
        # An editor curls a quotation mark as it is typed, and leaves the other of the pair.
        text = re.sub(r'(?m)^([^#"\'\n=]*= *)["“”„]([^"\n]*)["“”](?= *(#.*)?$)', r'\1"\2"', text)
        # TOML knows only lower-case true and false.
        return re.sub(
            r"(?im)^([^#\"'\n]*=\s*)(true|false)\b", lambda match: match[1] + match[2].lower(), text
        )

    def broken(self, line: int, cause: str) -> FifthcardError:
        return self._error(
            f"{self._path}, line {line}: {cause} Mend the line or delete it; the file has not been changed."
        )

    def line_of(self, key: str, heading: str = "", last: bool = False) -> int:
        lines = list(enumerate(self._text.split("\n"), 1))
        headings = (number for number, line in lines if heading in line and line.lstrip().startswith("["))
        first = next(headings, 1) if heading else 1
        names_key = re.compile(rf"""\s*\[*\s*([\w-]+\.)?["']?{re.escape(key)}["']?\s*[=.\]]""")
        found = [number for number, line in lines if number >= first and names_key.match(line)] or [first]
        return found[-1 if last else 0]

    def check_version(self, key: str, found: object, known: int) -> None:
        if str(found) != str(known):
            raise self.broken(
                self.line_of(key),
                f"This fifthcard reads version {known}, not {found}: a newer one may have written the file.",
            )
