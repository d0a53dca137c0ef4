"""Weighs what the reader network says of a card's two halves."""

from dataclasses import dataclass, replace

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, both_halves, without_pips
from fifthcard.vision.geometry import Array, Quad, box, share_inside, to_picture

LEAST_IN_FRAME = 0.2
"""A half with less than this in the frame has no say."""
BEYOND_QUESTION = 0.9995
"""A number card read with less confidence must also be borne out by its indices alone."""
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
    return Evidence(
        corners,
        halves,
        guess,
        float(confidence),
        either,
        float(both[labels.MIRRORED]),
        float(halves[:, labels.TOUCHED].max()),
    )


def _borne_out(models: Models, evidence: Evidence, halves: Array) -> Evidence:
    """Glare can wipe out a pip, and a poor outline shift one, and the network would count what is left."""
    guess = evidence.guess
    if not (isinstance(guess, Card) and guess.rank <= 10 and 0.5 < evidence.confidence < BEYOND_QUESTION):
        return evidence
    indices = np.stack([without_pips(half) for half in halves])
    ranks = _softmax(
        models.reader(indices)[:, labels.RANK_LOGITS].sum(axis=0) / models.calibration.temperature
    )
    support = float(ranks[guess.rank - 1] / ranks.max())
    return replace(evidence, confidence=evidence.confidence * support)


def gather(models: Models, pyramid: Pyramid, quads: list[Quad], flip: bool = False) -> list[Evidence]:
    """Read every card in one batch. With `flip` each face is mirrored first."""
    if not quads:
        return []
    halves = both_halves(pyramid, quads)
    halves = np.ascontiguousarray(halves[:, :, ::-1]) if flip else halves
    logits = models.reader(halves).reshape(len(quads), 2, -1)
    if flip:
        logits[..., labels.MIRRORED] *= -1  # it still speaks of the frame
    weighed = []
    for quad, pair, pictures in zip(quads, logits, halves.reshape(-1, 2, *halves.shape[1:]), strict=True):
        if share_inside(quad, pyramid.frame) < 0.99:
            shares = np.array([share_inside(to_picture(half, quad), pyramid.frame) for half in _HALVES])
            pair = pair[shares >= min(LEAST_IN_FRAME, shares.max())]
        weighed.append(_borne_out(models, weigh(quad, pair, models.calibration.temperature), pictures))
    return weighed
