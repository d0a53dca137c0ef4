"""Changes the settings file, and leaves the rest of it as the user wrote it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from fifthcard.app.config.options import CAMERA_OPTIONS, GENERAL_OPTIONS, Options, among
from fifthcard.app.store.files import explained, locked, settings_path
from fifthcard.app.store.settings import camera_key, load_settings
from fifthcard.app.store.toml_file import key_for, put
from fifthcard.vision.sources.names import stream_name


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


def save_settings(changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
    """A value of None removes the setting. `twins` are the other cameras of its model that are plugged in."""
    general, own = among(changes, GENERAL_OPTIONS), among(changes, CAMERA_OPTIONS)
    if not (general or (camera and own)):
        return
    path = settings_path()
    remedy = "Close whatever has the file open, or set FIFTHCARD_CONFIG to another."
    with explained(f"The settings cannot be saved in {path}", remedy), locked(path):
        settings = load_settings()
        for name, value in ({"version": 1} | general).items():
            put(settings.document, name, _as_toml(value))
        if camera and own:
            _set_camera(settings.document, own, camera, twins)
        settings.save(private=not path.exists() or _may_hold_a_password(settings.document))
