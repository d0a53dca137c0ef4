"""The open pages. Each is sent only the newest state, at its own pace."""

import asyncio
from collections import deque
from functools import partial
from itertools import count
from typing import Any

from aiohttp import WSMsgType, web

from fifthcard.app.speech.patter import Speech
from fifthcard.app.stage.controls import obey
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.messages import Message, View, parsed
from fifthcard.app.stage.practice_page import PracticeMessage, PracticePage
from fifthcard.app.stage.state import StageState
from fifthcard.app.stage.views.audience import audience_view
from fifthcard.app.stage.views.operator import operator_view
from fifthcard.app.stage.views.rules import Finding
from fifthcard.app.stage.web.event_stream import EventStream
from fifthcard.app.store.records import Records, records_path
from fifthcard.app.words.events import Event
from fifthcard.protocol.errors import FifthcardError

ROLES = ("audience", "operator", "practice", "overlay")
FOR_THE_STAGE = ("practice", "perform", "set", "set-up-camera")
"""What a practice page may ask of the stage. It answers all else by itself."""
LARGEST_MESSAGE = 16_384
HEARTBEAT_S = 15


class _Page:
    def __init__(self, socket: web.WebSocketResponse, role: str, number: int, records: Records) -> None:
        self.socket, self.role, self.number = socket, role, number
        self.practice = PracticePage(records)
        self.view_of = {"practice": self.practice.view, "operator": operator_view}.get(role, audience_view)
        self.finding: Finding | None = None
        self.state: View | None = None
        self._notes: deque[View] = deque(maxlen=32)
        self._news = asyncio.Event()

    def show(self, state: View) -> None:
        if state != self.state:
            self.state = state
            self._news.set()

    def tell(self, note: View) -> None:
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
    """The methods of `Pages` are for the director's thread; all else runs in the server's loop."""

    def __init__(self, director: Director, loop: asyncio.AbstractEventLoop) -> None:
        self._director, self._loop = director, loop
        self._pages: list[_Page] = []
        self._able_to_speak: list[_Page] = []
        self._numbers = count()
        self._records = Records(records_path())
        self.roles: frozenset[str] = frozenset()
        self.visited = False
        self.event_stream = EventStream()

    @property
    def is_heard(self) -> bool:
        return bool(self._able_to_speak)

    def publish(self, stage: StageState, events: list[Event], speech: list[Speech]) -> None:
        self._loop.call_soon_threadsafe(self._show_all, stage, events, speech)

    def reply(self, page: int, view: View) -> None:
        self._loop.call_soon_threadsafe(self._tell, page, view)

    def _speaker(self) -> _Page | None:
        """The one page that makes sound: the audience's, if its sound has been started."""
        return max(reversed(self._able_to_speak), key=lambda page: page.role == "audience", default=None)

    def _tell(self, number: int, note: View) -> None:
        for page in self._pages:
            if page.number == number:
                page.tell(note)

    def _show_all(self, stage: StageState, events: list[Event], speech: list[Speech]) -> None:
        sound_from = speaker.role if (speaker := self._speaker()) else None
        is_unopened = "audience" in self.roles and sound_from != "audience"
        for page in self._pages:
            page.show(page.view_of(stage) | {"sound_from": sound_from, "audience_is_unopened": is_unopened})
        self.event_stream.tell(events)
        if speaker:
            for each in speech:
                speaker.tell({"type": "say", **each._asdict()})

    def _set_pages(self, pages: list[_Page]) -> None:
        self._pages, self.roles, self.visited = pages, frozenset(page.role for page in pages), True
        self._able_to_speak = [page for page in self._able_to_speak if page in pages]

    async def serve(self, request: web.Request) -> web.StreamResponse:
        role = request.query.get("role", "audience")
        if role not in ROLES:
            raise web.HTTPBadRequest(text=f"The role must be one of {', '.join(ROLES)}.")
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_S, max_msg_size=LARGEST_MESSAGE, compress=False, timeout=1
        )
        await socket.prepare(request)
        page = _Page(socket, role, next(self._numbers), self._records)
        self._set_pages([*self._pages, page])
        self._show_all(self._director.state, [], [])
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
        try:
            message = parsed(text, PracticeMessage if page.role == "practice" else Message)
            if isinstance(message, PracticeMessage) and message.type not in FOR_THE_STAGE:
                page.tell(page.practice.answer(message, self._director.state))
            elif message.type == "sound-ready":
                self._able_to_speak = [*(other for other in self._able_to_speak if other is not page), page]
            elif message.type == "find-convention":
                self._find_convention(page, message)
            else:
                self._director.send(page.number, partial(obey, self._director, message))
        except FifthcardError as error:
            page.tell({"type": "error", "message": str(error)})

    def _find_convention(self, page: _Page, message: Message) -> None:
        """Without a row, it begins afresh."""
        if page.finding is None or message.row is None:
            page.finding = Finding(is_quick=message.name == "quick")
            note, found = page.finding.deal()
        else:
            note, found = page.finding.lay(message.row)
        page.tell(note)
        if found:
            self._director.send(page.number, partial(self._director.choose_rules, found, was_found=True))
