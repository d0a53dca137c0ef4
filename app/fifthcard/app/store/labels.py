"""`labels.jsonl`, as docs/scoring.md describes it. Nothing else reads or writes that file."""

import json
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypedDict
from unicodedata import normalize

from msgspec import Meta

from fifthcard.app.config.options import (
    OPTION_TYPES,
    RULE_OPTIONS,
    Options,
    among,
    overridden,
    read_coin,
    setup_from,
)
from fifthcard.app.config.setup import Setup
from fifthcard.app.config.values import OneOf, ParsedBy, Types, plain, read_fields, read_value, types_of
from fifthcard.app.show.commands import CARD_COMMANDS, LETTER_KEYS, Key
from fifthcard.app.store.files import FirstVersion, StoreError, locked, read_text, write_atomically
from fifthcard.app.store.recordings import Step
from fifthcard.protocol import AnyCard, Refusal, parse_card, parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.vision.pictures import PICTURE_SUFFIXES
from fifthcard.vision.sources.opening import VIDEO_SUFFIXES

FILE_NAME = "labels.jsonl"
BY_THE_READER, BY_THE_REVEAL, BY_THE_OPERATOR = "reader", "reveal", "operator"
MOST_FAULTS_TOLD = 10
EXAMPLE = '{"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}'

_NOT_JSON = f"It is not JSON. Give each label one line, with straight quotes and / between folders: {EXAMPLE}"
_KEYBOARD = {"space": "cue", "backspace": "take-back", "e": "enter", **LETTER_KEYS}

Fields: TypeAlias = dict[str, Any]
"""Of a label, as they are written."""

_log = logging.getLogger(__name__)


_Count = Annotated[float, Meta(ge=0, le=10**6, multiple_of=1, description="a whole number")]
_CardList = Annotated[list[Any] | str, Meta(description='a list, such as ["9S", "6C"]')]
_RoundList = Annotated[list[Any], Meta(description='a list, such as [{"cards": ["9S", "6C", "4H", "10D"]}]')]
_KeyList = Annotated[list[Any], Meta(description='a list, such as [{"at": 4.5, "key": "cue"}]')]


def _cards(value: Any) -> tuple[AnyCard, ...]:
    return parse_cards(read_value(value, _CardList))


def _card(value: Any) -> AnyCard:
    return parse_card(str(value))


class LabelledRound(TypedDict, total=False):
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)]
    hidden: Annotated[AnyCard | None, ParsedBy(_card)]
    """Without it, the rules give it."""
    reveal: Annotated[AnyCard | None, ParsedBy(_card)]
    """None says that no card was turned up. Without it, nothing is said."""


class _Key(TypedDict, total=False):
    at: Annotated[float, Meta(ge=0, le=10**9, description="a time in seconds, such as 4.5")]
    key: Annotated[str, OneOf([*map(str, Key), *CARD_COMMANDS, *_KEYBOARD])]
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)]


def _rounds(value: Any) -> tuple[Fields, ...]:
    rounds = []
    for written in read_value(value, _RoundList):
        fields, unknown = read_fields(written if isinstance(written, dict) else {}, types_of(LabelledRound))
        if fields.get("cards") is None or {"rounds", "file"}.intersection(unknown):
            raise ValueError('Give each round as {"cards": [...], "hidden": "QS"}.')
        if (reveal := fields.get("reveal")) in fields["cards"]:
            raise ValueError(f"{reveal} is in the row, so it cannot be the card that was turned up.")
        rounds.append(fields)
    return tuple(rounds)


def _keys(value: Any) -> tuple[Step, ...]:
    keys = []
    for written in read_value(value, _KeyList):
        fields, _ = read_fields(written if isinstance(written, dict) else {}, types_of(_Key))
        if None in (fields.get("at"), fields.get("key")):
            raise ValueError('Give each key as {"at": 4.5, "key": "cue"}.')
        name = _KEYBOARD.get(fields["key"], fields["key"])
        if name == "enter" and not fields.get("cards"):
            raise ValueError('The key "enter" needs the "cards" that were entered. For the cue, give "cue".')
        keys.append(Step(fields["at"], str(name), tuple(map(spelt, fields.get("cards") or ()))))
    return tuple(sorted(keys, key=lambda key: key.at))


