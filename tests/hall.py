"""The stage without its server: real pictures, a real reader, and time that passes a frame at a time."""

from itertools import count

import cv2

from fifthcard.app.commands.arguments import build_parser, flags_of
from fifthcard.app.stage import director as directing
from fifthcard.app.stage.cameras import feed
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.messages import request_in
from fifthcard.app.stage.views.audience import audience_view
from fifthcard.app.stage.views.operator import operator_view
from fifthcard.vision.sources.frames import Frame, Gap, SourceError
from fifthcard.vision.sources.opening import Source
from helpers import AT_ONCE
from phone import sample

CAMERA, OTHER_CAMERA = "http://127.0.0.1/one", "http://127.0.0.1/two"


class Hall:
    """Stands in for the cameras, which are never really opened, and for the pages."""

    visited = True
    roles = frozenset(["audience", "operator", "practice"])

    def __init__(self):
        self.picture, self.heard, self.refused = sample("bare-table"), [], []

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

    def start_as_shipped(self, *flags, camera=CAMERA):
        arguments = build_parser().parse_args(["stage", *flags])
        source = feed.Feed(camera and self.open(camera), "" if camera else "No camera was found.")
        choices = Choices(flags_of(arguments))
        self.director = directing.Director(choices, choices.opening_act(), source, False, None)
        return self.wait(0.1)

    def wait(self, seconds=1.5):
        for _ in range(round(10 * seconds)):
            self.director.step(self)
            self.director.publish(self)
        return self

    def show(self, picture, seconds=1.5):
        self.picture = sample(picture) if isinstance(picture, str) else picture
        return self.wait(seconds)

    def ask(self, kind, seconds=0.7, **fields):
        self.director.send(0, request_in({"type": kind, **fields}))
        return self.wait(seconds)

    def publish(self, stage):
        self.audience, self.operator = audience_view(stage), operator_view(stage)

    def say(self, clips, after_a_beat):
        self.heard.append(clips[-1])

    def refuse(self, page, why):
        self.refused.append(why)

    def accept_entry(self, page):
        pass

    @property
    def tally(self):
        return tuple(self.operator["tally"].values())
