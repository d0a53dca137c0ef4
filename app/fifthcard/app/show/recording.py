"""Keeps announced and refused frames, with the reader's own guess at their labels."""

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
from fifthcard.app.config.setup import Setup, SetupError
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Event
from fifthcard.protocol import Refusal
from fifthcard.vision.geometry import Image

LABELS_VERSION = 1

_log = logging.getLogger(__name__)


def _label(verdict: Verdict, setup: Setup) -> dict[str, Any]:
    """What the frame alone says. A peek is a matter of earlier frames, so it is not in the label."""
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
        "start": setup.start,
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
        self._failing = False

    def note(self, event: Event, engine: Engine) -> None:
        snapshot, picture = engine.rounds.snapshot, engine.watched_bgr
        if event.event in ("announce", "refuse") and picture is not None and not snapshot.camera_fault:
            self._writer.submit(
                self._write, event.event, picture, _label(snapshot.verdict, engine.rounds.setup)
            )

    def _write(self, kind: str, picture_bgr: Image, label: dict[str, Any]) -> None:
        stamp, labels = time.strftime("%Y%m%d-%H%M%S"), self._folder / "labels.jsonl"
        try:
            path = next(
                path for n in count(1) if not (path := self._folder / f"{stamp}-{n:03}-{kind}.jpg").exists()
            )
            earlier = labels.read_bytes() if labels.exists() else b""
            line = json.dumps({"version": LABELS_VERSION, "file": path.name, **label}).encode()
            write_atomically(path, as_jpeg(picture_bgr, 95))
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
