"""What each network learns from, how it is marked, and for how long."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from torch import Tensor, nn
from torch.nn import functional

from fifthcard.models import labels
from training import examples, networks
from training.render.chance import Chance
from training.render.scenes import Scene

Losses = dict[str, Tensor]


@dataclass(frozen=True)
class Lesson:
    network: Callable[[], nn.Module]
    examples: Callable[[Scene, Chance], Iterator[examples.Example]]
    losses: Callable[[Tensor, Tensor], Losses]
    batch_size: int
    steps: int
    draws_maps: bool = False
    """Such a network takes one picture of any size; the others take a batch of crops."""


def _finder_losses(logits: Tensor, maps: Tensor) -> Losses:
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


def _reader_losses(logits: Tensor, truth: Tensor) -> Losses:
    rank, suit, kind, mirrored, touched = truth.unbind(1)
    is_face = (rank != examples.UNKNOWN).float()
    # What is not a face should favour no rank.
    indifference = -logits[:, labels.RANK_LOGITS].log_softmax(1).mean(1) - 2.565
    return {
        "rank": functional.cross_entropy(logits[:, labels.RANK_LOGITS], rank, label_smoothing=0.002),
        "suit": functional.cross_entropy(logits[:, labels.SUIT_LOGITS], suit, label_smoothing=0.002),
        "kind": functional.cross_entropy(logits[:, labels.KIND_LOGITS], kind, label_smoothing=0.002),
        "mirror": 0.7 * _yes_or_no(logits[:, labels.MIRRORED], mirrored),
        "touched": 0.7 * _yes_or_no(logits[:, labels.TOUCHED], touched),
        "indifference": 0.1 * (indifference * (1 - is_face)).mean(),
    }


LESSONS = {
    "reader": Lesson(networks.reader, examples.reader_examples, _reader_losses, batch_size=64, steps=24_000),
    "finder": Lesson(
        networks.Finder,
        examples.finder_examples,
        _finder_losses,
        batch_size=12,
        steps=20_000,
        draws_maps=True,
    ),
    "aligner": Lesson(
        networks.aligner, examples.aligner_examples, _aligner_losses, batch_size=64, steps=17_000
    ),
}
