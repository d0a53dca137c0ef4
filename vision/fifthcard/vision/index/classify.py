"""Reads corner indices, and from each one estimates the whole of its card. Points are x + yj, in pixels."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import DOUBTED, Kind, best_guess
from fifthcard.models.networks import IndexClassifier
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import around_index
from fifthcard.vision.geometry import Array, Image, as_points, dot
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.quality import is_washed_out
from fifthcard.vision.table import Reading

PAPER_LOG_ODDS = 16
"""What it counts for that one outline lies wholly on paper, and another not at all."""
NEIGHBOUR_LOG_ODDS = 2.5
WHOLE_LOG_ODDS = 4
LEAST_ALIGNMENT = 0.8
"""The cosine of 37 degrees."""
MOST_UNLIKE = 1.35
MOST_STRETCH = 1.6
# In heights of an index.
NEIGHBOURING = 1.2
WELL_CENTRED = 0.09
NEAREST_EDGE = 0.25
SAME_INDEX = 0.22 + 0.45j
"""Across and down. In the tightest legible spread, neighbours are further apart than this."""
BESIDE = -0.64, -0.4, 0.4, 0.64
"""Across, to where a neighbour may stand that the detector cannot tell apart from it."""
MOST_RECENTRINGS = 2
_ACROSS, _DOWN = (shares.ravel() for shares in np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2))


@dataclass(frozen=True, eq=False)
class Index:
    middle: complex
    down: complex
    """From its top to its foot."""
    is_centred: bool
    """Its ends were close to where they were sought."""
    logits: Array
    """The index classifier's row."""
    guess: Card | Joker
    confidence: float
    is_trusted: bool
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

    def names_a_card(self, confidence: float) -> bool:
        """With more than this confidence. A joker does not count, since any smear can pass for one."""
        return self.confidence > confidence and isinstance(self.guess, Card)

    def apart(self, other: "Index") -> float:
        """In heights of this index."""
        return abs(self.middle - other.middle) / self.height

    def coincides(self, other: "Index") -> bool:
        offset = (other.middle - self.middle) / (self.down * -1j)
        return math.hypot(offset.real / SAME_INDEX.real, offset.imag / SAME_INDEX.imag) < 1

    def alignment(self, other: "Index") -> float:
        """The cosine of the angle between them."""
        return dot(self.down, other.down) / (self.height * other.height)

    def corners(self, size: tuple[float, ...] = ()) -> list[complex]:
        """Of the whole card, starting along this end, and stretched towards any given width and length."""
        width, length = self.card_width, self.card_length
        if size:
            width *= min(max(size[0] / abs(width), 1 / MOST_STRETCH), MOST_STRETCH)
            length *= min(max(size[1] / abs(length), 1 / MOST_STRETCH), MOST_STRETCH)
        first = self.corner - width if self.on_the_right else self.corner
        return [first, first + width, first + width + length, first + length]

    def on_side(self, on_the_right: bool) -> "Index":
        """Where the classifier is unsure of the side, it puts the corner between the two."""
        across = self.down * -1j
        offset = (self.corner - self.middle) / across
        outwards = max(abs(offset.real), NEAREST_EDGE) * (1 if on_the_right else -1)
        corner = self.middle + complex(outwards, offset.imag) * across
        return replace(self, on_the_right=on_the_right, corner=corner)


def _index(classifier: IndexClassifier, mark: Array, picture: Image, row: Array) -> Index:
    """`mark` is the top and the foot that the picture was cut by. The row is in its heights."""
    sought_top, sought_foot = mark.view(np.complex64).ravel()
    middle, across = complex(sought_top + sought_foot) / 2, complex(sought_foot - sought_top) * -1j
    top, foot, corner, width, length = (row[labels.INDEX_ENDS.start :].view(np.complex64) * across).tolist()
    guess, confidence, kinds = best_guess((row / classifier.temperature).tolist())
    confidence = DOUBTED if confidence > DOUBTED and is_washed_out(picture) else confidence
    return Index(
        middle=middle + (top + foot) / 2,
        down=foot - top or 1j,
        is_centred=max(abs(top / across + 0.5j), abs(foot / across - 0.5j)) < WELL_CENTRED,
        logits=row,
        guess=guess,
        confidence=confidence,
        is_trusted=confidence >= classifier.trust and abs(foot - top) >= classifier.shortest_px,
        no_index=kinds[Kind.OTHER],
        mirrored=float(row[labels.MIRRORED]) / classifier.temperature,
        on_the_right=bool(row[labels.ON_THE_RIGHT] > 0),
        corner=middle + corner,
        card_width=width,
        card_length=length,
    )


def _classify(close_up: CloseUp, marks: list[Array]) -> list[Index]:
    classifier = close_up.models.index_classifier
    pictures = [around_index(close_up.pyramid, mark) for mark in marks]
    rows = classifier.rows(pictures)
    return [_index(classifier, *each) for each in zip(marks, pictures, rows, strict=True)]


