"""The stage without its server: real pictures, a real reader, and time that passes a frame at a time."""

from contextlib import contextmanager
from functools import partial
from itertools import count

import cv2
import numpy as np

from fifthcard.app.cli.arguments import build_parser, flags_of
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.stage.cameras import feed
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.controls import obey
from fifthcard.app.stage.messages import Message
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.audience import audience_view
from fifthcard.app.stage.views.operator import operator_view
from fifthcard.app.stage.web.server import serving
from fifthcard.vision.sources.frames import Frame, Gap, SourceError
from fifthcard.vision.sources.opening import Source
from helpers import AT_ONCE
from phone import alone, sample

CAMERA, OTHER_CAMERA = "http://127.0.0.1/one", "http://127.0.0.1/two"


class Hall:
    """Stands in for the cameras, which are never really opened, and for the pages."""

    visited = is_heard = True
    roles = frozenset(["audience", "operator", "practice"])

    def __init__(self):
        self.picture, self.heard, self.refused = sample("bare-table"), [], []
        self._sockets = None

    def open(self, camera):
        if camera not in (CAMERA, OTHER_CAMERA):
            raise SourceError("No video comes from there.")

        def frames():
            for number in count():
                if self.picture is None:
                    yield Gap(number / 10, "The camera has stopped sending pictures.")
                else:
                    yield Frame(
                        number / 10, cv2.flip(self.picture, -1) if camera == OTHER_CAMERA else self.picture
                    )

        return Source(frames(), camera)

    def start(self, *flags, camera=CAMERA):
        """So that a row is named as soon as it lies still, unless the flags say otherwise."""
        return self.start_as_shipped(*AT_ONCE, *flags, camera=camera)

    def start_as_shipped(self, *flags, camera=CAMERA, is_first_run=False):
        arguments = build_parser().parse_args(["stage", *flags])
        source = feed.Feed(camera and self.open(camera), "" if camera else "No camera was found.")
        choices = Choices(flags_of(arguments))
        choices.is_blank &= is_first_run
        self.recorder = Recorder(arguments.save)
        self.stage = Stage(choices, source, False, self.recorder)
        return self.wait(0.1)

    def wait(self, seconds=1.5):
        for _ in range(round(10 * seconds)):
            self.stage.step(self)
            self.stage.publish(self)
        return self

    def show(self, picture, seconds=1.5):
        self.picture = sample(picture) if isinstance(picture, str) else picture
        return self.wait(seconds)

    def ask(self, kind, seconds=0.7, **fields):
        self.stage.send(partial(obey, self.stage, Message(kind, **fields)), self.reply)
        return self.wait(seconds)

    def lay(self, picture, seconds=1.5):
        """From the left, as people do. Cards that all come back at once seem only to have been hidden."""
        whole = sample(picture) if isinstance(picture, str) else picture
        self.show("bare-table")
        for edge in (296, 480, 664):
            self.show(np.hstack([whole[:, :edge], sample("bare-table")[:, edge:]]), 0.6)
        return self.show(whole, seconds)

    def show_in_turn(self, cards):
        for card in cards.split():
            self.show(alone(card), 0.8).show("bare-table", 0.5)
        return self

    @contextmanager
    def serving(self):
        """The real pages too. Time still passes only in `wait`."""
        with serving(self.stage, 0) as (address, self._sockets):
            yield address
        self._sockets = None

    def publish(self, stage, events, speech):
        if self._sockets:
            self._sockets.publish(stage, events, speech)
        self.audience, self.operator = audience_view(stage), operator_view(stage)
        for clips, _ in speech:
            self.heard += clips[-1:]
            self.is_hushed = not clips

    def reply(self, view):
        self.refused += [view["message"]] if view["type"] == "error" else []

    @property
    def tally(self):
        return tuple(self.operator["tally"].values())
