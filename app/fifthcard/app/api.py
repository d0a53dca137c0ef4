"""The magician, for programs.

The names in `__all__` are public and will keep working. Nothing here reads the user's settings, and a wrong
argument raises `ValueError`.
"""

import io
import math
import os
from collections.abc import Generator, Sequence
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow

from fifthcard.app.config.options import Options, read_option, setup_from
from fifthcard.app.config.setup import SETTLE_S, CardKind, CueChoice, Part, Setup, StartChoice
from fifthcard.app.reading.photos import read_photo, unreadable
from fifthcard.app.reading.verdict import SeenCard, Verdict
from fifthcard.app.show.commands import FIRST_END_KEYS, Command, Enter, Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.speech.lines import naming_clips
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.acts import act_from
from fifthcard.app.words.events import Event, worded
from fifthcard.app.words.snapshot import Missing, State, snapshot_of
from fifthcard.app.words.status import status
from fifthcard.protocol import AnyCard, Method, Trick, parse_cards
from fifthcard.protocol.method import check_method
from fifthcard.protocol.methods import default_method
from fifthcard.protocol.parsing import Cards
from fifthcard.vision.memory.memory import Memory
from fifthcard.vision.pictures import Picture, PictureError, copy_picture, decode_picture, load_picture
from fifthcard.vision.sources.frames import Frame, SourceError
from fifthcard.vision.sources.opening import open_source

__all__ = [
    "Event",
    "Missing",
    "SeenCard",
    "Show",
    "SourceError",
    "State",
    "Verdict",
    "read",
    "speak",
    "watch",
]

_BY_CALL = "Call choose_first() with {one} or {other}."
_BY_ARGUMENT = 'Watch again with start="{one_side}" for {one}, or start="{other_side}" for {other}.'
_ActFile: TypeAlias = str | os.PathLike[str] | None
_Pixels: TypeAlias = NDArray[Any] | Pillow.Image | bytes | bytearray | memoryview


@cache
def _usual_method(numbered: bool) -> Method:
    """Kept, since a method works out its deck and tables on first use."""
    return default_method(numbered)()


def _options(**arguments: Any) -> Options:
    """They are checked as the settings of the same names are. None leaves one out."""
    options = {}
    for name, value in arguments.items():
        try:
            if value is not None:
                options[name.replace("_", "-")] = read_option(name.replace("_", "-"), value)
        except ValueError as error:
            raise ValueError(f"In {name}: {error}") from None
    return options


def _setup(method: Method | None, options: Options, is_live: bool = False) -> Setup:
    method = _usual_method(options.get("cards") == "numbered") if method is None else method
    check_method(method)
    return setup_from(options, is_live, method)


def _picture(pixels: _Pixels) -> Picture:
    if isinstance(pixels, bytes | bytearray | memoryview):
        return decode_picture(io.BytesIO(pixels))
    if isinstance(pixels, Pillow.Image):
        return copy_picture(pixels)
    is_in_colour = isinstance(pixels, np.ndarray) and pixels.shape[2:] == (3,)
    if is_in_colour and pixels.dtype == np.uint8 and pixels.size > 0:
        return Picture(np.ascontiguousarray(pixels), 1.0)
    raise ValueError(
        "That is not a picture. Give a uint8 array of height x width x 3 in OpenCV's BGR order, a Pillow "
        "image, or the bytes of a picture file."
    )


def read(
    picture: str | os.PathLike[str] | _Pixels,
    *,
    method: Method | None = None,
    start: StartChoice = "left",
    cards: CardKind = "playing",
    region: Sequence[float] | None = None,
) -> Verdict:
    """Name the hidden card of a photo: a path, a file's bytes, a Pillow image, or an OpenCV frame.

    `start` is the side of the picture on which the row begins. `region` is the left, top, right and bottom of
    the part to read, as shares from 0 to 1; corners are still those of the whole picture. A refusal, even of
    a file that cannot be read, is a `Verdict` and not an exception.
    """
    setup = _setup(method, _options(start=start, cards=cards, region=region))
    try:
        loaded = load_picture(Path(picture)) if isinstance(picture, str | os.PathLike) else _picture(picture)
    except PictureError as error:
        return unreadable(error)
    return read_photo(loaded, setup)


