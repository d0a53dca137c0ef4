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

LONGEST_NAME = 60
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_TAKEN = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?|deleted|.*\.toml")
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
    # Windows drops a full stop at the end of a folder's name.
    name = (
        " ".join(unicodedata.normalize("NFC", typed).split()).rstrip(". ") if isinstance(typed, str) else ""
    )
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()) or _NOT_IN_A_NAME.search(name):
        raise StoreError(
            f"Choose another name, of up to {LONGEST_NAME} letters. It is also a file's name, so it cannot "
            'begin with a full stop, or hold any of < > : " / \\ | ? *'
        )
    if _TAKEN.fullmatch(name):
        raise StoreError(f"The computer keeps the name {name} for itself. Choose another name.")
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


def _earlier_folder(path: Path) -> Path:
    return clips_folder(path) / "earlier"


def earlier_clips(path: Path) -> dict[str, list[Path]]:
    """Those that have been replaced or deleted, the oldest first. Each is named as in QS.2.wav."""
    numbered = sorted(
        (int(found[2]), found[1], file)
        for file in _earlier_folder(path).glob("*")
        if (found := re.fullmatch(r"([^.]+)\.([0-9]+)", file.stem))
    )
    earlier: dict[str, list[Path]] = {}
    for _, name, file in numbered:
        earlier.setdefault(name, []).append(file)
    return earlier


def _set_aside(path: Path, name: str) -> None:
    """It is copied, so that the act is never without the clip if what follows fails."""
    if clip := own_clips(path).get(name):
        last = max((int(each.stem.split(".")[1]) for each in earlier_clips(path).get(name, ())), default=0)
        write_atomically(_earlier_folder(path) / f"{name}.{last + 1}{clip.suffix}", clip.read_bytes())


def _replace_clip(path: Path, name: str, content: bytes | None, suffix: str = ".wav") -> None:
    ActFile(path)  # another stage may have renamed or deleted it, and the clip would belong to no act
    old, new = own_clips(path).get(name), clips_folder(path) / f"{name}{suffix}"
    _set_aside(path, name)
    if content is not None:
        write_atomically(new, content)
    if old and not (content is not None and old.samefile(new)):
        old.unlink()


def keep_clip(act: Act, name: str, wav: bytes | None) -> Path:
    """With a `wav` of None, the clip goes back to the shipped one. The old one is set aside."""
    with _writing(path := own_file(act)):
        _replace_clip(path, name, wav)
    return path


def restore_clip(act: Act, name: str) -> Path:
    """The clip changes places with the last that was set aside."""
    with _writing(path := own_file(act)):
        if not (earlier := earlier_clips(path).get(name)):
            raise StoreError("There is no earlier recording of that line.")
        _replace_clip(path, name, earlier[-1].read_bytes(), earlier[-1].suffix)
        earlier[-1].unlink()
    return path
