"""A show's state as programs get it: plain typed values, with no answer in them before its cue."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from fifthcard.app.reading.readers import origin
from fifthcard.app.reading.verdict import Outline, SeenCard, outline_of, seen_card
from fifthcard.app.show import phases
from fifthcard.app.show.proof.missing import CONDITIONS, Condition, CueWait, Wait
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.words.status import BY_KEY, status
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import as_points

PhaseName: TypeAlias = Literal[
    "waiting", "peeked", "ready", "which-end", "announced", "advised", "laid", "revealed"
]
PHASE_NAMES: dict[type, PhaseName] = {
    phases.Waiting: "waiting",
    phases.Peeked: "peeked",
    phases.Miscounted: "waiting",
    phases.Ready: "ready",
    phases.Typed: "ready",
    phases.AskingWhichEnd: "which-end",
    phases.Named: "announced",
    phases.Advised: "advised",
    phases.Laid: "laid",
    phases.Revealed: "revealed",
}
_AWAITED: dict[type, Wait | CueWait] = {phases.Typed: CueWait.KEY, phases.AskingWhichEnd: Wait.WHICH_END}


@dataclass(frozen=True)
class Missing:
    """The first thing that the proof lacks."""

    condition: Condition
    """Which of the five: "row", "agreement", "hands-off", "cue" or "direction"."""
    cause: str
    """More exactly, such as "cards", "leftover", "cue-card", a refusal, or a card's doubt."""


@dataclass(frozen=True, kw_only=True)
class State:
    """What a show sees, and what it is waiting for. Outlines are in pixels of the whole frame."""

    at: float
    phase: PhaseName
    cards: tuple[SeenCard, ...]
    """Every face in view, and every part of one that holds the row up. Those of the row come first."""
    row: tuple[AnyCard | None, ...]
    """The cards of this round so far, in order as far as that is known. None is one that is in doubt."""
    leftovers: tuple[AnyCard, ...]
    """Those of `cards` that are ignored until someone moves them."""
    backs: tuple[Outline, ...]
    fifth_places: tuple[Outline, ...]
    """Where the cue card may go, while it is awaited."""
    missing: Missing | None
    """None while a round is on show and no other is being laid."""
    status: str
    """The same, for a person."""


def snapshot_of(show: ShowState, how_to_answer: str = BY_KEY, scale: float = 1.0) -> State:
    """`scale` is that of a picture which was reduced before the show saw it."""
    shift = (0, 0) if show.picture_bgr is None else origin(show.picture_bgr, show.setup.region)
    tracks = [each for each in dict.fromkeys((*show.row, *show.faces, *show.missing.tracks)) if each.in_view]
    row = show.game.count.cards if show.setup.one_by_one else tuple(each.verdict.card for each in show.row)
    if isinstance(show.phase, phases.Typed | phases.Answered):
        row = show.phase.answer.trick.row
    cause = _AWAITED.get(type(show.phase), show.missing.cause)
    missing = Missing(CONDITIONS.get(cause, Condition.ROW), cause.value)
    return State(
        at=show.at,
        phase=PHASE_NAMES[type(show.phase)],
        cards=tuple(seen_card(each.verdict, scale, shift) for each in tracks),
        row=row,
        leftovers=tuple(card for card in names(tracks) if card in show.game.leftovers.cards.difference(row)),
        backs=tuple(outline_of(back.reading.corners, scale, shift) for back in show.table.backs),
        fifth_places=tuple(outline_of(as_points(place.corners), scale, shift) for place in show.fifth_places),
        missing=None if show.game.on_show and not show.missing.tracks else missing,
        status=status(show, how_to_answer),
    )
