"""Saves rounds and stills. Each label has the truth where someone has given it, and says whose word it is."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from fifthcard.app.config.options import convention_of, settings_of
from fifthcard.app.reading.annotate import as_jpeg
from fifthcard.app.reading.photos import judge
from fifthcard.app.recording.compression import within_limit
from fifthcard.app.recording.rounds import Moment
from fifthcard.app.show.learning import places_of
from fifthcard.app.show.phases import Answer, Laid, Named, Revealed
from fifthcard.app.show.proof.row import side_behind
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.app.store import labels
from fifthcard.app.store.files import write_atomically
from fifthcard.app.store.labels import BY_THE_OPERATOR, BY_THE_READER, BY_THE_REVEAL, Fields, Label
from fifthcard.app.store.recordings import Journal, packed
from fifthcard.protocol import Refusal, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.vision.table import Doubt, Table

SOURCE = "recorded"
_ENDING = "-round.avi"


def _add_file(folder: Path, ending: str, content: bytes, fields: Fields) -> Fields:
    """Writes the file and its label, or neither. Returns the label."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{number:03}{ending}"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # the name is taken at once, since another show may be saving here
            break
    try:
        write_atomically(path, content)
        labels.add_label(folder, label := {"file": path.name, **fields})
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return label


def kept_rounds(folder: Path) -> dict[str, Label]:
    """By their files, the newest first. The user's own videos are not among them."""
    ours = [each for each in labels.labels_in(folder) if each.file.endswith(_ENDING) and "/" not in each.file]
    return {each.file: each for each in reversed(ours)}


def _recording(moments: list[Moment]) -> bytes:
    frames = [each.frame for each in moments if each.frame]
    journal = Journal(
        version=1,
        settings=settings_of(frames[0].setup),
        before=frames[0].before,
        deck=frames[0].deck,
        steps=tuple(each.step for each in moments),
        events=tuple(event for each in moments[1:] for event in each.events),
    )
    jpegs = within_limit([each.jpeg.result() for each in frames], moments[-1].step.at - moments[0].step.at)
    return packed(journal, jpegs, [each.table for each in frames])


def _rounds_label(moments: list[Moment]) -> Fields:
    rounds: list[Fields] = []
    labelled_by = BY_THE_READER
    for event in (event for each in moments for event in each.happened):
        match event:
            case Named(Answer(trick, is_typed=is_typed)):
                reveal = rounds.pop().get("reveal") if is_typed and rounds else None
                rounds.append({"cards": [*map(spelt, trick.row)], "hidden": spelt(trick.hidden)})
                if reveal not in (None, *rounds[-1]["cards"]):
                    rounds[-1]["reveal"] = reveal
                labelled_by = BY_THE_OPERATOR if is_typed else labelled_by
            case Laid(answer):
                rounds.append({"cards": [*map(spelt, answer.trick.row)]})
            case Revealed(_, card) if rounds:
                rounds[-1]["reveal"] = spelt(card)
                labelled_by = BY_THE_REVEAL if labelled_by == BY_THE_READER else labelled_by
    for each in rounds:
        if "reveal" in each and each["reveal"] != each.get("hidden"):
            each.pop("hidden", None)
    return {"rounds": rounds, "source": SOURCE, "labelled_by": labelled_by}


def save_round(folder: Path, moments: list[Moment], before: Fields | None, is_asked_for: bool) -> Fields:
    """Returns its label, which is given as `before` if the round goes on and is saved again."""
    now = _rounds_label(moments)
    if not before or not (listed := kept_rounds(folder).get(before["file"])):
        if before and not is_asked_for:  # one that a person has deleted stays deleted
            return before
        return _add_file(folder, _ENDING, _recording(moments), now)
    write_atomically(folder / listed.file, _recording(moments))
    if before.items() <= listed.written.items():
        labels.replace_label(folder, listed.file, listed.written | now)
    elif listed.rounds and now["rounds"] and "reveal" in now["rounds"][-1]:
        # What a person has said meanwhile stands.
        *earlier, last = listed.written["rounds"]
        if (reveal := now["rounds"][-1]["reveal"]) not in map(spelt, listed.rounds[-1]["cards"]):
            rounds = [*earlier, {"reveal": reveal} | last]
            labels.replace_label(folder, listed.file, listed.written | {"rounds": rounds})
    return before | now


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
        _add_file(folder, f"-{kind}.jpg", as_jpeg(read.picture_bgr, 95), label)
