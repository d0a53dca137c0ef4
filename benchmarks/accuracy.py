"""Scores a labelled folder as right, refused or wrong, by source, and draws the failures."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from distortions import HIDING_THE_FIFTH, MAY_BE_REFUSED, MUST_BE_READ, distorted_rows, rows_of_five
from fifthcard.app import api
from fifthcard.app.config.files import write_atomically
from fifthcard.app.reading.annotate import annotate, as_jpeg
from fifthcard.protocol import RefusedError, decode
from fifthcard.protocol.cards import spelt
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import Picture, PictureError, load_picture
from labelled import Label, load_labels, read_as_labelled, setup_of

TILE, ACROSS = (400, 330), 4


def _card_sent(label: Label) -> object:
    if "hidden" in label or "refusal" in label:
        return label.get("hidden")
    with suppress(RefusedError):
        if label["layout"] == "row":
            return spelt(decode(label["cards"], setup_of(label).method).hidden)
    return None


def _trusted(verdict: api.Verdict) -> Counter[object]:
    return Counter(spelt(seen.card) for seen in verdict.cards if seen.card is not None)


def outcome_of(label: Label, verdict: api.Verdict) -> str:
    """Right is every card read and the right card named, if any.

    Wrong is a card named that should not have been.
    """
    named, all_read = (
        None if verdict.hidden is None else spelt(verdict.hidden),
        _trusted(verdict) == Counter(label["cards"]),
    )
    if label.get("loose_row") and all_read:
        return "right"
    if named not in (None, _card_sent(label)):
        return "wrong"
    as_labelled = (
        verdict.refusal == label["refusal"]
        if label.get("refusal")
        else all_read and verdict.refusal != "unreadable-file"
    )
    return "right" if as_labelled and named == _card_sent(label) else "refused"


def misread(label: Label, verdict: api.Verdict) -> int:
    return (_trusted(verdict) - Counter(label["cards"])).total() if label["complete"] else 0


def _tile(picture: Picture, verdict: api.Verdict, title: str) -> Image:
    drawn, tile = annotate(picture, verdict), np.zeros((TILE[1], TILE[0], 3), np.uint8)
    zoom = min((TILE[0] - 4) / drawn.shape[1], (TILE[1] - 24) / drawn.shape[0])
    small = cv2.resize(drawn, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    tile[22 : 22 + small.shape[0], : small.shape[1]] = small
    cv2.putText(tile, title[:62], (2, 16), (0, 255, 255), cv2.FontFace("sans"), 12)
    return tile


def _contact_sheet(tiles: list[Image]) -> Image:
    padded = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % ACROSS)
    return np.vstack([np.hstack(padded[first : first + ACROSS]) for first in range(0, len(padded), ACROSS)])


def _results(folder: Path, distort: bool) -> Iterable[tuple[str, Label, Path | Image, api.Verdict]]:
    labels = load_labels(folder)
    if not distort:
        for label in tqdm(labels, disable=None):
            path = folder / label["file"]
            yield label["source"], label, path, read_as_labelled(path, label)
        return
    for name in tqdm([*MUST_BE_READ, *MAY_BE_REFUSED, *HIDING_THE_FIFTH], disable=None):
        spoil = rows_of_five if name in HIDING_THE_FIFTH else distorted_rows
        yield from ((name, *result) for result in spoil(folder, labels, name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labels.jsonl")
    parser.add_argument("--sheet", type=Path, default=Path("build/failures.jpg"), help="default %(default)s")
    parser.add_argument(
        "--distort", action="store_true", help="score the folder's rows under each distortion instead"
    )
    arguments = parser.parse_args()

    totals: dict[str, Counter[str]] = defaultdict(Counter)
    tiles = []
    for group, label, source, verdict in _results(arguments.folder, arguments.distort):
        outcome, misreadings = outcome_of(label, verdict), misread(label, verdict)
        totals[group].update({outcome: 1, "misread": misreadings})
        if (
            misreadings
            or outcome == "wrong"
            or (outcome == "refused" and group not in {*MAY_BE_REFUSED, *HIDING_THE_FIFTH})
        ):
            with suppress(PictureError):
                picture = load_picture(source) if isinstance(source, Path) else Picture(source, 1)
                tiles.append(
                    _tile(
                        picture,
                        verdict,
                        f"{outcome}: {label['file'][-24:]} {' '.join(map(str, label['cards']))}",
                    )
                )

    columns = "right", "refused", "wrong", "misread"
    print(f"{'':26}" + "".join(f"{column:>9}" for column in columns))
    for group, counts in [*totals.items(), ("all", sum(totals.values(), Counter[str]()))]:
        print(f"{group:26}" + "".join(f"{counts[column]:9}" for column in columns))
    if tiles:
        write_atomically(arguments.sheet, as_jpeg(_contact_sheet(tiles[:600])))
        print(f"The failures are drawn in {arguments.sheet}.")


if __name__ == "__main__":
    main()
