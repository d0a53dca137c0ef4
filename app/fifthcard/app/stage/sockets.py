"""The open pages. Each is sent only the newest state, at its own pace."""

import asyncio
from collections import deque
from typing import Any

from aiohttp import WSMsgType, web

from fifthcard.app.stage.audience import View
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.messages import Message, parse_message, submit
from fifthcard.app.stage.practice import Practice
from fifthcard.protocol.errors import FifthcardError

ROLES = ("audience", "operator", "practice")
LARGEST_MESSAGE = 16_384
HEARTBEAT_S = 15


class _Page:
    def __init__(self, socket: web.WebSocketResponse, role: str) -> None:
        self.socket, self.role = socket, role
        self.state: View | None = None
        self._notes: deque[Message] = deque(maxlen=32)
        self._news = asyncio.Event()

    def show(self, state: View) -> None:
        if state != self.state:
            self.state = state
            self._news.set()

    def tell(self, note: Message) -> None:
        self._notes.append(note)
        self._news.set()

    async def keep_sending(self) -> None:
        sent = None
        try:
            while await self._news.wait():
                self._news.clear()
                if (state := self.state) is not None and state is not sent:
                    await self.socket.send_json({"type": "state", **(sent := state)})
                while self._notes:
                    await self.socket.send_json(self._notes.popleft())
        except ConnectionError:
            return


class Sockets:
    """`publish` and `say` are for the director's thread; all else runs in the server's loop."""

    def __init__(self, director: Director, loop: asyncio.AbstractEventLoop) -> None:
        self._director, self._loop = director, loop
        self._pages: list[_Page] = []
        self._able_to_speak: list[_Page] = []
        self._views: dict[str, View] = {}
        self.visited = False

    def publish(self, views: dict[str, View]) -> None:
        self._views = views
        self._loop.call_soon_threadsafe(self._show_all)

    def say(self, clips: list[str], after_a_beat: bool) -> None:
        self._loop.call_soon_threadsafe(
            self._say, {"type": "say", "clips": clips, "after_a_beat": after_a_beat}
        )

    def _speaker(self) -> _Page | None:
        """The one page that makes sound: the audience's, if its sound has been started."""
        return max(reversed(self._able_to_speak), key=lambda page: page.role == "audience", default=None)

    def _say(self, note: Message) -> None:
        if speaker := self._speaker():
            speaker.tell(note)

    def _show_all(self) -> None:
        speaker = self._speaker()
        for page in self._pages:
            if view := self._views.get(page.role):
                page.show(view | {"sound_from": speaker and speaker.role})

    async def serve(self, request: web.Request) -> web.StreamResponse:
        role = request.query.get("role", "audience")
        if role not in ROLES:
            raise web.HTTPBadRequest(text=f"The role must be one of {', '.join(ROLES)}.")
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_S, max_msg_size=LARGEST_MESSAGE, compress=False, timeout=1
        )
        await socket.prepare(request)
        page, practice = _Page(socket, role), Practice(self._director.engine)
        self._pages.append(page)
        self.visited = True
        self._show_all()
        sender = asyncio.create_task(page.keep_sending())
        try:
            async for received in socket:
                if received.type is not WSMsgType.ERROR:
                    self._receive(page, practice, received.data)
        finally:
            sender.cancel()
            self._pages.remove(page)
            self._able_to_speak = [other for other in self._able_to_speak if other is not page]
        return socket

    def _receive(self, page: _Page, practice: Practice, text: Any) -> None:
        def refuse(why: str) -> None:
            self._loop.call_soon_threadsafe(page.tell, {"type": "error", "message": why})

        try:
            message = parse_message(text)
            if page.role == "practice":
                page.tell(practice.answer(message))
            elif message["type"] == "sound-ready":
                self._able_to_speak = [*(other for other in self._able_to_speak if other is not page), page]
            else:
                submit(self._director, message, refuse)
        except FifthcardError as error:
            refuse(str(error))
