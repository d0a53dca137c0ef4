"""Serves the pages on this computer only, from a thread of its own."""

import asyncio
import base64
import io
import logging
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from fifthcard.app.config.setup import STARTS, Setup, Start
from fifthcard.app.printing.catalogue import SHEETS
from fifthcard.app.printing.page import Order
from fifthcard.app.reading.annotate import annotate, as_jpeg
from fifthcard.app.reading.photos import read_photo, unreadable
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.practice_page import rung_of
from fifthcard.app.stage.views.evidence import what_was_read
from fifthcard.app.stage.web.act_routes import ActRoutes
from fifthcard.app.stage.web.camera_socket import CameraSocket
from fifthcard.app.stage.web.kept_routes import KeptRoutes
from fifthcard.app.stage.web.maths_routes import MathsRoutes, number_in
from fifthcard.app.stage.web.sockets import Sockets
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image
from fifthcard.vision.pictures import PictureError, decode_picture

HOST = "127.0.0.1"
PAGES = Path(__file__).parent.parent / "pages"
SETS = 100_000
"""Each print of a sheet of puzzles is one of so many."""
LARGEST_UPLOAD = 50_000_000
# Stated here, because on Windows the registry may give a script a type that browsers will not run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_SIDES: dict[str, Start] = {side: side for side in STARTS}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}

_log = logging.getLogger(__name__)


@web.middleware
async def _only_our_own_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The Host check defeats DNS rebinding; the others, any website that is open in the same browser."""
    port = request.transport.get_extra_info("sockname")[1] if request.transport else 0
    ours = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]
    host = request.headers.get("Host", "").lower()
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if (
        host not in ours
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or foreign_site
    ):
        raise web.HTTPForbidden(
            text=f"The stage answers only its own pages. Type http://{ours[0]}/ into the address bar."
        )
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def _data_url(picture_bgr: Image) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(as_jpeg(picture_bgr, 80, 1280)).decode()


def _read_upload(content: bytes, setup: Setup, held_back: bool) -> dict[str, object]:
    try:
        picture = decode_picture(io.BytesIO(content))
    except PictureError as error:
        return unreadable(error).to_json()
    verdict = read_photo(picture, setup)
    cards = [] if verdict.refusal else [spelt(seen.card) for seen in verdict.cards if seen.card is not None]
    if cards and held_back:
        verdict = replace(verdict, hidden=None, coin=None, message="The cards have been read.")
    return verdict.to_json() | {
        "picture": _data_url(annotate(picture, verdict)),
        "row": cards,
    }


class _Routes:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._files = {
            "/" + path.relative_to(PAGES).as_posix(): path
            for path in PAGES.rglob("*")
            if path.suffix in _TYPES
        }
        self._files |= {
            "/": PAGES / "audience" / "index.html",
            "/overlay": PAGES / "audience" / "index.html",
            "/operator": PAGES / "operator" / "index.html",
            "/practise": PAGES / "practice" / "index.html",
        }

    async def file(self, request: web.Request) -> web.StreamResponse:
        if (path := self._files.get(request.path)) is None:
            raise web.HTTPNotFound(text="There is no such page. Try /, /operator, /practise or /overlay.")
        return web.FileResponse(
            path, headers={"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
        )

    async def picture(self, request: web.Request) -> web.Response:
        """The whole live picture; or, as seen.jpg, only what was read."""
        stage = self._director.state
        picture = stage.picture_bgr
        if picture is not None and request.match_info["which"] == "seen":
            picture = None if stage.is_paused else await asyncio.to_thread(what_was_read, stage.presented)
        if picture is None:
            return web.Response(status=204)
        return web.Response(
            body=await asyncio.to_thread(as_jpeg, picture, 75, 960), content_type="image/jpeg"
        )

    async def remembered(self, request: web.Request) -> web.Response:
        """Or the card that is being asked about. One that has just gone has no picture."""
        stage = self._director.state
        for each in (*stage.remembered, stage.check and stage.check.deal and stage.check.deal.question):
            if each and str(each.key) == request.match_info["key"]:
                return web.Response(body=each.jpeg, content_type="image/jpeg")
        return web.Response(status=204)

    async def sheet(self, request: web.Request) -> web.Response:
        name, stage = request.match_info["name"], self._director.state
        setup = stage.performance.setup
        setup = replace(setup, method=rung_of(setup.method, number_in(request, "rung")))
        paper = "letter" if request.query.get("paper") == "letter" else "a4"
        try:
            pdf = await asyncio.to_thread(
                SHEETS[name], Order(setup, stage.act, paper, random.randrange(1, SETS))
            )
        except FifthcardError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        saving = {"Content-Disposition": f'attachment; filename="fifthcard-{name}.pdf"'}
        return web.Response(body=pdf, content_type="application/pdf", headers=saving)

    async def photo(self, request: web.Request) -> web.Response:
        try:
            if (request.content_length or 0) > LARGEST_UPLOAD:
                raise web.HTTPRequestEntityTooLarge(LARGEST_UPLOAD, request.content_length or 0)
            content = await request.read()
        except web.HTTPRequestEntityTooLarge:
            return web.json_response(
                {"message": "That file is over 50 MB. Save a smaller copy of the photo."}, status=413
            )
        # The side on which a camera's rows start says nothing about a photo.
        stage, start = self._director.state, request.query.get("start", "")
        live = stage.performance.setup
        setup = Setup(method=live.method, cards=live.cards, play=live.play, start=_SIDES.get(start, "left"))
        is_held_back = stage.holds_answers_back or "is-seen" in request.query
        return web.json_response(await asyncio.to_thread(_read_upload, content, setup, is_held_back))


async def _start(director: Director, sockets: Sockets, port: int) -> web.AppRunner:
    app, routes = (
        web.Application(middlewares=[_only_our_own_pages], client_max_size=LARGEST_UPLOAD + 1),
        _Routes(director),
    )
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/socket", sockets.serve)
    app.router.add_get("/events", sockets.event_stream.serve, allow_head=False)
    app.router.add_get("/camera", CameraSocket(director).serve)
    app.router.add_get("/{which:live|seen}.jpg", routes.picture)
    app.router.add_get(f"/{{name:{'|'.join(SHEETS)}}}.pdf", routes.sheet)
    app.router.add_get("/remembered/{key}.jpg", routes.remembered)
    app.router.add_post("/photo", routes.photo)
    ActRoutes(director).add_to(app.router)
    KeptRoutes(director).add_to(app.router)
    MathsRoutes(director).add_to(app.router)
    app.router.add_get("/{path:.*}", routes.file)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
    except OSError:
        await web.TCPSite(runner, HOST, 0).start()
        _log.warning(
            "Port %d is busy, perhaps with another stage, so this one is on port %d.",
            port,
            runner.addresses[0][1],
        )
    return runner


@contextmanager
def serving(director: Director, port: int) -> Iterator[tuple[str, Sockets]]:
    """Yields the address of the audience's page."""
    logging.getLogger("aiohttp.server").setLevel(
        logging.CRITICAL
    )  # it answers a malformed request, then logs a traceback
    # Windows' usual loop logs a traceback whenever a page is reloaded.
    loop = asyncio.SelectorEventLoop()
    thread = threading.Thread(target=loop.run_forever, name="server", daemon=True)
    thread.start()
    sockets = Sockets(director, loop)
    runner = asyncio.run_coroutine_threadsafe(_start(director, sockets, port), loop).result()
    try:
        yield f"http://{HOST}:{runner.addresses[0][1]}/", sockets
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
