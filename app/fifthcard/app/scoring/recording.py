"""Keeps announced, refused and stuck frames, with the reader's own guess at their labels."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

from fifthcard.app.config.setup import Setup, SetupError
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.verdict import judge
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.app.store.files import StoreError, write_atomically
from fifthcard.app.store.labels import add_label, readers_own_label
from fifthcard.app.words.events import Event

_log = logging.getLogger(__name__)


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
        self._holdup_kept = show.is_held_up and (self._holdup_kept or bool(kinds))
        for kind in kinds:
            if show.last_read and not show.camera_fault:
                self._writer.submit(
                    self._write, kind, show.last_read, replace(show.setup, start=show.shown_from)
                )

    def _write(self, kind: str, look: LastRead, setup: Setup) -> None:
        # What the frame alone says. Peeks and leftovers are a matter of earlier frames, so it knows of none.
        verdict, stamp = (
            judge(look.table, setup.method, setup.start or "left"),
            time.strftime("%Y%m%d-%H%M%S"),
        )
        try:
            path = next(
                path for n in count(1) if not (path := self._folder / f"{stamp}-{n:03}-{kind}.jpg").exists()
            )
            write_atomically(path, as_jpeg(look.picture_bgr, 95))
            add_label(self._folder, readers_own_label(path.name, verdict, setup))
            self._failing = False
        except (OSError, StoreError) as error:
            if not self._failing:
                cause = error.strerror if isinstance(error, OSError) else error
                _log.warning(
                    "Pictures are not being saved in %s (%s). The show goes on.", self._folder, cause
                )
            self._failing = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown()
