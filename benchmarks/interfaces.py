"""The processor time of the commands and of the stage, in runs of a YOLOv8n. Needs Linux and Chromium."""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import cv2
from playwright.sync_api import CDPSession, sync_playwright

from fifthcard.app.store.labels import load_labels
from frames import SAMPLES
from live import FRAME_SIZE
from rival import HELP, load_rival

FIFTHCARD = sys.executable, "-c", "import sys; from fifthcard.app.cli import main; sys.exit(main())"
MANY_PHOTOS = 1000
STAGE_WARM_UP_S, STAGE_S = 5, 20
STAGE_FRAMES = 10 * STAGE_S
FAKE_CAMERA_RATE = 30


def _rival_s(rival: Callable[[], object], runs: int = 30) -> float:
    began = time.process_time()
    for _ in range(runs):
        rival()
    return (time.process_time() - began) / runs


def _command_s(*arguments: object) -> tuple[float, float]:
    """Of the processor, and by the clock."""
    before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    subprocess.run([*FIFTHCARD, *map(str, arguments)], capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.perf_counter() - began


def _process_s(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _spent_s(server: int, browser: CDPSession) -> dict[str, float]:
    spent = defaultdict(float, {"the stage's server": _process_s(server)})
    for process in browser.send("SystemInfo.getProcessInfo")["processInfo"]:
        spent["its two pages" if process["type"] == "renderer" else "the rest of Chromium"] += process[
            "cpuTime"
        ]
    return spent


def _as_a_camera(film: Path, target: Path) -> None:
    video = cv2.VideoCapture(str(film))
    with target.open("wb") as file:
        while (grabbed := video.read())[0]:
            repeats = round(FAKE_CAMERA_RATE / video.get(cv2.CAP_PROP_FPS))
            file.write(cv2.imencode(".jpg", cv2.resize(grabbed[1], FRAME_SIZE))[1].tobytes() * repeats)


def _stage_s(film: Path, scratch: Path) -> dict[str, float]:
    """With the operator's page and the audience's open, and the film as the browser's camera."""
    _as_a_camera(film, camera := scratch / "camera.mjpeg")
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", "--disable-gpu"
    command = *FIFTHCARD, "stage", "--port", "0", "--no-browser", "--start", "left"
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            address = next(iter(server.stdout or ())).strip()
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=[*flags, f"--use-file-for-fake-video-capture={camera}"],
            )
            (operator := browser.new_page()).goto(f"{address}operator")
            operator.keyboard.press("Escape")  # closes the set-up
            browser.new_page().goto(address)
            session = browser.new_browser_cdp_session()
            operator.wait_for_timeout(1000 * STAGE_WARM_UP_S)
            before = _spent_s(server.pid, session)
            operator.wait_for_timeout(1000 * STAGE_S)
            return {name: now - before[name] for name, now in _spent_s(server.pid, session).items()}
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", type=load_rival, help=HELP)
    parser.add_argument("--photos", type=Path, default=SAMPLES, help="a labelled folder")
    parser.add_argument("--film", type=Path, default=SAMPLES / "two-rounds.mp4")
    arguments = parser.parse_args()
    labels = load_labels(arguments.photos)
    photos = [arguments.photos / label.file for label in labels if label.rounds is None]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FIFTHCARD_CONFIG"] = f"{scratch}/settings.toml"
        for name, count, words in (
            ("read, of one photo", 1, ("read", photos[0])),
            (f"read, of {MANY_PHOTOS}", MANY_PHOTOS, ("read", *islice(cycle(photos), MANY_PHOTOS))),
            (f"score, of {len(labels)}", len(labels), ("score", arguments.photos)),
        ):
            processor, clock = (seconds / count / _rival_s(arguments.rival) for seconds in _command_s(*words))
            print(f"{name:22}{processor:6.2f} a file, and {clock:.2f} by the clock")
        for name, seconds in _stage_s(arguments.film, Path(scratch)).items():
            ratio = seconds / STAGE_FRAMES / _rival_s(arguments.rival)
            print(f"{name:22}{ratio:6.2f} a frame, which is {seconds / STAGE_S:.0%} of a core")


if __name__ == "__main__":
    main()
