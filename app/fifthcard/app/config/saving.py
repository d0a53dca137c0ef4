"""Changes the settings file, and leaves the rest of it as the user wrote it."""

from collections.abc import MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock, Timeout
from tomlkit import TOMLDocument
from tomlkit.items import Table

from fifthcard.app.config.files import write_atomically
from fifthcard.app.config.options import CAMERA_OPTIONS, Options
from fifthcard.app.config.settings import (
    VERSION,
    SettingsError,
    SettingsFile,
    camera_key,
    settings_path,
)
from fifthcard.app.config.toml_file import key_for

LOCK_PATIENCE_S = 5
PRIVATE = 0o600
"""A stream's address may hold a password."""


def _has_only_headings(table: Table) -> bool:
    return all(
        key is None or (isinstance(item, Table) and not key.is_dotted()) for key, item in table.value.body
    )


def _cameras_under_headings(document: TOMLDocument) -> Table:
    """Cameras written with dots or braces move to the end: a heading among them would take what follows."""
    name = key_for(document, "cameras")
    entries = [(key, item) for key, item in document.body if key and key.key == name]
    if len(entries) == 1:
        key, item = entries[0]
        if isinstance(item, Table) and not key.is_dotted() and _has_only_headings(item):
            return item
    cameras, remarks = tomlkit.table(is_super_table=True), _remarks_in([item for _, item in entries])
    for camera, options in document.unwrap().get(name, {}).items():
        cameras[camera] = options
    document.pop(name, None)
    for remark in remarks:
        document.add(tomlkit.comment(remark))
    document[name] = cameras
    return cameras


def _remarks_in(items: Sequence[Any]) -> list[str]:
    remarks = []
    for item in items:
        if not isinstance(item, tomlkit.items.Whitespace) and item.trivia.comment:
            remarks.append(item.trivia.comment.lstrip("# "))
        if isinstance(item, Table):
            remarks += _remarks_in([each for _, each in item.value.body])
    return remarks


def _as_toml(value: Any) -> Any:
    if isinstance(value, Path):
        # Relative where it can be, so that the folder may be moved to another laptop.
        folder = settings_path().parent.absolute()
        return (value.relative_to(folder) if value.is_relative_to(folder) else value).as_posix()
    return list(value) if isinstance(value, tuple) else value


def _set(table: MutableMapping[str, Any], changes: Options) -> None:
    for name, value in changes.items():
        if value is None:
            table.pop(key_for(table, name), None)
        else:
            table[key_for(table, name)] = _as_toml(value)


def _changed(document: TOMLDocument, changes: Options, camera: str | None, twins: Sequence[str]) -> str:
    cameras = _cameras_under_headings(document)
    _set(
        document,
        {"version": VERSION} | {name: changes[name] for name in changes if name not in CAMERA_OPTIONS},
    )
    if camera and (own := {name: changes[name] for name in changes if name in CAMERA_OPTIONS}):
        # A twin's heading, even an empty one, shows later that this name does not prove which camera it is.
        for name in (camera, *twins):
            cameras.setdefault(key_for(cameras, name, camera_key), tomlkit.table())
        _set(cameras[key_for(cameras, camera, camera_key)], own)
    if not cameras:
        del document[key_for(document, "cameras")]
    return tomlkit.dumps(document)


def save_settings(changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
    """A value of None removes the setting. `twins` are the other cameras of its model that are plugged in."""
    if not any(camera or name not in CAMERA_OPTIONS for name in changes):
        return
    path = settings_path()
    try:
        real = path.resolve()
        real.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(real.with_name(f".{real.name}.lock"), LOCK_PATIENCE_S):
            file = SettingsFile(path)
            file.settings()  # a broken file is never written over
            write_atomically(path, _changed(file.document, changes, camera, twins).encode(), PRIVATE)
    except Timeout:
        raise SettingsError(
            f"The settings in {path} are being saved by another program. Try again."
        ) from None
    except OSError as error:
        raise SettingsError(
            f"The settings cannot be saved in {path} ({error.strerror}). Set FIFTHCARD_CONFIG to another "
            "file."
        ) from None
