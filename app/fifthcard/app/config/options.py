"""The options that flags and the settings file share, and the set-up that they add up to."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, TypedDict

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
from fifthcard.app.config.values import OneOf, ParsedBy, parts_of, read_value, types_of
from fifthcard.protocol import Convention, Method
from fifthcard.protocol.convention import CHOICES, PRESETS
from fifthcard.protocol.identifying import departures
from fifthcard.protocol.methods import METHODS, default_method

Options = Mapping[str, Any]

LONGEST_SETTLE_S = 60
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
_Settle = Annotated[float, Meta(ge=0, le=LONGEST_SETTLE_S, description=f"0 to {LONGEST_SETTLE_S} seconds")]
_Cue = Annotated[CueChoice, Meta(description='one of "card", true (a key) or false (no cue)')]
_BuildUp = Annotated[BuildUpChoice, Meta(description='one of true, "cue" (a step for each cue) or false')]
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


RuleOptions = TypedDict(
    "RuleOptions",
    {
        "method": Annotated[str, OneOf(METHOD_NAMES)],
        "deck": _WholeNumber,
        "number-from": _WholeNumber,
        "hand-size": _WholeNumber,
        "cards": CardKind,
        "convention": Annotated[str, OneOf(PRESETS)],
        "order": Annotated[str, OneOf(CHOICES["order"])],
        "suits": Annotated[str, ParsedBy(_suits)],
        "ace": Annotated[str, OneOf(CHOICES["ace"])],
        "anchor": Annotated[str, OneOf(CHOICES["anchor"])],
        "table": Annotated[tuple[str, ...], ParsedBy(_table)],
        "count": Annotated[str, OneOf(CHOICES["count"])],
    },
    total=False,
)
_ShowOptions = TypedDict(
    "_ShowOptions",
    {
        "camera": _Camera,
        "browser-camera": _Camera,
        "terminal-camera": _Camera,
        "settle": _Settle,
        "cue": _Cue,
        "one-by-one": bool,
        "build-up": _BuildUp,
        "hints": bool,
        "one-screen": bool,
        "secret": bool,
        "own-convention": Annotated[Options, ParsedBy(_own_convention)],
        "language": Annotated[str, OneOf(LANGUAGES)],
        "act": Annotated[Path, ParsedBy(_path)],
        "play": Part,
    },
    total=False,
)


class GeneralOptions(_ShowOptions, RuleOptions):
    pass


class CameraOptions(TypedDict, total=False):
    start: StartChoice
    region: Annotated[Region, ParsedBy(_region)]


OPTION_TYPES = types_of(GeneralOptions) | types_of(CameraOptions)
RULE_OPTIONS = tuple(types_of(RuleOptions))
CAMERA_OPTIONS = tuple(types_of(CameraOptions))


def read_option(name: str, value: object) -> Any:
    """From what a person wrote. Raises a `ValueError` that says what is allowed."""
    return read_value(value, OPTION_TYPES[name])


def overridden(saved: Options, flags: Options) -> dict[str, Any]:
    """Flags win. Naming a convention, an act or another method also sets aside the details of the old one."""
    stale = [*CONVENTION_OPTIONS] if "convention" in flags else []
    stale += ACT_OPTIONS if flags.keys() & ACT_OPTIONS else ()
    new_method = "method" in flags and flags["method"] != saved.get("method")
    return {
        name: value
        for name, value in saved.items()
        if name not in stale and not (new_method and name in (*METHOD_OPTIONS, "cards"))
    } | dict(flags)


def method_from(options: Options) -> Method:
    if options.get("method") == MATCHING:
        raise SetupError(
            "The matching method is only for typed numbers, in encode and decode. Choose another."
        )
    details = {name: options[name] for name in CONVENTION_OPTIONS if name in options}
    convention = replace(Convention.named(options.get("convention", "standard")), **details)
    method = METHODS.get(options.get("method", "")) or default_method(options.get("cards") == "numbered")
    sizes = {option.replace("-", "_"): options[option] for option in METHOD_OPTIONS if option in options}
    return method.configured(convention, **sizes)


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
    chosen = {
        name.replace("-", "_"): options[name] for name in (*_PLAYING, *CAMERA_OPTIONS) if name in options
    }
    return Setup(method=method or method_from(options), **defaults | chosen)
