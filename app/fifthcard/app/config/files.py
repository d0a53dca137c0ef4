"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    path = path.resolve()  # so that a symbolic link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".fifthcard-{os.getpid()}{path.suffix}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
