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
from fifthcard.app.store import act_editing
from fifthcard.app.store.acts import ActFile, act_from

CLIP_TYPES = {".mp3": "audio/mpeg", ".wav": "audio/wav"}


def _choices(act: Act) -> dict[str, tuple[str, Options]]:
    """The name and options of each act. A page may choose only among these, not look through the disk."""
    own = {*act_editing.acts_folder().glob("[!.]*.toml"), *([act.path] if act.path else [])}
    return {language: (name, {"language": language}) for language, name in LANGUAGES.items()} | {
        str(path): (f"Your own: {path.stem}", {"act": path}) for path in sorted(own)
    }


def _key_of(act: Act) -> str:
    return str(act.path or act.language)


def _act_view(act: Act) -> View:
    earlier = act_editing.earlier_clips(act.path) if act.path else {}
    return {
        "choices": [{"key": key, "name": name} for key, (name, _) in _choices(act).items()],
        "chosen": _key_of(act),
        "path": act.path and str(act.path),
        "name": act.path.stem if act.path and act_editing.is_in_acts_folder(act) else None,
        "lines": dict(act.lines),
        "clips": [
            {
                "name": name,
                "words": words,
                "own": not act.clips[name].is_relative_to(SHIPPED),
                "has_earlier": name in earlier,
            }
            for name, words in (script(act) | {FANFARE: "(the fanfare)"}).items()
        ],
    }


def _replaced(act: Act, request: web.Request, body: bytes) -> Options:
    if request.method == "DELETE":
        act_editing.delete(act)
        return {"language": act.language if act.language in LANGUAGES else "en"}
    if choice := _choices(act).get(str(parsed(body, View).get("key"))):
        return choice[1]
    raise ActError("There is no such act. Choose one from the list.")


def _edited(act: Act, request: web.Request, body: bytes) -> Path:
    if request.method == "PATCH":
        return act_editing.rename(act, parsed(body, View).get("name"))
    if line := request.match_info.get("line"):
        return act_editing.reword(act, line, parsed(body, View).get("words"))
    if request.method == "POST":
        return act_editing.restore_clip(act, _clip_in(request))
    wav = as_wav(body, number_in(request, "rate") or 0) if request.method == "PUT" else None
    return act_editing.keep_clip(act, _clip_in(request), wav)


def _playing(act: Act, path: Path) -> Options:
    """A language that was chosen over the file's own stays in force."""
    overruled = act.language != ActFile(path).language and act.language in LANGUAGES
    return {"act": path} | ({"language": act.language} if overruled else {})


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
        return web.json_response(_act_view(self._act) | {"identity": self._identity})

    async def _clip(self, request: web.Request) -> web.StreamResponse:
        path = self._act.clips[_clip_in(request)]
        return web.FileResponse(path, headers={"Content-Type": CLIP_TYPES[path.suffix.lower()]})

    async def _change(self, request: web.Request) -> web.Response:
        body, act = await request.read(), self._act  # another act may be chosen while it comes
        if request.query.get("act", self._identity) != self._identity:
            raise ActError("Another act has been chosen meanwhile, so that was not saved.")
        is_replaced = request.path == "/act" and request.method != "PATCH"
        options = _replaced(act, request, body) if is_replaced else _playing(act, _edited(act, request, body))
        self._act = act_from(options)
        if is_replaced and _key_of(act) != _key_of(self._act):
            self._identity = token_hex(4)
        self._stage.send(partial(self._stage.choose_act, self._act, options))
        return await self._describe(request)
