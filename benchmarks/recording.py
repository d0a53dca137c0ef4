"""What it costs to hold the latest round, how large a recording is, and whether it replays as it went."""

import argparse
import io
import time
from collections import Counter, deque
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from tqdm import tqdm

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.recording.folder import kept_rounds
from fifthcard.app.recording.playback import Playback
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.engine import Engine
from fifthcard.vision.memory.memory import Memory
from fifthcard.vision.pictures import decode_picture
from fifthcard.vision.sources.frames import Frame
from fifthcard.vision.sources.video import open_video

FRAME_SIZE, BROWSER_QUALITY = (1280, 720), 85
Film = list[tuple[float, bytes]]


def load(path: Path) -> Film:
    frames = (each for each in open_video(path) if isinstance(each, Frame))
    return [(each.at, as_jpeg(cv2.resize(each.picture_bgr, FRAME_SIZE), BROWSER_QUALITY)) for each in frames]


def play(film: Film, recorder: Recorder | None, has_jpegs: bool) -> float:
    """The processor time of all threads, with the decoding of each frame."""
    listener, began = recorder.hear if recorder else None, time.process_time()
    engine = Engine(Setup(start="auto", cue="card"), memory=Memory(), listener=listener)
    for at, jpeg in film:
        engine.step(Frame(at, decode_picture(io.BytesIO(jpeg)).frame_bgr, jpeg=jpeg * has_jpegs))
    return time.process_time() - began


def replay(film: Film, totals: Counter[str], sizes: list[float]) -> None:
    with TemporaryDirectory() as folder:
        with Recorder(Path(folder)) as recorder:
            play(film, recorder, has_jpegs=False)
        for label in kept_rounds(Path(folder)).values():
            playback = Playback(path := Path(folder, label.file), label, {})
            deque(playback.play(is_quiet=True), maxlen=0)
            totals["different" if playback.difference or playback.fault else "the same"] += 1
            sizes.append(path.stat().st_size / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", type=Path, nargs="+", help="of rounds with a cue card")
    parser.add_argument("--timed", type=int, default=5, help="how many of them to time")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    seconds = dict.fromkeys(("no recorder", "the browser's camera", "OpenCV's camera"), 0.0)
    totals, sizes = Counter[str](), list[float]()
    for number, film in enumerate(map(load, tqdm(arguments.films, unit="film", disable=None))):
        replay(film, totals, sizes)
        for name in seconds if number < arguments.timed else ():
            with Recorder() as recorder:
                seconds[name] += play(film, None if name == "no recorder" else recorder, "browser" in name)
    print(f"{totals['the same']} of {len(sizes)} rounds replay to the same events at the same times.")
    print(f"They are of {min(sizes):.1f} to {max(sizes):.1f} MB.")
    for name, each in seconds.items():
        print(f"{name:21} {each / (seconds['no recorder'] or 1):.2f}")


if __name__ == "__main__":
    main()
