"""Times the reader, on one thread, in turn with a YOLOv8n."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import cv2
import numpy as np

from fifthcard.app import api
from fifthcard.app.reading import photos
from fifthcard.app.store.labels import load_labels
from fifthcard.vision import pipeline
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.whole import classify
from frames import crowded_frame, row_frames, spread_frames
from rival import HELP, load_rival

STAGES = {
    **dict.fromkeys(("align_outlines", "classify_cards"), classify),
    **dict.fromkeys(("detect_cards", "detect_indices", "classify_indices", "fuse"), pipeline),
    "judge": photos,
}


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


@contextmanager
def _timing_stages(spent: dict[str, float]) -> Iterator[None]:
    """Wraps the real stages, so that what is timed cannot drift from what ships."""

    def timed(name: str, stage: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        began = time.perf_counter()
        result = stage(*arguments, **options)
        spent[name] += 1000 * (time.perf_counter() - began)
        return result

    with ExitStack() as stack:
        for name, module in STAGES.items():
            stack.enter_context(mock.patch.object(module, name, partial(timed, name, getattr(module, name))))
        yield


def _race(title: str, rival: Callable[[], object], frames: list[Image], repeats: int) -> None:
    verdicts = [api.read(frame) for frame in frames]
    if missed := [verdict.message for verdict in verdicts if len(verdict.cards) != 4]:
        sys.exit(f"Only frames whose four cards are found are worth timing: {missed}")
    print(f"{title}: {sum(not verdict.refusal for verdict in verdicts)} of {len(frames)} answered")
    rival()
    times: dict[str, list[float]] = defaultdict(list)
    for frame in frames * repeats:
        spent: dict[str, float] = defaultdict(float)
        times["YOLOv8n"].append(_ms(rival))
        with _timing_stages(spent):
            total = _ms(partial(api.read, frame))
        for name, ms in {**spent, "the rest": total - sum(spent.values()), "fifthcard": total}.items():
            times[name].append(ms)
    for name, values in times.items():
        print(f"{name:16} median {statistics.median(values):6.2f} ms, mean {statistics.mean(values):6.2f}")
    for average in (statistics.median, statistics.mean):
        print(
            f"ratio of the {average.__name__}s: {average(times['fifthcard']) / average(times['YOLOv8n']):.3f}"
        )


def _real_frames(rival: Callable[[], object], folder: Path) -> None:
    ratios = []
    for label in load_labels(folder):
        frame = load_picture(folder / label.file).frame_bgr
        ratios.append(_ms(partial(api.read, frame)) / _ms(rival))
    median, slow, slowest = np.percentile(ratios, (50, 95, 100))
    print(f"{folder}: median ratio {median:.2f}; the slowest twentieth from {slow:.2f} to {slowest:.2f}")


def _growth(repeats: int) -> None:
    sizes = {
        f"{width} x {height}": row_frames((width, height))[0]
        for width, height in ((1280, 720), (1920, 1080), (3840, 2160))
    }
    for frames in (sizes, {f"{cards} cards": crowded_frame(cards) for cards in (4, 10, 20, 40)}):
        rounds = [[_ms(partial(api.read, frame)) for frame in frames.values()] for _ in range(repeats)]
        medians = np.median(rounds, axis=0)
        for (name, frame), ms in zip(frames.items(), medians, strict=True):
            read = sum(seen.card is not None for seen in api.read(frame).cards)
            print(f"{name:12} {ms / medians[0]:5.2f} times the first; {read} cards read")


def _peak_memory() -> None:
    """On a spread, which needs all six networks."""
    script = (
        "import sys, pathlib; from fifthcard.app.cli import main; main(sys.argv[1:]); "
        "print(pathlib.Path('/proc/self/status').read_text())"
    )
    with tempfile.NamedTemporaryFile(suffix=".jpg") as photo:
        cv2.imwrite(photo.name, spread_frames()[0])
        status = subprocess.check_output([sys.executable, "-c", script, "read", photo.name], text=True)
    print(f"`read` peaks at {int(status.partition('VmHWM:')[2].split()[0]) * 1.024 / 1000:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", type=load_rival, help=HELP)
    parser.add_argument("--repeats", type=int, default=15)
    parser.add_argument("--real", type=Path, nargs="+", default=[], help="labelled folders of real frames")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    rival = arguments.rival
    _race("Rows of four", rival, row_frames(), arguments.repeats)
    _race("Spreads of four", rival, spread_frames(), arguments.repeats)
    for folder in arguments.real:
        _real_frames(rival, folder)
    _growth(arguments.repeats)
    if sys.platform == "linux":
        _peak_memory()


if __name__ == "__main__":
    main()
