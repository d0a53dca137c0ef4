"""Weighs what the reader network says of a card's two halves."""

from dataclasses import dataclass

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, both_halves
from fifthcard.vision.geometry import Array, Quad, box, share_inside, to_picture

LEAST_IN_FRAME = 0.2
"""A half with less than this in the frame has no say."""
_HALVES = box(0, 0, 1, 0.5), box(0, 0.5, 1, 1)


@dataclass(frozen=True, eq=False)
class Evidence:
    corners: Quad
    halves: Array
    """The reader's logits for each half that is in the frame."""
    guess: Card | Joker
    confidence: float
    kinds: Array
    """The probability of each `Kind`."""
    mirrored: float
    """Log odds."""
    touched: float
    """Log odds that a hand lies on it."""

    @property
    def face_up(self) -> float:
        return float(1 - self.kinds[Kind.BACK] - self.kinds[Kind.OTHER])


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def weigh(corners: Quad, halves: Array, temperature: float) -> Evidence:
    # Adding logits multiplies the halves' odds: a blank half changes nothing, and two that disagree cancel.
    both = halves.sum(axis=0) / temperature
    ranks, suits, kinds = (
        _softmax(both[part]) for part in (labels.RANK_LOGITS, labels.SUIT_LOGITS, labels.KIND_LOGITS)
    )
    guess: Card | Joker = Card(int(ranks.argmax()) + 1, labels.SUITS[suits.argmax()])
    confidence = kinds[Kind.FACE] * ranks.max() * suits.max()
    if kinds[Kind.JOKER] > kinds[Kind.FACE]:
        guess, confidence = Joker.EITHER, kinds[Kind.JOKER]
    either = _softmax(halves[:, labels.KIND_LOGITS]).mean(axis=0)
    return Evidence(corners, halves,
        guess,
        float(confidence),
        either,
        float(both[labels.MIRRORED]),
        float(halves[:, labels.TOUCHED].max()),
    )


def gather(models: Models, pyramid: Pyramid, quads: list[Quad], flip: bool = False) -> list[Evidence]:
    """Read every card in one batch. With `flip` each face is mirrored first."""
    if not quads:
        return []
    halves = both_halves(pyramid, quads)
    logits = models.reader(np.ascontiguousarray(halves[:, :, ::-1]) if flip else halves).reshape(
        len(quads), 2, -1
    )
    weighed = []
    for quad, pair in zip(quads, logits, strict=True):
        if share_inside(quad, pyramid.frame) < 0.99:
            shares = np.array([share_inside(to_picture(half, quad), pyramid.frame) for half in _HALVES])
            pair = pair[shares >= min(LEAST_IN_FRAME, shares.max())]
        weighed.append(weigh(quad, pair, models.calibration.temperature))
    return weighed
