"""Keeps announced, refused and stuck frames, with the reader's own guess at their labels."""

import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, Self

from fifthcard.app.config.files import write_atomically
from fifthcard.app.config.options import METHOD_OPTIONS
from fifthcard.app.config.setup import Setup, SetupError, Start
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.verdict import judge
from fifthcard.app.show.events import Event
from fifthcard.app.show.state import Look, ShowState
from fifthcard.protocol import Refusal

LABELS_VERSION = 1

_log = logging.getLogger(__name__)


def _label(look: Look, setup: Setup, start: Start) -> dict[str, Any]:
    """What the frame alone says. Peeks and leftovers are a matter of earlier frames, so it knows of none."""
    verdict = judge(look.table, setup.method, start)
    seen = verdict.to_json()
    cards = [card["card"] for card in seen["cards"]]
    label: dict[str, Any] = {
        "cards": [card for card in cards if card is not None],
        "layout": "scatter" if verdict.refusal in (Refusal.NOT_A_ROW, Refusal.TOO_MANY_CARDS) else "row",
        "face_down": verdict.face_down,
        "complete": None not in cards,
        "deck": "numbered" if setup.cards == "numbered" else "standard",
        "source": "recorded",
        "labelled_by": "reader",
        "start": start,
        "method": setup.method.name,
        "convention": asdict(setup.method.convention),
    }
    for option in METHOD_OPTIONS:
        if value := getattr(setup.method, option.replace("-", "_"), None):
            label["convention"][option] = value
    return label | {name: seen[name] for name in ("hidden", "coin", "refusal") if seen[name] is not None}


class Recorder:
    """Writes in the background, so that a slow or full disk never stops the show."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Pictures cannot be saved in {folder} ({error.strerror}). Choose another folder."
            ) from None
        self._folder = folder
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._failing = self._holdup_kept = False

    def note(self, events: list[Event], show: ShowState) -> None:
        kinds = [event.event for event in events if event.event in ("announce", "refuse")]
        if show.stuck and not (kinds or self._holdup_kept):
            kinds = ["stuck"]
        self._holdup_kept = show.holdup is not None and (self._holdup_kept or bool(kinds))
        for kind in kinds:
            if show.look and not show.camera_fault:
                self._writer.submit(
                    self._write, kind, show.look, _label(show.look, show.setup, show.direction.start)
                )

    def _write(self, kind: str, look: Look, label: dict[str, Any]) -> None:
        stamp, labels = time.strftime("%Y%m%d-%H%M%S"), self._folder / "labels.jsonl"
        try:
            path = next(
                path for n in count(1) if not (path := self._folder / f"{stamp}-{n:03}-{kind}.jpg").exists()
            )
            earlier = labels.read_bytes() if labels.exists() else b""
            line = json.dumps({"version": LABELS_VERSION, "file": path.name, **label}).encode()
            write_atomically(path, as_jpeg(look.picture_bgr, 95))
            write_atomically(
                labels, earlier + (b"\n" if earlier and not earlier.endswith(b"\n") else b"") + line + b"\n"
            )
            self._failing = False
        except OSError as error:
            if not self._failing:
                _log.warning(
                    "Pictures are not being saved in %s (%s). The show goes on.", self._folder, error.strerror
                )
            self._failing = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown()
