"""Measures what the camera has to work with, and says how to improve it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from fifthcard.app.show.state import ShowState
from fifthcard.vision import quality
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Quad, to_picture
from fifthcard.vision.table import Reading

FIRST_MEASURE_S = 0.7
MEASURE_EVERY_S = 3.0
UNCHANGING = (
    "The picture is not changing at all. Some cameras and apps do that over a still table; if a waving hand "
    "does not show, the camera has frozen."
)


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Literal["good", "poor", "bad"]
    value: float | None
    message: str
    remedy: str | None = None


@dataclass(frozen=True)
class _Scale:
    good: float
    bad: float
    reading: str
    flaw: str
    remedy: str


_SCALES = {
    "frame-rate": _Scale(
        9,
        5,
        "{:.0f} frames a second",
        "The picture is jerky.",
        "Add light, close other programs, or plug the camera straight into the laptop.",
    ),
    "card-size": _Scale(
        100,
        quality.SHORTEST_LENGTH_PX,
        "Cards are {:.0f} pixels long",
        "The cards look small.",
        "Bring the camera closer.",
    ),
    "angle": _Scale(
        62,
        73,
        "The camera is about {:.0f} degrees from overhead",
        "The camera is low.",
        "Raise the camera, so that it looks down more.",
    ),
    "sharpness": _Scale(
        0.25,
        quality.LEAST_SHARPNESS,
        "Sharpness is {:.2f}",
        "The cards are blurred.",
        "Wipe the lens, focus it, or move it a little further away.",
    ),
    "light": _Scale(
        85,
        quality.DARKEST_PAPER,
        "The cards' white is {:.0f} of 255",
        "The cards are dark.",
        "Add a lamp, to one side of the table.",
    ),
    "glare": _Scale(
        0.5,
        quality.PALEST_INK,
        "The palest ink is {:.0%} as bright as its card",
        "The cards shine.",
        "Tilt or dim the lamp, or use a lighter cloth.",
    ),
}


def graded(check: str, value: float) -> Finding:
    scale = _SCALES[check]
    share = (value - scale.bad) / (scale.good - scale.bad)
    finding = Finding(check, "good", round(value, 2), f"{scale.reading.format(value)}.")
    if share >= 1:
        return finding
    return replace(finding, verdict="poor" if share > 0 else "bad", remedy=scale.remedy)


def in_plain_words(finding: Finding) -> str:
    """What is amiss and what to do, with no figure."""
    return f"{_SCALES[finding.check].flaw} {finding.remedy}"


def tilt_degrees(quad: Quad) -> float:
    """From how much a card is squashed.

    It takes a size between bridge and poker, so it is rough near overhead.
    """
    left, right, top, bottom = to_picture(
        np.array([[0.45, 0.5], [0.55, 0.5], [0.5, 0.45], [0.5, 0.55]]), quad
    )
    most, least = np.linalg.svd(np.array([(right - left) / 61, (bottom - top) / 88]), compute_uv=False)
    return math.degrees(math.acos(least / most))


def examine(picture_bgr: Image, readings: Sequence[Reading]) -> list[Finding]:
    """Each measure is that of the worst card, but for the angle."""
    pyramid = Pyramid(picture_bgr)
    cards = [quality.measure(pyramid, card.corners) for card in readings]
    return [
        graded("card-size", min(card.length_px for card in cards)),
        graded("angle", float(np.median([tilt_degrees(card.corners) for card in readings]))),
        graded("sharpness", min(card.sharpness for card in cards)),
        graded("light", min(card.paper for card in cards)),
        graded("glare", max(card.ink for card in cards)),
    ]


class Conditions:
    """Keeps the findings up to date through a show."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._findings: dict[str, Finding] = {}
        self._counting_from: ShowState | None = None
        self._frames = 0
        self._unchanging = False
        self._examined_at = -math.inf

    def update(self, show: ShowState) -> None:
        since, has_new_frame = self._counting_from, show.frames > self._frames
        self._frames, self._unchanging = show.frames, show.unchanging
        period = MEASURE_EVERY_S if "frame-rate" in self._findings else FIRST_MEASURE_S
        if since is None or since.camera_fault or not since.frames or show.camera_fault:
            self._counting_from = show
        elif has_new_frame and (span := show.at - since.at) >= period:
            self._findings["frame-rate"] = graded("frame-rate", (show.frames - since.frames) / span)
            self._counting_from = show
        if show.at - self._examined_at >= MEASURE_EVERY_S:
            self.examine_now(show)

    def examine_now(self, show: ShowState) -> None:
        # A card that has just been taken away is still tracked for a moment, but is not in the picture.
        if show.last_read and show.is_still and len(show.last_read.table.cards) >= len(show.faces):
            findings = examine(show.last_read.picture_bgr, [each.reading for each in show.faces])
            self._findings |= {finding.check: finding for finding in findings}
            self._examined_at = show.at

    @property
    def findings(self) -> list[Finding]:
        return [self._findings[check] for check in _SCALES if check in self._findings]

    @property
    def warnings(self) -> dict[str, str]:
        """By the name of the check."""
        warnings = {each.check: in_plain_words(each) for each in self.findings if each.remedy}
        return warnings | ({"picture": UNCHANGING} if self._unchanging else {})
