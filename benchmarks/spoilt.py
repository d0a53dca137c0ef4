"""Scores a labelled folder's rows under each distortion. `fifthcard score` takes them as they are."""

import argparse
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from distortions import (
    HIDING_THE_FIFTH,
    MAY_BE_REFUSED,
    MUST_BE_READ,
    covered_rows,
    distorted_rows,
    rows_of_five,
)
from fifthcard.app.scoring.marks import mark_picture
from fifthcard.app.scoring.report import ContactSheet
from fifthcard.app.store.files import write_atomically
from fifthcard.app.store.labels import load_labels

COLUMNS = "photos", "right", "misnamed", "misread"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labels.jsonl")
    parser.add_argument("--sheet", type=Path, default=Path("build/failures.jpg"), help="default %(default)s")
    arguments = parser.parse_args()
    labels, sheet = load_labels(arguments.folder), ContactSheet()
    print(f"{'':26}" + "".join(f"{column:>9}" for column in COLUMNS))
    spoilt = {
        **{name: distorted_rows(arguments.folder, labels, name) for name in MUST_BE_READ | MAY_BE_REFUSED},
        **{name: rows_of_five(arguments.folder, labels, name) for name in HIDING_THE_FIFTH},
        "fifth under a cover card": covered_rows(arguments.folder, labels),
    }
    for name, pictures in tqdm(spoilt.items(), disable=None):
        counts = Counter[str]()
        for label, picture in pictures:
            mark = mark_picture(label, label.setup(), picture)
            counts.update(["photos", mark.outcome], misnamed=len(mark.misnamed), misread=len(mark.misread))
            if mark.outcome == "wrong" or name in MUST_BE_READ:
                sheet.add(mark)
        tqdm.write(f"{name:26}" + "".join(f"{counts[column]:9}" for column in COLUMNS))
    if sheet:
        write_atomically(arguments.sheet, sheet.encoded(arguments.sheet.suffix))
        print(f"The failures are drawn in {arguments.sheet}.")


if __name__ == "__main__":
    main()
