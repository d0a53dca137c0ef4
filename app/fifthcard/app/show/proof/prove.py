"""A card is named only on a `Proof`. Whatever else happens in the room, one of its conditions is missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fifthcard.app.config.setup import Start
from fifthcard.app.reading.checks import decode_row
from fifthcard.app.show.proof.agreement import lacks_agreement
from fifthcard.app.show.proof.cue import Cue, backs_at, cue_given
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.hands import lacks_hands_off
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import End, Row, read_row
from fifthcard.protocol import Method, RefusedError, Trick
from fifthcard.vision.tracking.track import Track


@dataclass(frozen=True)
class Proof:
    trick: Trick
    start: Start | None = None
    """The side from which the row was read. None if its cards were shown one by one."""
    cue_card: Track | None = None


def prove(play: Play, cue: Cue, direction: Direction) -> Proof | Missing:
    """The five conditions, in order."""
    has_a_cue = bool(play.setup.cue) or cue.is_pressed
    row = play.row(direction.start, allows_unread_fifth=has_a_cue)
    if isinstance(row, Missing):
        return row
    backs = tuple(backs_at(Spot.FIFTH, row, play.table)) if play.setup.sees_cue_card else ()
    if leftover := play.leftover_in(row, cue.accepted):
        if not backs or leftover.cause is Wait.LEFTOVER:
            return leftover
        cue = Cue()  # only the cue card can say that a stray is one of the row

    is_keyed = cue.vouches_for(row, play)
    if missing := lacks_agreement(row, play, is_keyed):
        return missing

    if not is_keyed and (missing := lacks_hands_off(row, backs, play)):
        return missing

    cue_card, awaited = cue_given(row, backs, play, cue)

    first = direction.first_end(row, play.growth, row.cued_from(cue_card), has_a_cue)
    trick = _sent_by(row, first, play.setup.method)
    if isinstance(trick, Missing):
        return replace(trick, is_cued=awaited is None)
    if play.setup.cue == "card" and not cue.is_pressed and play.is_rearranged(row, first):
        awaited = CueWait.KEY_FOR_OLD_CARDS
    if awaited or first is None or trick is None:
        return Missing(awaited or Wait.WHICH_END, row.tracks, row.cards, row=row, offer=trick)
    # A slanting row may be nearer to another side than the one from which it was read.
    start = direction.start if row.end_at(direction.start) is first else row.side_of(first)
    return Proof(trick, start, cue_card)


def settled_row(cards: Sequence[Track], play: Play, length: int) -> Row | Missing:
    """These cards as a row, by the first three conditions alone."""
    row = read_row(tuple(cards), play.table, length)
    if isinstance(row, Missing):
        return row
    return lacks_agreement(row, play, is_keyed=False) or lacks_hands_off(row, (), play) or row


def _sent_by(row: Row, first: End | None, method: Method) -> Trick | Missing | None:
    """With no first end, it is a fault only if the row sends no card from either."""
    refusals = []
    for order in row.orders(first):
        try:
            trick = decode_row(order, method)
        except RefusedError as refused:
            refusals.append(refused)
        else:
            return None if first is None else trick
    return Missing(refusals[0].refusal, row.tracks, row.cards, refusals[0], row)
