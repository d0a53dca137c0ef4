"""Plots right against wrong as the trust threshold moves."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure
from tqdm import tqdm

from accuracy import misread, outcome_of
from fifthcard.app.verdict import judge
from fifthcard.models.loader import Models, Network, load_models
from fifthcard.vision.geometry import Array
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.playing import PlayingCardReader
from labelled import load_labels, setup_of

THRESHOLDS = 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995


class Remembering:
    """A network that answers the same input from memory, so that each threshold costs little."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._answers: dict[bytes, Array] = {}

    def __call__(self, pictures_bgr: Array) -> Array:
        if (key := pictures_bgr.tobytes()) not in self._answers:
            self._answers[key] = self._network(pictures_bgr)
        return self._answers[key]


def sweep(folder: Path, models: Models) -> dict[float, Counter[str]]:
    totals = {trust: Counter[str]() for trust in sorted({*THRESHOLDS, models.calibration.trust})}
    for label in tqdm(load_labels(folder), disable=None):
        frame, setup = load_picture(folder / label["file"]).frame_bgr, setup_of(label)
        networks = [Remembering(network) for network in (models.finder, models.aligner, models.reader)]
        for trust, counts in totals.items():
            reader = PlayingCardReader(
                Models(networks[0], networks[1], networks[2], replace(models.calibration, trust=trust))
            )
            verdict = judge(reader.read(frame), setup.method, setup.start)
            counts.update({outcome_of(label, verdict): 1, "misread": misread(label, verdict)})
    return totals


def plot(totals: dict[float, Counter[str]], shipped: float, path: Path) -> None:
    figure = Figure(figsize=(8.5, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (column, title) in zip(
        panels,
        {"wrong": "photos with a wrong card named", "misread": "cards trusted and misread"}.items(),
        strict=True,
    ):
        axes.plot(
            [counts[column] for counts in totals.values()],
            [counts["right"] for counts in totals.values()],
            "o-",
        )
        for trust, counts in totals.items():
            style = {"weight": "bold", "color": "crimson"} if trust == shipped else {}
            axes.annotate(
                f"  {trust}{' (shipped)' * (trust == shipped)}",
                (counts[column], counts["right"]),
                va="top",
                size=8,
                **style,
            )
        axes.set(xlabel=title, xlim=(-0.5, max(counts[column] for counts in totals.values()) * 1.15 + 1))
        axes.locator_params(integer=True)
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("photos right")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labels.jsonl")
    parser.add_argument("plot", type=Path)
    arguments, models = parser.parse_args(), load_models()
    totals = sweep(arguments.folder, models)
    for trust, counts in totals.items():
        print(trust, dict(counts))
    plot(totals, models.calibration.trust, arguments.plot)


if __name__ == "__main__":
    main()
