"""The user's settings file. Only the command line loads it."""

import codecs
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs
import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from fifthcard.app.config.options import CAMERA_OPTIONS, PARSERS, Options
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.names import model_of, stream_name

VERSION = 1


class SettingsError(FifthcardError, ValueError):
    """The file cannot be used, and has been left as it is."""


def settings_path() -> Path:
    named = os.environ.get("FIFTHCARD_CONFIG")
    return (
        Path(named).expanduser()
        if named
        else platformdirs.user_config_path("fifthcard", appauthor=False) / "settings.toml"
    )


@dataclass(frozen=True)
class Settings:
    general: Options = field(default_factory=dict)
    cameras: Mapping[str, Options] = field(default_factory=dict)

    def for_camera(self, name: str | None, twins: Sequence[str] = ()) -> dict[str, Any]:
        """A photo or a file has no camera, and gets nothing that describes one.

        Nor does a camera that may have come by its name only because another of its model is unplugged.
        """
        if name is None:
            return dict(self.general)
        key, absent = camera_key(name), self.cameras.keys() - map(camera_key, twins)
        in_doubt = any(other > key and model_of(other) == model_of(key) for other in absent)
        return {**self.general, **({} if in_doubt else self.cameras.get(key, {}))}


def camera_key(name: str) -> str:
    return (stream_name(name) if "://" in name else name).casefold()


def plain(key: str) -> str:
    return re.sub(r"[\s_]+", "-", key.strip().lower())


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = self._read()
        try:
            self.document = tomlkit.parse(self._text)
        except ParseError as error:
            cause = str(error).partition(" at line ")[0]
            raise self._broken(
                error.line, f'{cause}. Each line reads name = value, with words in "quotes".'
            ) from None
        except TOMLKitError as error:
            key = re.search(r'"(.*)"', str(error))
            raise self._broken(self._line_of(key[1] if key else "", last=True), str(error)) from None

    def _read(self) -> str:
        try:
            raw = self._path.read_bytes()
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise SettingsError(
                f"The settings in {self._path} cannot be read ({error.strerror}). Set FIFTHCARD_CONFIG to "
                "another file."
            ) from None
        try:
            text = raw.decode(
                "utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
            )
        except UnicodeDecodeError as error:
            raise self._broken(
                raw[: error.start].count(b"\n") + 1, "It is not UTF-8 text: save it as UTF-8."
            ) from None
        text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ").removesuffix("\n") + "\n"
        # TOML knows only lower-case true and false.
        return re.sub(
            r"(?im)^([^#\"'\n]*=\s*)(true|false)\b", lambda match: match[1] + match[2].lower(), text
        )

    def _broken(self, line: int, cause: str) -> SettingsError:
        return SettingsError(
            f"{self._path}, line {line}: {cause} Mend the line or delete it; the file has not been changed."
        )

    def _line_of(self, key: str, after: str = "", last: bool = False) -> int:
        lines = self._text.split("\n")
        first = (
            next(
                (
                    number
                    for number, line in enumerate(lines)
                    if after in line and line.lstrip().startswith("[")
                ),
                0,
            )
            if after
            else 0
        )
        names_key = re.compile(rf"""\s*\[*\s*["']?{re.escape(key)}["']?\s*[=.\]]""")
        found = [
            number for number, line in enumerate(lines) if number >= first and names_key.match(line)
        ] or [first]
        return found[-1 if last else 0] + 1

    def _options(self, table: Mapping[str, Any], allowed: list[str], camera: str = "") -> dict[str, Any]:
        options = {}
        for key, value in table.items():
            name = plain(key)
            try:
                if name in options:
                    raise ValueError(f"'{name}' is given twice.")
                if name in CAMERA_OPTIONS and not camera:
                    raise ValueError(f"'{name}' describes one camera: put it under [cameras.\"its name\"].")
                if name not in allowed:
                    raise ValueError(f"There is no setting '{key}' here. Choose from {', '.join(allowed)}.")
                options[name] = PARSERS[name](value)
            except ValueError as error:
                raise self._broken(self._line_of(key, camera), str(error)) from None
        return options

    def settings(self) -> Settings:
        general, cameras = self.document.unwrap(), {}
        for key, value in list(general.items()):
            if plain(key) == "version" and str(general.pop(key)) != str(VERSION):
                raise self._broken(
                    self._line_of(key),
                    f"This fifthcard reads version {VERSION}, not {value}: a newer one may have written "
                    "the file.",
                )
            if plain(key) == "cameras":
                if not isinstance(value, dict) or not all(
                    isinstance(table, dict) for table in value.values()
                ):
                    raise self._broken(
                        self._line_of(key), 'Each camera needs a heading of its own: [cameras."its name"].'
                    )
                cameras = {
                    camera_key(name): self._options(table, list(CAMERA_OPTIONS), name)
                    for name, table in general.pop(key).items()
                }
        return Settings(
            self._options(general, [name for name in PARSERS if name not in CAMERA_OPTIONS]), cameras
        )


def load_settings() -> Settings:
    return SettingsFile(settings_path()).settings()
