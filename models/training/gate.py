"""Compares new models with the shipped ones on real photographs, before they may take their place."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.reading.photos import judge
from fifthcard.app.scoring.marks import mark_verdict
from fifthcard.app.store.labels import load_labels
from fifthcard.models.networks import Models
from fifthcard.vision.pictures import PictureError, load_picture
from fifthcard.vision.reader import PlayingCardReader

MARGINAL_PHOTOS = 1
"""In each layout, this many may go either way with any change."""
FAULTS = "wrong cards named", "cards misread"


def _counts(models: Models, folder: Path) -> Counter[str]:
    """The `FAULTS`, and the photos that are right by their layout."""
    reader, counts = PlayingCardReader(models), Counter[str]()
    photos = [label for label in load_labels(folder) if label.rounds is None]
    for label in tqdm(photos, folder.name, unit="photo", disable=None):
        try:
            table = reader.read(load_picture(folder / label.file).frame_bgr)
        except PictureError:
            continue
        setup = label.setup()
        mark = mark_verdict(label, setup, judge(table, setup, setup.start or "left"))
        counts.update(dict(zip(FAULTS, (len(mark.misnamed), len(mark.misread)), strict=True)))
        counts[label.layout] += mark.outcome == "right"
    return counts


def shortfalls(new: Models, shipped: Models, folders: Sequence[Path]) -> list[str]:
    found = []
    for folder in folders:
        now, before = _counts(new, folder), _counts(shipped, folder)
        for name, count in before.items():
            if now[name] > count if name in FAULTS else now[name] < count - MARGINAL_PHOTOS:
                what = name if name in FAULTS else f"photos of layout {name} right"
                found.append(f"{folder}: {now[name]} {what}, where the shipped models have {count}.")
    return found
