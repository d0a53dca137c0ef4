"""The options that flags and the settings file share, and the set-up that they add up to."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard.app.act.loading import LANGUAGES
from fifthcard.app.config.setup import (
    BuildUpChoice,
    CardKind,
    CueChoice,
    Part,
    Region,
    Setup,
    SetupError,
    StartChoice,
)
from fifthcard.app.config.values import OneOf, ParsedBy, Types, parts_of, read_value
from fifthcard.protocol import Convention, Method
from fifthcard.protocol.convention import CHOICES, PRESETS
from fifthcard.protocol.identifying import departures
from fifthcard.protocol.methods import METHODS, default_method

Options = Mapping[str, Any]

SMALLEST_REGION = 0.05

MATCHING = "matching"
"""It hides several cards, so it is no `Method`."""
METHOD_NAMES = (*METHODS, MATCHING)
CONVENTION_OPTIONS = ("order", "suits", "ace", "anchor", "table", "count")
METHOD_OPTIONS = ("deck", "number-from", "hand-size")
ACT_OPTIONS = ("language", "act")
_PLAYING = "play", "cards", "settle", "cue", "one-by-one", "build-up", "hints"

_Number = Annotated[float, Meta(description="a number, such as 0.8")]
_WholeNumber = Annotated[int, Meta(ge=0, lt=10**9, description="a whole number, such as 52")]
_Camera = Annotated[
    str, Meta(min_length=1, description="a camera's number, part of its name, or a stream's address")
]
_FileName = Annotated[str, Meta(pattern=r"^[^\0]+\Z", description="the name of a file")]


def _region(value: object) -> Region:
    with suppress(ValueError):
        left, top, right, bottom = sides = [read_value(part, _Number) for part in parts_of(value)]
        if all(0 <= side <= 1 for side in sides) and min(right - left, bottom - top) >= SMALLEST_REGION:
            return left, top, right, bottom
    raise SetupError(
        "A region is four numbers from 0 to 1: its left, top, right and bottom, at least 0.05 apart."
    )


def _path(value: object) -> Path:
    name = read_value(os.fspath(value) if isinstance(value, os.PathLike) else value, _FileName)
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's raises for an unknown user


def _suits(value: object) -> str:
    return Convention(suits="".join(map(str, parts_of(value))).upper()).suits


def _table(value: object) -> tuple[str, ...]:
    return Convention(table=tuple(str(word).upper() for word in parts_of(value))).table


def _own_convention(value: object) -> Options:
    names = "convention", *CONVENTION_OPTIONS
    if not (isinstance(value, dict) and set(value).issubset(names)):
        raise SetupError(f'Give any of {", ".join(names)} in braces, such as {{ suits = "CHSD" }}.')
    return {name: read_option(name, each) for name, each in value.items()}


def read_coin(value: object) -> str:
    return str(read_value(value, OneOf(("h", "t", "heads", "tails"))))[0].upper()


CAMERA_OPTIONS: Types = {"start": StartChoice, "region": ParsedBy(_region)}
RULE_OPTIONS: Types = {
    "method": OneOf(METHOD_NAMES),
    **dict.fromkeys(METHOD_OPTIONS, _WholeNumber),
    "cards": CardKind,
    "convention": OneOf(PRESETS),
    **{name: OneOf(choices) for name, choices in CHOICES.items()},
    "suits": ParsedBy(_suits),
    "table": ParsedBy(_table),
}
GENERAL_OPTIONS: Types = {
    **dict.fromkeys(("camera", "browser-camera", "terminal-camera"), _Camera),
    "settle": Annotated[float, Meta(ge=0, le=60, description="0 to 60 seconds")],
    "cue": Annotated[CueChoice, Meta(description='one of "card", true (a key) or false (no cue)')],
    "build-up": Annotated[
        BuildUpChoice, Meta(description='one of true, "cue" (a step for each cue) or false')
    ],
    **dict.fromkeys(("one-by-one", "hints", "one-screen", "secret"), bool),
    "own-convention": ParsedBy(_own_convention),
    "language": OneOf(LANGUAGES),
    "act": ParsedBy(_path),
    "play": Part,
    **RULE_OPTIONS,
}
OPTION_TYPES = {**GENERAL_OPTIONS, **CAMERA_OPTIONS}


def read_option(name: str, value: object) -> Any:
    """From what a person wrote. Raises a `ValueError` that says what is allowed."""
    return read_value(value, OPTION_TYPES[name])


def overridden(saved: Options, flags: Options) -> dict[str, Any]:
    """Flags win. Naming a convention, an act or another method also sets aside the details of the old one."""
    stale: list[str] = []
    if "convention" in flags:
        stale += CONVENTION_OPTIONS
    if flags.keys() & ACT_OPTIONS:
        stale += ACT_OPTIONS
    if "method" in flags and flags["method"] != saved.get("method"):
        stale += (*METHOD_OPTIONS, "cards")
    return {name: value for name, value in saved.items() if name not in stale} | dict(flags)


def among(options: Options, names: Iterable[str]) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}


def _keywords(options: Options, names: Iterable[str]) -> dict[str, Any]:
    return {name.replace("-", "_"): options[name] for name in names if name in options}


def method_from(options: Options) -> Method:
    if options.get("method") == MATCHING:
        raise SetupError(
            "The matching method is only for typed numbers, in encode and decode. Choose another."
        )
    preset = Convention.named(options.get("convention", "standard"))
    method = METHODS.get(options.get("method", "")) or default_method(options.get("cards") == "numbered")
    convention = replace(preset, **among(options, CONVENTION_OPTIONS))
    return method.configured(convention, **_keywords(options, METHOD_OPTIONS))


def options_of(convention: Convention) -> dict[str, Any]:
    """The fewest that give it."""
    preset = next((name for name, each in PRESETS.items() if each == convention), None)
    return {"convention": preset} if preset else {"convention": "standard", **departures(convention)}


def convention_of(method: Method) -> dict[str, Any]:
    """Every rule but the method's name, spelt out, so that it means the same whatever the defaults become."""
    sizes = {option: getattr(method, option.replace("-", "_"), None) for option in METHOD_OPTIONS}
    rules = asdict(method.convention) | {"table": list(method.convention.table)}
    return rules | {option: size for option, size in sizes.items() if size}


def settings_of(setup: Setup) -> dict[str, Any]:
    """Those that bear on the events of a show, as the settings file has them."""
    playing = {name: getattr(setup, name.replace("-", "_")) for name in _PLAYING}
    return {"method": setup.method.name, **convention_of(setup.method), **playing, "region": [*setup.region]}


def setup_from(options: Options, is_live: bool = False, method: Method | None = None) -> Setup:
    """Before a camera, nobody knows which way round it is, and only the assistant knows when a row is done.

    One by one, a card that is missed goes unnoticed until the cue, so even a file waits for one.
    """
    defaults: dict[str, Any] = {"start": "auto"} if is_live else {}
    defaults |= {"cue": "card"} if is_live or options.get("one-by-one") else {}
    chosen = _keywords(options, (*_PLAYING, *CAMERA_OPTIONS))
    return Setup(method=method or method_from(options), **defaults | chosen)
