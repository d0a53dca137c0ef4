"""Pulls frames from one of the open pages. The server sets the pace, as a hidden page's timers are slow."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from fifthcard.app.stage.cameras.browser import LARGEST_REPLY
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.web.sockets import HEARTBEAT_S

FRAME_EVERY_S = 0.1
RETRY_EVERY_S = 0.5
PATIENCE_S = 5.0


@dataclass(eq=False)
class _Page:
    socket: web.WebSocketResponse
    is_operator: bool
    answered: asyncio.Event
    asked_at: float | None = None


class CameraSocket:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._pages: list[_Page] = []
        self._pause_s = FRAME_EVERY_S

    def _supplier(self) -> _Page | None:
        """The newest operator's page, or else the newest of the audience's."""
        return max(reversed(self._pages), key=lambda page: page.is_operator, default=None)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_S, max_msg_size=LARGEST_REPLY, compress=False, timeout=1
        )
        await socket.prepare(request)
        page = _Page(socket, request.query.get("role") == "operator", asyncio.Event())
        self._pages.append(page)
        pulling = asyncio.create_task(self._pull(page))
        try:
            async for received in socket:
                self._receive(page, None if received.type is WSMsgType.ERROR else received.data)
        finally:
            pulling.cancel()
            self._pages.remove(page)
        return socket

    def _receive(self, page: _Page, text: object) -> None:
        asked_at, camera = page.asked_at, self._stage.camera.in_browser
        page.asked_at = None
        page.answered.set()
        if asked_at is None or camera is None or page is not self._supplier():
            return
        self._pause_s = FRAME_EVERY_S if camera.deliver(text, asked_at) else RETRY_EVERY_S

    async def _pull(self, page: _Page) -> None:
        holds_the_camera = False
        with suppress(ConnectionError):
            while True:
                began, camera = time.perf_counter(), self._stage.camera.in_browser
                if camera and page is self._supplier():
                    page.asked_at, holds_the_camera = began, True
                    page.answered.clear()
                    # The browser's question must not come up in front of the audience.
                    may_ask = page.is_operator or self._stage.choices.is_on("one-screen")
                    await page.socket.send_json({"type": "frame", "id": camera.wanted_id, "may_ask": may_ask})
                    with suppress(TimeoutError):
                        await asyncio.wait_for(page.answered.wait(), PATIENCE_S)
                elif holds_the_camera:
                    holds_the_camera = False
                    await page.socket.send_json({"type": "rest"})
                await asyncio.sleep(began + self._pause_s - time.perf_counter())
