"""The single frames that are worth keeping: those that are announced, refused, counted or stuck."""

from dataclasses import replace
from pathlib import Path

from fifthcard.app.config.options import convention_of
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.photos import judge
from fifthcard.app.recording.folder import SOURCE, add_file
from fifthcard.app.recording.rounds import REFUSALS
from fifthcard.app.show.events import Counted, ShowEvent
from fifthcard.app.show.learning import places_of
from fifthcard.app.show.phases import Named
from fifthcard.app.show.proof.row import side_behind
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.app.store.labels import BY_THE_OPERATOR, BY_THE_READER, Fields
from fifthcard.protocol import Refusal, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.vision.table import Doubt, Table

_KINDS: dict[type, str] = {Named: "announce", Counted: "count", **dict.fromkeys(REFUSALS, "refuse")}


class Stills:
    def __init__(self) -> None:
        self._has_the_holdup = False

    def due(self, happened: list[ShowEvent], show: ShowState) -> list[str]:
        """What to call each. One is enough for a row that is held up."""
        kinds = [_KINDS[type(each)] for each in happened if type(each) in _KINDS and each != Counted(())]
        if show.stuck and not (kinds or self._has_the_holdup):
            kinds = ["stuck"]
        self._has_the_holdup = show.is_held_up and (self._has_the_holdup or bool({*kinds} - {"count"}))
        return kinds


def _readers_label(table: Table, show: ShowState) -> Fields:
    """What the frame alone says. Peeks and leftovers are a matter of earlier frames, so it knows of none."""
    seen = judge(table, replace(show.setup, play="magician"), show.shown_from).to_json()
    cards = [card["card"] for card in seen["cards"]]
    return {
        "cards": [card for card in cards if card is not None],
        "layout": "scatter" if seen["refusal"] in (Refusal.NOT_A_ROW, Refusal.TOO_MANY_CARDS) else "row",
        "complete": None not in cards,
        **{name: seen[name] for name in ("face_down", "hidden", "coin", "refusal") if seen[name] is not None},
        "labelled_by": BY_THE_READER,
        "start": show.shown_from,
    }


def _operators_label(table: Table, typed: Trick) -> Fields:
    """Nothing, unless the frame shows that row, and no other face."""
    # A card that was misread is one more that could not be read.
    cards = (each if each.card in typed.row else replace(each, doubt=Doubt.UNCLEAR) for each in table.cards)
    places = places_of(typed.row, replace(table, cards=tuple(cards)))
    if places is None or len(table.cards) > len(typed.row):
        return {}
    start = side_behind(places[-1].centre - places[0].centre or 1, table.mirrored)
    facts = {"cards": [*map(spelt, typed.row)], "hidden": spelt(typed.hidden)}
    return {**facts, "labelled_by": BY_THE_OPERATOR, "start": start}


def save_still(folder: Path, kind: str, read: LastRead, show: ShowState) -> None:
    if kind == "announce" and isinstance(show.phase, Named) and show.phase.answer.is_typed:
        label = _operators_label(read.table, show.phase.answer.trick)
    else:
        label = _readers_label(read.table, show)
    if label:
        label |= {"deck": "numbered" if show.setup.cards == "numbered" else "standard", "source": SOURCE}
        label |= {"method": show.setup.method.name, "convention": convention_of(show.setup.method)}
        add_file(folder, f"-{kind}.jpg", as_jpeg(read.picture_bgr, 95), label)
