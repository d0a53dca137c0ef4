"""Changes a performer's own act, and leaves the rest of its file as they wrote it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

import tomlkit

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import SHIPPED, checked, clips_folder, line_named
from fifthcard.app.config.values import plain
from fifthcard.app.store.acts import VERSION, ActFile, own_clips
from fifthcard.app.store.files import StoreError, locked, settings_path, write_atomically
from fifthcard.app.store.toml_file import key_for

_NAME = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d|deleted)\Z)\w[\w '’-]{0,59}")
"""Windows keeps most of those names for devices."""


def acts_folder() -> Path:
    return settings_path().parent.absolute() / "acts"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """One lock serves all the acts in a folder, so that it also guards the choice of a free name."""
    try:
        with locked(path.resolve().with_name("fifthcard-acts")):
            yield
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written ({error.strerror}). Keep the act somewhere else."
        ) from None


def copy_shipped(language: str, path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise StoreError(f"{path} does not end in .toml. Name a file that does, or leave the name out.")
    with _writing(path):
        if path.exists():
            raise StoreError(f"{path} is there already, and has been left alone. Choose another name.")
        write_atomically(path, (SHIPPED / f"{language}.toml").read_bytes())


def _free_path(wanted: Path) -> Path:
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return next(filter(_is_free, chain([wanted], numbered)))


def own_file(act: Act) -> Path:
    """A shipped act is never changed: its changes go to a new file of the performer's."""
    if act.path:
        return act.path
    with _writing(first := acts_folder() / f"my-{act.language}.toml"):
        path = _free_path(first)
        write_atomically(path, tomlkit.dumps({"version": VERSION, "language": act.language}).encode())
    return path


def is_in_acts_folder(act: Act) -> bool:
    return act.path is not None and act.path.parent == acts_folder()


def _path_in_acts_folder(act: Act) -> Path:
    if act.path is None or not is_in_acts_folder(act):
        raise StoreError(f"Only the acts in {acts_folder()} can be renamed or deleted here.")
    return act.path


def _is_free(path: Path) -> bool:
    return not path.exists() and not clips_folder(path).exists()


def _move(path: Path, target: Path) -> None:
    """With its clips, or not at all."""
    target.parent.mkdir(exist_ok=True)
    path.rename(target)
    try:
        if clips_folder(path).exists():
            clips_folder(path).rename(clips_folder(target))
    except OSError:
        target.rename(path)
        raise


def rename(act: Act, typed: object) -> Path:
    path = _path_in_acts_folder(act)
    name = " ".join(unicodedata.normalize("NFC", typed).split()) if isinstance(typed, str) else ""
    if not _NAME.fullmatch(name):
        raise StoreError("Choose another name, of up to 60 letters, digits, spaces and hyphens.")
    target = path.with_name(f"{name}.toml")
    with _writing(path):
        # On Windows and macOS, a name in other capitals is the same file.
        if not (_is_free(target) or (target.exists() and target.samefile(path))):
            raise StoreError(f"There is an act called {name} already. Choose another name.")
        _move(path, target)
    return target


def delete(act: Act) -> None:
    """It is only moved aside, since its recordings may have taken long."""
    path = _path_in_acts_folder(act)
    with _writing(path):
        _move(path, _free_path(acts_folder() / "deleted" / f"{path.stem}.toml"))


def reword(act: Act, typed_line: str, words: object) -> Path:
    """With `words` of None, the line goes back to the shipped one."""
    line = line_named(typed_line)
    words = None if words is None else checked(line, words)
    path, (section, name) = own_file(act), line.split(".")
    with _writing(path):
        file = ActFile(path)
        document = file.document
        # [Show] and [show] are one heading, and the line may be under either.
        tables = [document[key] for key in document if plain(key) == section]
        holding = [table for table in tables if key_for(table, name) in table]
        table = holding[0] if holding else document.setdefault(key_for(document, section), tomlkit.table())
        if words is None:
            table.pop(key_for(table, name), None)
        else:
            table[key_for(table, name)] = words
        file.save()
    return path


def keep_clip(act: Act, name: str, wav: bytes | None) -> Path:
    """With a `wav` of None, the clip goes back to the shipped one."""
    path = own_file(act)
    with _writing(path):
        ActFile(path)  # another stage may have renamed or deleted it, and the clip would belong to no act
        if wav is not None:
            write_atomically(clips_folder(path) / f"{name}.wav", wav)
        elif clip := own_clips(path).get(name):
            clip.unlink()
    return path
