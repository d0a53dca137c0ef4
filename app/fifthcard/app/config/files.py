"""Writing files so that a crash or a full disk never leaves half of one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def write_atomically(path: Path, content: bytes, new_mode: int = 0o666) -> None:
    """A file that is already there keeps its permissions."""
    path = path.resolve()  # so that a symbolic link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".fifthcard-{uuid4().hex}.part")  # its own, whichever thread is writing
    try:
        unfinished.touch(new_mode)
        with unfinished.open("wb") as file:
            with suppress(OSError):  # there may be no file yet, or a disk that has no permissions
                shutil.copymode(path, unfinished)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
