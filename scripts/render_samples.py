"""Renders samples/ and the demo clip from public-domain art: `uv run python scripts/render_samples.py ART`.

The clips need ffmpeg on the PATH.
"""

import argparse
import subprocess
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from sample_recordings import record_samples

from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.store.labels import FILE_NAME, as_lines, label_of, load_labels
from fifthcard.protocol import decode
from fifthcard.vision.geometry import Image
from training.render import camera
from training.render.art import load_deck, read_picture
from training.render.chance import Chance
from training.render.ink import filled
from training.render.performance import Performance
from training.render.studio import Film, Point, Prop, Studio, row_places

SAMPLES = Path(__file__).parent.parent / "samples"
SIZE = 960, 540
RATE = 15
DECK_STYLES = {
    "kennard": "standard",
    "tekeye": "standard",
    "kennard-jumbo": "jumbo",
    "kennard-jumbo-4colour": "jumbo",
    "nicu-white": "jumbo",
}
Sample = tuple[str, Image, dict[str, Any]]


class Sampler:
    def __init__(self, art: Path) -> None:
        self.decks = {name: load_deck(art / "decks" / name) for name in DECK_STYLES}
        self.chance = Chance(0)
        woods = sorted((art / "textures").glob("wood-cc0-*.jpg"))
        weave = cv2.cvtColor(
            read_picture(min((art / "textures").glob("cloth-cc0-*.jpg"))), cv2.COLOR_BGR2GRAY
        )
        self.tops = {
            "wood": read_picture(woods[0]),
            "dark-wood": cv2.convertScaleAbs(read_picture(woods[1]), alpha=0.5),
        }
        for name, colour in {"felt": (60, 105, 25), "white": (232, 235, 236), "black": (22, 20, 20)}.items():
            self.tops[name] = cv2.addWeighted(
                filled(weave.shape[::-1], colour),
                1,
                cv2.merge([weave] * 3),
                0.12,
                -0.12 * float(weave.mean()),
            )

    def shot(
        self,
        name: str,
        cards: str,
        places: list[Point] | None = None,
        deck: str = "kennard",
        top: str = "felt",
        view: dict[str, float] | None = None,
        fingertip: Point | None = None,
        **label: Any,
    ) -> Sample:
        names, view = cards.split(), view or {}
        studio = Studio(
            self.tops[top],
            self.chance,
            SIZE,
            view.get("tilt", 20),
            view.get("roll", 0),
            view.get("zoom", 1.1),
        )
        pictures = self.decks["kennard"] | {"JOKER": self.decks["nicu-white"]["JOKER1"]} | self.decks[deck]
        studio.props = [
            Prop(pictures[card], place, self.chance.gauss(0, 2.5))
            for card, place in zip(names, places or row_places(len(names)), strict=True)
        ]
        studio.fingertip = fingertip
        faces = [card for card in names if card != "BACK"]
        usual = {
            "cards": faces,
            "layout": "row",
            "face_down": len(names) - len(faces),
            "complete": True,
            "deck": DECK_STYLES[deck],
        }
        return name, studio.picture(), usual | {"source": "rendered", "labelled_by": "renderer"} | label


def _altered(sample: Sample, picture: Image) -> Sample:
    return sample[0], picture, sample[2]


def _samples(sampler: Sampler) -> Iterator[Sample]:
    shot, row = sampler.shot, "9S 6C 4H 10D"
    yield shot("row", row, hidden="QS")
    yield shot("row-on-wood", "JC 8D 10S 2H", top="wood", deck="tekeye", hidden="2C")
    yield shot("row-on-white", "AC AD AH AS", top="white", hidden="2C")
    yield shot("row-jumbo", "10H QS JD 9D", deck="kennard-jumbo", top="dark-wood", hidden="3H")
    yield shot("row-four-colour", "KD 3C 7S 5H", deck="kennard-jumbo-4colour", top="black", hidden="2D")
    yield shot("row-touching", "5C KH 7D QS", row_places(4, 62), hidden="10C")
    yield shot("row-overlapping", "8H 2S JD 6C", row_places(4, 52), top="wood", hidden="10H")
    yield shot("row-slanted", "3D 9C AS KH", view={"roll": 25, "zoom": 0.95}, hidden="6D")
    yield shot("row-steep", "7S QD 4C 8H", view={"tilt": 62}, top="dark-wood", hidden="QS")
    yield shot("row-far", "4S 10C 6H KD", view={"zoom": 0.42}, hidden="7S")
    yield shot("row-with-a-back", "QH 5S BACK 9C 2D", hidden="3H")
    yield shot("row-from-the-right", row, row_places(4)[::-1], start="right", hidden="QS")
    yield shot(
        "row-from-the-top", row, view={"roll": -90, "zoom": 1.2}, layout="column", start="top", hidden="QS"
    )
    yield shot("row-chased", "2S 7D 7H KC", convention="chased", hidden="5S")
    yield shot("row-for-the-check", "2C 5D 9H KS", hidden="3C")
    mirrored = shot("row-mirrored", "6D JS 2C 9H", mirrored=True, hidden="JD")
    yield _altered(mirrored, cv2.flip(mirrored[1], 1))
    amber = shot("row-in-amber-light", "10S 3H 8C KS", hidden="JS")
    yield _altered(
        amber, camera.add_noise((amber[1] * np.array([0.18, 0.32, 0.45])).astype(np.uint8), 4, sampler.chance)
    )

    yield shot("bare-table", "", top="wood", layout="none", refusal="too-few-cards")
    yield shot("backs", "BACK BACK BACK BACK", layout="none", refusal="too-few-cards")
    yield shot("three-cards", "9S 6C 4H", refusal="too-few-cards")
    yield shot("five-cards", f"{row} QS", refusal="too-many-cards")
    yield shot(
        "grid",
        row,
        [(-40, -50), (40, -50), (-40, 50), (40, 50)],
        view={"zoom": 1},
        layout="scatter",
        refusal="not-a-row",
    )
    yield shot("column", row, view={"roll": -90, "zoom": 1.2}, layout="column", refusal="not-a-row")
    yield shot(
        "fifth-card-at-the-edge",
        f"{row} QS",
        [*row_places(4), (207, 0)],
        complete=False,
        refusal="too-many-cards",
    )
    smeared = shot("one-card-smeared", "9S 6C KH 10D", complete=False, refusal="doubtful-card")
    smeared[1][160:380, 486:650] = cv2.GaussianBlur(smeared[1], (0, 0), 13)[160:380, 486:650]
    yield smeared
    yield shot("joker", "9S JOKER 4H 10D", deck="nicu-white", refusal="joker")
    yield shot("two-decks", "9S 6C 6C 10D", refusal="repeated-card")
    yield shot("impossible", "9S 10S JH KD", refusal="impossible-row")
    yield shot("row-and-cue-card", f"{row} BACK", hidden="QS")


