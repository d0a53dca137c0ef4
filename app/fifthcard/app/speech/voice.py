"""Plays clips without ever holding the reader up."""

import logging
import math
import os
import threading
import time
from array import array
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Any, Self

import miniaudio

from fifthcard.app.act.act import Act
from fifthcard.app.act.sounds import SAMPLE_RATE, samples_of

BUFFER_MS = 80
_HUM = [round(16 * math.sin(math.tau * 21 * sample / SAMPLE_RATE)) for sample in range(SAMPLE_RATE // 21)]
"""Far too low and faint to hear. In true silence a speaker goes to sleep, and swallows the next word."""

_log = logging.getLogger(__name__)


@contextmanager
def _library_noise_hidden() -> Iterator[None]:
    """With no sound card, ALSA writes a page of errors straight to the terminal."""
    terminal = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


def open_speaker() -> Any | None:
    real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
    try:
        with _library_noise_hidden():
            return miniaudio.PlaybackDevice(
                nchannels=1, sample_rate=SAMPLE_RATE, buffersize_msec=BUFFER_MS, backends=real
            )
    except miniaudio.MiniaudioError:
        return None


class Voice:
    """A context manager. Leaving it lets the voice finish, unless an error or Ctrl-C is the reason."""

    def __init__(self, act: Act) -> None:
        self._clips = act.clips
        self._waiting = array("h")
        self._lock = threading.Lock()
        self._speaker = open_speaker()
        if self._speaker is not None:
            feed = self._feed()
            next(feed)
            try:
                self._speaker.start(feed)
            except miniaudio.MiniaudioError:
                self._speaker = None
        if self._speaker is None:
            _log.warning("No sound device was found, so cards are named on screen only.")

    @property
    def audible(self) -> bool:
        return self._speaker is not None

    def _feed(self) -> "Generator[array[int], int, None]":
        hum = cycle(_HUM)
        wanted = yield array("h")
        while True:
            with self._lock:
                samples = self._waiting[:wanted]
                del self._waiting[:wanted]
            samples.extend(islice(hum, wanted - len(samples)))
            wanted = yield samples

    def say(self, clips: Sequence[str], interrupt: bool = False) -> None:
        """Returns at once."""
        if self.audible:
            phrase = sum((samples_of(self._clips[clip]) for clip in clips), array("h"))
            with self._lock:
                self._waiting = phrase if interrupt else self._waiting + phrase

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._speaker is None:
            return
        try:
            if error is None and self._waiting:
                time.sleep(len(self._waiting) / SAMPLE_RATE + 3 * BUFFER_MS / 1000)
        finally:
            self._speaker.close()
