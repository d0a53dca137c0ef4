"""What the operator is shown of the round."""

from typing import Any

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Snapshot
from fifthcard.protocol import Method, Trick
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.slips import check_row

MOST_TO_TAP = 250


def trick_view(trick: Trick) -> dict[str, Any]:
    return {"row": [spelt(card) for card in trick.row], "hidden": spelt(trick.hidden), "words": trick.message}


def deck_view(setup: Setup) -> dict[str, Any]:
    """What a page needs to let someone tap out a row."""
    deck = setup.method.cards(setup.cards == "numbered")[:MOST_TO_TAP]
    return {
        "deck": [spelt(card) for card in deck],
        "slots": setup.method.row_length,
        "sends_coin": setup.method.sends_coin,
    }


def _repair(snapshot: Snapshot, method: Method) -> dict[str, Any] | None:
    if not (
        snapshot.announced
        and snapshot.reveal
        and snapshot.reveal.correct is False
        and snapshot.reveal.card is not None
    ):
        return None
    try:
        correction = check_row(method, snapshot.announced.row, snapshot.reveal.card)
    except FifthcardError as error:
        return {"message": str(error), "row": [], "hidden": None}
    return {"message": correction.message, **trick_view(correction.repaired)} if correction else None


def round_view(engine: Engine, one_screen: bool) -> dict[str, Any]:
    snapshot, setup, picture = engine.rounds.snapshot, engine.rounds.setup, engine.watched_bgr
    # With one screen the audience sees this page too.
    answer = snapshot.announced if one_screen else snapshot.ready or snapshot.announced
    return deck_view(setup) | {
        "phase": snapshot.phase,
        "waiting_for": snapshot.waiting_for,
        "camera_fault": snapshot.camera_fault,
        "watched": None if picture is None else picture.shape[1::-1],
        "cards": [] if snapshot.camera_fault else [card.to_json() for card in snapshot.verdict.cards],
        "mirrored": snapshot.verdict.mirrored,
        "answer": answer and trick_view(answer),
        "reveal": snapshot.reveal
        and {"correct": snapshot.reveal.correct, "message": snapshot.reveal.message},
        "repair": _repair(snapshot, setup.method),
        "start": setup.start,
        "region": setup.region,
        "cue": setup.cue,
        "hints": setup.hints,
    }
