import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers import PATIENCE_S, running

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


@pytest.fixture
def stage():
    @contextmanager
    def start(*arguments, port=0):
        with running("stage", *arguments, "--port", port, "--no-browser") as command:
            yield command.line()

    return start


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed: put it on the PATH, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test on a console error or a request to anywhere else."""
    context, problems = (
        browser.new_context(viewport={"width": 1024, "height": 768}, reduced_motion="reduce"),
        [],
    )
    context.add_init_script(LISTEN)

    def note_error(message):
        # The browser itself logs each try at a server that has been stopped.
        if (
            message.type == "error"
            and "net::ERR_" not in message.text
            and "WebSocket connection" not in message.text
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
