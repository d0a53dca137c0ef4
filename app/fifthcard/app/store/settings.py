"""The user's settings file. Only the command line loads it."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from fifthcard.app.config.options import CAMERA_OPTIONS, GENERAL_OPTIONS
from fifthcard.app.config.values import Types, plain, read_fields
from fifthcard.app.store.files import FirstVersion, explained, read_text, settings_path
from fifthcard.app.store.toml_file import TomlFile
from fifthcard.vision.sources.names import folded, model_of, stream_name

_CAMERAS = 'a heading for each camera: [cameras."its name"]'
_Cameras = Annotated[dict[str, dict[str, Any]], Meta(description=_CAMERAS)]


def camera_key(name: str) -> str:
    return folded(stream_name(name) if "://" in name else name)


def _options_in(table: dict[str, Any], types: Types) -> dict[str, Any]:
    options, unknown = read_fields(table, types)
    for key in unknown:
        if plain(key) in CAMERA_OPTIONS:
            raise ValueError(f"'{plain(key)}' describes one camera: put it under [cameras.\"its name\"].")
        raise ValueError(f"There is no setting '{key}' here. Choose from {', '.join(types)}.")
    return options


class Settings(TomlFile):
    def _take(self, written: dict[str, Any]) -> None:
        self.general = _options_in(written, {**GENERAL_OPTIONS, "version": FirstVersion, "cameras": _Cameras})
        self.general.pop("version", None)
        if "act" in self.general:
            self.general["act"] = self.path.parent / self.general["act"]
        self.cameras: dict[str, dict[str, Any]] = {}
        for name, table in self.general.pop("cameras", {}).items():
            # Release 0.2.0 could give a camera a second heading, with a no-break space for a plain one.
            self.cameras.setdefault(camera_key(name), {}).update(_options_in(table, CAMERA_OPTIONS))

    def for_camera(self, name: str | None, twins: Sequence[str] = ()) -> dict[str, Any]:
        """A photo or a file has no camera, and gets nothing that describes one.

        Nor does a camera that may have come by its name only because another of its model is unplugged.
        """
        if name is None:
            return dict(self.general)
        key, absent = camera_key(name), self.cameras.keys() - map(camera_key, twins)
        in_doubt = any(other > key and model_of(other) == model_of(key) for other in absent)
        return self.general | ({} if in_doubt else self.cameras.get(key, {}))


def load_settings() -> Settings:
    path = settings_path()
    with explained(f"The settings in {path} cannot be read", "Set FIFTHCARD_CONFIG to another file."):
        try:
            return Settings(path, read_text(path))
        except FileNotFoundError:
            return Settings(path, "")
