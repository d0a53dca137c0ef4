"""A performer's own acts: each a file, and a folder of clips. A shipped act fills in what they leave out."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from msgspec import Meta

from fifthcard.app.act.act import Act, ActError
from fifthcard.app.act.loading import LANGUAGES, SHIPPED, checked, clips_folder, line_named, shipped_act
from fifthcard.app.config.options import Options
from fifthcard.app.config.values import plain, read_fields
from fifthcard.app.store.files import (
    FirstVersion,
    StoreError,
    explained,
    locked,
    read_text,
    settings_path,
    write_atomically,
)
from fifthcard.app.store.toml_file import LARGEST_FILE, TomlFile, key_for, put

CLIP_TYPES = {".mp3": "audio/mpeg", ".wav": "audio/wav"}
"""Where a clip has both, the later is used."""
RETIRED_LINES = ("mishaps.again",)
"""Version 1 of the format has these, but the show no longer says them."""
LONGEST_NAME = 60
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.')
_TAKEN = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?|deleted|.*\.toml")
"""Windows keeps most of those names for devices."""
_LANGUAGE_CODE = r"(?i)^[a-z]{2,3}([-_ ][a-z0-9]{2,8})*\Z"
_Language = Annotated[str, Meta(pattern=_LANGUAGE_CODE, description='a code, such as "en" or "fr"')]

_log = logging.getLogger(__name__)


class ActFile(TomlFile):
    def _take(self, written: dict[str, Any]) -> None:
        fields, sections = read_fields(written, {"version": FirstVersion, "language": _Language})
        self.language = plain(fields.get("language", "en"))
        self.lines: dict[str, str] = {}
        for section in sections:
            if not isinstance(written[section], dict):
                raise ActError(f"'{section}' needs a heading above it, such as [show].")
            for name, words in written[section].items():
                if plain(f"{section}.{name}") in RETIRED_LINES:
                    continue
                if (line := line_named(f"{section}.{name}")) in self.lines:
                    raise ActError(f"'{name}' is given twice.")
                self.lines[line] = checked(line, words)


def open_act(path: Path) -> ActFile:
    with explained(f"The act {path} cannot be read", "Name another, or take the act out of the settings."):
        if path.stat().st_size > LARGEST_FILE or not (path.suffix and path.is_file()):
            raise StoreError(
                f"{path} is not an act: that is a .toml file of at most {LARGEST_FILE // 1000} kB."
            )
        return ActFile(path, read_text(path))


def _own_clips(path: Path) -> tuple[dict[str, Path], list[str]]:
    """Those that can be played; and the files that were meant as other clips, but are of the wrong kind."""
    names = {name.casefold(): name for name in shipped_act().clips}
    named = [(names.get(file.stem.casefold()), file) for file in sorted(clips_folder(path).glob("*"))]
    clips: dict[str, Path] = {}
    for suffix in CLIP_TYPES:
        clips |= {name: file for name, file in named if name and file.suffix.lower() == suffix}
    return clips, [file.name for name, file in named if name and name not in clips]


def load_act(path: Path, language: str | None = None) -> Act:
    """`language` overrules the file's own."""
    file = open_act(path)
    clips, unplayable = _own_clips(path)
    for clip in clips.values():
        # Imported here, so that a command which only prints need not wait for the sound library.
        from fifthcard.app.act.sounds import samples_of

        samples_of(clip)  # a broken one is named now, and not in the middle of a show
    notice = ""
    if unplayable:
        listed = ", ".join(unplayable[:3]) + (" and more" if len(unplayable) > 3 else "")
        notice = (
            f"Only WAV and MP3 clips can be played, so the usual voice is heard in place of {listed}, in "
            f"{clips_folder(path)}. Convert them, or record them on the stage's Act tab."
        )
        _log.warning("%s", notice)
    language = language or file.language
    nearest = language.partition("-")[0]
    base = shipped_act(nearest if nearest in LANGUAGES else "en")
    return Act(language, {**base.lines, **file.lines}, {**base.clips, **clips}, path.absolute(), notice)


def act_from(options: Options) -> Act:
    if "act" in options:
        return load_act(options["act"], options.get("language"))
    return shipped_act(options.get("language", "en"))


