"""Loads the networks and their thresholds as one unit."""

import json
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from fifthcard.models.labels import RANKS, SUITS, Kind
from fifthcard.models.networks import Inference, Models
from fifthcard.protocol.errors import FifthcardError

NETWORKS = get_type_hints(Models)
"""The name of each, and its class."""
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
        networks = {
            name: network(_inference(folder / f"{name}.onnx"), **manifest["thresholds"][name])
            for name, network in NETWORKS.items()
        }
        return Models(**networks)
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelError(
            f"The card-reading models in {folder} cannot be loaded ({error}). Install fifthcard again."
        ) from error
