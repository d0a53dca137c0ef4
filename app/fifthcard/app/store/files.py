"""Where files are kept, how their bytes become text, and how they are written without loss."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import platformdirs
from filelock import FileLock, Timeout
from msgspec import Meta

from fifthcard.protocol.errors import FifthcardError

LOCK_PATIENCE_S = 5
PRIVATE = 0o600
REPLACE_PAUSES_S = 0.02, 0.04, 0.08, 0.16, 0.32
"""On Windows a virus scanner holds a file for a moment after it is written, and it cannot be replaced."""

FirstVersion = Annotated[
    float,
    Meta(ge=1, le=1, description="a version that this fifthcard reads: a newer one may have written it"),
]


class StoreError(FifthcardError, ValueError):
    """A file cannot be read or written, and has been left as it is."""


@contextmanager
def explained(failure: str, remedy: str) -> Iterator[None]:
    """Turns an `OSError` into a `StoreError` that gives its cause."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{failure} ({error.strerror}). {remedy}") from None


def settings_path() -> Path:
    """The other files are kept beside it."""
    if named := os.environ.get("FIFTHCARD_CONFIG"):
        return Path(named).expanduser()
    return platformdirs.user_config_path("fifthcard", appauthor=False) / "settings.toml"


def read_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that Notepad calls Unicode, with any kind of line end."""
    content = path.read_bytes()
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as fault:
        line = content[: fault.start].count(b"\n") + 1
        raise StoreError(f"{path}, line {line}: It is not UTF-8 text. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def locked(path: Path, waits: bool = True) -> Iterator[None]:
    """For a file that is read, changed and written back, since another program may be doing the same.

    A show waits for a program that is stuck only once, and not each time that it tries again.
    """
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(real.with_name(f".{real.name}.lock"), LOCK_PATIENCE_S if waits else 0):
            yield
    except Timeout:
        raise TimeoutError(0, "another program is saving it") from None


def write_atomically(path: Path, content: bytes, private: bool = False) -> None:
    """A file that is already there keeps its permissions, unless it must be `private`."""
    path = path.resolve()  # so that a symbolic link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".fifthcard-{uuid4().hex}.part")  # its own, whichever thread is writing
    try:
        unfinished.touch(PRIVATE if private else 0o666)
        with unfinished.open("wb") as file:
            if not private:
                with suppress(OSError):  # there may be no file yet, or a disk that has no permissions
                    shutil.copymode(path, unfinished)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        for pause_s in REPLACE_PAUSES_S:
            with suppress(PermissionError):
                unfinished.replace(path)
                return
            time.sleep(pause_s)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
