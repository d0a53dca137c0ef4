import io
import struct
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from fifthcard.app import api
from helpers import SAMPLES

ROW = Image.open(SAMPLES / "row.jpg")
ORIENTATION = 0x0112
STORED_FOR = {2: Image.FLIP_LEFT_RIGHT, 3: Image.ROTATE_180, 6: Image.ROTATE_90, 8: Image.ROTATE_270}


def assert_reads_as_the_clean_file(path, scale=1):
    clean, verdict = api.read(SAMPLES / "row.jpg"), api.read(path)
    assert (verdict.message, verdict.mirrored) == ("The queen of spades", False)
    centres = [np.mean([seen.corners for seen in each.cards], axis=1) for each in (clean, verdict)]
    assert centres[1] / scale == pytest.approx(centres[0], abs=5)


@pytest.mark.parametrize(
    ("name", "kind", "mode"),
    [
        ("a.png", "PNG", "RGB"),
        ("a.webp", "WEBP", "RGB"),
        ("a.avif", "AVIF", "RGB"),
        ("a.bmp", "BMP", "RGB"),
        ("a.tif", "TIFF", "RGB"),
        ("a.png", "PNG", "RGBA"),
        ("a.png", "PNG", "P"),
        ("a.png", "PNG", "LA"),
        ("a.jpg", "JPEG", "CMYK"),
        ("a.tif", "TIFF", "CMYK"),
        ("a.jpg", "JPEG", "L"),
        ("A.JPG", "JPEG", "RGB"),
        ("really-a-png.jpg", "PNG", "RGB"),
        ("no-extension", "JPEG", "RGB"),
        ("Kártya ♠ 写真 & 100% [1].jpg", "JPEG", "RGB"),
    ],
)
def test_formats_modes_and_names(tmp_path, name, kind, mode):
    ROW.convert(mode).save(tmp_path / name, kind)
    assert_reads_as_the_clean_file(tmp_path / name)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "tif"])
@pytest.mark.parametrize("orientation", STORED_FOR)
def test_exif_orientation(tmp_path, suffix, orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    ROW.transpose(STORED_FOR[orientation]).save(tmp_path / f"a.{suffix}", exif=exif)
    assert_reads_as_the_clean_file(tmp_path / f"a.{suffix}")


@pytest.mark.parametrize("suffix", ["png", "tif"])
def test_sixteen_bit_grey(tmp_path, suffix):
    Image.fromarray(np.asarray(ROW.convert("L"), np.uint16) * 257).save(tmp_path / f"a.{suffix}")
    assert_reads_as_the_clean_file(tmp_path / f"a.{suffix}")


def test_what_is_transparent_is_not_read(tmp_path):
    five = Image.open(SAMPLES / "five-cards.jpg").convert("RGBA")
    five.putalpha(
        Image.fromarray(
            np.tile(np.where(np.arange(five.width) < 752, 255, 0).astype(np.uint8), (five.height, 1))
        )
    )
    five.save(tmp_path / "a.png")
    assert api.read(tmp_path / "a.png").message == "The queen of spades"


def test_a_fifty_megapixel_photo_keeps_its_own_coordinates(tmp_path):
    ROW.resize((9600, 5400), Image.NEAREST).save(tmp_path / "a.jpg")
    assert_reads_as_the_clean_file(tmp_path / "a.jpg", scale=10)


def test_heic_is_read_with_the_extra_and_explained_without(tmp_path, monkeypatch):
    pillow_heif.from_pillow(ROW).save(tmp_path / "a.heic")
    assert_reads_as_the_clean_file(tmp_path / "a.heic")
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert "pip install pillow-heif" in api.read(tmp_path / "a.heic").message


def png_claiming(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
        + chunk(b"IEND", b"")
    )


def first_half(kind):
    ROW.save(file := io.BytesIO(), kind)
    return file.getvalue()[: file.tell() // 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"a shopping list", "not a picture"),
        (lambda: png_claiming(11_000), "120 megapixels"),
        (lambda: png_claiming(30_000), "120 megapixels"),
        *[
            (lambda kind=kind: first_half(kind), "cut off")
            for kind in ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF")
        ],
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "a.jpg").write_bytes(content())
    verdict = api.read(tmp_path / "a.jpg")
    assert verdict.refusal == "unreadable-file"
    assert cause in verdict.message


def test_a_missing_file_is_refused(tmp_path):
    assert "no such file" in api.read(tmp_path / "a.jpg").message
