"""One page, with nothing beside it, on which a person can step through a recording or a video."""

import base64
import json
from pathlib import Path
from string import Template
from typing import Any

from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.verdict import outline_of, seen_card
from fifthcard.app.recording.playback import Playback
from fifthcard.app.show.proof.missing import Condition
from fifthcard.app.store.labels import Label
from fifthcard.app.store.recordings import Step
from fifthcard.app.words.events import Event
from fifthcard.app.words.snapshot import snapshot_of
from fifthcard.app.words.status import reveal_status
from fifthcard.protocol.cards import listed
from fifthcard.vision.geometry import as_points
from fifthcard.vision.sources.frames import Frame, Gap, SourceError

PARTS = Path(__file__).parent / "replay"
WIDTH_PX = 960
MOST_BYTES = 30_000_000
"""Of pictures. Beyond it, those of moments at which nothing changed are thinned out."""
_CUES = {
    "card": "The cue is the cue card, or a key.",
    True: "The cue is a key.",
    False: "It waits for no cue.",
}


def _expected(label: Label | None) -> str:
    if label is None:
        return "It has no label."
    rounds = [
        listed(each["cards"]) + ("" if each.get("reveal") is None else f", with {each['reveal']} turned up")
        for each in label.rounds or ()
    ]
    return f"Its label has {'; then '.join(rounds) or 'no card named'}."


def _in_words(event: Event) -> str:
    about = ". ".join(filter(None, (listed(event.row or ()), event.message)))
    return f"{event.event}: {about}" if about else event.event


def _thin(moments: list[dict[str, Any]]) -> None:
    """What leaves the shortest gap goes first. Only the moments of events and keys are sure to stay."""

    def worth(number: int) -> tuple[bool, float]:
        return moments[number]["is_a_change"], moments[number + 1]["at"] - moments[number - 1]["at"]

    while sum(len(each["picture"]) for each in moments) > MOST_BYTES:
        if not (spare := [number for number in range(1, len(moments) - 1) if not moments[number]["news"]]):
            return
        del moments[min(spare, key=worth)]


def _moments(playback: Playback) -> list[dict[str, Any]]:
    moments: list[dict[str, Any]] = []
    for turn, events in playback.play():
        show, given = turn.state, turn.given
        news = [_in_words(event) for event in events]
        if not isinstance(given, Frame | Gap) and (key := Step.of_key(show.at, given)):
            news.insert(0, f"key: {key.what} {' '.join(map(str, key.cards))}".rstrip())
        if show.last_read is None or not (news or show.last_read is not turn.before.last_read):
            continue
        seen, picture, table = snapshot_of(show), show.last_read.picture_bgr, show.last_read.table
        status = (not show.stuck and reveal_status(show)) or seen.status
        moment = {
            "at": show.at,
            "picture": base64.b64encode(as_jpeg(picture, 70, WIDTH_PX)).decode(),
            "size": picture.shape[1::-1],
            "cards": [seen_card(each).to_json() for each in (*table.cards, *table.fragments)],
            "leftovers": [*map(str, seen.leftovers)],
            "row": [*map(str, seen.row)] if show.game.on_show or show.settled_start else [],
            "backs": [outline_of(each.corners) for each in table.backs],
            "fifth_places": [outline_of(as_points(each.corners)) for each in show.fifth_places],
            "phase": seen.phase,
            "lacks": seen.missing and seen.missing.condition,
            "status": status,
            "news": news,
            "is_a_change": bool(news) or not moments or status != moments[-1]["status"],
        }
        moments.append(moment)
        _thin(moments)
    return moments


def replay_page(playback: Playback, name: str, label: Label | None) -> bytes:
    """Raises `SourceError` if not even one frame can be played."""
    if not (moments := _moments(playback)) and playback.fault:
        raise SourceError(playback.fault)
    replay = {
        "name": name,
        "about": f"{_CUES[playback.setup.cue]} {_expected(label)}",
        "notes": [note for note in (playback.fault, playback.difference) if note],
        "conditions": [Condition.ROW, Condition.CUE] if playback.setup.one_by_one else list(Condition),
        "moments": moments,
    }
    page, style, script = (
        (PARTS / file).read_text(encoding="utf-8") for file in ("index.html", "replay.css", "replay.js")
    )
    # With no "<" in it, no name or message can end its element.
    data = json.dumps(replay).replace("<", "\\u003c")
    return Template(page).substitute(style=style, script=script, data=data).encode()
