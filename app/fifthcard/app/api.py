"""The magician, for programs.

The names in `__all__` are public and will keep working. Nothing here reads the user's settings.
"""

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import SETTLE_S, CardKind, Setup, StartChoice
from fifthcard.app.reading.photos import read_picture, unreadable
from fifthcard.app.reading.verdict import SeenCard, Verdict
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Event
from fifthcard.app.speech.lines import naming_clips
from fifthcard.app.speech.voice import Voice
from fifthcard.protocol import Method, Trick
from fifthcard.protocol.methods import default_method
from fifthcard.vision.pictures import Picture, PictureError, load_picture
from fifthcard.vision.sources.frames import SourceError
from fifthcard.vision.sources.opening import open_source

__all__ = ["Event", "SeenCard", "SourceError", "Verdict", "read", "speak", "watch"]


def _method_for(cards: CardKind) -> Method:
    return default_method(cards == "numbered")()


def read(
    picture: str | os.PathLike[str] | NDArray[Any],
    *,
    method: Method | None = None,
    start: StartChoice = "left",
    cards: CardKind = "playing",
) -> Verdict:
    """Name the hidden card of a photo, or of an OpenCV frame (8-bit, height x width x BGR).

    `start` is the side of the picture on which the row begins. A refusal, even of a file that cannot be
    read, is a `Verdict` and not an exception. A bad argument raises `ValueError`.
    """
    setup = Setup(method=method or _method_for(cards), start=start, cards=cards)
    if isinstance(picture, str | os.PathLike):
        try:
            return read_picture(load_picture(Path(picture)), setup)
        except PictureError as error:
            return unreadable(error)
    if not (
        isinstance(picture, np.ndarray)
        and picture.dtype == np.uint8
        and picture.shape[2:] == (3,)
        and picture.size
    ):
        raise ValueError("Give a file's path, or a uint8 array of height x width x 3 in OpenCV's BGR order.")
    return read_picture(Picture(np.ascontiguousarray(picture), 1.0), setup)


def watch(
    source: str | int | os.PathLike[str] | None = None,
    *,
    method: Method | None = None,
    start: StartChoice = "left",
    cards: CardKind = "playing",
    settle: float = SETTLE_S,
) -> Generator[Event, None, None]:
    """Yield the events of a show from a camera's number or name, a stream's URL or a video file.

    With `start="auto"` it learns where rows begin from how they are laid.
    It ends when a file does; close it to let a camera go. Raises `SourceError` if the source cannot be used.
    """
    engine = Engine(Setup(method=method or _method_for(cards), start=start, cards=cards, settle=settle))
    for events in engine.run(open_source(source).frames):
        yield from events


def speak(named: Verdict | Event | Trick) -> None:
    """Say the hidden card aloud, if one was named, and return when it has been said."""
    if named.hidden is not None:
        with Voice(shipped_act()) as voice:
            voice.say(naming_clips(named.hidden, named.coin))
