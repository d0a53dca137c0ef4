"""What each network learns from, how it is marked, and for how long."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from torch import Tensor, nn
from torch.nn import functional

from fifthcard.models import labels
from training import (
    detector_examples,
    examples,
    gap_examples,
    index_examples,
    kind_examples,
    networks,
    pretrained,
)
from training.render.chance import Chance
from training.render.truth import Scene
from training.runs import Run
from training.shards import stored_scenes, with_close_ups

Examples = Callable[[Scene, Chance], Iterator[examples.Example]]
Losses = dict[str, Tensor]


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    examples: Examples
    losses: Callable[[Tensor, Tensor], Losses]
    steps: int
    draws_maps: bool = False
    """Such a network takes one picture of any size; the others take a batch of crops."""
    scenes: Callable[[Run, Chance], Iterator[Scene]] = stored_scenes

    @property
    def batch_size(self) -> int:
        return 16 if self.draws_maps else 96


def _card_detector_losses(logits: Tensor, maps: Tensor) -> Losses:
    truth, guess = maps / 255, logits.sigmoid()
    # Dice, picture by picture, makes a table of small cards count as much as one large card.
    overlap = (2 * (guess * truth).sum((2, 3)) + 4) / ((guess**2 + truth**2).sum((2, 3)) + 4)
    return {
        "pixels": 4 * functional.binary_cross_entropy_with_logits(logits, truth),
        "dice": 1 - overlap.mean(),
    }


def _aligner_losses(outputs: Tensor, truth: Tensor) -> Losses:
    return {
        "corners": functional.smooth_l1_loss(
            outputs[:, labels.CORNER_SHIFTS], truth[:, labels.CORNER_SHIFTS], beta=0.05
        ),
        "sideways": 0.4
        * functional.binary_cross_entropy_with_logits(outputs[:, labels.SIDEWAYS], truth[:, labels.SIDEWAYS]),
    }


def _yes_or_no(logits: Tensor, truth: Tensor) -> Tensor:
    known = (truth != examples.UNKNOWN).float()
    return functional.binary_cross_entropy_with_logits(logits, truth * known, weight=known)


def _naming_losses(logits: Tensor, truth: Tensor) -> Losses:
    rank, suit, kind, mirrored = truth.long().unbind(1)
    is_face = (rank != examples.UNKNOWN).float()
    # What is not a face should favour no rank.
    indifference = -logits[:, labels.RANK_LOGITS].log_softmax(1).mean(1) - 2.565
    return {
        "rank": functional.cross_entropy(logits[:, labels.RANK_LOGITS], rank, label_smoothing=0.002),
        "suit": functional.cross_entropy(logits[:, labels.SUIT_LOGITS], suit, label_smoothing=0.002),
        "kind": functional.cross_entropy(logits[:, labels.KIND_LOGITS], kind, label_smoothing=0.002),
        "mirror": 0.7 * _yes_or_no(logits[:, labels.MIRRORED], mirrored),
        "indifference": 0.1 * (indifference * (1 - is_face)).mean(),
    }


def _card_classifier_losses(logits: Tensor, truth: Tensor) -> Losses:
    touched = 0.7 * _yes_or_no(logits[:, labels.TOUCHED], truth[:, -1])
    return _naming_losses(logits, truth[:, :-1]) | {"touched": touched}


def _kind_classifier_losses(logits: Tensor, kinds: Tensor) -> Losses:
    return {"kind": functional.cross_entropy(logits, kinds, label_smoothing=0.005)}


def _index_detector_losses(outputs: Tensor, truth: Tensor) -> Losses:
    logits, nearness = outputs[:, labels.INDEX], truth[:, labels.INDEX]
    # Squaring the error keeps the many empty cells from drowning the few with an index.
    marks = functional.binary_cross_entropy_with_logits(logits, nearness, reduction="none")
    marks = marks * (logits.sigmoid() - nearness) ** 2
    pose = slice(labels.INDEX_OFFSET.start, labels.INDEX_LOG_HEIGHT + 1)
    misses = functional.smooth_l1_loss(outputs[:, pose], truth[:, pose], beta=0.1, reduction="none")
    indices = nearness.sum() + 10
    return {
        "index": 8 * marks.sum() / indices,
        "pose": (misses.sum(1) * nearness).sum() / indices,
        "paper": 2
        * functional.binary_cross_entropy_with_logits(outputs[:, labels.PAPER], truth[:, labels.PAPER]),
        "hands": 5
        * functional.binary_cross_entropy_with_logits(
            outputs[:, labels.HAND_ON_PAPER], truth[:, labels.HAND_ON_PAPER]
        ),
    }


def _index_classifier_losses(outputs: Tensor, truth: Tensor) -> Losses:
    reading, on_the_right, ends, corner, sides = truth.split((4, 1, 4, 2, 4), 1)  # type: ignore[no-untyped-call]
    is_index = (on_the_right != examples.UNKNOWN).float()

    def miss(part: slice, wanted: Tensor) -> Tensor:
        return functional.smooth_l1_loss(outputs[:, part] * is_index, wanted * is_index, beta=0.03)

    return _naming_losses(outputs, reading) | {
        "side": 0.5 * _yes_or_no(outputs[:, labels.ON_THE_RIGHT], on_the_right[:, 0]),
        "ends": 3 * miss(labels.INDEX_ENDS, ends),
        "card": miss(labels.CARD_CORNER, corner) + 0.6 * miss(labels.CARD_SIDES, sides),
    }


def _gap_classifier_losses(logits: Tensor, truth: Tensor) -> Losses:
    misses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    return {"strip": misses[:, 0].mean(), "cells": 6 * misses[:, 1:].mean()}


RECIPES = {
    "gap_classifier": Recipe(
        networks.GapClassifier,
        gap_examples.gap_classifier_examples,
        _gap_classifier_losses,
        14_000,
        scenes=with_close_ups,
    ),
    "index_classifier": Recipe(
        networks.index_classifier, index_examples.index_classifier_examples, _index_classifier_losses, 24_000
    ),
    "card_detector": Recipe(
        networks.card_detector,
        detector_examples.card_detector_examples,
        _card_detector_losses,
        26_000,
        draws_maps=True,
    ),
    "card_classifier": Recipe(
        networks.card_classifier, examples.card_classifier_examples, _card_classifier_losses, 17_000
    ),
    "index_detector": Recipe(
        networks.index_detector,
        index_examples.index_detector_examples,
        _index_detector_losses,
        15_000,
        draws_maps=True,
    ),
    "coarse_detector": Recipe(
        pretrained.CoarseDetector,
        detector_examples.coarse_detector_examples,
        _card_detector_losses,
        15_000,
        draws_maps=True,
    ),
    "kind_classifier": Recipe(
        pretrained.KindClassifier, kind_examples.kind_classifier_examples, _kind_classifier_losses, 5000
    ),
    "aligner": Recipe(networks.aligner, examples.aligner_examples, _aligner_losses, 11_000),
}
"""The slowest first, so that the cores finish together."""
