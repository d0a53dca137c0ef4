"""Weighs what the reader network says of a card's two halves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.models.loader import Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, both_halves, without_pips
from fifthcard.vision.geometry import Array, Quad, box, share_inside, to_picture
from fifthcard.vision.quality import is_past_reading

LEAST_IN_VIEW = 0.4
"""A half with less than this in view has no say, unless the other has even less."""
BEYOND_QUESTION = 9.0
"""A number that leads the next rank by fewer log odds must also be borne out by the indices alone."""
LEAST_SUPPORT = 0.3
"""The odds that the indices must give the rank, against their own favourite."""
DOUBTED = 0.5
"""The most confidence that is left to a guess when a check speaks against it."""
_HALVES = box(0, 0, 1, 0.5), box(0, 0.5, 1, 1)


@dataclass(frozen=True, eq=False)
class Evidence:
    corners: Quad
    halves: Sequence[Sequence[float]]
    """The reader's logits for each half that is in view."""
    guess: Card | Joker
    confidence: float
    kinds: Sequence[float]
    """The probability of each `Kind`."""
    mirrored: float
    """Log odds."""
    touched: float
    """Log odds that a hand lies on it."""

    @property
    def face_up(self) -> float:
        return float(1 - self.kinds[Kind.BACK] - self.kinds[Kind.OTHER])


def _softmax(logits: Sequence[float]) -> list[float]:
    """On rows this short, plain Python is several times quicker than NumPy."""
    odds = list(map(math.exp, logits))
    total = sum(odds)
    return [each / total for each in odds]


def name(logits: Sequence[float]) -> tuple[Card | Joker, float, list[float]]:
    """The guess, its probability, and the probability of each `Kind`."""
    kinds = _softmax(logits[labels.KIND_LOGITS])
    if kinds[Kind.JOKER] > kinds[Kind.FACE]:
        return Joker.EITHER, kinds[Kind.JOKER], kinds
    ranks, suits = _softmax(logits[labels.RANK_LOGITS]), _softmax(logits[labels.SUIT_LOGITS])
    rank, suit = max(ranks), max(suits)
    return Card(ranks.index(rank) + 1, labels.SUITS[suits.index(suit)]), kinds[Kind.FACE] * rank * suit, kinds


def weigh(corners: Quad, halves: Sequence[Sequence[float]], temperature: float) -> Evidence:
    # Adding logits multiplies the halves' odds: a blank half changes nothing, and two that disagree cancel.
    # The temperature allows for their erring alike, so a half on its own is not tempered.
    first, last = halves[0], halves[-1]
    both = (
        [(one + other) / temperature for one, other in zip(first, last, strict=True)] if halves[1:] else first
    )
    guess, confidence, _ = name(both)
    kinds = zip(_softmax(first[labels.KIND_LOGITS]), _softmax(last[labels.KIND_LOGITS]), strict=True)
    either = [(one + other) / 2 for one, other in kinds]
    touched = max(first[labels.TOUCHED], last[labels.TOUCHED])
    return Evidence(corners, halves, guess, confidence, either, both[labels.MIRRORED], touched)


def _indices_disagree(models: Models, evidence: Evidence, pictures: Array) -> bool:
    """Glare can wipe out a pip, and a poor outline shift one, and the network would count what is left."""
    guess = evidence.guess
    if not isinstance(guess, Card) or guess.rank > 10:
        return False
    *_, second, first = sorted([*map(sum, zip(*evidence.halves, strict=True))][labels.RANK_LOGITS])
    if first - second >= BEYOND_QUESTION:
        return False
    logits = models.reader(np.stack([without_pips(half) for half in pictures]))
    ranks = _softmax((logits[:, labels.RANK_LOGITS].sum(axis=0) / models.calibration.temperature).tolist())
    return ranks[guess.rank - 1] < LEAST_SUPPORT * max(ranks)


def _halves_in_view(quad: Quad, frame: Quad) -> slice:
    if share_inside(quad, frame) > 0.99:
        return slice(2)
    top, bottom = (share_inside(to_picture(half, quad), frame) for half in _HALVES)
    if min(top, bottom) >= LEAST_IN_VIEW or top == bottom:
        return slice(2)
    return slice(1) if top > bottom else slice(1, 2)


def gather(models: Models, pyramid: Pyramid, quads: list[Quad]) -> list[Evidence]:
    """Read every card in one batch."""
    if not quads:
        return []
    batch = both_halves(pyramid, quads)
    logits = models.reader(batch).reshape(len(quads), 2, -1).tolist()
    weighed = []
    for quad, halves, pictures in zip(quads, logits, batch.reshape(-1, 2, *batch.shape[1:]), strict=True):
        in_view = _halves_in_view(quad, pyramid.frame)
        evidence, pictures = weigh(quad, halves[in_view], models.calibration.temperature), pictures[in_view]
        if evidence.confidence > DOUBTED and (
            is_past_reading(pictures) or _indices_disagree(models, evidence, pictures)
        ):
            evidence = replace(evidence, confidence=DOUBTED)
        weighed.append(evidence)
    return weighed
