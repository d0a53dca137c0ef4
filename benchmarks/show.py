"""What a long show costs: the processor over a still table, and memory over hours of rounds. Needs Linux."""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2
from tqdm import tqdm

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.config.setup import Setup
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.engine import Engine
from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame
from fifthcard.vision.sources.video import open_video
from frames import SAMPLES, row_frames
from training.render.camera import add_noise
from training.render.chance import Chance
from training.render.studio import SENSOR_NOISE

IDLE_RATE = 10
WARM_UP_SHARE = 0.1


class Show:
    """What `watch` does with each frame."""

    def __init__(self) -> None:
        self._engine, self._conditions = Engine(Setup(), listener=Recorder().hear), Conditions()
        self.events = Counter[str]()

    @property
    def at(self) -> float:
        return self._engine.state.at

    def play(self, frames: Iterable[Frame]) -> None:
        began = self.at
        for frame in frames:
            happened = self._engine.step(Frame(began + frame.at, frame.picture_bgr))
            self.events.update(type(event).__name__ for event in happened)
            self._conditions.update(self._engine.state)


def still(picture: Image, seconds: float, rate: int) -> Iterator[Frame]:
    noisy = cycle([add_noise(picture, SENSOR_NOISE, Chance(seed)) for seed in range(8)])
    return (Frame(number / rate, each) for number, each in enumerate(islice(noisy, round(seconds * rate)), 1))


def frames_of(video: Path) -> Iterator[Frame]:
    return (item for item in open_video(video) if isinstance(item, Frame))


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def time_a_still_table(seconds: int = 60, rate: int = 30) -> None:
    show, frames = Show(), still(row_frames()[0], seconds, rate)
    show.play(still(row_frames()[0], 3, rate))
    began = time.process_time()
    show.play(frames)
    share = (time.process_time() - began) / seconds
    print(f"a still row at 720p and {rate} frames a second: {share:.1%} of a core; {dict(show.events)}")


def play_for_hours(videos: list[Path], hours: float, turns: int) -> None:
    """Each video in turn, and then its first frame until the next spectator comes."""
    show, memory = Show(), []
    for turn, video in enumerate(
        tqdm(islice(cycle(videos), turns), total=turns, unit="video", disable=None), 1
    ):
        show.play(frames_of(video))
        idle_s = max(3600 * hours * turn / turns - show.at, 0)
        show.play(still(next(frames_of(video)).picture_bgr, idle_s, IDLE_RATE))
        memory.append(resident_mb())
    warm = memory[round(WARM_UP_SHARE * turns) :]
    print(f"{show.at / 3600:.2f} hours: {dict(show.events)}")
    print(f"memory after warm-up: from {warm[0]:.1f} to {warm[-1]:.1f} MB, and at most {max(warm):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "videos",
        nargs="*",
        type=Path,
        default=[SAMPLES / "two-rounds.mp4"],
        help="each begins on an empty table",
    )
    parser.add_argument("--hours", type=float, default=6)
    parser.add_argument("--turns", type=int, default=100, help="how many videos to play")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    time_a_still_table()
    play_for_hours(arguments.videos, arguments.hours, arguments.turns)


if __name__ == "__main__":
    main()
