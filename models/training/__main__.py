"""Renders scenes, trains, exports and calibrates. Run it again to carry on from where it stopped."""

import argparse
import multiprocessing
from pathlib import Path

from fifthcard.models.loader import SHIPPED, Calibration, load_models
from training.calibrate import calibrate
from training.export import export_networks, quantise_networks, write_manifest
from training.fit import fit
from training.lessons import LESSONS
from training.render.ink import missing_fonts
from training.shards import render_shards

SHARDS = 36


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--art", type=Path, required=True, help="holds decks/ and textures/")
    parser.add_argument("--photos", type=Path, required=True, help="real photos to train and calibrate on")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: replace the shipped models")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the scenes and the steps")
    arguments = parser.parse_args()
    for needed in (arguments.art / "decks", arguments.art / "textures", arguments.photos / "labels.jsonl"):
        if not needed.exists():
            parser.error(f"{needed} is missing. Check --art and --photos.")
    if missing := missing_fonts():
        parser.error(f"These fonts are missing: {', '.join(missing)}. docs/models.md lists their packages.")

    shards = max(round(SHARDS * arguments.scale), 1)
    render_shards(shards, arguments.art, arguments.photos, arguments.work, arguments.seed)
    # One thread to a network: layers this small gain little from more.
    jobs = [
        (name, max(round(lesson.steps * arguments.scale), 1), arguments.work, arguments.seed)
        for name, lesson in LESSONS.items()
    ]
    with multiprocessing.get_context("spawn").Pool(len(jobs)) as pool:
        pool.starmap(fit, jobs)

    export_networks(arguments.work, arguments.out)
    quantise_networks(arguments.work, arguments.out, arguments.seed)
    write_manifest(
        Calibration(temperature=1, trust=1), arguments.out
    )  # trusts nothing until it is calibrated
    write_manifest(calibrate(load_models(arguments.out), arguments.photos, arguments.seed), arguments.out)


if __name__ == "__main__":
    main()
