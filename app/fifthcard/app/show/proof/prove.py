"""A card is named only on a `Proof`. Whatever else happens in the room, one of its conditions is missing."""

from dataclasses import dataclass, replace

from fifthcard.app.config.setup import Start
from fifthcard.app.reading.verdict import decode_row
from fifthcard.app.show.proof.agreement import lacks_agreement
from fifthcard.app.show.proof.cue import Cue, backs_at, cue_card
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.hands import lacks_hands_off
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import End, Row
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
    looks, settle_s, at = play.table.looks, play.setup.settle, play.at

    row = play.row(direction.start, allows_unread_fifth=bool(cue.kind) or cue.has_key(at))
    if isinstance(row, Missing):
        return row
    backs = backs_at(Spot.FIFTH, row, play.table) if cue.kind == "card" else []
    if leftover := play.leftover_in(row, cue.named_leftovers if cue.has_key(at) else frozenset()):
        if not (backs and play.leftovers.cards.isdisjoint(row.cards)):
            return leftover
        cue = Cue(cue.kind)  # only the cue card can say that a stray is one of the row

    is_keyed = cue.vouches_for(row, looks, at)
    if missing := lacks_agreement(row, looks, None if is_keyed else settle_s, at):
        return missing

    if not is_keyed and (missing := lacks_hands_off(row, backs, looks, settle_s, at)):
        return missing

    card, awaited = _cue_given(row, play, cue)

    spot = card and row.fifth_place.spot_of(card.place)
    cued_from = End.ONE if spot is Spot.AFTER else End.OTHER if spot is Spot.BEFORE else None
    first = direction.first_end(row, play.growth, cued_from, bool(cue.kind) or cue.has_key(at))

    trick = _sent_by(row, first, play.setup.method)
    if isinstance(trick, Missing):
        return replace(trick, is_cued=awaited is None)
    if awaited:
        return Missing(awaited, row.tracks, row.cards, row=row, offer=trick)
    if first is None or trick is None:
        return Missing(Wait.WHICH_END, row.tracks, row.cards, row=row)
    # A slanting row may be nearer to another side than the one from which it was read.
    return Proof(trick, direction.start if row.end_at(direction.start) is first else row.side_of(first), card)


def _cue_given(row: Row, play: Play, cue: Cue) -> tuple[Track | None, Wait | None]:
    """The cue card, if there is one, and what is still awaited."""
    found = cue_card(row, play.table, play.setup.settle, play.at) if cue.kind == "card" else Wait.KEY
    card = found if isinstance(found, Track) else None
    if cue.has_key(play.at):
        return card, None
    if row.has_unread_fifth:
        return None, Wait.UNREAD_FIFTH
    if not cue.kind:
        return None, None
    if cue.kind == "card" and play.is_rearranged(row):
        return None, Wait.KEY_FOR_OLD_CARDS
    return card, found if isinstance(found, Wait) else None


def _sent_by(row: Row, first: End | None, method: Method) -> Trick | Missing | None:
    """With no first end, it is a fault only if the row sends no card from either."""
    refusals = []
    for end in End if first is None else (first,):
        try:
            trick = decode_row(row.read_from(end), method)
        except RefusedError as refused:
            refusals.append(refused)
        else:
            return None if first is None else trick
    return Missing(refusals[0].refusal, row.tracks, row.cards, refusals[0], row)
