"""The YOLOv8n that speeds are given against. docs/performance.md says how to export one."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from fifthcard.models.networks import onnxruntime  # type: ignore[attr-defined]  # our package turns its telemetry off

HELP = "YOLOv8n, 52 classes, 640 x 384, as ONNX"


def load_rival(path: str) -> Callable[[], object]:
    """Each call runs it once, on one thread."""
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"{path} is missing. docs/performance.md says how to export it.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    picture = np.random.default_rng(0).random((1, 3, 384, 640), np.float32)
    return partial(session.run, None, {session.get_inputs()[0].name: picture})
