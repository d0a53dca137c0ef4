"""Lets a program follow the performance: the lines of `watch --json`, for as long as it stays connected."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from fifthcard.app.words.events import Event

MOST_UNREAD = 1000
"""A program that is further behind is cut off, so that it knows that it has missed something."""
CHECK_EVERY_S = 5


class EventStream:
    """It runs in the server's loop."""

    def __init__(self) -> None:
        self._followers: list[asyncio.Queue[Event]] = []

    def tell(self, events: list[Event]) -> None:
        for unread in self._followers:
            for event in events:
                with suppress(asyncio.QueueFull):
                    unread.put_nowait(event)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        self._followers.append(unread := asyncio.Queue[Event](MOST_UNREAD))
        try:
            await response.prepare(request)
            while request.transport and not unread.full():
                with suppress(TimeoutError):
                    event = await asyncio.wait_for(unread.get(), CHECK_EVERY_S)
                    await response.write(json.dumps(event.to_json()).encode() + b"\n")
        except ConnectionError:
            pass
        finally:
            self._followers.remove(unread)
        return response
