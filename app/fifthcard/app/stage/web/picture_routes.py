"""Serves the camera's picture, remembered cards and sheets to print, and reads a photo that is sent."""

import asyncio
import base64
import io
import random
from dataclasses import replace

from aiohttp import web

from fifthcard.app.config.options import read_option
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.catalogue import SHEETS
from fifthcard.app.printing.page import Order
from fifthcard.app.reading.annotate import annotate, as_jpeg
from fifthcard.app.reading.photos import read_photo, unreadable
from fifthcard.app.stage.practice_page import rung_of
from fifthcard.app.stage.views.evidence import what_was_read
from fifthcard.app.stage.web import STAGE, number_in
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.pictures import PictureError, decode_picture

LARGEST_UPLOAD = 50_000_000
SETS = 100_000
"""Each print of a sheet of puzzles is one of so many."""

routes = web.RouteTableDef()


@routes.get("/{which:live|seen}.jpg")
async def _camera_picture(request: web.Request) -> web.Response:
    """The whole live picture; or, as seen.jpg, only what was read."""
    stage = request.app[STAGE]
    picture = stage.picture_bgr
    if picture is not None and request.match_info["which"] == "seen":
        picture = None if stage.backstage else await asyncio.to_thread(what_was_read, stage.presenter.show)
    if picture is None:
        return web.Response(status=204)
    return web.Response(body=await asyncio.to_thread(as_jpeg, picture, 75, 960), content_type="image/jpeg")


@routes.get("/remembered/{key}.jpg")
async def _remembered(request: web.Request) -> web.Response:
    """Or the card that is being asked about. One that has just gone has no picture."""
    stage = request.app[STAGE]
    deal = check.deal if (check := stage.check) else None
    for each in (*stage.performance.memory.known, deal and deal.question):
        if each and str(each.key) == request.match_info["key"]:
            return web.Response(body=each.jpeg, content_type="image/jpeg")
    return web.Response(status=204)


@routes.get(f"/{{name:{'|'.join(SHEETS)}}}.pdf")
async def _sheet(request: web.Request) -> web.Response:
    name, stage = request.match_info["name"], request.app[STAGE]
    setup = replace(stage.setup, method=rung_of(stage.setup.method, number_in(request, "rung")))
    paper = "letter" if request.query.get("paper") == "letter" else "a4"
    order = Order(setup, stage.choices.act, paper, random.randrange(1, SETS))
    try:
        pdf = await asyncio.to_thread(SHEETS[name], order)
    except FifthcardError as error:  # a person reads this one, and no script
        raise web.HTTPBadRequest(text=str(error)) from None
    saving = {"Content-Disposition": f'attachment; filename="fifthcard-{name}.pdf"'}
    return web.Response(body=pdf, content_type="application/pdf", headers=saving)


def _read_upload(content: bytes, setup: Setup, held_back: bool) -> dict[str, object]:
    try:
        picture = decode_picture(io.BytesIO(content))
    except PictureError as error:
        return unreadable(error).to_json()
    verdict = read_photo(picture, setup)
    cards = [] if verdict.refusal else [spelt(seen.card) for seen in verdict.cards if seen.card is not None]
    if cards and held_back:
        verdict = replace(verdict, hidden=None, coin=None, message="The cards have been read.")
    jpeg = base64.b64encode(as_jpeg(annotate(picture, verdict), 80, 1280)).decode()
    return verdict.to_json() | {"picture": f"data:image/jpeg;base64,{jpeg}", "row": cards}


@routes.post("/photo")
async def _photo(request: web.Request) -> web.Response:
    if (request.content_length or 0) > LARGEST_UPLOAD:
        message = "That file is over 50 MB. Save a smaller copy of the photo."
        return web.json_response({"message": message}, status=413)
    # The side on which a camera's rows start says nothing about a photo.
    stage, start = request.app[STAGE], read_option("start", request.query.get("start", "left"))
    setup = Setup(method=stage.setup.method, cards=stage.setup.cards, play=stage.setup.play, start=start)
    is_held_back = stage.holds_answers_back or "is-seen" in request.query
    return web.json_response(await asyncio.to_thread(_read_upload, await request.read(), setup, is_held_back))
