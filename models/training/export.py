"""Writes the trained networks as ONNX files, with their manifest."""

import io
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from fifthcard.models.loader import LABELS, MANIFEST, Calibration
from fifthcard.vision.crops import HALF_SIZE, SURROUND_SIZE
from training.examples import FINDER_SIZE
from training.fit import trained_network

INPUT_SIZES = {"finder": FINDER_SIZE, "aligner": SURROUND_SIZE, "reader": HALF_SIZE}


def _store_weights_as_halves(model: onnx.ModelProto) -> None:
    """Halves the file. The runtime widens the weights again as it loads, so all arithmetic stays float32."""
    for weight in model.graph.initializer:
        values, name = numpy_helper.to_array(weight), weight.name
        if values.dtype == np.float32 and values.size > 1000:
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT))


def export_networks(work: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for name, (width, height) in INPUT_SIZES.items():
        free_axes = {1: "height", 2: "width"} if name == "finder" else {0: "batch"}
        exported = io.BytesIO()
        torch.onnx.export(
            trained_network(name, work),
            (torch.zeros(1, height, width, 3, dtype=torch.uint8),),
            exported,  # type: ignore[arg-type]
            input_names=["pictures"],
            output_names=["outputs"],
            dynamic_axes={"pictures": free_axes},
            opset_version=17,
            dynamo=False,  # the newer exporter writes the paths of source files into the model
        )
        model = onnx.load_from_string(exported.getvalue())
        _store_weights_as_halves(model)
        onnx.save(model, out / f"{name}.onnx")


def write_manifest(calibration: Calibration, out: Path) -> None:
    manifest = {"labels": LABELS, "calibration": asdict(calibration)}
    (out / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
