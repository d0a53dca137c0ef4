"""Serves the pages on this computer only, from a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.web import STAGE, kept_routes, maths_routes, picture_routes
from fifthcard.app.stage.web.act_routes import ActRoutes
from fifthcard.app.stage.web.camera_socket import CameraSocket
from fifthcard.app.stage.web.sockets import Sockets
from fifthcard.protocol.errors import FifthcardError

HOST = "127.0.0.1"
PAGES = Path(__file__).parent.parent / "pages"
# Stated here, because on Windows the registry may give a script a type that browsers will not run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_FILES = {f"/{each.parent.name}/{each.name}": each for each in PAGES.glob("*/*") if each.suffix in _TYPES}
_FILES |= {
    "/": PAGES / "audience" / "index.html",
    "/overlay": PAGES / "audience" / "index.html",
    "/operator": PAGES / "operator" / "index.html",
    "/practise": PAGES / "practice" / "index.html",
}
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
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if host not in ours or request.headers.get("Origin", f"http://{host}") != f"http://{host}" or is_foreign:
        raise web.HTTPForbidden(
            text=f"The stage answers only its own pages. Type http://{ours[0]}/ into the address bar."
        )
    return await handler(request)


@web.middleware
async def _explaining_faults(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except FifthcardError as error:
        return web.json_response({"message": str(error)}, status=400)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def _file(request: web.Request) -> web.StreamResponse:
    if (path := _FILES.get(request.path)) is None:
        raise web.HTTPNotFound(text="There is no such page. Try /, /operator, /practise or /overlay.")
    return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"})


async def _start(stage: Stage, sockets: Sockets, port: int) -> web.AppRunner:
    middlewares = _only_our_own_pages, _explaining_faults
    app = web.Application(middlewares=middlewares, client_max_size=picture_routes.LARGEST_UPLOAD + 1)
    app[STAGE] = stage
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/socket", sockets.serve)
    app.router.add_get("/events", sockets.serve_events, allow_head=False)
    app.router.add_get("/camera", CameraSocket(stage).serve)
    for routes in (picture_routes.routes, kept_routes.routes, maths_routes.routes, ActRoutes(stage).routes):
        app.add_routes(routes)
    app.router.add_get("/{path:.*}", _file)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
    except OSError:
        await web.TCPSite(runner, HOST, 0).start()
        other = runner.addresses[0][1]
        _log.warning("Port %d is busy, perhaps with another stage, so this one is on port %d.", port, other)
    return runner


@contextmanager
def serving(stage: Stage, port: int) -> Iterator[tuple[str, Sockets]]:
    """Yields the address of the audience's page."""
    # It answers a malformed request, and then logs a traceback.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)
    # Windows' usual loop logs a traceback whenever a page is reloaded.
    loop = asyncio.SelectorEventLoop()
    thread = threading.Thread(target=loop.run_forever, name="server", daemon=True)
    thread.start()
    sockets = Sockets(stage, loop)
    runner = asyncio.run_coroutine_threadsafe(_start(stage, sockets, port), loop).result()
    try:
        yield f"http://{HOST}:{runner.addresses[0][1]}/", sockets
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
