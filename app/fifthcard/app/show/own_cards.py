"""What has become of a round's own cards since they were named."""

from collections.abc import Sequence
from itertools import pairwise

from fifthcard.app.config.setup import Start
from fifthcard.app.show.in_play import InPlay, Spent
from fifthcard.app.show.round import Phase, Round
from fifthcard.app.show.row import in_order, laid_in_turn, names
from fifthcard.vision.rows import lies_between
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable


def are_in_place(round_: Round, table: TrackedTable, spent: Spent) -> bool:
    """Whether they all still lie as they did, in view or not."""
    return {spent.get(laying) for laying in table.layings} >= round_.cards


def are_gone(round_: Round, table: TrackedTable, spent: Spent) -> bool:
    """Most of them, since one may stay on top of a pile."""
    present = {*names(table.cards), *(spent.get(laying) for laying in table.awaited)}
    return 2 * len(present & round_.cards) < len(round_.cards)


def are_followed(round_: Round, play: InPlay) -> bool:
    """Whether the next row has been begun. One card alone may be a reveal."""
    return len(play.names - round_.own_cards) > 1


def own_row(round_: Round, table: TrackedTable, spent: Spent, start: Start) -> Sequence[TrackedCard]:
    """The cards of the round's row, in order, if they are all there and are not part of a later round."""
    trick = round_.trick
    own = in_order((each for each in table.cards if trick and each.card in trick.row), table, start)
    if trick is None or len(own) != len(trick.row):
        return []
    untouched = [each.laying in spent for each in own]
    if all(untouched):
        return own
    strangers = [
        each for each in table.cards if each.trusted and each.laying not in spent and each not in own
    ]
    if any(
        lies_between(each.place, one.place, other.place) for each in strangers for one, other in pairwise(own)
    ):
        return []
    if round_.is_experimenting or not round_.cards:
        return own
    if round_.phase is Phase.CLEARED:
        return []
    # A row may be pushed along as a whole; and until the reveal, all of it may be put in a new order.
    laid_anew = bool(laid_in_turn(own)) if names(own) == trick.row else round_.turned_up is not None
    return [] if laid_anew and not any(untouched) else own
