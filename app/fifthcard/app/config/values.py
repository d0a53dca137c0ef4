"""Checks what a person wrote against a declared type, and forgives case, spacing and a decimal comma."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from numbers import Real
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

from fifthcard.app.config.setup import SetupError

Types = Mapping[str, Any]
"""The type of each field, by its name."""

LONGEST_QUOTE = 60
_YES_OR_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class OneOf(NamedTuple):
    """Stands for, or annotates, a word whose choices are listed elsewhere."""

    choices: Collection[str]


class ParsedBy(NamedTuple):
    """The same, for a type with its own parser. That raises a `ValueError` which says what is allowed."""

    parse: Callable[[Any], Any]


def plain(word: str) -> str:
    return re.sub(r"[\s_]+", "-", word.strip().lower())


def parts_of(value: object) -> list[Any]:
    """A list, or words with commas or spaces between them."""
    if isinstance(value, Collection) and not isinstance(value, str | Mapping):
        return [*value]
    return re.split(r"[,;\s]+", str(value).strip())


def _spellings(value: object) -> Iterator[object]:
    """What a person may have meant by it. msgspec's lax mode would refuse ".5", and take "1.000" for 1."""
    if isinstance(value, Real) and not isinstance(value, bool):
        yield from (value if isinstance(value, int) else float(value), str(value))
    elif isinstance(value, str):
        yield from (value.strip(), word := plain(value), _YES_OR_NO.get(word, word))
        for number in (int, float):
            with suppress(ValueError):
                yield number(word.replace(",", "."))
    else:
        yield value


def _allowed(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return f"one of {', '.join(get_args(kind))}"
    described = (note.description for note in get_args(kind) if isinstance(note, msgspec.Meta))
    return next(filter(None, described), "true or false" if kind is bool else 'text in "quotes"')


def read_value(value: object, kind: Any) -> Any:
    """`Meta(description=...)` on a type completes the message "... is not"."""
    for note in (kind, *get_args(kind)):
        if isinstance(note, ParsedBy):
            return note.parse(value)
        if isinstance(note, OneOf):
            kind = Literal[tuple(note.choices)]
    for spelling in _spellings(value):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(spelling, kind)
    raise SetupError(f"'{str(value)[:LONGEST_QUOTE]}' is not {_allowed(kind)}.")


@cache
def types_of(format_: type) -> dict[str, Any]:
    """The type of each field of a class."""
    return get_type_hints(format_, include_extras=True)


def read_fields(written: Mapping[str, Any], types: Types) -> tuple[dict[str, Any], list[str]]:
    """The fields that have a type, by their proper names; and the keys that have none."""
    fields: dict[str, Any] = {}
    unknown = []
    names = {plain(name): name for name in types}
    # Another version may have other fields, so that is the fault to name first.
    for key in sorted(written, key=lambda key: plain(key) != "version"):
        if (name := names.get(plain(key))) is None:
            unknown.append(key)
        elif name in fields:
            raise SetupError(f"'{name}' is given twice.")
        else:
            try:
                fields[name] = None if written[key] is None else read_value(written[key], types[name])
            except ValueError as error:
                raise SetupError(f'In "{key}": {error}') from None
    return fields, unknown
