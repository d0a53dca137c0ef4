"""The shipped acts, and the lines that any act may have."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from fifthcard.app.act.act import BLANK, Act, ActError
from fifthcard.app.config.values import plain
from fifthcard.protocol import DECK

SHIPPED = Path(__file__).parent / "shipped"
LANGUAGES = {"en": "English", "fr": "Français", "es": "Español"}
LONGEST_LINE = 400
_MORE_BLANKS = {
    "kleber.sum": ("numbering", "hand"),
    "kleber.place": ("remainder", "message", "row"),
    "kleber.order-with-coin": ("ordinal", "half", "coin"),
    "kleber.remainder": ("numbering",),
    "kleber.count": ("size", "order", "remainder"),
}
"""The shipped lines do without these, but version 1 of the format has them."""
_NAMING = ("cards.name", "cards.number", "show.answer", "show.answer-with-coin")


def clips_folder(path: Path) -> Path:
    return path.with_suffix("")


def shipped_act(language: str = "en") -> Act:
    return _load_shipped(language)  # a cache of its own would tell no argument from "en", and load it twice


@cache
def _load_shipped(language: str) -> Act:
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
def _line_names() -> dict[str, str]:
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
    if line.startswith("signs.") and not 0 < len(words) < 3:
        raise ActError("A card's corner has room for one or two letters.")
    allowed = {blank.lower() for blank in BLANK.findall(shipped_act().lines.get(line, ""))}
    allowed.update(_MORE_BLANKS.get(line, ()))
    for blank in BLANK.findall(words):
        if blank.lower() not in allowed:
            offer = " and ".join(f"{{{each}}}" for each in sorted(allowed))
            raise ActError(f"{{{blank}}} cannot be filled in: this line takes {offer or 'no braces'}.")
    if line in _NAMING and (lacking := allowed - set(BLANK.findall(words.lower()))):
        raise ActError(f"This line serves for every card, so it needs {{{min(lacking)}}} in it.")
    if re.search("[{}]", BLANK.sub("", words)):
        raise ActError("A brace has no partner.")
    return words
