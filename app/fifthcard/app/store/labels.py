"""`labels.jsonl`, as docs/scoring.md describes it. Nothing else reads or writes that file."""

import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict
from unicodedata import normalize

from msgspec import Meta

from fifthcard.app.config.options import (
    METHOD_NAMES,
    RULE_OPTIONS,
    CameraOptions,
    Options,
    RuleOptions,
    overridden,
    read_option,
    setup_from,
)
from fifthcard.app.config.setup import CueChoice, Part, Setup
from fifthcard.app.config.values import FieldError, OneOf, ParsedBy, plain, read_fields, read_value, types_of
from fifthcard.app.show.commands import CARD_COMMANDS, LETTER_KEYS, Key
from fifthcard.app.store.files import FirstVersion, StoreError, locked, read_text, write_atomically
from fifthcard.app.store.recordings import Step
from fifthcard.protocol import AnyCard, Refusal, parse_card, parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.vision.pictures import PICTURE_SUFFIXES
from fifthcard.vision.sources.opening import VIDEO_SUFFIXES

VERSION = 1
FILE_NAME = "labels.jsonl"
BY_THE_READER, BY_THE_REVEAL, BY_THE_OPERATOR = "reader", "reveal", "operator"
FACTS = ("hidden", "coin", "refusal", "face_down", "mirrored")
MOST_FAULTS_TOLD = 10
EXAMPLE = '{"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}'

_KEYBOARD = {"space": "cue", "backspace": "take-back", "e": "enter", **LETTER_KEYS}

Fields: TypeAlias = dict[str, Any]
"""Of a label, as they are written."""

_log = logging.getLogger(__name__)


class LabelledRound(NamedTuple):
    cards: tuple[AnyCard, ...]
    hidden: AnyCard | None
    """None leaves it to the rules."""
    reveal: AnyCard | None = None
    gives_reveal: bool = False
    """If so, None says that no card was turned up."""
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Label:
    file: str
    cards: tuple[AnyCard, ...] = ()
    rounds: tuple[LabelledRound, ...] | None = None
    """Only a video has them."""
    keys: tuple[Step, ...] | None = None
    """None leaves a recording its own."""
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

    @property
    def has_true_cards(self) -> bool:
        """If not, they are only what the camera read."""
        return self.labelled_by not in (BY_THE_READER, BY_THE_REVEAL)

    def setup(self, defaults: Options | None = None) -> Setup:
        return setup_from(overridden(defaults or {}, self.options))


_Count = Annotated[float, Meta(ge=0, le=10**6, multiple_of=1, description="a whole number")]
_Cards = Annotated[list[Any] | str, Meta(description='a list, such as ["9S", "6C"]')]
_Rounds = Annotated[list[Any], Meta(description='a list, such as [{"cards": ["9S", "6C", "4H", "10D"]}]')]
_Keys = Annotated[list[Any], Meta(description='a list, such as [{"at": 4.5, "key": "cue"}]')]


def _cards(value: Any) -> tuple[AnyCard, ...]:
    return parse_cards(read_value(value, _Cards))


def _card(value: Any) -> AnyCard:
    return parse_card(str(value))


class _RoundFormat(TypedDict, total=False):
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)]
    hidden: Annotated[AnyCard, ParsedBy(_card)]
    reveal: Annotated[AnyCard, ParsedBy(_card)]


class _KeyFormat(TypedDict, total=False):
    at: Annotated[float, Meta(ge=0, le=10**9, description="a time in seconds, such as 4.5")]
    key: Annotated[str, OneOf([*map(str, Key), *CARD_COMMANDS, *_KEYBOARD])]
    cards: Annotated[tuple[AnyCard, ...], ParsedBy(_cards)]


def _round(written: Any) -> LabelledRound:
    fields, unknown = read_fields(written if isinstance(written, dict) else {}, _RoundFormat)
    if fields.get("cards") is None or {"rounds", "file"}.intersection(unknown):
        raise ValueError('Give each round as {"cards": [...], "hidden": "QS"}.')
    if fields.get("reveal") in fields["cards"]:
        raise ValueError(f"{fields['reveal']} is in the row, so it cannot be the card that was turned up.")
    return LabelledRound(
        fields["cards"], fields.get("hidden"), fields.get("reveal"), "reveal" in fields, tuple(unknown)
    )


