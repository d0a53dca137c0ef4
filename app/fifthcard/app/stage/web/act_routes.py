"""Lets the operator's page choose an act, reword, rename or delete it, and record its clips."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any

from aiohttp import web

from fifthcard.app.act.act import Act, ActError
from fifthcard.app.act.loading import LANGUAGES, SHIPPED, shipped_act
from fifthcard.app.act.sounds import as_wav
from fifthcard.app.config.options import Options
from fifthcard.app.speech.lines import FANFARE, script
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.messages import parsed
from fifthcard.app.store.act_editing import (
    acts_folder,
    delete,
    earlier_clips,
    is_in_acts_folder,
    keep_clip,
    rename,
    restore_clip,
    reword,
)
from fifthcard.app.store.acts import ActFile, act_from
from fifthcard.protocol.errors import FifthcardError

CLIP_TYPES = {".mp3": "audio/mpeg", ".wav": "audio/wav"}
NO_PAGE = -1


def _choices(act: Act) -> dict[str, tuple[str, Options]]:
    """The name and options of each act. A page may choose only among these, not look through the disk."""
    own = {*acts_folder().glob("[!.]*.toml"), *([act.path] if act.path else [])}
    return {language: (name, {"language": language}) for language, name in LANGUAGES.items()} | {
        str(path): (f"Your own: {path.stem}", {"act": path}) for path in sorted(own)
    }


def _key_of(act: Act) -> str:
    return str(act.path or act.language)


def _act_view(act: Act) -> dict[str, Any]:
    earlier = earlier_clips(act.path) if act.path else {}
    return {
        "choices": [{"key": key, "name": name} for key, (name, _) in _choices(act).items()],
        "chosen": _key_of(act),
        "path": act.path and str(act.path),
        "name": act.path.stem if act.path and is_in_acts_folder(act) else None,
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


async def _fields(request: web.Request) -> dict[str, Any]:
    return parsed(await request.read(), dict[str, Any])


class ActRoutes:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._act = director.state.act
        """The newest. The director takes a frame's time to catch up, and the next change may not wait."""
        self._identity = token_hex(4)
        """New whenever another act is chosen, so that a change which was meant for the last is refused."""

    def add_to(self, router: web.UrlDispatcher) -> None:
        router.add_get("/act", self._describe)
        router.add_put("/act", self._changing(self._choose))
        router.add_patch("/act", self._changing(self._rename))
        router.add_delete("/act", self._changing(self._delete))
        router.add_put("/act/{line}", self._changing(self._reword))
        router.add_get("/voice/{clip}", self._clip)
        router.add_post("/voice/{clip}/undo", self._changing(self._restore))
        for method in ("PUT", "DELETE"):
            router.add_route(method, "/voice/{clip}", self._changing(self._record))

    async def _describe(self, _: web.Request) -> web.Response:
        return web.json_response(_act_view(self._act) | {"identity": self._identity})

    def _clip_in(self, request: web.Request) -> str:
        if (name := request.match_info["clip"]) not in shipped_act().clips:
            raise web.HTTPNotFound(text="There is no such clip.")
        return name

    async def _clip(self, request: web.Request) -> web.StreamResponse:
        path = self._act.clips[self._clip_in(request)]
        return web.FileResponse(path, headers={"Content-Type": CLIP_TYPES[path.suffix.lower()]})

    def _changing(
        self, change: Callable[[web.Request], Awaitable[Options]]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            try:
                await request.read()  # another act may be chosen while it comes
                if request.query.get("act", self._identity) != self._identity:
                    raise ActError("Another act has been chosen meanwhile, so that was not saved.")
                options = await change(request)
                before, self._act = self._act, act_from(options)
                if change in (self._choose, self._delete) and _key_of(before) != _key_of(self._act):
                    self._identity = token_hex(4)
            except FifthcardError as error:
                return web.json_response({"message": str(error)}, status=400)
            self._director.send(NO_PAGE, partial(self._director.choices.choose_act, self._act, options))
            return await self._describe(request)

        return handle

    def _edited(self, path: Path) -> Options:
        """A language that was chosen over the file's own stays in force."""
        overruled = self._act.language != ActFile(path).language and self._act.language in LANGUAGES
        return {"act": path} | ({"language": self._act.language} if overruled else {})

    async def _choose(self, request: web.Request) -> Options:
        choice = _choices(self._act).get(str((await _fields(request)).get("key")))
        if choice is None:
            raise ActError("There is no such act. Choose one from the list.")
        return choice[1]

    async def _rename(self, request: web.Request) -> Options:
        return self._edited(rename(self._act, (await _fields(request)).get("name")))

    async def _delete(self, _: web.Request) -> Options:
        delete(self._act)
        return {"language": self._act.language if self._act.language in LANGUAGES else "en"}

    async def _reword(self, request: web.Request) -> Options:
        words = (await _fields(request)).get("words")
        return self._edited(reword(self._act, request.match_info["line"], words))

    async def _record(self, request: web.Request) -> Options:
        rate = request.query.get("rate", "")
        wav = None
        if request.method == "PUT":
            wav = as_wav(await request.read(), int(rate) if rate.isdecimal() and len(rate) < 7 else 0)
        return self._edited(keep_clip(self._act, self._clip_in(request), wav))

    async def _restore(self, request: web.Request) -> Options:
        return self._edited(restore_clip(self._act, self._clip_in(request)))
