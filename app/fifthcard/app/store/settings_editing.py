"""Changes the settings file, and leaves the rest of it as the user wrote it."""

from collections.abc import MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import Table

from fifthcard.app.config.options import CAMERA_OPTIONS, Options
from fifthcard.app.store.files import StoreError, locked, settings_path
from fifthcard.app.store.settings import VERSION, SettingsFile, camera_key
from fifthcard.app.store.toml_file import key_for, quoted_path
from fifthcard.vision.sources.names import stream_name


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
        place = value.relative_to(folder) if value.is_relative_to(folder) else value
        path, here = place.as_posix(), "" if place.is_absolute() else "./"
        # Typed as it stands, a name would lose a space at either end, and its ~ would be a home folder.
        is_plain = path == path.strip().removeprefix("~")
        return quoted_path(path if is_plain else f"{here}{path}/")
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _as_toml(each) for name, each in value.items()})
        return table
    return list(value) if isinstance(value, tuple) else value


def _set(table: MutableMapping[str, Any], changes: Options) -> None:
    for name, value in changes.items():
        if value is None:
            table.pop(key_for(table, name), None)
        else:
            table[key_for(table, name)] = _as_toml(value)


def _change(document: TOMLDocument, changes: Options, camera: str | None, twins: Sequence[str]) -> None:
    cameras = _cameras_under_headings(document)
    _set(
        document,
        {"version": VERSION} | {name: changes[name] for name in changes if name not in CAMERA_OPTIONS},
    )
    if camera and (own := {name: changes[name] for name in changes if name in CAMERA_OPTIONS}):
        # A twin's heading, even an empty one, shows later that this name does not prove which camera it is.
        for name in (camera, *twins):
            cameras.setdefault(key_for(cameras, name, camera_key), tomlkit.table())
        for name in cameras:
            if camera_key(name) == camera_key(camera):
                _set(cameras[name], own)
    if not cameras:
        del document[key_for(document, "cameras")]


def _may_hold_a_password(document: TOMLDocument) -> bool:
    names = [*document.unwrap().values(), *document.get(key_for(document, "cameras"), {})]
    return any(isinstance(name, str) and "://" in name and stream_name(name) != name for name in names)


def save_settings(changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
    """A value of None removes the setting. `twins` are the other cameras of its model that are plugged in."""
    if not any(camera or name not in CAMERA_OPTIONS for name in changes):
        return
    path = settings_path()
    try:
        with locked(path):
            file = SettingsFile(path)
            _change(file.document, changes, camera, twins)
            file.save(private=not path.exists() or _may_hold_a_password(file.document))
    except OSError as error:
        raise StoreError(
            f"The settings cannot be saved in {path} ({error.strerror}). Close whatever has the file open, "
            "or set FIFTHCARD_CONFIG to another."
        ) from None