class Show:
    """A show for a program with a camera loop of its own. Call it from one thread at a time.

    Each call gives the events that it caused, mostly none. A settled row gives "ready", and waits for its
    `cue`: with "card", the fifth card face down beside it, or `cue()`; with True, only `cue()`; with False,
    nothing. With `start="auto"` it may then refuse with "which-end", which `choose_first()` answers. With
    `one_by_one` the cards are shown in turn, and then the back of the fifth. With `play="assistant"` it is
    shown a hand, and says how to lay it. Messages are in the `language`, or in the words of an `act`'s file.
    """

    def __init__(
        self,
        *,
        method: Method | None = None,
        start: StartChoice = "auto",
        cards: CardKind = "playing",
        settle: float = SETTLE_S,
        region: Sequence[float] | None = None,
        cue: CueChoice = "card",
        one_by_one: bool = False,
        play: Part = "magician",
        language: str | None = None,
        act: _ActFile = None,
    ) -> None:
        options = _options(
            start=start, cards=cards, settle=settle, region=region, cue=cue, one_by_one=one_by_one, play=play
        )
        self._engine = Engine(_setup(method, options, is_live=True), memory=Memory())
        self._act = act_from(_options(language=language, act=act))
        self._is_cue_due = False
        self._scale = 1.0

    def _worded(self, happened: list[ShowEvent]) -> list[Event]:
        return worded(happened, self._engine.state, self._act, _BY_CALL)

    def _obey(self, command: Command) -> list[Event]:
        return self._worded(self._engine.obey(command))

    def feed(self, frame: _Pixels, at: float) -> list[Event]:
        """`at` is when the frame was taken, in seconds, by any clock that never runs backwards."""
        state = self._engine.state
        if not isinstance(at, Real) or not math.isfinite(at):
            raise ValueError(f"The time cannot be {at!r}. Give seconds, such as time.perf_counter().")
        if state.frames and at < state.at:
            raise ValueError(f"The time went back from {state.at} to {at}. Use one clock, or a new Show.")
        picture = _picture(frame)
        self._scale = picture.scale
        events = self._worded(self._engine.step(Frame(float(at), picture.frame_bgr)))
        return events + self.cue() if self._is_cue_due else events

    def cue(self) -> list[Event]:
        """Name the row that is on the table, or one that settles within 3 s."""
        self._is_cue_due = not self._engine.state.frames  # until the first frame, its time is not known
        return [] if self._is_cue_due else self._obey(Key.CUE)

    def choose_first(self, card: AnyCard | str) -> list[Event]:
        """Answer "which-end" with one of its `ends`. The row is named, and the direction is then known.

        If the question has lapsed, since the cards have been moved, it does nothing.
        """
        (first,) = parse_cards([card])
        asking = self._engine.state.phase
        if not isinstance(asking, AskingWhichEnd):
            return []
        one, other = ends = asking.ends
        if first not in ends:
            raise ValueError(f"{first} is at neither end of the row. Give {one} or {other}.")
        return self._obey(FIRST_END_KEYS[ends.index(first)])

    def repeat(self) -> list[Event]:
        return self._obey(Key.REPEAT)

    def new_round(self) -> list[Event]:
        return self._obey(Key.NEW_ROUND)

    def take_back(self) -> list[Event]:
        """Forget the last of the cards that have been shown one by one."""
        return self._obey(Key.TAKE_BACK)

    def reverse(self) -> list[Event]:
        """Read rows from the other end. It does nothing until there is a direction to reverse."""
        return self._obey(Key.REVERSE)

    def celebrate(self) -> list[Event]:
        """Take the named card as turned up, where the camera cannot see it."""
        return self._obey(Key.CELEBRATE)

    def enter(self, row: Cards) -> list[Event]:
        """Give the row by hand, or as the assistant the hand. It raises as `protocol.decode` does.

        If the camera then sees the named card, those that it could not read are known to this show.
        """
        return self._obey(Enter(parse_cards(row)))

    @property
    def state(self) -> State:
        """What it sees, and what it is waiting for. It is cheap enough to ask after every frame."""
        return snapshot_of(self._engine.state, _BY_CALL, self._scale)

    @property
    def status(self) -> str:
        """What the show is waiting for, for a person."""
        return status(self._engine.state, _BY_CALL)


def watch(
    source: str | int | os.PathLike[str] | None = None,
    *,
    method: Method | None = None,
    start: StartChoice | None = None,
    cards: CardKind = "playing",
    settle: float = SETTLE_S,
    region: Sequence[float] | None = None,
    cue: CueChoice | None = None,
    one_by_one: bool = False,
    play: Part = "magician",
    language: str | None = None,
    act: _ActFile = None,
) -> Generator[Event, None, None]:
    """Yield the events of a show from a camera's number or name, a stream's URL or a video file.

    A camera or stream has a `Show`'s defaults, and so have cards that are shown one by one. A row in a file
    has no cue, and is read from the left. Nothing can cue or answer a generator, so use a `Show` for that.
    It ends when a file does; close it to let a camera go. Raises `SourceError` if the source cannot be used.
    """
    if not isinstance(source, str | int | np.integer | os.PathLike | None):
        raise ValueError("Give a camera's number or name, a URL or a video's path. For frames, use a Show.")
    options = _options(
        start=start, cards=cards, settle=settle, region=region, cue=cue, one_by_one=one_by_one, play=play
    )
    # Wrong arguments raise here, and not when the first event is asked for.
    method = _setup(method, options).method
    chosen = act_from(_options(language=language, act=act))

    def events() -> Generator[Event, None, None]:
        opened = open_source(source)
        engine = Engine(_setup(method, options, bool(opened.camera or options.get("one-by-one"))), Memory())
        for happened in engine.run(opened.frames):
            yield from worded(happened, engine.state, chosen, _BY_ARGUMENT)

    return events()


def speak(named: Verdict | Event | Trick, *, language: str | None = None, act: _ActFile = None) -> None:
    """Say the hidden card aloud, if one was named, and return when it has been said."""
    if not hasattr(named, "hidden"):
        raise ValueError(f"{named!r} cannot be spoken. Give a Verdict, an Event or a Trick.")
    chosen = act_from(_options(language=language, act=act))
    if named.hidden is not None:
        with Voice(chosen) as voice:
            voice.say(naming_clips(named.hidden, named.coin))
