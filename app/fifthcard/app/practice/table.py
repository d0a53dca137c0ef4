"""Reads the row that a learner has laid with real cards, by the show's own conditions."""

from typing import TypeAlias

from fifthcard.app.practice.drill import Exercise
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.show.proof.direction import growth_of
from fifthcard.app.show.proof.missing import Missing
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.state import ShowState
from fifthcard.protocol import AnyCard

Found: TypeAlias = tuple[AnyCard, ...] | AskingWhichEnd | Missing


def read_row(exercise: Exercise, show: ShowState) -> Found:
    """The row of its cards, whatever else is on the table. Asking for it to be checked is its cue."""
    game = show.game
    in_view = [each for each in game.table.of(exercise.hand) if each.in_view]
    row = settled_row(in_view, game.in_play, exercise.method.row_length)
    if isinstance(row, Missing):
        return row
    growth = game.laying.growth if game.laying.cards == set(row.cards) else growth_of(row.tracks)
    first = game.direction.first_end(row, growth, None, is_cued=True)
    return AskingWhichEnd.about(row) if first is None else row.read_from(first)
