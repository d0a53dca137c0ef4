"""The options that flags and the settings file share, and the set-up that they add up to."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import LANGUAGES, load_act, shipped_act
from fifthcard.app.config.setup import CARD_KINDS, PARTS, START_CHOICES, CueChoice, Region, Setup, SetupError
from fifthcard.protocol import Convention, Method
from fifthcard.protocol.convention import CHOICES, PRESETS
from fifthcard.protocol.identifying import departures
from fifthcard.protocol.methods import METHODS, default_method

Options = Mapping[str, Any]

MATCHING = "matching"
"""It hides several cards, so it is no `Method`."""
METHOD_NAMES = (*METHODS, MATCHING)
CONVENTION_OPTIONS = ("order", "suits", "ace", "anchor", "table", "count")
METHOD_OPTIONS = ("deck", "number-from", "hand-size")
RULE_OPTIONS = ("method", *METHOD_OPTIONS, "cards", "convention", *CONVENTION_OPTIONS)
ACT_OPTIONS = ("language", "act")
CAMERA_OPTIONS = ("start", "region")
LIVE_DEFAULTS: Options = {"start": "auto", "cue": "card"}
"""Before a camera, nobody knows which way round it is, and only the assistant knows when a row is done."""


def one_of(choices: Sequence[str]) -> Callable[[object], str]:
    def choose(value: object) -> str:
        word = re.sub(r"[\s_]+", "-", str(value).strip().lower())
        if word not in choices:
            raise SetupError(f"'{value}' is not one of {', '.join(choices)}.")
        return word

    return choose


def _parts(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else re.split(r"[,;\s]+", str(value).strip())


def _yes_or_no(value: object) -> bool:
    return one_of(("true", "false", "yes", "no", "on", "off"))(value) in ("true", "yes", "on")


def _cue(value: object) -> CueChoice:
    if str(value).strip().lower() == "card":
        return "card"
    try:
        return _yes_or_no(value)
    except SetupError:
        raise SetupError(f"'{value}' is not one of \"card\", true (a key) or false (no cue).") from None


def _whole_number(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", str(value).strip()):
        raise SetupError(f"'{value}' is not a whole number, such as 52.")
    return int(str(value))


def _number(value: object) -> float:
    try:
        return float(str(value).replace(",", "."))
    except ValueError:
        raise SetupError(f"'{value}' is not a number, such as 0.8.") from None


def _region(value: object) -> Region:
    return Setup(region=tuple(map(_number, _parts(value)))).region  # type: ignore[arg-type]


def _camera(value: object) -> str:
    if not isinstance(value, str | int) or not str(value).strip():
        raise SetupError("A camera is a number, part of a name, or a stream's address, in quotes.")
    return str(value).strip()


def _act(value: object) -> Path:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise SetupError("An act is the name of a file, in quotes.")
    return Path(os.path.expanduser(value.strip()))  # noqa: PTH111 - Path's own raises for an unknown user


PARSERS: dict[str, Callable[[object], Any]] = {
    "camera": _camera,
    "browser-camera": _camera,
    "start": one_of(START_CHOICES),
    "region": _region,
    "settle": lambda value: Setup(settle=_number(value)).settle,
    "cue": _cue,
    "hints": _yes_or_no,
    "one-screen": _yes_or_no,
    "language": one_of(tuple(LANGUAGES)),
    "act": _act,
    "play": one_of(PARTS),
    "cards": one_of(CARD_KINDS),
    "method": one_of(METHOD_NAMES),
    **dict.fromkeys(METHOD_OPTIONS, _whole_number),
    "convention": one_of(tuple(PRESETS)),
    **{option: one_of(choices) for option, choices in CHOICES.items()},
    "suits": lambda value: Convention(suits="".join(_parts(value)).upper()).suits,
    "table": lambda value: Convention(table=tuple(word.upper() for word in _parts(value))).table,
}
"""Each turns what a person wrote into the option's value, or raises a `ValueError` that says what is
allowed.
"""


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


def act_from(options: Options) -> Act:
    if "act" in options:
        return load_act(options["act"], options.get("language"))
    return shipped_act(options.get("language", "en"))


def setup_from(options: Options) -> Setup:
    chosen = {
        name: options[name]
        for name in ("play", "cards", "settle", "cue", "hints", *CAMERA_OPTIONS)
        if name in options
    }
    return Setup(method=method_from(options), **chosen)
