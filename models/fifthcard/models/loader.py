"""Loads the networks and their thresholds as one unit."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar, get_args

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from fifthcard.models.labels import RANKS, SUITS, Kind
from fifthcard.models.thresholds import (
    Alignment,
    CardClassification,
    CardDetection,
    GapClassification,
    IndexClassification,
    IndexDetection,
    KindClassification,
    Outlining,
)
from fifthcard.protocol.errors import FifthcardError

Inference: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]
"""From a batch of 8-bit BGR pictures to a batch of outputs."""
Thresholds = TypeVar("Thresholds", covariant=True)

SHIPPED = Path(__file__).parent
LARGEST_BATCH = 10
"""Five cards. The runtime never gives back the memory of its largest batch, and a show lasts hours."""
MANIFEST = "manifest.json"
LABELS = {
    "version": 2,
    "ranks": list(RANKS),
    "suits": list(SUITS),
    "kinds": [kind.name.lower() for kind in Kind],
}


class ModelError(FifthcardError, RuntimeError):
    """The installation is damaged."""


@dataclass(frozen=True)
class Network(Generic[Thresholds]):
    run: Inference
    thresholds: Thresholds


@dataclass(frozen=True)
class Models:
    card_detector: Network[CardDetection]
    coarse_detector: Network[Outlining]
    aligner: Network[Alignment]
    card_classifier: Network[CardClassification]
    kind_classifier: Network[KindClassification]
    index_detector: Network[IndexDetection]
    index_classifier: Network[IndexClassification]
    gap_classifier: Network[GapClassification]


NETWORKS = {field.name: get_args(field.type)[0] for field in fields(Models)}
"""The name of each, and the type of its thresholds."""


def _inference(path: Path) -> Inference:
    options = onnxruntime.SessionOptions()
    # These networks are too small to share out, and idle threads would spin.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])

    def run(pictures_bgr: NDArray[Any]) -> NDArray[Any]:
        outputs = [
            session.run(["outputs"], {"pictures": pictures_bgr[first : first + LARGEST_BATCH]})[0]
            for first in range(0, len(pictures_bgr), LARGEST_BATCH)
        ]
        return np.concatenate(outputs) if outputs[1:] else outputs[0]

    return run


def load_models(folder: Path = SHIPPED) -> Models:
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if manifest["labels"] != LABELS:
            raise ValueError("their labels are not the ones that this program reads")
        return Models(
            **{
                name: Network(_inference(folder / f"{name}.onnx"), thresholds(**manifest["thresholds"][name]))
                for name, thresholds in NETWORKS.items()
            }
        )
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(
            f"The card-reading models in {folder} cannot be loaded ({error}). Install fifthcard again."
        ) from error
