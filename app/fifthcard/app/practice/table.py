"""Reads the row that a learner has laid with real cards."""

from fifthcard.app.reading.verdict import Verdict, judge
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.table.places import as_a_photo
from fifthcard.protocol import AnyCard, Method


def read_among(hand: frozenset[AnyCard], method: Method, show: ShowState) -> Verdict:
    """The row that lies still of these cards, whatever else is on the table and whatever the round."""
    cards = [each for each in show.faces if each.card in hand and show.game.seen.are_still([each])]
    return judge(as_a_photo(cards, show.play.unread, show.table), method, show.shown_from(cards))
