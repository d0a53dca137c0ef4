"""`score`."""

import sys
from argparse import Namespace
from collections import Counter, defaultdict
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from fifthcard.app.cli import NAMED, REFUSED
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.outputs import check_output, write_output
from fifthcard.app.config.setup import SetupError
from fifthcard.app.scoring.marks import OUTCOMES, mark_photo
from fifthcard.app.scoring.report import ContactSheet
from fifthcard.app.scoring.videos import mark_video
from fifthcard.app.store.labels import BY_THE_READER, load_labels
from fifthcard.app.terminal.screen import print_json
from fifthcard.protocol.cards import counted

SHEET_SUFFIXES = (".jpg", ".jpeg", ".png")


def _check_sheet(path: Path, labelled: list[Path], force: bool) -> None:
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise SetupError(f"The sheet cannot be {path}. End its name with .jpg or .png.")
    if path.resolve() in map(Path.resolve, labelled):
        raise SetupError(f"{path} is one of the labelled photos. Give the sheet another name.")
    check_output(path, force)


def _print_totals(by_source: dict[str, Counter[str]], out: TextIO) -> None:
    rows = [*by_source.items(), ("all", sum(by_source.values(), Counter[str]()))]
    width = max(len(source) for source, _ in rows)
    print(" " * width + "".join(f"{outcome:>9}" for outcome in OUTCOMES), file=out)
    for source, counts in rows:
        print(f"{source:{width}}" + "".join(f"{counts[each]:9}" for each in OUTCOMES), file=out, flush=True)


def run(arguments: Namespace) -> int:
    folder, flags = arguments.folder, flags_of(arguments)
    if folder.suffix.lower() == ".zip" and folder.is_file():
        raise SetupError(f"{folder} is a ZIP. Unpack it, and give the folder that it makes.")
    labels = load_labels(folder)
    # The saved settings stay out, so that a folder scores the same for everyone.
    setups = [label.setup(flags) for label in labels]
    if arguments.sheet:
        _check_sheet(arguments.sheet, [folder / label.file for label in labels], arguments.force)
    for_people = sys.stderr if arguments.json else sys.stdout
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    sheet = ContactSheet()
    for label, setup in zip(tqdm(labels, unit="file", leave=False, disable=None), setups, strict=True):
        path = folder / label.file
        mark = mark_photo(label, setup, path) if label.rounds is None else mark_video(label, flags, path)
        totals[label.source][mark.outcome] += 1
        if arguments.sheet:
            sheet.add(mark)
        with tqdm.external_write_mode():
            if arguments.json:
                print_json(mark.to_json())
            elif mark.outcome != "right" or mark.notes:
                print(f"{mark.outcome}: {label.file}:", *filter(None, (mark.reason, *mark.notes)), flush=True)
            if mark.outcome != "right" and label.rounds is not None:
                print(f'  To see why: fifthcard replay "{path}"', file=for_people, flush=True)
    _print_totals(totals, for_people)
    all_are_right = all(counts.keys() == {"right"} for counts in totals.values())
    if guesses := sum(label.labelled_by == BY_THE_READER for label in labels):
        print(f'Unchecked, with "labelled_by": "reader": {counted(guesses, "label")}.', file=sys.stderr)
    if sheet:
        write_output(arguments.sheet, sheet.encoded(arguments.sheet.suffix), arguments.force)
        print(f"{arguments.sheet} shows {counted(len(sheet), 'failure')}.", file=sys.stderr)
    elif arguments.sheet:
        print(f"Nothing failed, so nothing was drawn in {arguments.sheet}.", file=sys.stderr)
    elif not all_are_right:
        print("To see the failures, add --sheet failures.jpg", file=sys.stderr)
    return NAMED if all_are_right else REFUSED
