"""`labels.jsonl`, as docs/scoring.md describes it. Nothing else reads or writes that file."""

import json
import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from unicodedata import normalize

from msgspec import Meta

from fifthcard.app.config.options import (
    METHOD_NAMES,
    METHOD_OPTIONS,
    RULE_OPTIONS,
    CameraOptions,
    Options,
    RuleOptions,
    overridden,
    setup_from,
)
from fifthcard.app.config.setup import Setup
from fifthcard.app.config.values import FieldError, OneOf, ParsedBy, read_fields, read_value, types_of
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.store.files import FirstVersion, StoreError, read_text, write_atomically
from fifthcard.protocol import AnyCard, Refusal, parse_card, parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.vision.pictures import PICTURE_SUFFIXES
from fifthcard.vision.sources.opening import VIDEO_SUFFIXES

VERSION = 1
FILE_NAME = "labels.jsonl"
BY_THE_READER = "reader"
FACTS = ("hidden", "coin", "refusal", "face_down", "mirrored")
MOST_FAULTS_TOLD = 10
EXAMPLE = '{"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}'

_log = logging.getLogger(__name__)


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
    unknown: tuple[str, ...] = ()
    """The names of those."""

    def setup(self, defaults: Options | None = None) -> Setup:
        return setup_from(overridden(defaults or {}, self.options))


_Count = Annotated[float, Meta(ge=0, le=10**6, multiple_of=1, description="a whole number")]
_Cards = Annotated[list[Any] | str, Meta(description='a list, such as ["9S", "6C"]')]
_Rounds = Annotated[list[Any], Meta(description='a list, such as [{"cards": ["9S", "6C", "4H", "10D"]}]')]


def _cards(value: Any) -> tuple[AnyCard, ...]:
    return parse_cards(read_value(value, _Cards))


def _round(fields: Any) -> LabelledRound:
    if not isinstance(fields, dict) or "cards" not in fields or fields.keys() & {"rounds", "file"}:
        raise ValueError('Give each round as {"cards": [...], "hidden": "QS"}.')
    hidden = fields.get("hidden")
    return LabelledRound(_cards(fields["cards"]), None if hidden is None else parse_card(str(hidden)))


def _rounds(value: Any) -> tuple[LabelledRound, ...]:
    return tuple(map(_round, read_value(value, _Rounds)))


def _count(value: Any) -> int:
    return int(read_value(value, _Count))


def _hidden(value: Any) -> str | int:
    return spelt(parse_card(str(value)))


def _coin(value: Any) -> str:
    return str(read_value(value, Literal["h", "t", "heads", "tails"]))[0].upper()


def _convention(value: Any) -> Options:
    rules, unknown = read_fields(value if isinstance(value, dict) else {"convention": value}, RuleOptions)
    if unknown:
        raise ValueError(f"'{unknown[0]}' is not one of {', '.join(RULE_OPTIONS)}.")
    return {"convention": "standard"} | {name: rule for name, rule in rules.items() if rule is not None}


class _Format(CameraOptions, total=False):
    version: FirstVersion
    file: str
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)]
    rounds: Annotated[tuple[LabelledRound, ...], ParsedBy(_rounds)]
    layout: Literal["row", "column", "spread", "scatter", "overlap", "fan", "single", "crop", "none"]
    deck: Literal["standard", "jumbo", "four-index", "non-english", "novelty", "numbered"]
    complete: bool
    loose_row: bool
    hands: bool
    source: str
    labelled_by: str
    hidden: Annotated[str | int, ParsedBy(_hidden)]
    coin: Annotated[str, ParsedBy(_coin)]
    refusal: Annotated[str, OneOf([refusal.value for refusal in Refusal])]
    face_down: Annotated[int, ParsedBy(_count)]
    mirrored: bool
    method: Annotated[str, OneOf(METHOD_NAMES)]
    convention: Annotated[Options, ParsedBy(_convention)]


def label_of(written: Any) -> Label:
    """Raises a `ValueError` that names the field at fault."""
    if not isinstance(written, dict):
        raise ValueError(f"Each line is one object, such as {EXAMPLE}.")
    try:
        parsed, unknown = read_fields(written, _Format)
    except FieldError as error:
        raise ValueError(f'In "{error.key}": {error}') from None
    parsed.pop("version", None)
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
    given["file"] = given["file"].replace("\\", "/")
    label = Label(**given, facts=facts, options=options, written=written, unknown=tuple(unknown))
    label.setup()  # raises if the rules cannot work together
    return label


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
    unknown = {key: number for number in reversed(list(labels)) for key in labels[number].unknown}
    for key, number in unknown.items():
        if meant := get_close_matches(key, types_of(_Format), 1, 0.8):
            _log.warning('%s, line %d: "%s" is ignored. Did you mean "%s"?', path, number, key, meant[0])


def load_labels(folder: Path) -> list[Label]:
    path, labels, faults = folder / FILE_NAME, {}, []
    try:
        text = read_text(path)
    except OSError as error:
        raise StoreError(
            f"{path} cannot be read ({error.strerror}). Give a folder that has one, with a line to each "
            f"file, such as {EXAMPLE}"
        ) from None
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                labels[number] = _label_on(line, folder)
        except ValueError as error:
            faults.append(f"{path}, line {number}: {error}")
    if (untold := len(faults) - MOST_FAULTS_TOLD) > 0:
        faults[MOST_FAULTS_TOLD:] = [f"And {untold} more."]
    if faults or not labels:
        raise StoreError("\n".join(faults) or f"{path} is empty. Add a line to each file, such as {EXAMPLE}")
    _warn_of_misspellings(path, labels)
    return list(labels.values())


def _lines(labels: Iterable[Label]) -> str:
    return "".join(json.dumps({"version": VERSION, **label.written}) + "\n" for label in labels)


def write_labels(folder: Path, labels: Iterable[Label]) -> None:
    write_atomically(folder / FILE_NAME, _lines(labels).encode())


def add_label(folder: Path, label: Label) -> None:
    """The earlier lines stay as they are, even broken ones."""
    path = folder / FILE_NAME
    earlier = read_text(path).rstrip() if path.exists() else ""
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
