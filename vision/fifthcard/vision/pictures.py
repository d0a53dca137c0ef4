"""Picture files, as people have them."""

import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image

MOST_PIXELS = 120_000_000
WORKING_PIXELS = 2_000_000
"""A larger picture is reduced, to no fewer pixels than this. More add memory and nothing to read."""
PICTURE_SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".png",
    ".webp",
    ".avif",
    ".bmp",
    ".tif",
    ".tiff",
    ".heic",
    ".heif",
    ".gif",
)
_FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF"]
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_BACKDROP = 96, 96, 96
"""The grey behind transparent parts: cards stand out on it."""
_TOO_LARGE = f"It has more than {MOST_PIXELS // 1_000_000} megapixels. Save a smaller copy."


class PictureError(FifthcardError, ValueError):
    """A file cannot be read as a picture. The message says why, and what to do."""


@dataclass(frozen=True)
class Picture:
    frame_bgr: Image
    """Upright, and reduced if it was very large."""
    scale: float
    """Pixels of the upright original to each pixel of the frame."""


def load_picture(path: Path) -> Picture:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise PictureError(
                "It is a folder with no photos in it. Give photos, or the folder that holds them."
            )
        if not stat.S_ISREG(mode):
            raise PictureError("It is not an ordinary file. Save the picture to a file first.")
        with path.open("rb") as file:
            return decode_picture(file)
    except FileNotFoundError:
        raise PictureError("There is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise PictureError(
            f"It cannot be opened ({error.strerror}). Check the name, and that you may read it."
        ) from None


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large pictures and odd EXIF, and reads both
            yield
    except PictureError:
        raise
    except Pillow.DecompressionBombError:
        raise PictureError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise PictureError(
            "It is not a picture, or it is cut off. Give a JPEG, PNG, WebP, AVIF, BMP, TIFF or HEIC file."
        ) from None
    except Exception:  # each decoder has errors of its own for a damaged file
        raise PictureError("The picture is cut off or damaged. Copy or take the photo again.") from None


def decode_picture(file: BinaryIO, most_pixels: int = MOST_PIXELS) -> Picture:
    header = file.read(32)
    if not header:
        raise PictureError("The file is empty. Copy or take the photo again.")
    formats = ["HEIF"] if _is_heic(header) else _FORMATS
    with _explaining_faults():
        file.seek(0)
        picture = Pillow.open(file, formats=formats)
        if picture.width * picture.height > most_pixels:
            raise PictureError(_TOO_LARGE)
        if picture.format == "PNG":  # decoding a large one takes seconds to find it cut off
            Pillow.open(file).verify()
        return _upright_bgr(picture)


def copy_picture(picture: Pillow.Image) -> Picture:
    """The caller's own is left as it is."""
    if picture.width * picture.height > MOST_PIXELS:
        raise PictureError(_TOO_LARGE)
    with _explaining_faults():
        return _upright_bgr(ImageOps.exif_transpose(picture))


def _is_heic(header: bytes) -> bool:
    if header[4:8] != b"ftyp" or header[8:12] not in _HEIC_BRANDS or b"avif" in header:
        return False
    try:
        import pillow_heif
    except ImportError:
        raise PictureError(
            "It is a HEIC photo. Install the heic extra (pip install pillow-heif), or save it as a JPEG."
        ) from None
    pillow_heif.register_heif_opener()
    return True


def _upright_bgr(picture: Pillow.Image) -> Picture:
    longest = max(picture.size)
    reduction = 2 ** max(int(np.log2(picture.width * picture.height / WORKING_PIXELS) / 2), 0)
    wanted = max(picture.width // reduction, 1), max(picture.height // reduction, 1)
    picture.draft(None, wanted)  # a JPEG then never takes its full size in memory
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I") or picture.mode == "F":
        # Pillow would clip deep greys to white.
        values = np.asarray(picture)
        greys = values * np.float32(255 / max(float(values.max()), 1e-6))
        picture = Pillow.fromarray(greys.clip(0).astype(np.uint8))
    colour_mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != colour_mode:
        picture = picture.convert(colour_mode)
    if (still_too_large := max(picture.size) // max(wanted)) > 1:
        picture = picture.reduce(still_too_large)
    if picture.mode == "RGBA":
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, _BACKDROP), picture).convert("RGB")
    frame = np.frombuffer(picture.tobytes("raw", "BGR"), np.uint8).reshape(picture.height, picture.width, 3)
    return Picture(frame, longest / max(picture.size))
