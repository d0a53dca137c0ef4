"""Plays a round with sound in Chromium, Firefox and WebKit.

The browser's stand-in camera must give a picture, and the voice must reach a speaker that is being recorded.
docs/installing.md gives the command, and the programs that it needs.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 60
RATE = 8000
LEAST_SPEECH_S = 1.0
"""The lead-in and the card's name together."""


def _chromium() -> WebDriver:
    options = webdriver.ChromeOptions()
    for flag in ("use-fake-device-for-media-stream", "use-fake-ui-for-media-stream", "no-sandbox"):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def _firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    for preference in ("media.navigator.streams.fake", "media.navigator.permission.disabled"):
        options.set_preference(preference, True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def _webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    for flag in ("--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"):
        options.add_argument(flag)
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


BROWSERS: dict[str, Callable[[], WebDriver]] = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}


@contextmanager
def _running(*command: str, output: IO[bytes] | int | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=output) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _own_speaker(folder: Path) -> Iterator[None]:
    socket = folder / "speaker"
    os.environ["PULSE_SERVER"] = f"unix:{socket}"
    modules = "module-null-sink", f"module-native-protocol-unix socket={socket} auth-anonymous=1"
    flags = "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=0"
    with _running("pulseaudio", *flags, *(f"--load={module}" for module in modules)):
        WebDriverWait(socket, PATIENCE_S).until(Path.exists)  # type: ignore[type-var]
        yield


def _seconds_of_sound(recording: bytes) -> float:
    samples = np.frombuffer(recording[: len(recording) // (RATE // 5) * (RATE // 5)], np.int16)
    return float((samples.reshape(-1, RATE // 10).std(axis=1) > 200).sum() / 10)


def _play(browser: WebDriver, address: str) -> float:
    """Returns for how long the voice was heard."""

    def wait_for(condition: str) -> None:
        WebDriverWait(browser, PATIENCE_S).until(
            lambda _: browser.execute_script(f"return {condition}"), condition
        )

    browser.get(address + "operator")
    wait_for("document.body.dataset.mode === 'set-up' && !document.getElementById('live').hidden")
    operator = browser.current_window_handle
    browser.find_element(By.ID, "leave-mode").click()
    browser.switch_to.new_window("window")
    audience = browser.current_window_handle
    browser.get(address)
    wait_for("document.getElementById('begin').textContent")
    browser.find_element(By.ID, "begin").click()
    browser.switch_to.window(operator)
    wait_for("document.getElementById('direction').textContent.includes('audience')")
    with tempfile.TemporaryFile() as recording:
        flags = "--device=@DEFAULT_MONITOR@", "--format=s16le", "--channels=1", f"--rate={RATE}"
        with _running("parec", *flags, "--latency-msec=100", output=recording):
            browser.execute_script("document.getElementById('play-demo').click()")
            browser.switch_to.window(audience)
            wait_for("document.getElementById('name').textContent === 'The queen of spades'")
            time.sleep(3)
        recording.seek(0)
        return _seconds_of_sound(recording.read())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BROWSERS, default=BROWSERS)
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as folder, _own_speaker(Path(folder)):
            os.environ["FIFTHCARD_CONFIG"] = f"{folder}/settings.toml"
            with (
                _running("fifthcard", "stage", "--port=0", "--no-browser", output=subprocess.PIPE) as stage,
                BROWSERS[name]() as browser,
            ):
                assert stage.stdout is not None
                heard_s = _play(browser, stage.stdout.readline().decode().strip())
                print(f"{name} {browser.capabilities['browserVersion']}: {heard_s:.1f} s of speech")
        if heard_s < LEAST_SPEECH_S:
            sys.exit(f"The card was not spoken in {name}.")


if __name__ == "__main__":
    main()
