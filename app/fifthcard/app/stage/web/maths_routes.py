"""Serves "Crack the code" and "Why it works". They keep nothing, so each answer follows from its address."""

import asyncio
from dataclasses import asdict

from aiohttp import web

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.practice.why import TOPICS
from fifthcard.app.stage.messages import View
from fifthcard.app.stage.web import STAGE, number_in
from fifthcard.protocol import Cheney, Trick
from fifthcard.protocol.cards import with_suit_signs
from fifthcard.protocol.cheney import cracking

MOST_ROUNDS = 200

routes = web.RouteTableDef()


def _code_view(method: Cheney, seed: int, shown: int, question: int) -> View:
    asked = cracking.rounds_to_predict(method, seed, question % MOST_ROUNDS + 1)[-1]
    working = method.naming(asked)
    return {
        "rounds": list(map(Trick.to_json, cracking.solved_rounds(method, seed, min(shown, MOST_ROUNDS)))),
        "rounds_for_hints": len(cracking.set_to_crack(method, seed)),
        "has_more": shown < MOST_ROUNDS,
        "question": asked.to_json(),
        "deck": list(map(str, method.deck_in_use)),
        "hints": {"suit": cracking.suit_hints(method), "card": cracking.rank_hints(method)},
        "working": [shipped_act().word(step.text, with_suit_signs) for step in working],
    }


@routes.get("/crack")
async def _crack(request: web.Request) -> web.Response:
    method = cracking.to_crack(request.app[STAGE].setup.method)
    seed, shown, question = (number_in(request, name) or 0 for name in ("seed", "shown", "question"))
    shown = max(shown, cracking.OPENING_ROUNDS)
    return web.json_response(await asyncio.to_thread(_code_view, method, seed, shown, question))


@routes.get("/why")
async def _why(request: web.Request) -> web.Response:
    page = min(max(number_in(request, "page") or 1, 1), len(TOPICS))
    convention = request.app[STAGE].setup.method.convention
    topic = TOPICS[page - 1](number_in(request, "value"), number_in(request, "seed") or 0, convention)
    return web.json_response(asdict(topic) | {"page": page, "pages": len(TOPICS)})
