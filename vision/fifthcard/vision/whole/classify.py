"""Reads rough outlines: aligns each with its card, and classifies it by its two halves or as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fifthcard.models import labels
from fifthcard.models.labels import CORNER_SHIFTS, DOUBTED, SHIFT_UNIT, Kind, best_guess, softmax
from fifthcard.models.networks import Aligner, CardClassifier, KindClassifier, Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import CONTEXT, SURROUND, Pyramid, both_halves
from fifthcard.vision.geometry import UNIT, Array, Quad, is_convex, same_card, to_picture, turned
from fifthcard.vision.quality import is_past_reading

MOST_PASSES = 4


@dataclass(frozen=True, eq=False)
class Candidate:
    """An outline, and what the card classifier makes of it. It may be no card at all."""

    corners: Quad
    guess: Card | Joker
    confidence: float
    kinds: Sequence[float]
    """The probability of each `Kind`."""
    face_up: float
    """The probability that it is a face, or part of one."""
    mirrored: float
    touched: float
    """Log odds that it is mirrored, and that a hand lies on it."""
    is_past_reading: bool = False
    """It looks like a face, but is so blurred or burnt that no reading of it can be believed."""
    is_plain: bool = False
    """If it is a back, only the kind classifier takes it for one."""

    @property
    def whole_face(self) -> float:
        """The probability of a well outlined face, a joker's too."""
        return self.kinds[Kind.FACE] + self.kinds[Kind.JOKER]


def align_outlines(aligner: Aligner, pyramid: Pyramid, rough: list[Quad]) -> list[Quad]:
    """Moves them onto the cards' true corners. Each then starts along a short side of its card."""
    quads = list(rough)
    moving = list(range(len(quads)))
    for _ in range(MOST_PASSES):
        outputs = aligner.rows([pyramid.cut(quads[number], SURROUND) for number in moving])
        unsettled = []
        for number, output in zip(moving, outputs, strict=True):
            shifts = output[CORNER_SHIFTS].reshape(4, 2) * SHIFT_UNIT
            if is_convex(moved := to_picture(shifts + UNIT, quads[number])):
                quads[number] = turned(moved, int(output[labels.SIDEWAYS] > 0))
                if np.abs(shifts).max() > aligner.settled:
                    unsettled.append(number)
        moving = unsettled
    return quads


def weigh_halves(corners: Quad, halves: list[list[float]], temperature: float) -> Candidate:
    # Adding logits multiplies the halves' odds: a blank half changes nothing, and two that disagree cancel.
    # The temperature allows for their erring alike.
    top, bottom = halves
    both = [(one + other) / temperature for one, other in zip(top, bottom, strict=True)]
    guess, confidence, _ = best_guess(both)
    kinds = zip(softmax(top[labels.KIND_LOGITS]), softmax(bottom[labels.KIND_LOGITS]), strict=True)
    either = [(one + other) / 2 for one, other in kinds]
    face_up = 1 - either[Kind.BACK] - either[Kind.OTHER]
    touched = max(top[labels.TOUCHED], bottom[labels.TOUCHED])
    return Candidate(corners, guess, confidence, either, face_up, both[labels.MIRRORED], touched)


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
    logits = classifier.run(batch).tolist()
    candidates = []
    for number, quad in enumerate(outlines):
        halves = slice(2 * number, 2 * number + 2)
        card = weigh_halves(quad, logits[halves], classifier.temperature)
        if card.confidence > DOUBTED and is_past_reading(batch[halves]):
            card = replace(card, confidence=DOUBTED, is_past_reading=True)
        candidates.append(card)
    return without_duplicates(candidates)


def read_outlines(models: Models, pyramid: Pyramid, rough: list[Quad]) -> list[Candidate]:
    return classify_cards(models.card_classifier, pyramid, align_outlines(models.aligner, pyramid, rough))


def _with_kind(card: Candidate, logits: Array, classifier: KindClassifier, pyramid: Pyramid) -> Candidate:
    kinds = softmax((logits + classifier.weight_of_halves * np.log(np.add(card.kinds, 1e-3))).tolist())
    # It takes a card that is half hidden for no card, so it may not dismiss what the halves take for a face.
    face_up = max(card.face_up, 1 - kinds[Kind.BACK] - kinds[Kind.OTHER])
    judged = replace(card, kinds=kinds, face_up=face_up, is_plain=card.kinds[Kind.BACK] <= DOUBTED)
    if kinds[Kind.JOKER] < DOUBTED and isinstance(card.guess, Card):
        return judged
    is_ruined = is_past_reading(both_halves(pyramid, [card.corners]))
    confidence = min(kinds[Kind.JOKER], DOUBTED if is_ruined or kinds[Kind.JOKER] < classifier.joker else 1)
    return replace(judged, guess=Joker.EITHER, confidence=confidence, is_past_reading=is_ruined)


def classify_kinds(models: Models, pyramid: Pyramid, cards: list[Candidate]) -> dict[Candidate, Candidate]:
    """A second opinion on each that is not plainly a face, from the whole of it and what lies round it."""
    trust, classifier = models.card_classifier.trust, models.kind_classifier
    faces = [each for each in cards if max(each.confidence, each.kinds[Kind.FACE]) >= trust]
    unread = [each for each in cards if each not in faces or isinstance(each.guess, Joker)]
    rows = classifier.rows([pyramid.cut(each.corners, CONTEXT) for each in unread])
    return {each: _with_kind(each, row, classifier, pyramid) for each, row in zip(unread, rows, strict=True)}
