"""Spreads composed from real cards: how many of four are read, and how many of five pass for four."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from fifthcard.app import api
from fifthcard.app.store.labels import load_labels
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import scaled
from fifthcard.vision.pictures import load_picture
from frames import spread_of
from training.render.chance import Chance

STRIPS_MM = 2, 3, 5, 7
TABLES_OF_A_SOURCE = 3


def five_card_rows(folder: Path) -> list[Path]:
    labels = load_labels(folder)
    return [folder / each.file for each in labels if each.layout == "row" and len(set(each.cards)) == 5]


def tables_of_each_source(folder: Path) -> list[Path]:
    """These bring more decks, among them some in large print."""
    tables = defaultdict[str | None, list[Path]](list)
    for label in load_labels(folder):
        if label.layout == "scatter" and len(set(label.cards)) >= 5:
            tables[label.source].append(folder / label.file)
    return [path for paths in tables.values() for path in paths[:TABLES_OF_A_SOURCE]]


def tally_spreads(photos: list[Path], repeats: int) -> dict[int | None, Counter[str]]:
    """The outcomes, by how many millimetres of a fifth card show. None is for the spreads of four."""
    chance, totals = Chance(0), defaultdict[int | None, Counter[str]](Counter)
    for path in tqdm(photos, disable=None):
        photo = load_picture(path).frame_bgr
        seen = [each for each in api.read(photo).cards if each.card]
        faces = {
            each.card: Pyramid(photo).crop(scaled(np.array(each.corners), 0.98), (250, 350)) for each in seen
        }
        for _ in range(repeats if len(faces) >= 5 else 0):
            cards, usual = chance.sample(list(faces), 5), chance.uniform(13, 28)
            steps, pictures = (
                [usual * chance.uniform(0.85, 1.15) for _ in range(3)],
                [faces[card] for card in cards],
            )
            verdict = api.read(spread_of(pictures[:4], steps, chance.odds(0.5), chance))
            is_read = [each.card for each in verdict.cards] == cards[:4] and verdict.refusal in (
                None,
                "impossible-row",
            )
            totals[None]["read" if is_read else "wrong" if verdict.hidden else "refused"] += 1
            for strip in STRIPS_MM:
                place = chance.randrange(4)
                verdict = api.read(
                    spread_of(pictures, [*steps[:place], strip, *steps[place:]], chance.odds(0.5), chance)
                )
                totals[strip]["wrong" if verdict.hidden else "refused"] += 1
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each holds labels.jsonl")
    parser.add_argument(
        "--tables", action="store_true", help="cut the cards from tables, not from rows of five"
    )
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    chosen = tables_of_each_source if arguments.tables else five_card_rows
    photos = [path for folder in arguments.folders for path in chosen(folder)]
    for strip, counts in tally_spreads(photos, arguments.repeats).items():
        print(f"{'four cards' if strip is None else f'a fifth shows {strip} mm':22}{dict(counts)}")


if __name__ == "__main__":
    main()
