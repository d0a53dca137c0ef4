"""Plots right against wrong as the trust threshold moves."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure
from tqdm import tqdm

from distortions import MAY_BE_REFUSED, distorted_rows
from fifthcard.app.reading.photos import judge
from fifthcard.app.scoring.marks import mark_verdict
from fifthcard.app.store.labels import Label, load_labels
from fifthcard.models.networks import NETWORKS, Inference, Models, load_models
from fifthcard.vision.geometry import Array
from fifthcard.vision.pictures import Picture, load_picture
from fifthcard.vision.reader import PlayingCardReader

THRESHOLDS = 0.6, 0.8, 0.9, 0.95, 0.98, 0.99


class Remembering:
    """A network that answers the same input from memory, so that each threshold costs little."""

    def __init__(self, network: Inference) -> None:
        self._network = network
        self._answers: dict[bytes, Array] = {}

    def __call__(self, pictures_bgr: Array) -> Array:
        if (key := pictures_bgr.tobytes()) not in self._answers:
            self._answers[key] = self._network(pictures_bgr)
        return self._answers[key]


Totals = dict[float, Counter[str]]


def sweep(pictures: Iterable[tuple[Label, Picture]], models: Models) -> Totals:
    totals = {trust: Counter[str]() for trust in sorted({*THRESHOLDS, models.card_classifier.trust})}
    for label, picture in tqdm(pictures, disable=None):
        setup = label.setup()
        networks = {name: getattr(models, name) for name in NETWORKS}
        networks = {name: replace(each, run=Remembering(each.run)) for name, each in networks.items()}
        for trust, counts in totals.items():
            # Both allow so many times the shipped doubt, so the point marked "shipped" is just that.
            doubt = (1 - trust) / (1 - models.card_classifier.trust)
            for name in ("card_classifier", "index_classifier"):
                networks[name] = replace(networks[name], trust=1 - doubt * (1 - getattr(models, name).trust))
            trusting = Models(**networks)
            verdict = judge(PlayingCardReader(trusting).read(picture.frame_bgr), setup, setup.start or "left")
            mark = mark_verdict(replace(label, facts={}), setup, verdict)
            counts.update([mark.outcome], misnamed=len(mark.misnamed), misread=len(mark.misread))
    return totals


def plot(sweeps: dict[str, Totals], shipped: float, path: Path) -> None:
    figure = Figure(figsize=(8.5, 3.8), layout="constrained")
    for axes, (title, totals) in zip(figure.subplots(1, len(sweeps)), sweeps.items(), strict=True):
        right = [counts["right"] for counts in totals.values()]
        for column, name, style in (
            ("misread", "cards misread", "s--"),
            ("misnamed", "wrong card named", "o-"),
        ):
            axes.plot([counts[column] for counts in totals.values()], right, style, label=name)
        words = defaultdict(list)
        for trust, counts in totals.items():
            words[counts["misread"], counts["right"]].append(f"{trust}{' (shipped)' * (trust == shipped)}")
        for point, trusts in words.items():
            axes.annotate(f"  {', '.join(trusts)}", point, va="top", size=8)
        widest = max(counts["misread"] for counts in totals.values())
        axes.set(title=title, xlabel="count", ylabel="photos right", xlim=(-0.5, widest * 1.15 + 2))
        axes.locator_params(integer=True)
        axes.legend(loc="center right")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labels.jsonl")
    parser.add_argument("plot", type=Path)
    arguments, models = parser.parse_args(), load_models()
    folder, labels = arguments.folder, load_labels(arguments.folder)
    photos = ((label, load_picture(folder / label.file)) for label in labels)
    spoilt = (row for name in MAY_BE_REFUSED for row in distorted_rows(folder, labels, name))
    sweeps = {
        "As they are": sweep(photos, models),
        "Rows blurred, shaken, burnt or red": sweep(spoilt, models),
    }
    plot(sweeps, models.card_classifier.trust, arguments.plot)


if __name__ == "__main__":
    main()
