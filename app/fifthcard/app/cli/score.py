"""`score`."""

import sys
from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.outputs import check_output, write_output
from fifthcard.app.cli.statuses import NAMED, REFUSED
from fifthcard.app.config.setup import SetupError
from fifthcard.app.scoring.marks import Mark, mark_photo
from fifthcard.app.scoring.report import ContactSheet, Totals
from fifthcard.app.scoring.videos import mark_video
from fifthcard.app.store.labels import BY_THE_READER, Label, load_labels
from fifthcard.app.terminal.screen import print_json
from fifthcard.protocol.cards import counted

SHEET_SUFFIXES = (".jpg", ".jpeg", ".png")


def _check_sheet(path: Path, folder: Path, labels: list[Label]) -> None:
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise SetupError(f"The sheet cannot be {path}. End its name with .jpg or .png.")
    if path.resolve() in {(folder / label.file).resolve() for label in labels}:
        raise SetupError(f"{path} is one of the labelled photos. Give the sheet another name.")


def _save(sheet: ContactSheet, path: Path, force: bool) -> str:
    if not sheet:
        return f"Nothing failed, so nothing was drawn in {path}."
    write_output(path, sheet.encoded(path.suffix), force)
    return f"{path} shows {counted(len(sheet), 'failure')}."


def _tell(mark: Mark, path: Path, as_json: bool) -> None:
    if as_json:
        print_json(mark.to_json())
    elif mark.outcome != "right" or mark.notes:
        print(f"{mark.outcome}: {mark.label.file}:", *filter(None, (mark.reason, *mark.notes)), flush=True)
    if mark.outcome != "right" and mark.label.rounds is not None:
        print(
            f'  To see why: fifthcard replay "{path}"', file=sys.stderr if as_json else sys.stdout, flush=True
        )


def run(arguments: Namespace) -> int:
    folder, flags = arguments.folder, flags_of(arguments)
    if folder.suffix.lower() == ".zip" and folder.is_file():
        raise SetupError(f"{folder} is a ZIP. Unpack it, and give the folder that it makes.")
    labels = load_labels(folder)
    # The saved settings stay out, so that a folder scores the same for everyone.
    setups = [label.setup(flags) for label in labels]
    if arguments.sheet:
        _check_sheet(arguments.sheet, folder, labels)
        check_output(arguments.sheet, arguments.force)
    totals, sheet, status = Totals(), ContactSheet(), NAMED
    for label, setup in zip(tqdm(labels, unit="file", leave=False, disable=None), setups, strict=True):
        path = folder / label.file
        mark = mark_photo(label, setup, path) if label.rounds is None else mark_video(label, flags, path)
        totals.add(label.source, mark)
        status = status if mark.outcome == "right" else REFUSED
        if arguments.sheet:
            sheet.add(mark)
        with tqdm.external_write_mode():
            _tell(mark, path, arguments.json)
    print(totals.table(), file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if guesses := sum(label.labelled_by == BY_THE_READER for label in labels):
        print(f'Unchecked, with "labelled_by": "reader": {counted(guesses, "label")}.', file=sys.stderr)
    if arguments.sheet:
        print(_save(sheet, arguments.sheet, arguments.force), file=sys.stderr)
    elif status == REFUSED:
        print("To see the failures, add --sheet failures.jpg", file=sys.stderr)
    return status
