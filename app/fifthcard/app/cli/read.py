"""`read`."""

import glob
import json
import logging
import os
import sys
from argparse import Namespace
from contextlib import nullcontext
from itertools import chain, count
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.cli import NAMED, REFUSED, UNUSABLE
from fifthcard.app.cli.choices import options_for
from fifthcard.app.cli.outputs import write_output
from fifthcard.app.config.options import setup_from
from fifthcard.app.reading.annotate import annotate, as_jpeg
from fifthcard.app.reading.photos import read_photo, unreadable
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.speech.lines import naming_clips
from fifthcard.app.speech.voice import Voice
from fifthcard.app.store.acts import act_from
from fifthcard.app.store.files import StoreError
from fifthcard.protocol import Refusal
from fifthcard.vision.pictures import PICTURE_SUFFIXES, Picture, PictureError, load_picture

FEWEST_FOR_A_BAR = 8

_log = logging.getLogger(__name__)


def _matching(given: str) -> list[str]:
    """Windows' shells leave wildcards to the program. Square brackets are only ever part of a name."""
    if os.path.lexists(given):
        return [given]
    return sorted(glob.glob(given.replace("[", "[[]"))) or [given]  # noqa: PTH207 - results quote the name as given


def _photos_in(given: str, recursive: bool) -> list[str]:
    """A folder's photos; or else just what was given, which then gets its own answer or refusal."""
    photos: list[str] = []
    faults: list[OSError] = []
    # Path would tidy the name, and results quote it as given.
    for folder, inner, names in os.walk(given, onerror=faults.append):
        inner[:] = sorted(name for name in inner if recursive and not name.startswith("."))
        photos += [
            os.path.join(folder, name)  # noqa: PTH118
            for name in sorted(names)
            if name.lower().endswith(PICTURE_SUFFIXES) and not name.startswith(".")
        ]
    return photos + [fault.filename for fault in faults] or [given]


class _Annotator:
    def __init__(self, folder: Path, force: bool) -> None:
        self._folder, self._force = folder, force
        self._written: set[str] = set()
        self.failed = False

    def save(self, photo: Path, picture: Picture, verdict: Verdict) -> None:
        # Photos from two folders may share a name, and none may be written over.
        names = (
            f"{photo.stem[:60]}{suffix}.annotated.jpg" for suffix in chain([""], (f"-{n}" for n in count(2)))
        )
        name = next(name for name in names if name.casefold() not in self._written)
        self._written.add(name.casefold())
        try:
            write_output(self._folder / name, as_jpeg(annotate(picture, verdict)), self._force)
        except StoreError as error:
            if not self.failed:
                _log.warning("%s", error)
            self.failed = True


def _report(photo: str, verdict: Verdict, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"file": photo, **verdict.to_json()}), flush=True)
        return
    cards = " ".join("?" if seen.card is None else str(seen.card) for seen in verdict.cards)
    stream = sys.stderr if verdict.refusal is Refusal.UNREADABLE_FILE else sys.stdout
    print(f"{photo}: {f'{cards} -> ' if cards else ''}{verdict.message}", file=stream, flush=True)


def run(arguments: Namespace) -> int:
    options = options_for(arguments)
    setup, act = setup_from(options), act_from(options)
    named = chain.from_iterable(map(_matching, arguments.photos))
    photos = [photo for each in named for photo in _photos_in(each, arguments.recursive)]
    annotator = _Annotator(arguments.annotate, arguments.force) if arguments.annotate else None
    speaks = arguments.speak and setup.is_magician  # an assistant never says the card
    status = NAMED
    with Voice(act) if speaks else nullcontext() as voice:
        for photo in tqdm(photos, unit="photo", leave=False, disable=len(photos) < FEWEST_FOR_A_BAR or None):
            try:
                picture = load_picture(Path(photo))
            except PictureError as error:
                verdict, status = unreadable(error), UNUSABLE
            else:
                verdict = read_photo(picture, setup, act)
                status = max(status, REFUSED if verdict.refusal else NAMED)
                if annotator:
                    annotator.save(Path(photo), picture, verdict)
            with tqdm.external_write_mode():
                _report(photo, verdict, arguments.json)
            if voice and verdict.hidden is not None:
                voice.say(naming_clips(verdict.hidden, verdict.coin))
    return UNUSABLE if annotator and annotator.failed else status