def _encode(film: Film, path: Path) -> None:
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", "{}x{}".format(*SIZE), "-r", str(RATE), "-i", "-"]
    h264 = [
        "-c:v",
        "libx264",
        "-preset",
        "fast",
        "-crf",
        "27",
        "-pix_fmt",
        "yuv420p",
        "-movflags",
        "+faststart",
    ]
    with subprocess.Popen(
        ["ffmpeg", "-y", "-v", "error", *raw, *h264, path], stdin=subprocess.PIPE
    ) as ffmpeg:
        assert ffmpeg.stdin is not None
        ffmpeg.stdin.writelines(frame.tobytes() for frame in film)


def _film(sampler: Sampler, top: str, *rounds: Performance) -> Film:
    studio = Studio(sampler.tops[top], sampler.chance, SIZE, rate=RATE)
    return chain.from_iterable(each.film(studio, sampler.decks["kennard"], sampler.chance) for each in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path)
    sampler, labels = Sampler(parser.parse_args().art), []
    for name, picture, label in _samples(sampler):
        (SAMPLES / f"{name}.jpg").write_bytes(as_jpeg(picture, 85))
        labels.append({"file": f"{name}.jpg", **label})
    (SAMPLES / "cut-off.jpg").write_bytes((SAMPLES / "row.jpg").read_bytes()[:9000])
    labels.append(
        {
            **next(label for label in labels if label["file"] == "bare-table.jpg"),
            "file": "cut-off.jpg",
            "refusal": "unreadable-file",
        }
    )

    first, second, third = decode("9S 6C 4H 10D"), decode("JC 8D 10S 2H"), decode("10H QS JD 9D")
    _encode(_film(sampler, "felt", Performance(first, first.hidden)), SAMPLES / "one-round.mp4")
    motion_jpeg = [
        "-vf",
        "fps=10,scale=768:-2",
        "-c:v",
        "mjpeg",
        "-q:v",
        "12",
        "-pix_fmt",
        "yuvj420p",
        "-bitexact",
    ]
    subprocess.run(
        ["ffmpeg", "-y", "-v", "error", "-i", SAMPLES / "one-round.mp4", *motion_jpeg, DEMO_CLIP], check=True
    )
    eventful = Performance(
        second, second.hidden, swap=True, lingering_hand=True, passing_hand=True, slow_pick_up=True
    )
    _encode(
        _film(sampler, "wood", eventful, Performance(third, first.row[1], nudge=True, lamp_change=True)),
        SAMPLES / "two-rounds.mp4",
    )
    for file, tricks in (("one-round.mp4", [first]), ("two-rounds.mp4", [second, third])):
        rounds = [{"cards": list(map(str, each.row)), "hidden": str(each.hidden)} for each in tricks]
        labels.append({"file": file, "rounds": rounds, "source": "rendered", "labelled_by": "renderer"})
    labels += record_samples(SAMPLES, sampler.tops["felt"], sampler.decks["kennard"], sampler.chance)
    # Lines that people have added for their own photos stay.
    theirs = [label for label in load_labels(SAMPLES) if label.source != "rendered"]
    (SAMPLES / FILE_NAME).write_bytes(as_lines([*map(label_of, labels), *theirs]).encode())


if __name__ == "__main__":
    main()
