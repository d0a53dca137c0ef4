"""`labels.jsonl`, as docs/scoring.md describes it. Nothing else reads or writes that file."""

import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from fifthcard.app.config.files import write_atomically
from fifthcard.app.config.options import (
    METHOD_OPTIONS,
    PARSERS,
    RULE_OPTIONS,
    Options,
    one_of,
    overridden,
    setup_from,
)
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import Verdict
from fifthcard.protocol import AnyCard, Refusal, parse_card, parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.pictures import PICTURE_SUFFIXES
from fifthcard.vision.sources.opening import VIDEO_SUFFIXES

VERSION = 1
FILE_NAME = "labels.jsonl"
BY_THE_READER = "reader"
LAYOUTS = ("row", "column", "spread", "scatter", "overlap", "fan", "single", "crop", "none")
DECKS = ("standard", "jumbo", "four-index", "non-english", "novelty", "numbered")
FACTS = ("hidden", "coin", "refusal", "face_down", "mirrored")
MOST_FAULTS_TOLD = 10
EXAMPLE = '{"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}'

_log = logging.getLogger(__name__)


class LabelError(FifthcardError, ValueError):
    """The labels cannot be used, and have been left as they are."""


class LabelledRound(NamedTuple):
    cards: tuple[AnyCard, ...]
    hidden: AnyCard | None
    """None leaves it to the rules."""


@dataclass(frozen=True, kw_only=True)
class Label:
    file: str
    cards: tuple[AnyCard, ...] = ()
    rounds: tuple[LabelledRound, ...] | None = None
    """Only a video has them."""
    layout: str = "row"
    complete: bool = True
    loose_row: bool = False
    hands: bool = False
    deck: str = "standard"
    source: str = "unnamed"
    labelled_by: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Those of `FACTS` that it gives, as `read --json` spells them."""
    options: Options = field(default_factory=dict)
    """How to read the file."""
    written: Mapping[str, Any] = field(default_factory=dict)
    """The line itself, with any fields of its author's own."""

    def setup(self, defaults: Options | None = None) -> Setup:
        return setup_from(overridden(defaults or {}, self.options))


def _of_type(*kinds: type, remedy: str) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if type(value) not in kinds:
            raise ValueError(f"Give {remedy}.")
        return value

    return check


_yes_or_no = _of_type(bool, remedy="true or false, without quotes")
_words = _of_type(str, int, remedy="a name, in quotes")
_list_of_cards = _of_type(list, str, remedy='a list, such as ["9S", "6C"]')
_list_of_rounds = _of_type(
    list, remedy='a list, such as [{"cards": ["9S", "6C", "4H", "10D"], "hidden": "QS"}]'
)


def _version(value: Any) -> None:
    if str(value) not in (f"{VERSION}", f"{VERSION}.0"):
        raise ValueError(f"This fifthcard reads version {VERSION}: a newer one may have written the line.")


def _face_down(value: Any) -> int:
    if type(value) not in (int, float) or not (value >= 0 and value % 1 == 0):
        raise ValueError("Give a whole number, without quotes.")
    return int(value)


def _round(fields: Any) -> LabelledRound:
    if not isinstance(fields, dict) or "cards" not in fields or fields.keys() & {"rounds", "file"}:
        raise ValueError('Give each round as {"cards": [...], "hidden": "QS"}.')
    hidden = fields.get("hidden")
    return LabelledRound(
        parse_cards(_list_of_cards(fields["cards"])), None if hidden is None else parse_card(str(hidden))
    )


def _convention(value: Any) -> Options:
    details = value if isinstance(value, dict) else {"convention": value}
    if strays := details.keys() - set(RULE_OPTIONS):
        raise ValueError(f"'{min(strays)}' is not one of {', '.join(RULE_OPTIONS)}.")
    return {"convention": "standard"} | {name: PARSERS[name](each) for name, each in details.items()}


_FIELDS: dict[str, Callable[[Any], Any]] = {
    "version": _version,
    "file": lambda value: str(_words(value)).replace("\\", "/"),
    "cards": lambda value: parse_cards(_list_of_cards(value)),
    "rounds": lambda value: tuple(map(_round, _list_of_rounds(value))),
    "layout": one_of(LAYOUTS),
    "deck": one_of(DECKS),
    **dict.fromkeys(("complete", "loose_row", "hands", "mirrored"), _yes_or_no),
    **dict.fromkeys(("source", "labelled_by"), lambda value: str(_words(value))),
    "hidden": lambda value: spelt(parse_card(str(value))),
    "coin": lambda value: one_of(("h", "t", "heads", "tails"))(value)[0].upper(),
    "refusal": one_of(tuple(Refusal)),
    "face_down": _face_down,
    "convention": _convention,
    **{name: PARSERS[name] for name in ("start", "method", "region")},
}


def _parsed(name: str, value: Any) -> Any:
    try:
        return None if value is None else _FIELDS[name](value)
    except ValueError as error:
        raise ValueError(
            f'"{name}" cannot be {json.dumps(value, ensure_ascii=False)[:60]}. {error}'
        ) from None


