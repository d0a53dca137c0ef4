"""One page, with nothing beside it, on which a person can step through a recording or a video."""

import base64
import json
from pathlib import Path
from string import Template
from typing import Any

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.verdict import outline_of, seen_card
from fifthcard.app.show.engine import Turn
from fifthcard.app.show.proof.missing import Condition
from fifthcard.app.store.labels import Label
from fifthcard.app.store.recordings import Step
from fifthcard.app.words.events import Event, worded
from fifthcard.app.words.snapshot import snapshot_of
from fifthcard.app.words.status import reveal_status
from fifthcard.protocol.cards import listed
from fifthcard.vision.geometry import as_points
from fifthcard.vision.sources.frames import Frame, Gap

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
    rounds = [
        listed(each.cards) + ("" if each.reveal is None else f", with {each.reveal} turned up")
        for each in (label and label.rounds) or ()
    ]
    return f"Its label has {'; then '.join(rounds) or 'no card named'}." if label else "It has no label."


def _in_words(event: Event) -> str:
    about = ". ".join(filter(None, (listed(event.row or ()), event.message)))
    return f"{event.event}: {about}" if about else event.event


class ReplayPage:
    def __init__(self) -> None:
        self._moments: list[dict[str, Any]] = []
        self._said: object = None
        self._bytes, self._passed, self._stride = 0, 0, 1

    @property
    def is_empty(self) -> bool:
        return not self._moments

    def add(self, turn: Turn) -> None:
        show, given = turn.state, turn.given
        news = [_in_words(event) for event in worded(turn.happened, show, shipped_act())]
        if not isinstance(given, Frame | Gap) and (key := Step.of_key(show.at, given)):
            news.insert(0, f"key: {key.what} {' '.join(map(str, key.cards))}".rstrip())
        if show.last_read is None or not (news or show.last_read is not turn.before.last_read):
            return
        seen, picture, table = snapshot_of(show), show.last_read.picture_bgr, show.last_read.table
        status = (not show.stuck and reveal_status(show)) or seen.status
        is_a_change, self._said, self._passed = bool(news) or status != self._said, status, self._passed + 1
        if not is_a_change and self._passed % self._stride:
            return
        jpeg = base64.b64encode(as_jpeg(picture, 70, WIDTH_PX)).decode()
        self._bytes += len(jpeg)
        self._moments.append(
            {
                "at": show.at,
                "picture": jpeg,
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
                "is_a_change": is_a_change,
            }
        )
        if self._bytes > MOST_BYTES:
            self._thin()

    def _thin(self) -> None:
        """Only the moments of events and keys are sure to stay."""
        self._stride *= 2
        plain = [each for each in self._moments if not each["is_a_change"]]
        if 4 * len(plain) < len(self._moments):
            plain = [each for each in self._moments if not each["news"]]
        dropped = {id(each) for each in plain[1::2]}
        self._moments = [each for each in self._moments if id(each) not in dropped]
        self._bytes = sum(len(each["picture"]) for each in self._moments)

    def html(self, name: str, notes: list[str], setup: Setup, label: Label | None) -> bytes:
        conditions = [Condition.ROW, Condition.CUE] if setup.one_by_one else list(Condition)
        about = f"{_CUES[setup.cue]} {_expected(label)}"
        replay = {
            "name": name,
            "about": about,
            "notes": notes,
            "conditions": conditions,
            "moments": self._moments,
        }
        page, style, script = (
            (PARTS / file).read_text(encoding="utf-8") for file in ("index.html", "replay.css", "replay.js")
        )
        # With no "<" in it, no name or message can end its element.
        data = json.dumps(replay).replace("<", "\\u003c")
        return Template(page).substitute(style=style, script=script, data=data).encode()