def _convention(value: Any) -> Options:
    rules, unknown = read_fields(value if isinstance(value, dict) else {"convention": value}, RULE_OPTIONS)
    if unknown:
        raise ValueError(f"'{unknown[0]}' is not one of {', '.join(RULE_OPTIONS)}.")
    return {"convention": "standard"} | _without_nulls(rules)


def _without_nulls(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class _Description:
    """The fields that say what is in the file."""

    version: FirstVersion = 1
    file: str
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)] = ()
    rounds: Annotated[tuple[LabelledRound, ...] | None, ParsedBy(_rounds)] = None
    """Only a video has them."""
    keys: Annotated[tuple[Step, ...] | None, ParsedBy(_keys)] = None
    """None leaves a recording its own."""
    layout: Literal["row", "column", "spread", "scatter", "overlap", "fan", "single", "crop", "none"] = "row"
    deck: Literal["standard", "jumbo", "four-index", "non-english", "novelty", "numbered"] = "standard"
    complete: bool = True
    loose_row: bool = False
    hands: bool = False
    source: str = "unnamed"
    labelled_by: str = ""


_DESCRIPTION = types_of(_Description)
_FACTS: Types = {
    "hidden": ParsedBy(lambda value: spelt(_card(value))),
    "coin": ParsedBy(read_coin),
    "refusal": OneOf([refusal.value for refusal in Refusal]),
    "face_down": ParsedBy(lambda value: int(read_value(value, _Count))),
    "mirrored": bool,
}
"""The fields that say what must be found, as `read --json` spells it."""
_OPTIONS = among(OPTION_TYPES, ("start", "region", "cue", "play", "method"))
_OPTIONS |= {"one_by_one": bool, "convention": ParsedBy(_convention)}
_FIELD_NAMES = {plain(name): name for name in (*_DESCRIPTION, *_FACTS, *_OPTIONS)}
_ROUND_FIELD_NAMES = {name: name for name in types_of(LabelledRound)}


@dataclass(frozen=True, kw_only=True)
class Label(_Description):
    facts: Fields = field(default_factory=dict)
    options: Options = field(default_factory=dict)
    written: Fields = field(default_factory=dict)
    """The line itself, with any fields of its author's own."""

    @property
    def has_true_cards(self) -> bool:
        """If not, they are only what the camera read."""
        return self.labelled_by not in (BY_THE_READER, BY_THE_REVEAL)

    def setup(self, defaults: Options | None = None) -> Setup:
        return setup_from(overridden(defaults or {}, self.options))


def label_of(written: Any) -> Label:
    """Raises a `ValueError` that names the field at fault."""
    if not isinstance(written, dict):
        raise ValueError(f"Each line is one object, such as {EXAMPLE}.")
    description = _without_nulls(read_fields(written, _DESCRIPTION)[0])
    options = _without_nulls(read_fields(written, _OPTIONS)[0])
    facts, _ = read_fields(written, _FACTS)
    file = description["file"] = description.get("file", "").replace("\\", "/")
    if not file:
        raise ValueError(f'It names no "file". Write it as {EXAMPLE}.')
    if file.lower().endswith(VIDEO_SUFFIXES) and "rounds" not in description:
        raise ValueError('A video needs "rounds": those that should be announced, or [] for none.')
    if file.lower().endswith(PICTURE_SUFFIXES) and "rounds" in description:
        raise ValueError('Only a video has "rounds". Give a photo "cards".')
    if not description.keys() & {"cards", "rounds"}:
        raise ValueError('It has no "cards". List the face-up ones, or give [] for none.')
    # Null says that there is no answer, no coin or no refusal. Elsewhere it says nothing.
    facts = {name: None for name in ("hidden", "coin", "refusal") if name in facts} | _without_nulls(facts)
    rules = options.pop("convention", {})
    options = rules | {plain(name): value for name, value in options.items()}
    if "deck" in description:
        options["cards"] = "numbered" if description["deck"] == "numbered" else "playing"
    respelt = {_FIELD_NAMES.get(plain(key)) or key: value for key, value in written.items()}
    label = Label(**description, facts=facts, options=options, written=respelt)
    label.setup()  # raises if the rules cannot work together
    return label


