"""Writes the trained networks as ONNX files, with their manifest."""

import io
import json
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import torch

from fifthcard.models.loader import LABELS, MANIFEST, Calibration
from fifthcard.vision.crops import HALF_SIZE, SURROUND_SIZE
from training.examples import FINDER_SIZE
from training.fit import batches, trained_network
from training.lessons import LESSONS
from training.quantise import quantise
from training.render.chance import Chance
from training.shards import load_scenes

CALIBRATION_BATCHES = 8
INPUT_SIZES = {"finder": FINDER_SIZE, "aligner": SURROUND_SIZE, "reader": HALF_SIZE}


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
        (out / f"{name}.onnx").write_bytes(exported.getvalue())


def quantise_networks(work: Path, out: Path, seed: int) -> None:
    scenes = load_scenes(work)
    for name, lesson in LESSONS.items():
        examples = islice(batches(lesson, scenes, Chance(f"{seed} quantising")), CALIBRATION_BATCHES)
        pictures = (batch.numpy() for batch, _ in examples)
        # The finder takes one picture at a time.
        quantise(
            out / f"{name}.onnx",
            (each[None] for batch in pictures for each in batch) if name == "finder" else pictures,
        )


def write_manifest(calibration: Calibration, out: Path) -> None:
    manifest = {"labels": LABELS, "calibration": asdict(calibration)}
    (out / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
