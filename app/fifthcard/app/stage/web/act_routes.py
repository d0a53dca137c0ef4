"""Lets the operator's page choose an act, reword, rename or delete it, and record its clips."""

from functools import partial
from pathlib import Path
from secrets import token_hex

from aiohttp import web

from fifthcard.app.act.act import Act, ActError
from fifthcard.app.act.loading import LANGUAGES, SHIPPED, shipped_act
from fifthcard.app.act.sounds import as_wav
from fifthcard.app.config.options import Options
from fifthcard.app.speech.lines import FANFARE, script
from fifthcard.app.stage.messages import View, parsed
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.web import number_in
from fifthcard.app.store import acts


def _choices(act: Act) -> dict[str, str]:
    """Names, by language or path. A page may choose only among these, not look through the disk."""
    own = {*acts.acts_folder().glob("[!.]*.toml"), *([act.path] if act.path else [])}
    return LANGUAGES | {str(path): f"Your own: {path.stem}" for path in sorted(own)}


def _make_change(act: Act, request: web.Request, body: bytes) -> Options:
    """Gives the options of the act that is to be played next."""
    match request.method, request.match_info:
        case "PUT", {"line": line}:
            path = acts.reword(act, line, parsed(body, View).get("words"))
        case "POST", {"clip": _}:
            path = acts.restore_clip(act, _clip_in(request))
        case method, {"clip": _}:
            wav = as_wav(body, number_in(request, "rate") or 0) if method == "PUT" else None
            path = acts.keep_clip(act, _clip_in(request), wav)
        case "PATCH", _:
            path = acts.rename(act, parsed(body, View).get("name"))
        case "DELETE", _:
            acts.delete(act)
            return {"language": act.language if act.language in LANGUAGES else "en"}
        case _:
            if (key := str(parsed(body, View).get("key"))) not in _choices(act):
                raise ActError("There is no such act. Choose one from the list.")
            return {"language": key} if key in LANGUAGES else {"act": Path(key)}
    # A language that was chosen over the file's own stays in force.
    is_overruled = act.language != acts.open_act(path).language and act.language in LANGUAGES
    return {"act": path, "language": act.language} if is_overruled else {"act": path}


def _clip_in(request: web.Request) -> str:
    if (name := request.match_info["clip"]) not in shipped_act().clips:
        raise web.HTTPNotFound(text="There is no such clip.")
    return name


class ActRoutes:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._act = stage, stage.choices.act
        """The newest. The stage takes a frame's time to catch up, and the next change may not wait."""
        self._identity = token_hex(4)
        """New whenever another act is chosen, so that a change which was meant for the last is refused."""
        self.routes = [
            web.get("/act", self._describe),
            web.get("/voice/{clip}", self._clip),
            *(web.route(method, "/act", self._change) for method in ("PUT", "PATCH", "DELETE")),
            web.put("/act/{line}", self._change),
            *(web.route(method, "/voice/{clip}", self._change) for method in ("PUT", "DELETE")),
            web.post("/voice/{clip}/undo", self._change),
        ]

    async def _describe(self, _: web.Request) -> web.Response:
        act = self._act
        earlier = acts.earlier_clips(act.path) if act.path else {}
        clips = [
            {
                "name": name,
                "words": words,
                "own": not act.clips[name].is_relative_to(SHIPPED),
                "has_earlier": name in earlier,
            }
            for name, words in (script(act) | {FANFARE: "(the fanfare)"}).items()
        ]
        view = {
            "identity": self._identity,
            "choices": [{"key": key, "name": name} for key, name in _choices(act).items()],
            "chosen": str(act.path or act.language),
            "path": act.path and str(act.path),
            "name": act.path.stem if act.path and act.path.parent == acts.acts_folder() else None,
            "lines": dict(act.lines),
            "clips": clips,
        }
        return web.json_response(view)

    async def _clip(self, request: web.Request) -> web.StreamResponse:
        path = self._act.clips[_clip_in(request)]
        return web.FileResponse(path, headers={"Content-Type": acts.CLIP_TYPES[path.suffix.lower()]})

    async def _change(self, request: web.Request) -> web.Response:
        body, act = await request.read(), self._act  # another act may be chosen while it comes
        if request.query.get("act", self._identity) != self._identity:
            raise ActError("Another act has been chosen meanwhile, so that was not saved.")
        options = _make_change(act, request, body)
        self._act = acts.act_from(options)
        is_chosen = request.path == "/act" and request.method != "PATCH"
        if is_chosen and (act.path or act.language) != (self._act.path or self._act.language):
            self._identity = token_hex(4)
        self._stage.send(partial(self._stage.choose_act, self._act, options))
        return await self._describe(request)
