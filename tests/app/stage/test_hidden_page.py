"""A round through the camera of a hidden page.

Playwright keeps every page visible and turns throttling off, so this drives Chromium itself.
"""

import asyncio
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import aiohttp

from fake_camera import QUIET, fake_camera
from helpers import PATIENCE_S, needs_posix
from phone import demo

OFFLINE = [
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


async def visibility(client, tab):
    async with client.ws_connect(tab["webSocketDebuggerUrl"]) as page:
        await page.send_json(
            {"id": 1, "method": "Runtime.evaluate", "params": {"expression": "document.visibilityState"}}
        )
        return (await page.receive_json())["result"]["result"]["value"]


async def play(address, devtools):
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(address + "socket?role=operator") as stage,
    ):

        async def open_tab(url):
            return await (await client.put(f"{devtools}/json/new?{url}")).json()

        async def state_where(holds):
            while (state := await stage.receive_json())["type"] != "state" or not holds(state):
                pass
            return state

        tab = await open_tab(address + "operator")
        await state_where(lambda state: state["playing"])
        await open_tab("about:blank")
        while await visibility(client, tab) != "hidden":
            await asyncio.sleep(0.1)
        rounds = (await state_where(lambda state: state["phase"] == "waiting"))["tally"]["rounds"]
        named = await state_where(lambda state: state["phase"] == "announced")
        revealed = await state_where(lambda state: state["phase"] == "revealed")
        return (
            named["answer"],
            revealed["tally"]["rounds"] - rounds,
            revealed["tally"]["wrong"],
            await visibility(client, tab),
        )


@needs_posix
def test_a_whole_round_with_the_page_hidden(stage, chromium, tmp_path):
    camera = fake_camera(tmp_path, [frame for frame in demo(0, 14) for _ in range(2)])
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={tmp_path / 'profile'}", *OFFLINE]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    browser = subprocess.Popen(
        [chromium, *flags, *QUIET, *camera], stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        devtools = next(line for line in browser.stderr if line.startswith("DevTools")).split("/")[2]
        with (
            stage("--start", "left") as address,
            ThreadPoolExecutor() as pool,
        ):  # Playwright may have this thread's loop
            played = pool.submit(
                asyncio.run, asyncio.wait_for(play(address, f"http://{devtools}"), 2 * PATIENCE_S)
            )
            assert played.result() == ("The queen of spades", 1, 0, "hidden")
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        browser.communicate()
