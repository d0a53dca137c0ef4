"""Reads an act's file and clips, and fills in from a shipped act whatever they leave out."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from fifthcard.app.act.act import BLANK, Act, ActError
from fifthcard.app.config.toml_file import TomlFile, plain
from fifthcard.protocol import DECK

VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"
LANGUAGES = {"en": "English", "fr": "Français", "es": "Español"}
CLIP_SUFFIXES = (".mp3", ".wav")
"""Where a clip has both, the later is used."""
LARGEST_FILE = 200_000
LONGEST_LINE = 400
_NAMING = ("cards.name", "cards.number", "show.answer", "show.answer-with-coin")


def clips_folder(path: Path) -> Path:
    return path.with_suffix("")


def shipped_act(language: str = "en") -> Act:
    return _shipped_act(language)


@cache
def _shipped_act(language: str) -> Act:
    path = SHIPPED / f"{language}.toml"
    lines = {
        f"{section}.{name}": words
        for section, table in tomllib.loads(path.read_text(encoding="utf-8")).items()
        if isinstance(table, dict)
        for name, words in table.items()
    }
    clips = {clip.stem: clip for clip in clips_folder(path).glob("*.mp3")}
    return Act(language, lines, clips if language == "en" else {**shipped_act().clips, **clips})


@cache
def _line_names() -> Mapping[str, str]:
    """Each line that an act may have, by its plain spelling."""
    return {plain(line): line for line in (*shipped_act().lines, *(f"cards.{card}" for card in DECK))}


def line_named(typed: str) -> str:
    if line := _line_names().get(plain(typed)):
        return line
    section, _, name = typed.partition(".")
    known = [line.split(".") for line in shipped_act().lines]
    if others := [other for its, other in known if its == plain(section)]:
        raise ActError(f"There is no line '{name}' under [{section}]. Choose from {', '.join(others)}.")
    sections = ", ".join(dict.fromkeys(its for its, _ in known))
    raise ActError(f"There is no heading [{section}]. Each line belongs under one of {sections}.")


def checked(line: str, value: object) -> str:
    """The words of a line, tidied. Raises `ActError` if it cannot say them."""
    if not isinstance(value, str):
        raise ActError('Put the words in "quotes".')
    words = " ".join(unicodedata.normalize("NFC", value).split())
    if line.startswith("colours.") and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", words):
        raise ActError(f"'{words[:40]}' is not a colour, such as \"#8d1024\".")
    if len(words) > LONGEST_LINE:
        raise ActError(f"A line may have {LONGEST_LINE} letters at most. Shorten it.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words):
        raise ActError("It holds a control character: type it afresh.")
    if not words and line.startswith(("cards.", "ranks.", "suits.")):
        raise ActError("A card's name cannot be empty.")
    allowed = {blank.lower() for blank in BLANK.findall(shipped_act().lines.get(line, ""))}
    for blank in BLANK.findall(words):
        if blank.lower() not in allowed:
            offer = " and ".join(f"{{{each}}}" for each in sorted(allowed))
            raise ActError(f"{{{blank}}} cannot be filled in: this line takes {offer or 'no braces'}.")
    if line in _NAMING and (lacking := allowed - {blank.lower() for blank in BLANK.findall(words)}):
        raise ActError(f"This line serves for every card, so it needs {{{min(lacking)}}} in it.")
    if re.search("[{}]", BLANK.sub("", words)):
        raise ActError("A brace has no partner.")
    return words


class ActFile(TomlFile):
    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                content = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise ActError(
                f"The act {path} cannot be read ({error.strerror}). Name another, or take the act out of "
                "the settings."
            ) from None
        if len(content) > LARGEST_FILE or not path.suffix:
            raise ActError(
                f"{path} is not an act: that is a .toml file of at most {LARGEST_FILE // 1000} kB."
            )
        super().__init__(path, content, ActError)
        self.language = "en"
        self.lines: dict[str, str] = {}
        for key, value in self.document.unwrap().items():
            if plain(key) == "version":
                self.check_version(key, value, VERSION)
            elif plain(key) == "language":
                self._take_language(key, value)
            elif isinstance(value, dict):
                for name, words in value.items():
                    self._take_line(key, name, words)
            else:
                raise self.broken(self.line_of(key), f"'{key}' needs a heading above it, such as [show].")

    def _take_language(self, key: str, value: object) -> None:
        self.language = plain(str(value))
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", self.language):
            raise self.broken(self.line_of(key), 'A language is a code, such as "en", "fr" or "es".')

    def _take_line(self, section: str, name: str, words: object) -> None:
        try:
            line = line_named(f"{section}.{name}")
            if line in self.lines:
                raise ActError(f"'{name}' is given twice.")
            self.lines[line] = checked(line, words)
        except ActError as error:
            raise self.broken(self.line_of(name, section), str(error)) from None


def own_clips(path: Path) -> dict[str, Path]:
    names = {name.casefold(): name for name in shipped_act().clips}
    files = list(clips_folder(path).glob("*"))
    return {
        names[file.stem.casefold()]: file
        for suffix in CLIP_SUFFIXES
        for file in files
        if file.suffix.lower() == suffix and file.stem.casefold() in names
    }


def load_act(path: Path, language: str | None = None) -> Act:
    """`language` overrules the file's own."""
    file, clips = ActFile(path), own_clips(path)
    if clips:
        # Imported here, so that a command which only prints need not wait for the sound library.
        from fifthcard.app.act.sounds import samples_of

        for clip in clips.values():
            samples_of(clip)  # a broken one is named now, and not in the middle of a show
    language = language or file.language
    nearest = language.partition("-")[0]
    base = shipped_act(nearest if nearest in LANGUAGES else "en")
    return Act(language, {**base.lines, **file.lines}, {**base.clips, **clips}, path.absolute())
