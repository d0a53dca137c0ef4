"""Plays rendered rounds to a real show, and keeps its recordings of them for samples/."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.recording.folder import kept_rounds
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import commands
from fifthcard.app.show.commands import Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.store.labels import Fields
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import decode_picture
from fifthcard.vision.sources.frames import Frame
from training.render.art import Deck
from training.render.chance import Chance
from training.render.studio import Prop, Studio, row_places

SIZE, RATE, QUALITY = (640, 360), 5, 60
"""Small, since every checkout holds them."""
ROW, HIDDEN = ("9S", "6C", "4H", "10D"), "QS"

Script = Iterator[Image | commands.Command]


def _put_down(studio: Studio, prop: Prop, pause_s: float = 0.2) -> Script:
    yield from studio.put_down(prop)
    yield from studio.withdraw()
    yield from studio.hold(pause_s)


def _lay_the_row(studio: Studio, deck: Deck) -> Script:
    yield from studio.hold(1)
    for card, place in zip(ROW, row_places(5), strict=False):
        yield from _put_down(studio, Prop(deck[card], place))
    yield from studio.hold(2)


def _with_keys(studio: Studio, deck: Deck) -> Script:
    """No cue card comes, and nobody has said which end is first."""
    yield from _lay_the_row(studio, deck)
    for key in (Key.CUE, Key.FIRST_IS_ONE):
        yield key
        yield from studio.hold(1)
    yield from _put_down(studio, Prop(deck[HIDDEN], row_places(5)[-1]), 2)


def _one_by_one(studio: Studio, deck: Deck) -> Script:
    yield from studio.hold(1)
    for card in (*ROW, "BACK", HIDDEN):
        yield from _put_down(studio, prop := Prop(deck[card], (0, 0)), 1.2)
        yield from studio.pick_up(prop)


def _beside_the_deck(studio: Studio, deck: Deck) -> Script:
    """The rest of the deck lies in the fifth place all along, and is no cue."""
    studio.props.append(Prop(deck["BACK"], row_places(5)[-1]))
    yield from _lay_the_row(studio, deck)
    yield from studio.hold(2)


def _record(script: Script, setup: Setup, path: Path) -> None:
    with TemporaryDirectory() as scratch:
        with Recorder(Path(scratch)) as recorder:
            engine = Engine(setup, listener=recorder.hear)
            for given in script:
                if isinstance(given, commands.Command):
                    engine.obey(given)
                else:
                    jpeg = as_jpeg(given, QUALITY)
                    picture = decode_picture(io.BytesIO(jpeg)).frame_bgr
                    engine.step(Frame(engine.state.frames / RATE, picture, jpeg=jpeg))
        (kept,) = kept_rounds(Path(scratch))
        shutil.copyfile(Path(scratch, kept), path)


def record_samples(folder: Path, top: Image, deck: Deck, chance: Chance) -> Iterator[Fields]:
    """Yields their labels."""
    named = [{"cards": [*ROW], "hidden": HIDDEN, "reveal": HIDDEN}]
    for file, script, setup, rounds in (
        ("with-keys.avi", _with_keys, Setup(start="auto", cue="card"), named),
        ("one-by-one.avi", _one_by_one, Setup(cue="card", one_by_one=True), named),
        ("must-wait.avi", _beside_the_deck, Setup(start="left", cue="card"), []),
    ):
        _record(script(Studio(top, chance, SIZE, rate=RATE), deck), setup, folder / file)
        yield {"file": file, "rounds": rounds, "source": "rendered", "labelled_by": "renderer"}
