"""Clips, to and from samples."""

import io
import wave
from array import array
from functools import lru_cache
from pathlib import Path

import miniaudio

from fifthcard.app.act.act import ActError

SAMPLE_RATE = 22050
LONGEST_CLIP_S = 15
LARGEST_CLIP = 6_000_000


def samples_of(clip: Path) -> "array[int]":
    try:
        with clip.open("rb") as file:
            content = file.read(LARGEST_CLIP + 1)
        if len(content) > LARGEST_CLIP:
            raise ActError(
                f"The clip {clip} is over {LARGEST_CLIP // 10**6} MB. Save it as an MP3, or delete it."
            )
        samples: array[int] = miniaudio.decode(content, nchannels=1, sample_rate=SAMPLE_RATE).samples
    except (OSError, miniaudio.MiniaudioError):
        raise ActError(f"The clip {clip} cannot be played. Save it as WAV or MP3, or delete it.") from None
    if not 0 < len(samples) <= LONGEST_CLIP_S * SAMPLE_RATE:
        raise ActError(f"The clip {clip} is empty or over {LONGEST_CLIP_S} s. Record it again, or delete it.")
    return samples


def seconds_of(clip: Path) -> float:
    """Nothing, if it has gone or been spoilt since the act was loaded."""
    try:
        return _seconds_of(clip, clip.stat().st_mtime_ns)
    except (OSError, ActError):
        return 0.0


@lru_cache(maxsize=16)
def _seconds_of(clip: Path, _saved_at: int) -> float:
    return len(samples_of(clip)) / SAMPLE_RATE


def as_wav(samples: bytes, rate: int) -> bytes:
    """`samples` are 16-bit, of one channel."""
    if not (8000 <= rate <= 192_000 and 0 < len(samples) // 2 <= LONGEST_CLIP_S * rate):
        raise ActError(f"A recording may last up to {LONGEST_CLIP_S} s, at 8 to 192 kHz. Record it again.")
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return content.getvalue()
