"""Says what an outline holds that is not read as an ordinary face: a back, a joker, a face, or no card."""

from dataclasses import replace

import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.models.networks import KindClassifier, Models
from fifthcard.protocol import Card, Joker
from fifthcard.vision.crops import Pyramid, both_halves, in_context
from fifthcard.vision.guesses import DOUBTED, softmax
from fifthcard.vision.prior import Prior
from fifthcard.vision.quality import is_past_reading
from fifthcard.vision.whole.classify import Candidate


def _judged(card: Candidate, logits: list[float], thresholds: KindClassifier, pyramid: Pyramid) -> Candidate:
    kinds = softmax((logits + thresholds.weight_of_halves * np.log(np.add(card.kinds, 1e-3))).tolist())
    # It takes a card that is half hidden for no card, so it may not dismiss what the halves take for a face.
    face_up = max(card.face_up, 1 - kinds[Kind.BACK] - kinds[Kind.OTHER])
    judged = replace(card, kinds=kinds, face_up=face_up, is_plain=card.kinds[Kind.BACK] <= DOUBTED)
    if kinds[Kind.JOKER] < DOUBTED and isinstance(card.guess, Card):
        return judged
    is_ruined = is_past_reading(both_halves(pyramid, [card.corners]))
    confidence = min(kinds[Kind.JOKER], DOUBTED if is_ruined or kinds[Kind.JOKER] < thresholds.joker else 1)
    return replace(judged, guess=Joker.EITHER, confidence=confidence, is_past_reading=is_ruined)


def _is_a_plain_face(card: Candidate, models: Models) -> bool:
    likeliest = max(card.confidence, card.kinds[Kind.FACE])
    return isinstance(card.guess, Card) and likeliest >= models.card_classifier.trust


def with_kinds(models: Models, pyramid: Pyramid, cards: list[Candidate], prior: Prior) -> list[Candidate]:
    """The card classifier sees two halves. The kind classifier sees the whole, and what lies round it."""
    classifier = models.kind_classifier
    unread = [
        each for each in cards if not (_is_a_plain_face(each, models) or prior.is_in_flight(each.corners))
    ]
    if not unread:
        return cards
    logits = classifier.run(np.array([in_context(pyramid, each.corners) for each in unread])).tolist()
    judged = {each: _judged(each, row, classifier, pyramid) for each, row in zip(unread, logits, strict=True)}
    return [judged.get(each, each) for each in cards]
