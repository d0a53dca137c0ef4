"""Outlines that the shipped reader draws where there is no card. They are the hardest things to refuse."""

from collections.abc import Iterator
from functools import cache

from fifthcard.models.labels import Kind
from fifthcard.models.networks import load_models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, share_inside
from fifthcard.vision.whole.classify import align_outlines
from fifthcard.vision.whole.detect import detect_cards
from training.render.truth import Scene

MOST_ON_CARDS = 0.15

_shipped_models = cache(load_models)


def phantoms(scene: Scene, pyramid: Pyramid) -> Iterator[Quad]:
    cards = [thing.quad for thing in scene.things if thing.kind is not Kind.OTHER]

    def is_off_the_cards(quad: Quad) -> bool:
        return sum(share_inside(quad, card) for card in cards) < MOST_ON_CARDS

    _, rough = detect_cards(_shipped_models().card_detector, pyramid)
    aligned = align_outlines(_shipped_models().aligner, pyramid, [*filter(is_off_the_cards, rough)])
    return filter(is_off_the_cards, aligned)
