"""The single frames that are worth keeping: those that are announced, refused, counted or stuck."""

from pathlib import Path

from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.recording.folder import add_file
from fifthcard.app.recording.rounds import REFUSALS
from fifthcard.app.recording.truth import operators_label, readers_label
from fifthcard.app.show import events
from fifthcard.app.show.phases import Named
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.app.store.files import write_atomically

_KINDS: dict[type, str] = {Named: "announce", events.Counted: "count", **dict.fromkeys(REFUSALS, "refuse")}


class Stills:
    def __init__(self) -> None:
        self._has_the_holdup = False

    def due(self, happened: list[events.ShowEvent], show: ShowState) -> list[str]:
        """What to call each. One is enough for a row that is held up."""
        kinds = [
            _KINDS[type(each)] for each in happened if type(each) in _KINDS and each != events.Counted(())
        ]
        if show.stuck and not (kinds or self._has_the_holdup):
            kinds = ["stuck"]
        self._has_the_holdup = show.is_held_up and (self._has_the_holdup or bool({*kinds} - {"count"}))
        return kinds


def save_still(folder: Path, kind: str, read: LastRead, show: ShowState) -> None:
    if kind == "announce" and isinstance(show.phase, Named) and show.phase.answer.is_typed:
        label = operators_label(read.table, show.setup, show.phase.answer.trick)
    else:
        label = readers_label(read.table, show.setup, show.shown_from)
    if label:
        add_file(
            folder, f"{kind}.jpg", lambda path: write_atomically(path, as_jpeg(read.picture_bgr, 95)), label
        )
