"""Weighs what the reader network says of a card's two halves."""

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
    halves: Array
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


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def name_each(rows: Array) -> list[tuple[Card | Joker, float, list[float]]]:
    """For each row of logits: the guess, its probability, and the probability of each `Kind`."""
    names: list[tuple[Card | Joker, float, list[float]]] = []
    for odds in np.exp(rows[:, : labels.KIND_LOGITS.stop].astype(np.float64)).tolist():
        ranks, suits, kinds = odds[labels.RANK_LOGITS], odds[labels.SUIT_LOGITS], odds[labels.KIND_LOGITS]
        rank, suit, any_kind = max(ranks), max(suits), sum(kinds)
        kinds = [kind / any_kind for kind in kinds]
        if kinds[Kind.JOKER] > kinds[Kind.FACE]:
            names.append((Joker.EITHER, kinds[Kind.JOKER], kinds))
        else:
            card = Card(ranks.index(rank) + 1, labels.SUITS[suits.index(suit)])
            names.append((card, kinds[Kind.FACE] * rank / sum(ranks) * suit / sum(suits), kinds))
    return names


def weigh(corners: Quad, halves: Array, temperature: float) -> Evidence:
    # Adding logits multiplies the halves' odds: a blank half changes nothing, and two that disagree cancel.
    # The temperature allows for their erring alike, so a half on its own is not tempered.
    both = (halves[0] + halves[1]) / temperature if len(halves) > 1 else halves[0]
    (guess, confidence, _), *each = name_each(np.concatenate([both[None], halves]))
    either = [sum(kinds[kind] for *_, kinds in each) / len(each) for kind in range(len(Kind))]
    mirrored, touched = float(both[labels.MIRRORED]), max(halves[:, labels.TOUCHED].tolist())
    return Evidence(corners, halves, guess, confidence, either, mirrored, touched)


def _indices_disagree(models: Models, evidence: Evidence, pictures: Array) -> bool:
    """Glare can wipe out a pip, and a poor outline shift one, and the network would count what is left."""
    guess = evidence.guess
    if not isinstance(guess, Card) or guess.rank > 10:
        return False
    *_, second, first = sorted(map(sum, evidence.halves[:, labels.RANK_LOGITS].T.tolist()))
    if first - second >= BEYOND_QUESTION:
        return False
    logits = models.reader(np.stack([without_pips(half) for half in pictures]))
    ranks = _softmax(logits[:, labels.RANK_LOGITS].sum(axis=0) / models.calibration.temperature)
    return bool(ranks[guess.rank - 1] < LEAST_SUPPORT * ranks.max())


def _halves_in_view(quad: Quad, frame: Quad) -> Array | slice:
    if share_inside(quad, frame) > 0.99:
        return slice(None)
    shares = np.array([share_inside(to_picture(half, quad), frame) for half in _HALVES])
    in_view: Array = shares >= min(LEAST_IN_VIEW, shares.max())
    return in_view


def gather(models: Models, pyramid: Pyramid, quads: list[Quad]) -> list[Evidence]:
    """Read every card in one batch."""
    if not quads:
        return []
    batch = both_halves(pyramid, quads)
    logits = models.reader(batch).reshape(len(quads), 2, -1)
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
