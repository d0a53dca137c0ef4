"""Motion JPEG in an AVI file, with more chunks, which players skip.

OpenCV would decode and compress each JPEG again, and has no place for other chunks.
"""

import io
import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate, starmap
from pathlib import Path

from PIL import Image as Pillow

from fifthcard.app.store.files import StoreError

RATE = 20
PICTURE = b"00dc"
_HAS_INDEX = _KEY_FRAME = 0x10


def _chunk(name: bytes, *parts: bytes) -> bytes:
    size = sum(map(len, parts))
    return b"".join((name, struct.pack("<I", size), *parts, b"\0" * (size % 2)))


def _header(frames: Sequence[bytes]) -> bytes:
    width, height = Pillow.open(io.BytesIO(frames[0])).size
    count, most = len(frames), max(map(len, frames))
    main = struct.pack("<10I16x", 10**6 // RATE, most * RATE, 0, _HAS_INDEX, count, 0, 1, most, width, height)
    stream = b"vidsMJPG" + struct.pack("<12x5Ii8x2H", 1, RATE, 0, count, most, -1, width, height)
    bitmap = struct.pack("<3I2H4sI16x", 40, width, height, 1, 24, b"MJPG", 3 * width * height)
    streams = _chunk(b"LIST", b"strl", _chunk(b"strh", stream), _chunk(b"strf", bitmap))
    return _chunk(b"LIST", b"hdrl", _chunk(b"avih", main), streams)


def pack(jpegs: Sequence[bytes], times: Sequence[float], others: Mapping[bytes, bytes]) -> bytes:
    """Between the JPEGs are empty frames, through which a player holds the last."""
    frames: list[bytes] = []
    for at, jpeg in zip(times, jpegs, strict=True):
        empties = round((at - times[0]) * RATE) - len(frames)
        frames += [b""] * empties + [jpeg]
    chunks = [_chunk(PICTURE, frame) for frame in frames]
    index = [
        PICTURE + struct.pack("<3I", _KEY_FRAME if frame else 0, offset, len(frame))
        for frame, offset in zip(frames, accumulate(map(len, chunks), initial=4), strict=False)
    ]
    body = _header(frames), _chunk(b"LIST", b"movi", *chunks), _chunk(b"idx1", *index)
    return _chunk(b"RIFF", b"AVI ", *body, *starmap(_chunk, others.items()))


def load_chunks(path: Path, name: bytes) -> list[bytes]:
    """Nothing, if the file is no AVI. Those that are empty or cut off are left out."""
    chunks = []
    try:
        with path.open("rb") as file:
            is_avi, length = file.read(12)[8:] == b"AVI ", path.stat().st_size
            while is_avi and len(start := file.read(8)) == 8:
                found, size = struct.unpack("<4sI", start)
                # The pictures are inside a list, which is entered and not skipped.
                end = file.tell() + (4 if (found, name) == (b"LIST", PICTURE) else size + size % 2)
                if found == name and size and end <= length:
                    chunks.append(file.read(size))
                file.seek(end)
    except OSError as error:
        raise StoreError(f"{path} cannot be read ({error.strerror}). Check the name.") from None
    return chunks


def load_pictures(path: Path) -> list[bytes]:
    return load_chunks(path, PICTURE)