def _key(written: Any) -> Step:
    written = {**written, "key": str(written.get("key"))} if isinstance(written, dict) else {}
    fields, _ = read_fields(written, _KeyFormat)
    if fields.get("at") is None:
        raise ValueError('Give each key as {"at": 4.5, "key": "cue"}.')
    name, cards = _KEYBOARD.get(fields["key"], fields["key"]), fields.get("cards") or ()
    if name == "enter" and not cards:
        raise ValueError('The key "enter" needs the "cards" that were entered. For the cue, give "cue".')
    return Step(fields["at"], str(name), tuple(map(spelt, cards)))


def _keys(value: Any) -> tuple[Step, ...]:
    return tuple(sorted(map(_key, read_value(value, _Keys)), key=lambda key: key.at))


def _rounds(value: Any) -> tuple[LabelledRound, ...]:
    return tuple(map(_round, read_value(value, _Rounds)))


def _count(value: Any) -> int:
    return int(read_value(value, _Count))


def _hidden(value: Any) -> str | int:
    return spelt(_card(value))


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
    cue: Annotated[CueChoice, ParsedBy(partial(read_option, "cue"))]
    one_by_one: bool
    play: Part
    keys: Annotated[tuple[Step, ...], ParsedBy(_keys)]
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
    for name in given.keys() & {"start", "method", "region", "cue", "one_by_one", "play"}:
        options[name.replace("_", "-")] = given.pop(name)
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


def _parsed(line: str) -> Label:
    try:
        return label_of(json.loads(line.strip().removesuffix(",")))
    except (json.JSONDecodeError, RecursionError):
        raise ValueError(
            f"It is not JSON. Give each label one line, with straight quotes and / between folders: {EXAMPLE}"
        ) from None


def _label_on(line: str, folder: Path) -> Label:
    label = _parsed(line)
    # A Mac spells the accents in a name one way, and a keyboard the other.
    for name in (label.file, normalize("NFC", label.file), normalize("NFD", label.file)):
        if os.path.isfile(folder / name):  # noqa: PTH113 - Path raises on a long name
            return replace(label, file=name)
    raise ValueError(f"There is no file {label.file}. Mend its name, or delete the line.")


def _warn_of_misspellings(path: Path, labels: Mapping[int, Label]) -> None:
    lines: dict[tuple[str, type], int] = {}
    for number, label in reversed(list(labels.items())):
        lines |= {(key, _Format): number for key in label.unknown}
        lines |= {(key, _RoundFormat): number for round_ in label.rounds or () for key in round_.unknown}
    for (key, format_), number in lines.items():
        names = {plain(name): name for name in types_of(format_)}
        if plain(key) == "reveal":
            _log.warning(
                '%s, line %d: "%s" is ignored. It belongs inside one of the "rounds".', path, number, key
            )
        elif meant := get_close_matches(plain(key), names, 1, 0.75 if len(key) > 3 else 0.65):
            _log.warning(
                '%s, line %d: "%s" is ignored. Did you mean "%s"?', path, number, key, names[meant[0]]
            )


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


def labels_in(folder: Path) -> list[Label]:
    """Those that can be read. A mistake in one is for `load_labels` to tell of."""
    labels = []
    for line in read_text(folder / FILE_NAME).split("\n"):
        with suppress(ValueError):
            labels.append(_parsed(line))
    return labels


def label_for(file: Path) -> Label | None:
    """From the `labels.jsonl` beside it, or in a folder above."""
    for folder in (each for each in file.resolve().parents if os.path.isfile(each / FILE_NAME)):  # noqa: PTH113
        for label in labels_in(folder):
            if normalize("NFC", label.file) == normalize(
                "NFC", file.resolve().relative_to(folder).as_posix()
            ):
                return label
    return None


def as_lines(labels: Iterable[Label]) -> str:
    return "".join(json.dumps({"version": VERSION, **label.written}) + "\n" for label in labels)


def _change_lines(folder: Path, change: Callable[[list[str]], list[str]]) -> None:
    """The other lines stay as they are, even broken ones."""
    with locked(path := folder / FILE_NAME):
        lines = read_text(path).split("\n") if path.exists() else []
        changed = change([line + "\n" for line in lines if line.strip()])
        write_atomically(path, "".join(changed).encode())


def add_label(folder: Path, label: Label) -> None:
    _change_lines(folder, lambda lines: [*lines, as_lines([label])])


def replace_label(folder: Path, file: str, label: Label | None) -> None:
    """With None, the file's line is deleted."""

    def changed(line: str) -> str:
        with suppress(ValueError):
            if _parsed(line).file == file:
                return as_lines([label] if label else [])
        return line

    _change_lines(folder, lambda lines: [*map(changed, lines)])
