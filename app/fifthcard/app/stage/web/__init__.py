"""The server, and the pages that are connected to it."""

from aiohttp import web

from fifthcard.app.stage.stage import Stage

STAGE = web.AppKey("stage", Stage)


def number_in(request: web.Request, name: str) -> int | None:
    if (text := request.query.get(name)) is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise web.HTTPBadRequest(text=f'"{name}" must be a whole number of up to nine digits.')
    return int(text)
