"""Reads each outlined card from its two halves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifthcard.models import labels
from fifthcard.models.labels import Kind
from fifthcard.models.networks import CardClassifier
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, both_halves
from fifthcard.vision.geometry import Quad, same_card
from fifthcard.vision.guesses import DOUBTED, best_guess, softmax
from fifthcard.vision.quality import is_past_reading


@dataclass(frozen=True, eq=False)
class Candidate:
    """An outline, and what the card classifier makes of it. It may be no card at all."""

    corners: Quad
    halves: Sequence[Sequence[float]]
    """The logits for each half."""
    guess: Card | Joker
    confidence: float
    kinds: Sequence[float]
    """The probability of each `Kind`."""
    face_up: float
    """The probability that it is a face, or part of one."""
    mirrored: float
    """Log odds."""
    touched: float
    """Log odds that a hand lies on it."""
    is_past_reading: bool = False
    """It looks like a face, but is so blurred or burnt that no reading of it can be believed."""
    is_plain: bool = False
    """If it is a back, only the kind classifier takes it for one."""

    @property
    def whole_face(self) -> float:
        """The probability of a well outlined face, a joker's too."""
        return self.kinds[Kind.FACE] + self.kinds[Kind.JOKER]


def weigh_halves(corners: Quad, halves: Sequence[Sequence[float]], temperature: float) -> Candidate:
    # Adding logits multiplies the halves' odds: a blank half changes nothing, and two that disagree cancel.
    # The temperature allows for their erring alike.
    top, bottom = halves
    both = [(one + other) / temperature for one, other in zip(top, bottom, strict=True)]
    guess, confidence, _ = best_guess(both)
    kinds = zip(softmax(top[labels.KIND_LOGITS]), softmax(bottom[labels.KIND_LOGITS]), strict=True)
    either = [(one + other) / 2 for one, other in kinds]
    face_up = 1 - either[Kind.BACK] - either[Kind.OTHER]
    touched = max(top[labels.TOUCHED], bottom[labels.TOUCHED])
    return Candidate(corners, halves, guess, confidence, either, face_up, both[labels.MIRRORED], touched)


def without_duplicates(candidates: list[Candidate]) -> list[Candidate]:
    """Surest first. Of two outlines of one card, only the surer is kept."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: (each.confidence, each.kinds[Kind.BACK]), reverse=True):
        if not any(same_card(each.corners, other.corners) for other in kept):
            kept.append(each)
    return kept


def classify_cards(classifier: CardClassifier, pyramid: Pyramid, outlines: list[Quad]) -> list[Candidate]:
    if not outlines:
        return []
    batch = both_halves(pyramid, outlines)
    logits = classifier.run(batch).reshape(len(outlines), 2, -1).tolist()
    candidates = []
    for quad, halves, pictures in zip(outlines, logits, batch.reshape(-1, 2, *batch.shape[1:]), strict=True):
        card = weigh_halves(quad, halves, classifier.temperature)
        if card.confidence > DOUBTED and is_past_reading(pictures):
            card = replace(card, confidence=DOUBTED, is_past_reading=True)
        candidates.append(card)
    return without_duplicates(candidates)
