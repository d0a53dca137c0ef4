"""Reads corner indices, and from each one estimates the whole of its card. Points are x + yj, in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, around_index
from fifthcard.vision.evidence import DOUBTED, name
from fifthcard.vision.geometry import Array, Quad, as_points, dot
from fifthcard.vision.quality import is_washed_out
from fifthcard.vision.spotting import CloseLook

PAPER_LOG_ODDS = 16
"""What it counts for that one outline lies wholly on paper, and another not at all."""
NEIGHBOUR_LOG_ODDS = 2.5
WHOLE_LOG_ODDS = 4
SHORTEST_TRUSTED_PX = 13
SURELY_NO_INDEX = 0.98
BEYOND_QUESTION = 0.99
# In heights of an index.
NEIGHBOURING = 1.2
WELL_CENTRED = 0.09
SAME_INDEX = 0.22
"""In the tightest legible fan, neighbours are further apart than this."""
_ACROSS, _DOWN = (shares.ravel() for shares in np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2))


@dataclass(frozen=True, eq=False)
class Index:
    middle: complex
    down: complex
    """From its top to its foot."""
    moved: float
    """How far its ends were from where they were sought, in its heights."""
    logits: Array
    """The index reader's row."""
    guess: Card | Joker
    confidence: float
    no_index: float
    """The probability that it is a pip, a picture or nothing at all."""
    mirrored: float
    """Log odds."""
    on_the_right: bool
    corner: complex
    """The corner of the card that it is printed in."""
    card_width: complex
    """To the right."""
    card_length: complex
    """Downwards."""

    @property
    def height(self) -> float:
        return max(abs(self.down), 1)

    @property
    def ends(self) -> Array:
        return as_points([self.middle - self.down / 2, self.middle + self.down / 2])

    def is_trusted(self, trust: float) -> bool:
        return self.confidence >= trust and self.height >= SHORTEST_TRUSTED_PX

    def apart(self, other: "Index") -> float:
        """In heights of this index."""
        return abs(self.middle - other.middle) / self.height

    def alignment(self, other: "Index") -> float:
        """The cosine of the angle between them."""
        return dot(self.down, other.down) / (self.height * other.height)

    def corners(self, wider: float = 1, longer: float = 1) -> list[complex]:
        """Of the whole card, starting along this end."""
        width, length = self.card_width * wider, self.card_length * longer
        first = self.corner - width * self.on_the_right
        return [first, first + width, first + width + length, first + length]

    def outline(self) -> Quad:
        return as_points(self.corners())

    def on_the_other_side(self) -> "Index":
        across = self.down * -1j
        corner = self.middle - ((self.corner - self.middle) / across).conjugate() * across
        return replace(self, on_the_right=not self.on_the_right, corner=corner)


def _read(models: Models, pyramid: Pyramid, marks: Array) -> list[Index]:
    if not len(marks):
        return []
    pictures = np.array([around_index(pyramid, ends) for ends in marks])
    rows, temperature = models.index_reader(pictures), models.index_calibration.temperature
    tops, feet = np.ascontiguousarray(marks, np.float32).view(np.complex64)[..., 0].T
    middles, acrosses = (tops + feet) / 2, (feet - tops) * -1j
    geometry = np.ascontiguousarray(rows[:, labels.INDEX_ENDS.start :]).view(np.complex64) * acrosses[:, None]
    indices = []
    for row, picture, (guess, confidence, kinds), middle, across, (top, foot, corner, width, length) in zip(
        rows,
        pictures,
        map(name, (rows / temperature).tolist()),
        middles.tolist(),
        acrosses.tolist(),
        geometry.tolist(),
        strict=True,
    ):
        indices.append(
            Index(
                middle=middle + (top + foot) / 2,
                down=foot - top or 1j,
                moved=max(abs(top / across + 0.5j), abs(foot / across - 0.5j)),
                logits=row,
                guess=guess,
                confidence=DOUBTED if confidence > DOUBTED and is_washed_out(picture) else confidence,
                no_index=kinds[Kind.OTHER],
                mirrored=float(row[labels.MIRRORED]) / temperature,
                on_the_right=bool(row[labels.ON_THE_RIGHT] > 0),
                corner=middle + corner,
                card_width=width,
                card_length=length,
            )
        )
    return indices


def _with_sides(
    indices: list[Index], pyramid: Pyramid, close: CloseLook, wholes: Sequence[complex]
) -> list[Index]:
    """Amid other cards an index may be on either side of its own.

    Its card must lie on paper or out of the frame, and reach towards any that shows whole; and the cards
    of a spread all show the same side.
    """
    corners, widths, lengths = np.array(
        [(each.corner, each.card_width, each.card_length) for each in indices]
    ).T
    across = np.stack([_ACROSS, -_ACROSS])[:, None] * widths[:, None]
    points = corners[:, None] + across + _DOWN * lengths[:, None]
    unseen = np.minimum(points.real, points.imag) < 0
    unseen |= (points.real > pyramid.width) | (points.imag > pyramid.height)
    left, right = (close.shows(labels.PAPER, points) | unseen).mean(axis=2)
    odds = (
        [index.logits[labels.ON_THE_RIGHT] for index in indices] + PAPER_LOG_ODDS * (right - left)
    ).tolist()
    sided = []
    for index, own in zip(indices, odds, strict=True):
        votes = sum(
            min(max(theirs, -NEIGHBOUR_LOG_ODDS), NEIGHBOUR_LOG_ODDS) * other.confidence
            for other, theirs in zip(indices, odds, strict=True)
            if other is not index and index.apart(other) < NEIGHBOURING and index.alignment(other) > 0
        )
        nearest = min(wholes, key=lambda whole: abs(whole - index.middle), default=index.middle)
        votes -= WHOLE_LOG_ODDS * min(max(2.5 * ((nearest - index.middle) / index.card_width).real, -1), 1)
        sided.append(index if (own + votes > 0) == index.on_the_right else index.on_the_other_side())
    return sided


def read_indices(
    models: Models, pyramid: Pyramid, close: CloseLook, wholes: Sequence[complex] = ()
) -> list[Index]:
    """What its marks turn out to be, surest first, without those that are no index.

    `wholes` are the centres of the cards that were outlined whole, and read or nearly read.
    """
    first = [each for each in _read(models, pyramid, close.marks()) if each.no_index < SURELY_NO_INDEX]
    settled = [each for each in first if each.confidence > BEYOND_QUESTION and each.moved < WELL_CENTRED]
    again = _read(models, pyramid, np.array([each.ends for each in first if each not in settled]))
    indices: list[Index] = []
    for each in sorted(settled + again, key=lambda index: -index.confidence):
        is_a_card = (each.card_length * each.card_width.conjugate()).imag > 1
        if each.no_index < 0.5 and is_a_card and all(other.apart(each) >= SAME_INDEX for other in indices):
            indices.append(each)
    return _with_sides(indices, pyramid, close, wholes) if indices else []
