"""Measures what the camera has to work with, and says how to improve it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fifthcard.app.show.engine import Engine
from fifthcard.vision import quality
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Quad, to_picture
from fifthcard.vision.table import Table

Grade = Literal["good", "poor", "bad"]
MEASURE_EVERY_S = 3.0


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Grade
    value: float | None
    message: str
    remedy: str | None = None


@dataclass(frozen=True)
class _Scale:
    good: float
    bad: float
    reading: str
    remedy: str


_SCALES = {
    "frame-rate": _Scale(
        12,
        5,
        "{:.0f} frames a second",
        "Add light, close other programs, or plug the camera straight into the laptop.",
    ),
    "card-size": _Scale(
        100, quality.SHORTEST_LENGTH_PX, "Cards are {:.0f} pixels long", "Bring the camera closer."
    ),
    "angle": _Scale(
        62,
        73,
        "The camera is about {:.0f} degrees from overhead",
        "Raise the camera, so that it looks down more.",
    ),
    "sharpness": _Scale(
        0.25,
        quality.LEAST_SHARPNESS,
        "Sharpness is {:.2f}",
        "Wipe the lens, focus it, or move it a little further away.",
    ),
    "light": _Scale(
        85,
        quality.DARKEST_PAPER,
        "The cards' white is {:.0f} of 255",
        "Add a lamp, to one side of the table.",
    ),
    "glare": _Scale(
        0.5,
        quality.PALEST_INK,
        "The palest ink is {:.0%} as bright as its card",
        "Tilt or dim the lamp, or use a lighter cloth.",
    ),
}


def graded(check: str, value: float) -> Finding:
    scale = _SCALES[check]
    share = (value - scale.bad) / (scale.good - scale.bad)
    verdict: Grade = "good" if share >= 1 else "poor" if share > 0 else "bad"
    return Finding(
        check,
        verdict,
        round(value, 2),
        scale.reading.format(value) + ".",
        None if verdict == "good" else scale.remedy,
    )


def tilt_degrees(quad: Quad) -> float:
    """From how much a card is squashed.

    It takes a size between bridge and poker, so it is rough near overhead.
    """
    left, right, top, bottom = to_picture(
        np.array([[0.45, 0.5], [0.55, 0.5], [0.5, 0.45], [0.5, 0.55]]), quad
    )
    most, least = np.linalg.svd(np.array([(right - left) / 61, (bottom - top) / 88]), compute_uv=False)
    return math.degrees(math.acos(least / most))


def examine(picture_bgr: Image, table: Table) -> list[Finding]:
    """Each measure is that of the worst card, but for the angle."""
    pyramid = Pyramid(picture_bgr)
    cards = [quality.measure(pyramid, card.corners) for card in table.cards]
    return [
        graded("card-size", min(card.length_px for card in cards)),
        graded("angle", float(np.median([tilt_degrees(card.corners) for card in table.cards]))),
        graded("sharpness", min(card.sharpness for card in cards)),
        graded("light", min(card.paper for card in cards)),
        graded("glare", max(card.ink for card in cards)),
    ]


class Conditions:
    """Keeps the findings up to date through a show."""

    def __init__(self) -> None:
        self._findings: dict[str, Finding] = {}
        self._frames, self._counting_since = 0, 0.0
        self._last_frame: object = None
        self._examined_at = -math.inf

    def update(self, engine: Engine) -> None:
        if engine.frame is self._last_frame:
            if engine.rounds.snapshot.camera_fault:
                self._frames, self._counting_since = 0, engine.at
            return
        self._last_frame = engine.frame
        if not self._frames:
            self._counting_since = engine.at
        elif (span := engine.at - self._counting_since) >= (
            MEASURE_EVERY_S if "frame-rate" in self._findings else 0.7
        ):
            self._findings["frame-rate"] = graded("frame-rate", self._frames / span)
            self._frames, self._counting_since = 0, engine.at
        self._frames += 1
        if engine.at - self._examined_at >= MEASURE_EVERY_S:
            self.examine_now(engine)

    def examine_now(self, engine: Engine) -> None:
        table, picture = engine.rounds.settled_table, engine.watched_bgr
        if table and table.cards and picture is not None:
            self._findings |= {finding.check: finding for finding in examine(picture, table)}
            self._examined_at = engine.at

    @property
    def findings(self) -> list[Finding]:
        return [self._findings[check] for check in _SCALES if check in self._findings]

    @property
    def warnings(self) -> dict[str, str]:
        """By the name of the check."""
        return {each.check: f"{each.message} {each.remedy}" for each in self.findings if each.remedy}
