"""Reads the row that a learner has laid with real cards, by the show's own conditions."""

from typing import TypeAlias

from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.show.proof.direction import growth_of
from fifthcard.app.show.proof.missing import Missing
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.state import ShowState
from fifthcard.protocol import AnyCard, Method

Found: TypeAlias = tuple[AnyCard, ...] | AskingWhichEnd | Missing


def read_among(hand: frozenset[AnyCard], method: Method, show: ShowState) -> Found:
    """The row of these cards, whatever else is on the table. Asking for it to be checked is its cue."""
    game = show.game
    row = settled_row([each for each in game.table.of(hand) if each.in_view], game.in_play, method.row_length)
    if isinstance(row, Missing):
        return row
    growth = game.laying.growth if game.laying.cards == set(row.cards) else growth_of(row.tracks)
    first = game.direction.first_end(row, growth, None, is_cued=True)
    return AskingWhichEnd.about(row) if first is None else row.read_from(first)
