"""Lets the operator's page list the rounds that were kept, put a label right, pass one on or delete it."""

import asyncio
import io
import zipfile
from bisect import bisect_right
from pathlib import Path
from typing import Any, Literal

import msgspec
from aiohttp import web

from fifthcard.app.config.options import setup_from
from fifthcard.app.recording.folder import kept_rounds
from fifthcard.app.show.happenings import sent_only_from
from fifthcard.app.show.proof.row import End
from fifthcard.app.stage.messages import parsed
from fifthcard.app.stage.views.operator import deck_view
from fifthcard.app.stage.web import STAGE
from fifthcard.app.store import labels
from fifthcard.app.store.avi import load_pictures
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import BY_THE_OPERATOR, BY_THE_REVEAL, Fields, Label
from fifthcard.app.store.recordings import Journal, load_journal
from fifthcard.protocol import parse_cards
from fifthcard.protocol.cards import spelt

MOST_LISTED = 30

routes = web.RouteTableDef()


class _Correction(msgspec.Struct):
    change: Literal["cards", "reveal", "no-answer", "no-reveal", "no-keys", "keys"]
    cards: list[str | int] = []


def _journal(folder: Path, label: Label) -> Journal:
    if not (folder / label.file).exists():
        raise StoreError(f"{label.file} has gone from the folder. Put it back, or delete its label too.")
    if journal := load_journal(folder / label.file):
        return journal
    raise StoreError(f"{label.file} is only a video now. Its label is in labels.jsonl.")


def _round_view(folder: Path, label: Label) -> dict[str, Any]:
    try:
        journal = _journal(folder, label)
    except StoreError as error:
        return {"file": label.file, "problem": str(error)}
    cards = label.rounds[-1]["cards"] if label.rounds else None
    reveal = label.rounds[-1].get("reveal") if label.rounds else None
    rows = [event["row"] for event in journal.events if "row" in event]
    setup = setup_from(journal.options)
    end = sent_only_from(setup.method, cards, reveal) if cards and reveal is not None else None
    return {
        "file": label.file,
        **deck_view(setup),
        "is_backwards": end is End.OTHER,
        "cards": cards and [*map(spelt, cards)],
        "reveal": None if reveal is None else spelt(reveal),
        "seen": rows[-1] if rows else [],
        "labelled_by": label.labelled_by,
        "had_keys": any(step.command for step in journal.steps),
        "without_keys": label.keys == (),
    }


def _picture(folder: Path, label: Label) -> bytes:
    """Of the last row that was offered or named, which is the one that the page lists."""
    journal = _journal(folder, label)
    times = [each["at"] for each in journal.events if each["event"] == "refuse"]
    times += [each["at"] for each in journal.events if each["event"] in ("ready", "announce", "laid")]
    frames = journal.frame_times
    at = times[-1] + 0.001 if times else frames[2 * len(frames) // 3]
    return load_pictures(folder / label.file)[max(bisect_right(frames, at) - 1, 0)]


def _changes(folder: Path, label: Label, correction: _Correction) -> Fields:
    *earlier, last = label.written["rounds"] or [{}]
    match correction.change:
        case "cards":
            trick = setup_from(_journal(folder, label).options).method.decode(parse_cards(correction.cards))
            reveal = {"reveal": last["reveal"]} if "reveal" in last else {}
            return {"rounds": [{"cards": [*map(spelt, trick.row)], **reveal}], "labelled_by": BY_THE_OPERATOR}
        case "no-answer":
            return {"rounds": [], "labelled_by": BY_THE_OPERATOR}
        case "reveal" if last and correction.cards:
            last = {"cards": last["cards"], "reveal": correction.cards[0]}
            labelled_by = label.labelled_by if label.has_true_cards else BY_THE_REVEAL
            return {"rounds": [*earlier, last], "labelled_by": labelled_by}
        case "no-reveal" if last:
            return {"rounds": [*earlier, last | {"reveal": None}]}
        case "no-keys":
            return {"keys": []}
        case "keys":
            return {"keys": None}
    return {}


def _as_one_file(folder: Path, label: Label) -> bytes:
    """A ZIP, which `score` takes once it is unpacked. A messenger would compress a bare video again."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(label.file, (folder / label.file).read_bytes())
        archive.writestr(labels.FILE_NAME, labels.as_lines([label]))
    return content.getvalue()


def _listing(folder: Path) -> web.Response:
    kept = list(kept_rounds(folder).values())
    rounds = [_round_view(folder, label) for label in kept[:MOST_LISTED]]
    return web.json_response({"rounds": rounds, "count": len(kept)})


def _respond(request: web.Request, body: bytes, folder: Path) -> web.Response:
    """A page may name only a round that is listed, and not look through the disk."""
    if "file" not in request.match_info:
        return _listing(folder)
    if not (label := kept_rounds(folder).get(request.match_info["file"])):
        raise StoreError("That round has been deleted.")
    if request.method == "DELETE":
        labels.replace_label(folder, label.file, None)
        (folder / label.file).unlink(missing_ok=True)
    elif request.method == "PATCH":
        changes = _changes(folder, label, parsed(body, _Correction))
        labels.replace_label(folder, label.file, label.written | changes)
    elif request.match_info["kind"] == "jpg":
        return web.Response(body=_picture(folder, label), content_type="image/jpeg")
    else:
        saving = {"Content-Disposition": "attachment"}
        return web.Response(body=_as_one_file(folder, label), content_type="application/zip", headers=saving)
    return _listing(folder)


@routes.get("/kept")
@routes.get("/kept/{file}.{kind:jpg|zip}")
@routes.patch("/kept/{file}")
@routes.delete("/kept/{file}")
async def _kept(request: web.Request) -> web.Response:
    folder = request.app[STAGE].performance.recorder.folder
    try:
        return await asyncio.to_thread(_respond, request, await request.read(), folder)
    except ValueError as error:
        raise StoreError(str(error)) from None
    except OSError as error:
        raise StoreError(f"The rounds in {folder} cannot be changed or read ({error.strerror}).") from None
