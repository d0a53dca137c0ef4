"""Lets the operator's page list the rounds that were kept, put a label right, pass one on or delete it."""

import asyncio
from bisect import bisect_right
from pathlib import Path
from typing import Any, Literal

import msgspec
from aiohttp import web

from fifthcard.app.config.options import setup_from
from fifthcard.app.recording.folder import as_one_file, delete_round, kept_round, kept_rounds
from fifthcard.app.show.happenings import sent_only_from
from fifthcard.app.show.proof.row import End
from fifthcard.app.stage.messages import parsed
from fifthcard.app.stage.views.operator import deck_view
from fifthcard.app.stage.web import STAGE
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.labels import BY_THE_OPERATOR, BY_THE_REVEAL, Label, label_of, replace_label
from fifthcard.app.store.recordings import Journal, load_journal, load_pictures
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
    last = label.rounds[-1] if label.rounds else None
    rows = [event["row"] for event in journal.events if "row" in event]
    setup = setup_from(journal.options)
    is_backwards = (
        last
        and last.reveal is not None
        and sent_only_from(setup.method, last.cards, last.reveal) is End.OTHER
    )
    return {
        "file": label.file,
        **deck_view(setup),
        "is_backwards": bool(is_backwards),
        "cards": last and [*map(spelt, last.cards)],
        "reveal": None if last is None or last.reveal is None else spelt(last.reveal),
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


def _corrected(folder: Path, label: Label, correction: _Correction) -> Label:
    written = dict(label.written)
    *earlier, last = written["rounds"] or [{}]
    match correction.change:
        case "cards":
            trick = setup_from(_journal(folder, label).options).method.decode(parse_cards(correction.cards))
            reveal = {"reveal": last["reveal"]} if "reveal" in last else {}
            written["rounds"] = [{"cards": [*map(spelt, trick.row)], **reveal}]
        case "reveal" if last and correction.cards:
            written["rounds"] = [*earlier, {"cards": last["cards"], "reveal": correction.cards[0]}]
            return label_of(
                written | {"labelled_by": label.labelled_by if label.has_true_cards else BY_THE_REVEAL}
            )
        case "no-answer":
            written["rounds"] = []
        case "no-reveal" if last:
            return label_of(written | {"rounds": [*earlier, last | {"reveal": None}]})
        case "no-keys":
            return label_of(written | {"keys": []})
        case "keys":
            return label_of({name: value for name, value in written.items() if name != "keys"})
    return label_of(written | {"labelled_by": BY_THE_OPERATOR})


def _listing(folder: Path) -> web.Response:
    labels = kept_rounds(folder)
    rounds = [_round_view(folder, label) for label in labels[:MOST_LISTED]]
    return web.json_response({"rounds": rounds, "count": len(labels)})


def _respond(request: web.Request, body: bytes, folder: Path) -> web.Response:
    """A page may name only a round that is listed, and not look through the disk."""
    if "file" not in request.match_info:
        return _listing(folder)
    label = kept_round(folder, request.match_info["file"])
    if request.method == "DELETE":
        delete_round(folder, label)
    elif request.method == "PATCH":
        replace_label(folder, label.file, _corrected(folder, label, parsed(body, _Correction)))
    elif request.match_info["kind"] == "jpg":
        return web.Response(body=_picture(folder, label), content_type="image/jpeg")
    else:
        saving = {"Content-Disposition": "attachment"}
        return web.Response(body=as_one_file(folder, label), content_type="application/zip", headers=saving)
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