def _read(lines: Iterable[str]) -> tuple[dict[int, Label], dict[int, str]]:
    """The labels, and the mistakes, each by the number of its line."""
    labels, mistakes = {}, {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                labels[number] = label_of(json.loads(line.strip().removesuffix(",")))
        except (json.JSONDecodeError, RecursionError):
            mistakes[number] = _NOT_JSON
        except ValueError as error:
            mistakes[number] = str(error)
    return labels, mistakes


def _warn_of_misspellings(path: Path, labels: Mapping[int, Label]) -> None:
    told = set()
    for number, label in labels.items():
        for fields in (label.written, *(label.written.get("rounds") or ())):
            names = _FIELD_NAMES if fields is label.written else _ROUND_FIELD_NAMES
            for key in [key for key in fields if plain(key) not in names and key not in told]:
                told.add(key)
                ignored = f'{path}, line {number}: "{key}" is ignored.'
                if plain(key) == "reveal":
                    _log.warning('%s It belongs inside one of the "rounds".', ignored)
                elif meant := get_close_matches(plain(key), names, 1, 0.75 if len(key) > 3 else 0.65):
                    _log.warning('%s Did you mean "%s"?', ignored, names[meant[0]])


def load_labels(folder: Path) -> list[Label]:
    """Raises `StoreError` if any has a mistake."""
    path = folder / FILE_NAME
    try:
        labels, mistakes = _read(read_text(path).split("\n"))
    except OSError as error:
        raise StoreError(
            f"{path} cannot be read ({error.strerror}). Give a folder that has one, with a line to each "
            f"file, such as {EXAMPLE}"
        ) from None
    for number, label in labels.items():
        # A Mac spells the accents in a name one way, and a keyboard the other.
        names = label.file, normalize("NFC", label.file), normalize("NFD", label.file)
        if found := [name for name in names if os.path.isfile(folder / name)]:  # noqa: PTH113 - Path raises on a long name
            labels[number] = replace(label, file=found[0])
        else:
            mistakes[number] = f"There is no file {label.file}. Mend its name, or delete the line."
    faults = [f"{path}, line {number}: {mistakes[number]}" for number in sorted(mistakes)]
    if (untold := len(faults) - MOST_FAULTS_TOLD) > 0:
        faults[MOST_FAULTS_TOLD:] = [f"And {untold} more."]
    if faults or not labels:
        raise StoreError("\n".join(faults) or f"{path} is empty. Add a line to each file, such as {EXAMPLE}")
    _warn_of_misspellings(path, labels)
    return list(labels.values())


def _lines_in(folder: Path) -> list[str]:
    path = folder / FILE_NAME
    return read_text(path).split("\n") if os.path.isfile(path) else []  # noqa: PTH113


def labels_in(folder: Path) -> list[Label]:
    """Those that can be read, if any. A mistake in one is for `load_labels` to tell of."""
    labels, _ = _read(_lines_in(folder))
    return list(labels.values())


def label_for(file: Path) -> Label | None:
    """From the `labels.jsonl` beside it, or in a folder above."""
    for folder in file.resolve().parents:
        name = normalize("NFC", file.resolve().relative_to(folder).as_posix())
        for label in labels_in(folder):
            if normalize("NFC", label.file) == name:
                return label
    return None


def as_lines(labels: Iterable[Label]) -> str:
    return "".join(json.dumps({"version": label.version, **label.written}) + "\n" for label in labels)


@contextmanager
def _lines_to_change(folder: Path) -> Iterator[list[str]]:
    """The others stay as they are, even broken ones."""
    with locked(path := folder / FILE_NAME):
        yield (lines := _lines_in(folder))
        write_atomically(path, "".join(line.rstrip("\n") + "\n" for line in lines if line.strip()).encode())


def add_label(folder: Path, written: Fields) -> None:
    with _lines_to_change(folder) as lines:
        lines.append(as_lines([label_of(written)]))


def replace_label(folder: Path, file: str, written: Fields | None) -> None:
    """With None, the file's line is deleted."""
    with _lines_to_change(folder) as lines:
        labels, _ = _read(lines)
        for number, old in labels.items():
            if old.file == file:
                lines[number - 1] = as_lines([label_of(written)]) if written else ""
