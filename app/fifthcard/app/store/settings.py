"""The user's settings file. A change leaves the rest of it as they wrote it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from msgspec import Meta
from tomlkit.items import InlineTable

from fifthcard.app.config.options import CAMERA_OPTIONS, GENERAL_OPTIONS, Options, among
from fifthcard.app.config.values import Types, plain, read_fields
from fifthcard.app.store.files import FirstVersion, explained, locked, read_text, settings_path
from fifthcard.app.store.toml_file import TomlFile, key_for, put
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
        # The second of a model is "its name (2)", which sorts after the first.
        in_doubt = any(other > key and model_of(other) == model_of(key) for other in absent)
        return self.general | ({} if in_doubt else self.cameras.get(key, {}))


def load_settings() -> Settings:
    path = settings_path()
    with explained(f"The settings in {path} cannot be read", "Set FIFTHCARD_CONFIG to another file."):
        try:
            return Settings(path, read_text(path))
        except FileNotFoundError:
            return Settings(path, "")


def _as_toml(value: Any) -> Any:
    if isinstance(value, Path):
        # Relative where it can be, so that the folder may be moved to another laptop.
        folder = settings_path().parent.absolute()
        place = value.relative_to(folder) if value.is_relative_to(folder) else value
        path = place.as_posix()
        # Typed as it stands, a name would lose a space at either end, and its ~ would be a home folder.
        if path != path.strip().removeprefix("~"):
            path = f"{path}/" if place.is_absolute() else f"./{path}/"
        # Only with the escapes that are not taken for a pasted backslash.
        escaped = re.sub(r'["\\\0-\x1f\x7f]', lambda odd: f"\\u{ord(odd[0]):04x}", path)
        return tomlkit.value(f'"{escaped}"')
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    return value


def _set_camera(document: tomlkit.TOMLDocument, changes: Options, camera: str, twins: Sequence[str]) -> None:
    heading = key_for(document, "cameras")
    # Among cameras that are written with dots or braces, a heading would take the settings that follow.
    entries = [(key, item) for key, item in document.body if key and key.key == heading]
    in_braces = any(key.is_dotted() or isinstance(item, InlineTable) for key, item in entries)
    new_table = tomlkit.inline_table if in_braces else tomlkit.table
    document.setdefault(heading, tomlkit.table(is_super_table=True))
    # A twin's heading, even an empty one, shows later that this name does not prove which camera it is.
    for name in (camera, *twins):
        document[heading].setdefault(key_for(document[heading], name, camera_key), new_table())
    for name in document[heading]:
        if camera_key(name) == camera_key(camera):
            for option, value in changes.items():
                put(document[heading][name], option, value)


def _may_hold_a_password(document: tomlkit.TOMLDocument) -> bool:
    names = [*document.unwrap().values(), *document.get(key_for(document, "cameras"), {})]
    return any(isinstance(name, str) and "://" in name and stream_name(name) != name for name in names)


def save_settings(
    changes: Options, camera: str | None = None, twins: Sequence[str] = (), waits: bool = True
) -> None:
    """A value of None removes the setting. `twins` are the other cameras of its model that are plugged in."""
    general, own = among(changes, GENERAL_OPTIONS), among(changes, CAMERA_OPTIONS)
    if not (general or (camera and own)):
        return
    path = settings_path()
    remedy = "Close whatever has the file open, or set FIFTHCARD_CONFIG to another."
    with explained(f"The settings cannot be saved in {path}", remedy), locked(path, waits):
        settings = load_settings()
        for name, value in ({"version": 1} | general).items():
            put(settings.document, name, _as_toml(value))
        if camera and own:
            _set_camera(settings.document, own, camera, twins)
        settings.save(private=not path.exists() or _may_hold_a_password(settings.document))
