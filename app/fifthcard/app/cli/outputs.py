"""The files that commands write. They replace only each other, and only while unedited."""

import zlib
from pathlib import Path

from fifthcard.app.store.files import StoreError, explained, write_atomically

LARGEST_OUTPUT = 100_000_000


def _signature(content: bytes) -> bytes:
    """It goes after the end of a PDF, JPEG or PNG, where their readers never look. A page hides it."""
    return b"\n%%fifthcard %08x\n" % zlib.crc32(content)


def _is_our_own(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() and path.stat().st_size < LARGEST_OUTPUT else b""
    return content.endswith(_signature(content[: -len(_signature(b""))]))


def check_output(path: Path, force: bool) -> None:
    with explained(f"{path} cannot be written", "Choose another place."):
        if not force and path.exists() and not _is_our_own(path):
            raise StoreError(
                f"{path} is there already, and may be your own work. Choose another place, or add --force to "
                "replace it."
            )


def write_output(path: Path, content: bytes, force: bool) -> None:
    check_output(path, force)
    with explained(f"{path} cannot be written", "Choose another place."):
        write_atomically(path, content + _signature(content))
