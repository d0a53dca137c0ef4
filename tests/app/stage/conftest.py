import os
import shutil
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
import pytest
from onnxruntime import InferenceSession
from playwright.sync_api import expect, sync_playwright

from fake_camera import QUIET, fake_camera, fake_microphone
from fifthcard.app.stage import modes
from fifthcard.app.stage.cameras import feed, table_camera
from fifthcard.vision.sources.opening import open_source
from hall import Hall
from helpers import PATIENCE_S, running
from pages import HUMS_S
from phone import sample

expect.set_options(timeout=1000 * PATIENCE_S / 2)

# Notes each sound that a page starts, by the length of its clip.
LISTEN = """
window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) {
  heard.push(this.buffer.duration);
  start.call(this, at);
};
"""


@lru_cache(maxsize=500)
def inferred(session, shape, pixels, run=InferenceSession.run):
    return run(session, ["outputs"], {"pictures": np.frombuffer(pixels, np.uint8).reshape(shape)})[0]


def run_once(session, _, inputs):
    """A hall shows the same few pictures thousands of times."""
    return [inferred(session, inputs["pictures"].shape, inputs["pictures"].tobytes()).copy()]


@pytest.fixture
def hall(monkeypatch):
    hall = Hall()
    monkeypatch.setattr(InferenceSession, "run", run_once)
    monkeypatch.setattr(table_camera, "open_source", hall.open)
    monkeypatch.setattr(modes, "open_source", lambda clip, realtime: open_source(clip))
    monkeypatch.setattr(feed, "time", SimpleNamespace(sleep=lambda _: None))
    return hall


@pytest.fixture
def stage():
    @contextmanager
    def start(*arguments, port=0):
        with running("stage", *arguments, "--port", port, "--no-browser") as command:
            yield command.line()

    return start


@pytest.fixture(scope="session")
def chromium():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed: put it on the PATH, or name it in CHROMIUM")
    return path


@pytest.fixture(scope="session")
def browser(chromium, tmp_path_factory):
    with sync_playwright() as playwright:
        folder = tmp_path_factory.mktemp("camera")
        flags = [*QUIET, *fake_camera(folder, [sample("row")]), *fake_microphone(folder, HUMS_S)]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test on a console error or a request to anywhere else."""
    context, problems = (
        browser.new_context(viewport={"width": 1024, "height": 768}, reduced_motion="reduce"),
        [],
    )
    context.add_init_script(LISTEN)

    def note_error(message):
        # The browser itself logs each try at a server that has been stopped, and each refusal.
        if message.type == "error" and not any(
            words in message.text for words in ("net::ERR_", "WebSocket connection", "status of 400")
        ):
            problems.append(message.text)

    def open_page(address):
        page = context.new_page()
        page.received = []
        page.on("console", note_error)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("http://127.0.0.1:", "blob:", "data:"))
                or problems.append(request.url)
            ),
        )
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: page.received.append(text))
        )
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert problems == []
