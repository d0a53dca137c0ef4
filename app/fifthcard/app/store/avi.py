"""Motion JPEG in an AVI file, with more chunks, which players skip.

OpenCV would decode and compress each JPEG again, and has no place for other chunks.
"""

import io
import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import BinaryIO

from PIL import Image as Pillow

RATE = 20
PICTURE = b"00dc"
_HAS_INDEX = _KEY_FRAME = 0x10


def _chunk(name: bytes, *parts: bytes) -> bytes:
    size = sum(map(len, parts))
    return b"".join((name, struct.pack("<I", size), *parts, b"\0" * (size % 2)))


def _header(frames: Sequence[bytes]) -> bytes:
    (width, height), count, most = Pillow.open(io.BytesIO(frames[0])).size, len(frames), max(map(len, frames))
    main = struct.pack("<10I16x", 10**6 // RATE, most * RATE, 0, _HAS_INDEX, count, 0, 1, most, width, height)
    stream = b"vidsMJPG" + struct.pack("<12x5Ii8x2H", 1, RATE, 0, count, most, -1, width, height)
    bitmap = struct.pack("<3I2H4sI16x", 40, width, height, 1, 24, b"MJPG", 3 * width * height)
    streams = _chunk(b"LIST", b"strl", _chunk(b"strh", stream), _chunk(b"strf", bitmap))
    return _chunk(b"LIST", b"hdrl", _chunk(b"avih", main), streams)


def pack(pictures: Sequence[tuple[float, bytes]], others: Mapping[bytes, bytes]) -> bytes:
    """Each JPEG comes with its time. Between them are empty frames, through which a player holds the last."""
    frames: list[bytes] = []
    for at, jpeg in pictures:
        frames += [*[b""] * (round((at - pictures[0][0]) * RATE) - len(frames)), jpeg]
    chunks, index, offset = [_chunk(PICTURE, frame) for frame in frames], [], 4
    for frame, chunk in zip(frames, chunks, strict=True):
        index.append(PICTURE + struct.pack("<3I", _KEY_FRAME * bool(frame), offset, len(frame)))
        offset += len(chunk)
    body = _header(frames), _chunk(b"LIST", b"movi", *chunks), _chunk(b"idx1", *index)
    return _chunk(b"RIFF", b"AVI ", *body, *starmap(_chunk, others.items()))


def chunks_in(file: BinaryIO, name: bytes) -> Iterator[bytes]:
    """Nothing, if the file is no AVI. Empty ones are left out."""
    length = file.seek(0, io.SEEK_END)
    file.seek(0)
    head = file.read(12)
    while head[8:] == b"AVI " and len(start := file.read(8)) == 8:
        found, size = struct.unpack("<4sI", start)
        end = file.tell() + (4 if (found, name) == (b"LIST", PICTURE) else size + size % 2)
        if found == name and size and end <= length:
            yield file.read(size)
        file.seek(end)
