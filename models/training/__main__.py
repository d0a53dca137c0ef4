"""Renders scenes, trains, exports, calibrates and checks. Run it again to carry on from where it stopped."""

import argparse
import multiprocessing
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fifthcard.models.networks import SHIPPED, load_models
from training.calibrate import calibrate, single_indices, whole_cards
from training.export import export_network, write_manifest
from training.fit import fit
from training.gate import shortfalls
from training.recipes import RECIPES
from training.render.ink import missing_fonts
from training.runs import Run
from training.shards import render_shards


def parse(words: Sequence[str] | None = None) -> tuple[Run, list[str], list[Path], Path]:
    """The run, the networks to train, the photos to check them on, and the folder for the finished models."""
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--art", type=Path, required=True, help="holds decks/ and textures/")
    parser.add_argument("--photos", type=Path, required=True, help="real photos to train and calibrate on")
    parser.add_argument("--hands", type=Path, required=True, help="real hands, cut out, to train on")
    parser.add_argument(
        "--check",
        type=Path,
        nargs="+",
        default=[],
        help="real photos, never trained on, on which the models must be as good as the shipped ones",
    )
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="scenes and checkpoints")
    parser.add_argument("--out", type=Path, help="default: the shipped models, or under --work for a trial")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1.0, help="of scenes and steps; below 1 is a trial")
    parser.add_argument(
        "--only", nargs="+", choices=RECIPES, default=RECIPES, help="the other networks stay as shipped"
    )
    parser.add_argument(
        "--refine",
        type=float,
        nargs="?",
        const=1.0,
        metavar="SHARE",
        help="a shorter run from the shipped weights, keeping this share of the change (default: all)",
    )
    arguments = parser.parse_args(words)
    run = Run(
        arguments.art,
        arguments.photos,
        arguments.hands,
        arguments.work,
        arguments.seed,
        arguments.scale,
        arguments.refine,
    )
    out = arguments.out or (run.models if run.is_trial else SHIPPED)
    if not run.scale > 0:
        parser.error("--scale must be above 0.")
    if run.refine is not None and not 0 < run.refine <= 1:
        parser.error("--refine must be above 0, and at most 1.")
    if run.is_trial and out.resolve() == SHIPPED.resolve():
        parser.error("A trial may not replace the shipped models. Give another --out, or none.")
    if out.resolve() == SHIPPED.resolve() and not arguments.check:
        parser.error(
            "Only models that pass on real photos may replace the shipped ones. Give --check, or --out."
        )
    labels = [folder / "labels.jsonl" for folder in (run.photos, *arguments.check)]
    for needed in (run.art / "decks", run.art / "textures", run.hands, *labels):
        if not needed.exists():
            parser.error(f"{needed} is missing. Check --art, --photos, --hands and --check.")
    if missing := missing_fonts():
        parser.error(f"These fonts are missing: {', '.join(missing)}. docs/models.md lists their packages.")
    return run, [name for name in RECIPES if name in arguments.only], arguments.check, out


def _copy_models(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for path in (*source.glob("*.onnx"), *source.glob("*.json")):
        shutil.copyfile(path, target / path.name)


def train(run: Run, names: list[str], checks: list[Path], out: Path) -> None:
    render_shards(run)
    # One thread to a network: layers this small gain little from more.
    with multiprocessing.get_context("spawn").Pool(min(len(names), multiprocessing.cpu_count())) as pool:
        pool.starmap(fit, [(run, name) for name in names], chunksize=1)

    _copy_models(SHIPPED, run.models)
    for name in names:
        export_network(run, name)
    models = load_models(run.models)
    if {"index_detector", "index_classifier"} & set(names):
        indices = calibrate(models.index_classifier, models, single_indices, run.photos, run.seed)
        models = replace(models, index_classifier=indices)
    if set(names) - {"gap_classifier"}:  # last, since the indices check the whole cards
        cards = calibrate(models.card_classifier, models, whole_cards, run.photos, run.seed)
        models = replace(models, card_classifier=cards)
    write_manifest(models, run.models)
    if faults := shortfalls(models, load_models(), checks):
        raise SystemExit("\n".join([*faults, f"So the models stay in {run.models}."]))
    if out.resolve() != run.models.resolve():
        _copy_models(run.models, out)
    print(f"The models are in {out}.")


if __name__ == "__main__":
    train(*parse())
