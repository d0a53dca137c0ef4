"""What a press of the cue means."""

from collections.abc import Iterator, Sequence
from math import inf

from fifthcard.app.show.in_play import InPlay
from fifthcard.app.show.round import Round
from fifthcard.app.show.row import cluster_round
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

EARLY_CUE_S = 3.0
DOUBLE_PRESS_S = 0.6


class CueTimer:
    def __init__(self) -> None:
        self._pressed_at = self._waits_until = -inf

    def press(self, at: float) -> bool:
        """False for the second half of a double press."""
        doubled, self._pressed_at = at - self._pressed_at < DOUBLE_PRESS_S, at
        return not doubled

    def wait_for_row(self, at: float) -> None:
        self._waits_until = at + EARLY_CUE_S

    def take(self, at: float) -> bool:
        """Whether an early cue was waiting. It serves one row."""
        waiting, self._waits_until = at <= self._waits_until, -inf
        return waiting


def rows_to_cue(round_: Round, play: InPlay, table: TrackedTable) -> Iterator[Sequence[TrackedCard]]:
    """The sets of cards that the operator may mean, the likeliest first. Leftovers may be among them."""
    in_view = [each for each in table.cards if each.in_view and each.card is not None]
    if fresh := [each for each in (*play.lying, *play.carried) if each.in_view]:
        yield fresh
        yield cluster_round(fresh, in_view)
        yield in_view
        return
    # The card that was turned up makes a row of sorts with what is left as the others are picked up.
    if round_.turned_up is None:
        yield [each for each in in_view if each.card in round_.cards]
    if all(each.card != round_.turned_up for each in in_view):
        yield in_view
