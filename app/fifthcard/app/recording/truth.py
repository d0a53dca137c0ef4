"""The labels of what a show keeps: the truth where someone has given it, and whose word it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fifthcard.app.config.options import convention_of
from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.reading.photos import judge
from fifthcard.app.recording.rounds import Moment
from fifthcard.app.show.learning import places_of
from fifthcard.app.show.phases import Answer, Laid, Named, Revealed
from fifthcard.app.show.proof.row import side_behind
from fifthcard.app.store.labels import BY_THE_OPERATOR, BY_THE_READER, BY_THE_REVEAL, Fields, Label, label_of
from fifthcard.protocol import Refusal, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.vision.table import Doubt, Table

SOURCE = "recorded"


def round_label(moments: Sequence[Moment]) -> Fields:
    rounds: list[Fields] = []
    labelled_by = BY_THE_READER
    for happened in (event for each in moments for event in each.happened):
        match happened:
            case Named(Answer(trick, is_typed=is_typed)):
                corrected = rounds.pop() if is_typed and rounds else {}
                rounds.append(corrected | {"cards": [*map(spelt, trick.row)], "hidden": spelt(trick.hidden)})
                labelled_by = BY_THE_OPERATOR if is_typed else labelled_by
            case Laid(answer):
                rounds.append({"cards": [*map(spelt, answer.trick.row)]})
            case Revealed(_, card) if rounds:
                rounds[-1]["reveal"] = spelt(card)
                labelled_by = BY_THE_REVEAL if labelled_by == BY_THE_READER else labelled_by
    for each in rounds:
        if each.get("reveal", each.get("hidden")) != each.get("hidden"):
            each.pop("hidden", None)
    return {"rounds": rounds, "source": SOURCE, "labelled_by": labelled_by}


def brought_up_to_date(listed: Label, before: Fields, now: Fields) -> Label:
    """For a round that has gone on since it was kept. What a person has said meanwhile stands."""
    written = dict(listed.written)
    if all(written.get(name) == value for name, value in before.items()):
        return label_of(written | now)
    if written["rounds"] and now["rounds"] and "reveal" in now["rounds"][-1]:
        *earlier, last = written["rounds"]
        written["rounds"] = [*earlier, {"reveal": now["rounds"][-1]["reveal"]} | last]
    return label_of(written)


def _still_label(setup: Setup, start: Start, **facts: Any) -> Fields:
    deck = "numbered" if setup.cards == "numbered" else "standard"
    rules = {"start": start, "method": setup.method.name, "convention": convention_of(setup.method)}
    return {**facts, "deck": deck, "source": SOURCE, **rules}


def readers_label(table: Table, setup: Setup, start: Start) -> Fields:
    """What the frame alone says. Peeks and leftovers are a matter of earlier frames, so it knows of none."""
    verdict = judge(table, replace(setup, play="magician"), start)
    seen = verdict.to_json()
    cards = [card["card"] for card in seen["cards"]]
    return _still_label(
        setup,
        start,
        cards=[card for card in cards if card is not None],
        layout="scatter" if verdict.refusal in (Refusal.NOT_A_ROW, Refusal.TOO_MANY_CARDS) else "row",
        face_down=verdict.face_down,
        complete=None not in cards,
        labelled_by=BY_THE_READER,
        **{name: seen[name] for name in ("hidden", "coin", "refusal") if seen[name] is not None},
    )


def operators_label(table: Table, setup: Setup, typed: Trick) -> Fields | None:
    """None unless the frame shows that row, and no other face."""
    # A card that was misread is one more that could not be read.
    cards = (each if each.card in typed.row else replace(each, doubt=Doubt.UNCLEAR) for each in table.cards)
    places = places_of(typed.row, replace(table, cards=tuple(cards)))
    if places is None or len(table.cards) > len(typed.row):
        return None
    start = side_behind(places[-1].centre - places[0].centre or 1, table.mirrored)
    facts = {"cards": [*map(spelt, typed.row)], "hidden": spelt(typed.hidden)}
    return _still_label(setup, start, **facts, labelled_by=BY_THE_OPERATOR)
