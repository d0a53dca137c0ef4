"""Writes the trained networks as quantised ONNX files, with their manifest."""

import io
import json
from itertools import islice
from pathlib import Path

import torch

from fifthcard.models.networks import LABELS, MANIFEST, NETWORKS, Models
from training.fit import backbones, batches, trained_network
from training.networks import Head
from training.quantise import quantise
from training.recipes import RECIPES
from training.render.chance import Chance
from training.runs import Run

CALIBRATION_BATCHES = 8


def export_network(run: Run, name: str) -> None:
    recipe, path = RECIPES[name], run.models / f"{name}.onnx"
    supply = batches(run, recipe, Chance(f"{run.seed} quantising"))
    examples = [pictures for pictures, _ in islice(supply, run.scaled(CALIBRATION_BATCHES))]
    if recipe.draws_maps:
        examples = list(torch.cat(examples).split(1))  # type: ignore[no-untyped-call]
    network, exported = trained_network(run, name), io.BytesIO()
    for head in [layer for layer in network.modules() if isinstance(layer, Head)]:
        head.fold()
    torch.onnx.export(
        network,
        (examples[0][:1],),
        exported,  # type: ignore[arg-type]
        input_names=["pictures"],
        output_names=["outputs"],
        dynamic_axes={"pictures": {1: "height", 2: "width"} if recipe.draws_maps else {0: "batch"}},
        opset_version=17,
        dynamo=False,  # the newer exporter writes the paths of source files into the model
    )
    path.write_bytes(exported.getvalue())
    quantise(path, (pictures.numpy() for pictures in examples), has_outliers=bool(backbones(network)))


def write_manifest(models: Models, out: Path) -> None:
    thresholds = {
        name: {key: value for key, value in vars(getattr(models, name)).items() if key != "run"}
        for name in NETWORKS
    }
    manifest = {"labels": LABELS, "thresholds": thresholds}
    (out / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
