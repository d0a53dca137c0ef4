"""The open pages, each of which is sent only the newest state, and the programs that follow the show."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import WSMsgType, web

from fifthcard.app.speech.performer import Speech
from fifthcard.app.stage.controls import obey
from fifthcard.app.stage.messages import Message, View, parsed
from fifthcard.app.stage.practice_page import PracticeMessage, PracticePage
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.audience import audience_view
from fifthcard.app.stage.views.operator import operator_view
from fifthcard.app.stage.views.rules import ConventionSearch
from fifthcard.app.store.records import Records, records_path
from fifthcard.app.words.events import Event
from fifthcard.protocol.errors import FifthcardError

ROLES = ("audience", "operator", "practice", "overlay")
FOR_THE_STAGE = ("practice", "perform", "set", "set-up-camera")
"""What a practice page may ask of the stage. It answers all else by itself."""
LARGEST_MESSAGE = 16_384
HEARTBEAT_S = 15
MOST_UNREAD = 1000
"""Events. A program that is further behind is cut off, so that it knows that it has missed something."""


class _Page:
    def __init__(self, socket: web.WebSocketResponse, role: str, records: Records) -> None:
        self.socket, self.role = socket, role
        self.practice = PracticePage(records)
        self.search: ConventionSearch | None = None
        self._state: View | None = None
        self._notes: deque[View] = deque(maxlen=32)
        self._news = asyncio.Event()

    def show(self, state: View) -> None:
        if state != self._state:
            self._state = state
            self._news.set()

    def tell(self, note: View) -> None:
        self._notes.append(note)
        self._news.set()

    async def keep_sending(self) -> None:
        sent = None
        with suppress(ConnectionError):
            while await self._news.wait():
                self._news.clear()
                if (state := self._state) is not None and state is not sent:
                    await self.socket.send_json({"type": "state", **(sent := state)})
                while self._notes:
                    await self.socket.send_json(self._notes.popleft())


class Sockets:
    """`publish` is for the main thread. All else runs in the server's loop."""

    def __init__(self, stage: Stage, loop: asyncio.AbstractEventLoop) -> None:
        self._stage, self._loop = stage, loop
        self._pages: list[_Page] = []
        self._able_to_speak: list[_Page] = []
        self._followers: list[asyncio.Queue[Event]] = []
        self._records = Records(records_path())
        self.roles: frozenset[str] = frozenset()
        self.visited = self.is_heard = False
        self.publish(stage, [], [])

    def publish(self, stage: Stage, events: list[Event], speech: list[Speech]) -> None:
        audience = audience_view(stage)
        self._views = {"audience": audience, "overlay": audience, "operator": operator_view(stage)}
        self._loop.call_soon_threadsafe(self._show_all, self._views, events, speech)

    def _show_all(self, views: dict[str, View], events: list[Event], speech: list[Speech]) -> None:
        # One page makes sound: the audience's, if its sound has been started.
        speaker = max(reversed(self._able_to_speak), key=lambda page: page.role == "audience", default=None)
        sound_from = speaker and speaker.role
        is_unopened = "audience" in self.roles and sound_from != "audience"
        for page in self._pages:
            view = views.get(page.role) or page.practice.view(self._stage)
            page.show(view | {"sound_from": sound_from, "audience_is_unopened": is_unopened})
        for unread in self._followers:
            with suppress(asyncio.QueueFull):
                for event in events:
                    unread.put_nowait(event)
        if speaker:
            for each in speech:
                speaker.tell({"type": "say", **each._asdict()})

    def _set_pages(self, pages: list[_Page]) -> None:
        self._pages = pages
        self.roles = frozenset(page.role for page in pages)
        self.visited = True
        self._able_to_speak = [page for page in self._able_to_speak if page in pages]
        self.is_heard = bool(self._able_to_speak)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        role = request.query.get("role", "audience")
        if role not in ROLES:
            raise web.HTTPBadRequest(text=f"The role must be one of {', '.join(ROLES)}.")
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_S, max_msg_size=LARGEST_MESSAGE, compress=False, timeout=1
        )
        await socket.prepare(request)
        page = _Page(socket, role, self._records)
        self._set_pages([*self._pages, page])
        self._show_all(self._views, [], [])
        sender = asyncio.create_task(page.keep_sending())
        try:
            async for received in socket:
                if received.type is not WSMsgType.ERROR:
                    self._receive(page, received.data)
        finally:
            sender.cancel()
            self._set_pages([other for other in self._pages if other is not page])
        return socket

    def _receive(self, page: _Page, text: Any) -> None:
        def reply(view: View) -> None:
            self._loop.call_soon_threadsafe(page.tell, view)

        try:
            message = parsed(text, PracticeMessage if page.role == "practice" else Message)
            if isinstance(message, PracticeMessage) and message.type not in FOR_THE_STAGE:
                page.tell(page.practice.answer(message, self._stage))
            elif message.type == "sound-ready":
                self._able_to_speak = [*(other for other in self._able_to_speak if other is not page), page]
                self.is_heard = True
            elif message.type == "find-convention":
                if page.search is None or message.row is None:  # it begins afresh
                    page.search = ConventionSearch(is_quick=message.name == "quick")
                    note, found = page.search.deal()
                else:
                    note, found = page.search.lay(message.row)
                page.tell(note)
                if found:
                    self._stage.send(partial(self._stage.choose_rules, found, was_found=True), reply)
            else:
                self._stage.send(partial(obey, self._stage, message), reply)
        except FifthcardError as error:
            page.tell({"type": "error", "message": str(error)})

    async def serve_events(self, request: web.Request) -> web.StreamResponse:
        """The lines of `watch --json`, for as long as the program stays connected."""
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        self._followers.append(unread := asyncio.Queue[Event](MOST_UNREAD))
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while request.transport and not unread.full():
                    with suppress(TimeoutError):
                        event = await asyncio.wait_for(unread.get(), HEARTBEAT_S)
                        await response.write(json.dumps(event.to_json()).encode() + b"\n")
        finally:
            self._followers.remove(unread)
        return response
