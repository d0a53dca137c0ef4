"""What the reader made of each frame of a recording. It is a cache, which only the same reader may use.

A compressed picture is read a little differently, which can move an event or hide a misreading.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from fifthcard import models, vision
from fifthcard.vision.table import Fragment, Table


@cache
def _this_reader() -> int:
    """A checksum of its code and its networks."""
    checksum, folders = 0, (Path(package.__path__[0]) for package in (vision, models))
    for path in (path for folder in folders for path in sorted(folder.rglob("*"), key=Path.as_posix)):
        if path.suffix in (".py", ".onnx", ".json"):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


class _Cache(msgspec.Struct):
    reader: int
    tables: list[Table]


def _as_array(_: type, corners: Any) -> Any:
    return np.array(corners, np.float32).reshape(4, 2)


def encoded(tables: Sequence[Table]) -> bytes:
    return msgspec.json.encode(_Cache(_this_reader(), [*tables]), enc_hook=lambda numbers: numbers.tolist())


def decoded(text: bytes) -> list[Table] | None:
    """None if another reader made them."""
    with suppress(msgspec.DecodeError, RecursionError):
        kept = msgspec.json.decode(text, type=_Cache, dec_hook=_as_array)
        if kept.reader == _this_reader():
            return [
                replace(table, fragments=tuple(Fragment(**vars(each)) for each in table.fragments))
                for table in kept.tables
            ]
    return None
