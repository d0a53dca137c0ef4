"""Synthesises the celebration's fanfare: `uv run --group voice python scripts/render_fanfare.py`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from record_voice import as_mp3

from fifthcard.app.act.loading import SHIPPED
from fifthcard.app.act.sounds import SAMPLE_RATE
from fifthcard.app.speech.lines import FANFARE

MIDDLE_C_HZ = 261.63
CHORDS = (
    (0.0, 0.11, (7, 4, -5)),
    (0.14, 0.11, (7, 4, -5)),
    (0.28, 0.11, (7, 4, -5)),
    (0.42, 0.36, (12, 7, 0)),
    (0.84, 0.11, (7, 4, -5)),
    (0.98, 1.15, (16, 12, 7, 0, -12)),
)
"""The start and the length of each, in seconds, and its notes in semitones from middle C."""
RELEASE_S = 0.06
ECHOES = (0.047, 0.25), (0.083, 0.18), (0.151, 0.1)
"""The delay in seconds, and the gain."""


def brass(semitones: int, seconds: float) -> NDArray[Any]:
    """A brass note grows brighter as it grows louder."""
    time = np.arange(round((seconds + 5 * RELEASE_S) * SAMPLE_RATE)) / SAMPLE_RATE
    loudness = (1 - np.exp(-time / 0.018)) * np.exp(-np.maximum(time - seconds, 0) / RELEASE_S)
    vibrato = 0.004 * np.minimum(time, 0.6) * np.sin(2 * np.pi * 5.5 * time + semitones)
    phase = 2 * np.pi * MIDDLE_C_HZ * 2 ** (semitones / 12) * np.cumsum(1 + vibrato) / SAMPLE_RATE
    partials = [loudness ** (1 + 0.3 * each) * np.sin(each * phase) / each**0.9 for each in range(1, 12)]
    note: NDArray[Any] = np.sum(partials, axis=0)
    return note


def main() -> None:
    dry = np.zeros(3 * SAMPLE_RATE)
    for start, seconds, notes in CHORDS:
        chord, first = sum(brass(note, seconds) for note in notes), round(start * SAMPLE_RATE)
        dry[first : first + np.size(chord)] += chord / np.sqrt(len(notes))
    hall = dry + sum(gain * np.roll(dry, round(delay * SAMPLE_RATE)) for delay, gain in ECHOES)
    (SHIPPED / "en" / f"{FANFARE}.mp3").write_bytes(as_mp3(hall, SAMPLE_RATE))


if __name__ == "__main__":
    main()
