"""The user's settings file. Only the command line loads it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from fifthcard.app.config.options import CAMERA_OPTIONS, PARSERS, Options
from fifthcard.app.config.toml_file import TomlFile, plain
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


class SettingsFile(TomlFile):
    def __init__(self, path: Path) -> None:
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError as error:
            raise SettingsError(
                f"The settings in {path} cannot be read ({error.strerror}). Set FIFTHCARD_CONFIG to "
                "another file."
            ) from None
        super().__init__(path, content, SettingsError)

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
                raise self.broken(self.line_of(key, camera), str(error)) from None
        return options

    def settings(self) -> Settings:
        general, cameras = self.document.unwrap(), {}
        for key, value in list(general.items()):
            if plain(key) == "version":
                self.check_version(key, general.pop(key), VERSION)
            if plain(key) == "cameras":
                if not isinstance(value, dict) or not all(
                    isinstance(table, dict) for table in value.values()
                ):
                    raise self.broken(
                        self.line_of(key), 'Each camera needs a heading of its own: [cameras."its name"].'
                    )
                cameras = {
                    camera_key(name): self._options(table, list(CAMERA_OPTIONS), name)
                    for name, table in general.pop(key).items()
                }
        options = self._options(general, [name for name in PARSERS if name not in CAMERA_OPTIONS])
        if "act" in options:
            options["act"] = self._path.parent / options["act"]
        return Settings(options, cameras)


def load_settings() -> Settings:
    return SettingsFile(settings_path()).settings()