def _field_name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def label_of(written: Any) -> Label:
    """Raises a `ValueError` that names the field at fault."""
    if not isinstance(written, dict):
        raise ValueError(f"Each line is one object, such as {EXAMPLE}.")
    named = {_field_name(key): value for key, value in written.items()}
    parsed = {name: _parsed(name, named[name]) for name in _FIELDS if name in named}
    # Null says that there is no answer, no coin or no refusal. Elsewhere it says nothing.
    facts = {name: parsed[name] for name in FACTS[:3] if name in parsed}
    given = {name: value for name, value in parsed.items() if value is not None}
    facts |= {name: given.pop(name) for name in FACTS if name in given}
    options = given.pop("convention", {})
    options |= {name: given.pop(name) for name in ("start", "method", "region") if name in given}
    options |= {"cards": "numbered" if given["deck"] == "numbered" else "playing"} if "deck" in given else {}
    if not given.get("file"):
        raise ValueError(f'It names no "file". Write it as {EXAMPLE}.')
    if given["file"].lower().endswith(VIDEO_SUFFIXES) and "rounds" not in given:
        raise ValueError('A video needs "rounds": those that should be announced, or [] for none.')
    if given["file"].lower().endswith(PICTURE_SUFFIXES) and "rounds" in given:
        raise ValueError('Only a video has "rounds". Give a photo "cards".')
    if not given.keys() & {"cards", "rounds"}:
        raise ValueError('It has no "cards". List the face-up ones, or give [] for none.')
    label = Label(**given, facts=facts, options=options, written=written)
    label.setup()  # raises if the rules cannot work together
    return label


def _text_of(path: Path) -> str:
    content = path.read_bytes()
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as fault:
        line = content[: fault.start].count(b"\n") + 1
        raise LabelError(f"{path}, line {line}: It is not UTF-8 text. Save it as UTF-8.") from None


def _label_on(line: str, folder: Path) -> Label:
    try:
        label = label_of(json.loads(line.strip().removesuffix(",")))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError(
            f"It is not JSON. Give each label one line, with straight quotes and / between folders: {EXAMPLE}"
        ) from None
    # A Mac spells the accents in a name one way, and a keyboard the other.
    for name in (label.file, normalize("NFC", label.file), normalize("NFD", label.file)):
        if os.path.isfile(folder / name):  # noqa: PTH113 - Path raises on a long name
            return replace(label, file=name)
    raise ValueError(f"There is no file {label.file}. Mend its name, or delete the line.")


def _warn_of_misspellings(path: Path, labels: Mapping[int, Label]) -> None:
    unknown = {key: number for number in reversed(list(labels)) for key in labels[number].written}
    for key, number in unknown.items():
        if _field_name(key) not in _FIELDS and (meant := get_close_matches(key, _FIELDS, 1, 0.8)):
            _log.warning('%s, line %d: "%s" is ignored. Did you mean "%s"?', path, number, key, meant[0])


def load_labels(folder: Path) -> list[Label]:
    path, labels, faults = folder / FILE_NAME, {}, []
    try:
        text = _text_of(path)
    except OSError as error:
        raise LabelError(
            f"{path} cannot be read ({error.strerror}). Give a folder that has one, with a line to each "
            f"file, such as {EXAMPLE}"
        ) from None
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                labels[number] = _label_on(line, folder)
        except ValueError as error:
            faults.append(f"{path}, line {number}: {error}")
    if (untold := len(faults) - MOST_FAULTS_TOLD) > 0:
        faults[MOST_FAULTS_TOLD:] = [f"And {untold} more."]
    if faults or not labels:
        raise LabelError("\n".join(faults) or f"{path} is empty. Add a line to each file, such as {EXAMPLE}")
    _warn_of_misspellings(path, labels)
    return list(labels.values())


def _lines(labels: Iterable[Label]) -> str:
    return "".join(json.dumps({"version": VERSION, **label.written}) + "\n" for label in labels)


def write_labels(folder: Path, labels: Iterable[Label]) -> None:
    write_atomically(folder / FILE_NAME, _lines(labels).encode())


def add_label(folder: Path, label: Label) -> None:
    """The earlier lines stay as they are, even broken ones."""
    path = folder / FILE_NAME
    earlier = _text_of(path).rstrip() if path.exists() else ""
    write_atomically(path, (earlier + "\n" * bool(earlier) + _lines([label])).encode())


def readers_own_label(file: str, verdict: Verdict, setup: Setup) -> Label:
    seen, method = verdict.to_json(), setup.method
    cards = [card["card"] for card in seen["cards"]]
    sizes = {option: getattr(method, option.replace("-", "_"), None) for option in METHOD_OPTIONS}
    return label_of(
        {
            "file": file,
            "cards": [card for card in cards if card is not None],
            "layout": "scatter" if verdict.refusal in (Refusal.NOT_A_ROW, Refusal.TOO_MANY_CARDS) else "row",
            "face_down": verdict.face_down,
            "complete": None not in cards,
            "deck": "numbered" if setup.cards == "numbered" else "standard",
            "source": "recorded",
            "labelled_by": BY_THE_READER,
            "start": setup.start,
            "method": method.name,
            "convention": asdict(method.convention)
            | {"table": list(method.convention.table)}
            | {option: size for option, size in sizes.items() if size},
        }
        | {name: seen[name] for name in ("hidden", "coin", "refusal") if seen[name] is not None}
    )
