"""The user's settings file. Only the command line loads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard.app.config.options import CAMERA_OPTIONS, CameraOptions, GeneralOptions, Options
from fifthcard.app.config.values import plain, types_of
from fifthcard.app.store.files import FirstVersion, StoreError, read_text, settings_path
from fifthcard.app.store.toml_file import TomlFile, key_for
from fifthcard.vision.sources.names import folded, model_of, stream_name

VERSION = 1


class _Format(GeneralOptions, total=False):
    version: FirstVersion
    cameras: Annotated[
        dict[str, dict[str, Any]], Meta(description='a heading for each camera: [cameras."its name"]')
    ]
    """Each has `CameraOptions`."""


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
    return folded(stream_name(name) if "://" in name else name)


class SettingsFile(TomlFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        general = self._options(_Format)
        general.pop("version", None)
        cameras: dict[str, dict[str, Any]] = {}
        for name in general.pop("cameras", ()):
            # Release 0.2.0 could give a camera a second heading, with a no-break space for a plain one.
            own = self._options(CameraOptions, key_for(self.document, "cameras"), name)
            cameras.setdefault(camera_key(name), {}).update(own)
        if "act" in general:
            general["act"] = path.parent / general["act"]
        self.settings = Settings(general, cameras)

    def _read(self, path: Path) -> str:
        try:
            return read_text(path)
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise StoreError(
                f"The settings in {path} cannot be read ({error.strerror}). Set FIFTHCARD_CONFIG to "
                "another file."
            ) from None

    def _options(self, format_: type, *headings: str) -> dict[str, Any]:
        options, unknown = self.fields(format_, *headings)
        for key in unknown:
            if plain(key) in CAMERA_OPTIONS:
                cause = f"'{plain(key)}' describes one camera: put it under [cameras.\"its name\"]."
            else:
                cause = f"There is no setting '{key}' here. Choose from {', '.join(types_of(format_))}."
            raise self.broken(self.line_of(*headings, key), cause)
        return options


def load_settings() -> Settings:
    return SettingsFile(settings_path()).settings