def _neighbours(close_up: CloseUp, indices: list[Index]) -> list[Index]:
    """In a tight spread two indices make one peak on the map, which the fainter only widens."""
    places = [(index, index.middle - 1j * index.down * step) for index in indices for step in BESIDE]
    logits = close_up.maps.at(labels.INDEX, np.array([middle for _, middle in places])).tolist()
    beside = [
        replace(index, middle=middle)
        for (index, middle), logit in zip(places, logits, strict=True)
        if logit > close_up.models.index_detector.neighbour
    ]
    read = [index for index in indices if index.confidence > DOUBTED]
    marks = [each.ends for each in beside if not any(index.coincides(each) for index in read)]
    return [each for each in _classify(close_up, marks) if each.names_a_card(DOUBTED)]


def _recentred(close_up: CloseUp, indices: list[Index]) -> list[Index]:
    """Each is read again where it was found to be. Of two centred readings, the surer stands."""
    sure = close_up.models.index_classifier.sure
    moving = [each for each in indices if each.confidence <= sure or not each.is_centred]
    for _ in range(MOST_RECENTRINGS):
        again = _classify(close_up, [each.ends for each in moving])
        again = [
            old if old.is_centred and old.confidence > new.confidence else new
            for old, new in zip(moving, again, strict=True)
        ]
        indices = [each for each in indices if each not in moving] + again
        moving = [each for each in again if not (each.is_centred or each.is_trusted) and each.no_index < 0.5]
    return indices


def _with_sides(close_up: CloseUp, indices: list[Index], faces: list[Reading]) -> list[Index]:
    """Amid other cards an index may be on either side of its own.

    Its card must lie on paper or out of the frame, and reach towards any that shows whole; and the cards
    of a spread all show the same side.
    """
    cards = [(each.corner, each.card_width, each.card_length) for each in indices]
    corners, widths, lengths = np.array(cards).T
    across = np.stack([_ACROSS, -_ACROSS])[:, None] * widths[:, None]
    points = corners[:, None] + across + _DOWN * lengths[:, None]
    unseen = np.minimum(points.real, points.imag) < 0
    unseen |= (points.real > close_up.pyramid.width) | (points.imag > close_up.pyramid.height)
    paper = close_up.maps.at(labels.PAPER, points) > 0
    # A card cannot leave the frame across bare cloth.
    may_leave = paper.any(axis=2, keepdims=True) | unseen.all(axis=2, keepdims=True)
    left, right = (paper | (unseen & may_leave)).mean(axis=2)
    sides = [index.logits[labels.ON_THE_RIGHT] for index in indices]
    odds = (sides + PAPER_LOG_ODDS * (right - left)).tolist()
    wholes = [face.centre for face in faces if face.confidence >= DOUBTED and not face.is_estimated]
    sided = []
    for index, own in zip(indices, odds, strict=True):
        votes = sum(
            min(max(theirs, -NEIGHBOUR_LOG_ODDS), NEIGHBOUR_LOG_ODDS) * other.confidence
            for other, theirs in zip(indices, odds, strict=True)
            if other is not index and index.apart(other) < NEIGHBOURING and index.alignment(other) > 0
        )
        nearest = min(wholes, key=lambda whole: abs(whole - index.middle), default=index.middle)
        votes -= WHOLE_LOG_ODDS * min(max(2.5 * ((nearest - index.middle) / index.card_width).real, -1), 1)
        sided.append(index.on_side(own + votes > 0))
    return sided


def _without_strays(close_up: CloseUp, indices: list[Index], likely: float) -> list[Index]:
    """Pips and pictures can pass for a poor index, but seldom for one like the next and in line with it.

    A real card that lies askew sticks out, and is found as unexplained paper.
    """
    trusted = [index for index in indices if index.is_trusted]

    def fits_in(index: Index) -> bool:
        nearest = min(trusted, key=index.apart, default=index)
        card = index.corners()[0] + _ACROSS * index.card_width + _DOWN * index.card_length
        return (
            abs(index.alignment(nearest)) > LEAST_ALIGNMENT
            and 1 / MOST_UNLIKE < index.height / nearest.height < MOST_UNLIKE
            and (close_up.maps.at(labels.PAPER, card) > 0).mean() > 0.4
        )

    # The feet of a fan make a column of broken letters, which can look very like a joker's index.
    return [each for each in indices if each.names_a_card(likely) or fits_in(each)]


def classify_indices(close_up: CloseUp, faces: list[Reading]) -> list[Index]:
    """What its marks turn out to be, surest first, without those that are no index."""
    classifier = close_up.models.index_classifier
    first = [each for each in _classify(close_up, close_up.marks) if each.no_index < classifier.no_index]
    first += _neighbours(close_up, first)
    indices: list[Index] = []
    for each in sorted(_recentred(close_up, first), key=lambda index: -index.confidence):
        is_a_card = (each.card_length * each.card_width.conjugate()).imag > 1
        if each.no_index < 0.5 and is_a_card and not any(other.coincides(each) for other in indices):
            indices.append(each)
    if not indices:
        return []
    return _without_strays(close_up, _with_sides(close_up, indices, faces), classifier.likely)
