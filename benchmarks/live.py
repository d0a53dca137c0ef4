"""The processor time of `Show.feed` over whole films at 720p, beside a YOLOv8n and another checkout."""

import argparse
import multiprocessing
import sys
import time
from collections import defaultdict
from pathlib import Path

import cv2
from tqdm import tqdm

PACKAGES = "app", "vision", "protocol", "models"
FRAME_SIZE = 1280, 720
RIVAL_RUNS = 20


def feed(checkout: Path, film: Path) -> tuple[float, int]:
    """The seconds, and the frames. It needs a process of its own, to import that checkout's code."""
    sys.path[:0] = [str(checkout / package) for package in PACKAGES]
    from fifthcard.app import api

    cv2.setNumThreads(1)
    video, frames = cv2.VideoCapture(str(film)), []
    while (grabbed := video.read())[0]:
        frames.append(cv2.resize(grabbed[1], FRAME_SIZE))
    api.read(frames[0])  # loads the models
    show, began = api.Show(), time.process_time()
    for number, frame in enumerate(frames):
        show.feed(frame, number / video.get(cv2.CAP_PROP_FPS))
    return time.process_time() - began, len(frames)


def main() -> None:
    from rival import HELP, load_rival  # not above, or each process would import this checkout first

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", type=load_rival, help=HELP)
    parser.add_argument("films", type=Path, nargs="+")
    parser.add_argument("--against", type=Path, help="another checkout of the project")
    arguments = parser.parse_args()
    checkouts = {"this checkout": Path(__file__).resolve().parent.parent, "the other": arguments.against}
    timed: dict[str, list[tuple[float, int]]] = defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for film in tqdm(arguments.films, unit="film", disable=None):
            for name, checkout in checkouts.items():
                timed[name] += [pool.apply(feed, (checkout, film))] if checkout else []
            began = time.process_time()
            for _ in range(RIVAL_RUNS):
                arguments.rival()
            timed["YOLOv8n"].append((time.process_time() - began, RIVAL_RUNS))
    ms = {
        name: 1000 * sum(seconds for seconds, _ in runs) / sum(frames for _, frames in runs)
        for name, runs in timed.items()
        if runs
    }
    for name, each in ms.items():
        print(f"{name:14} {each:6.2f} ms a frame, {each / ms['this checkout']:5.2f} times this checkout's")


if __name__ == "__main__":
    main()
