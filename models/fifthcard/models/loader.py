"""Loads the networks and their calibration as one unit."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from fifthcard.models.labels import RANKS, SUITS, Kind
from fifthcard.protocol.errors import FifthcardError

Network: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]
"""From a batch of 8-bit BGR pictures to a batch of outputs."""

SHIPPED = Path(__file__).parent
LARGEST_BATCH = 10
"""Five cards. The runtime never gives back the memory of its largest batch, and a show lasts hours."""
NETWORKS = "finder", "aligner", "reader", "spotter", "index_reader", "gap_checker"
MANIFEST = "manifest.json"
LABELS = {
    "version": 1,
    "ranks": list(RANKS),
    "suits": list(SUITS),
    "kinds": [kind.name.lower() for kind in Kind],
}


class ModelError(FifthcardError, RuntimeError):
    """The installation is damaged."""


@dataclass(frozen=True)
class Calibration:
    temperature: float
    """Divides the evidence, so that a confidence can be read as a probability."""
    trust: float
    """The lowest confidence at which a card is named."""


def _network(path: Path) -> Network:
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


@dataclass(frozen=True)
class Models:
    finder: Network
    aligner: Network
    reader: Network
    spotter: Network
    index_reader: Network
    gap_checker: Network
    calibration: Calibration
    index_calibration: Calibration


def load_models(folder: Path = SHIPPED) -> Models:
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if manifest["labels"] != LABELS:
            raise ValueError("their labels are not the ones that this program reads")
        return Models(
            **{name: _network(folder / f"{name}.onnx") for name in NETWORKS},
            calibration=Calibration(**manifest["calibration"]),
            index_calibration=Calibration(**manifest["index_calibration"]),
        )
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(
            f"The card-reading models in {folder} cannot be loaded ({error}). Install fifthcard again."
        ) from error