# Whole acts.


def acts_folder() -> Path:
    return settings_path().parent.absolute() / "acts"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """One lock serves all the acts in a folder, so that it also guards the choice of a free name."""
    lock = path.resolve().with_name("fifthcard-acts")
    with explained(f"{path} cannot be written", "Keep the act somewhere else."), locked(lock):
        yield


def copy_shipped(language: str, path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise StoreError(f"{path} does not end in .toml. Name a file that does, or leave the name out.")
    with _writing(path):
        if path.exists():
            raise StoreError(f"{path} is there already, and has been left alone. Choose another name.")
        write_atomically(path, (SHIPPED / f"{language}.toml").read_bytes())


def _is_free(path: Path) -> bool:
    return not path.exists() and not clips_folder(path).exists()


def _free_path(wanted: Path) -> Path:
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    return wanted if _is_free(wanted) else next(filter(_is_free, numbered))


def _path_in_acts_folder(act: Act) -> Path:
    if act.path is None or act.path.parent != acts_folder():
        raise StoreError(f"Only the acts in {acts_folder()} can be renamed or deleted here.")
    return act.path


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
    words = unicodedata.normalize("NFC", typed).split() if isinstance(typed, str) else []
    name = " ".join(words).rstrip(". ")  # Windows drops a full stop at the end of a folder's name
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


# Lines and clips. Each change gives the path of the act that has it.


@contextmanager
def _editing(act: Act) -> Iterator[ActFile]:
    """A shipped act is never changed: its changes go to a new file of the performer's."""
    path = act.path or acts_folder() / f"my-{act.language}.toml"
    with _writing(path):
        if act.path is None:
            path = _free_path(path)
            write_atomically(path, tomlkit.dumps({"version": 1, "language": act.language}).encode())
        yield open_act(path)  # raises if another stage has renamed or deleted it


def reword(act: Act, typed_line: str, words: object) -> Path:
    """With `words` of None, the line goes back to the shipped one. The rest of the file is left as it is."""
    line = line_named(typed_line)
    words = None if words is None else checked(line, words)
    section, name = line.split(".")
    with _editing(act) as file:
        document = file.document
        # [Show] and [show] are one heading, and the line may be under either.
        tables = [document[key] for key in document if plain(key) == section]
        holding = [table for table in tables if key_for(table, name) in table]
        table = holding[0] if holding else document.setdefault(key_for(document, section), tomlkit.table())
        put(table, name, words)
        file.save()
    return file.path


def earlier_clips(path: Path) -> dict[str, tuple[int, Path]]:
    """The number and file of each clip's last recording to be set aside. They are named as in QS.2.wav."""
    numbered = sorted(
        (found[1], int(found[2]), file)
        for file in clips_folder(path).glob("earlier/*")
        if (found := re.fullmatch(r"([^.]+)\.([0-9]+)", file.stem))
    )
    return {name: (number, file) for name, number, file in numbered}


def _replace_clip(path: Path, name: str, content: bytes | None, suffix: str = ".wav") -> None:
    old, new = _own_clips(path)[0].get(name), clips_folder(path) / f"{name}{suffix}"
    if old:  # it is copied aside, so that the act is never without the clip if what follows fails
        last, _ = earlier_clips(path).get(name, (0, None))
        write_atomically(old.parent / "earlier" / f"{name}.{last + 1}{old.suffix}", old.read_bytes())
    if content is not None:
        write_atomically(new, content)
    if old and (content is None or not old.samefile(new)):
        old.unlink()


def keep_clip(act: Act, name: str, wav: bytes | None) -> Path:
    """With a `wav` of None, the clip goes back to the shipped one. The old one is set aside."""
    with _editing(act) as file:
        _replace_clip(file.path, name, wav)
    return file.path


def restore_clip(act: Act, name: str) -> Path:
    """The clip changes places with the last that was set aside."""
    with _editing(act) as file:
        _, earlier = earlier_clips(file.path).get(name, (0, None))
        if earlier is None:
            raise StoreError("There is no earlier recording of that line.")
        _replace_clip(file.path, name, earlier.read_bytes(), earlier.suffix)
        earlier.unlink()
    return file.path
