"""Reads a performer's own act, and fills in from a shipped one whatever its file and clips leave out."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from fifthcard.app.act.act import Act, ActError
from fifthcard.app.act.loading import LANGUAGES, checked, clips_folder, line_named, shipped_act
from fifthcard.app.config.options import Options
from fifthcard.app.config.values import plain
from fifthcard.app.store.files import FirstVersion, StoreError, read_text
from fifthcard.app.store.toml_file import TomlFile

VERSION = 1
CLIP_SUFFIXES = (".mp3", ".wav")
"""Where a clip has both, the later is used."""
LARGEST_FILE = 200_000
RETIRED_LINES = ("mishaps.again",)
"""Version 1 of the format has these, but the show no longer says them."""

_log = logging.getLogger(__name__)


class _Format(TypedDict, total=False):
    """The rest is headings, whose lines are those of the shipped acts."""

    version: FirstVersion
    language: Annotated[
        str,
        Meta(pattern=r"(?i)^[a-z]{2,3}([-_ ][a-z0-9]{2,8})*\Z", description='a code, such as "en" or "fr"'),
    ]


class ActFile(TomlFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        written = self.document.unwrap()
        fields, sections = self.fields(_Format)
        self.language = plain(fields.get("language", "en"))
        self.lines: dict[str, str] = {}
        for section in sections:
            self._take_section(section, written[section])

    def _read(self, path: Path) -> str:
        try:
            if path.stat().st_size > LARGEST_FILE or not (path.suffix and path.is_file()):
                raise StoreError(
                    f"{path} is not an act: that is a .toml file of at most {LARGEST_FILE // 1000} kB."
                )
            return read_text(path)
        except OSError as error:
            raise StoreError(
                f"The act {path} cannot be read ({error.strerror}). Name another, or take the act out of "
                "the settings."
            ) from None

    def _take_section(self, section: str, table: Any) -> None:
        if not isinstance(table, dict):
            raise self.broken(self.line_of(section), f"'{section}' needs a heading above it, such as [show].")
        for name, words in table.items():
            if plain(f"{section}.{name}") in RETIRED_LINES:
                continue
            try:
                line = line_named(f"{section}.{name}")
                if line in self.lines:
                    raise ActError(f"'{name}' is given twice.")
                self.lines[line] = checked(line, words)
            except ActError as error:
                raise self.broken(self.line_of(section, name), str(error)) from None


def _named_as_clips(path: Path) -> Iterator[tuple[str, Path]]:
    names = {name.casefold(): name for name in shipped_act().clips}
    for file in sorted(clips_folder(path).glob("*")):
        if name := names.get(file.stem.casefold()):
            yield name, file


def own_clips(path: Path) -> dict[str, Path]:
    files = list(_named_as_clips(path))
    return {name: file for suffix in CLIP_SUFFIXES for name, file in files if file.suffix.lower() == suffix}


def load_act(path: Path, language: str | None = None) -> Act:
    """`language` overrules the file's own."""
    file, clips = ActFile(path), own_clips(path)
    if clips:
        # Imported here, so that a command which only prints need not wait for the sound library.
        from fifthcard.app.act.sounds import samples_of

        for clip in clips.values():
            samples_of(clip)  # a broken one is named now, and not in the middle of a show
    notice = ""
    if unplayable := [clip.name for name, clip in _named_as_clips(path) if name not in clips]:
        notice = (
            f"Only WAV and MP3 clips can be played, so the usual voice is heard in place of "
            f"{', '.join(unplayable[:3])}{' and more' * (len(unplayable) > 3)}, in {clips_folder(path)}. "
            "Convert them, or record them on the stage's Act tab."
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
