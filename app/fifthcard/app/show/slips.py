"""Rows that were laid or entered wrongly, and how the show comes to know."""

from collections.abc import Sequence, Set

from fifthcard.app.show.game import Game
from fifthcard.app.show.happenings import new_order
from fifthcard.app.show.phases import Answer, Named, Typed
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.prove import Proof, settled_row
from fifthcard.app.show.proof.row import End, Row
from fifthcard.app.show.telling import clues_to
from fifthcard.protocol import AnyCard, Refusal, Trick


def shares_most(row: Sequence[AnyCard], cards: Set[AnyCard]) -> bool:
    """Half of a row of four is enough, since two hands seldom have two cards in common."""
    return len(cards & set(row)) >= max(len(row) / 2, min(len(row), 2))


def contradicts(trick: Trick, hand: Set[AnyCard]) -> bool:
    """A row that has little to do with the hand is another round's."""
    return 2 * len(hand & set(trick.row)) > len(trick.row) and hand != {*trick.row, trick.hidden}


def checked(verdict: Proof | Missing, game: Game) -> Proof | Missing:
    """Against the hand that the operator has entered, if there is one."""
    match verdict:
        case Proof(trick) if contradicts(trick, game.hand):
            return Missing(
                Wait.SLIP, game.in_play.fresh * (not game.setup.one_by_one), trick.row, is_cued=True
            )
        case Missing(Wait.OLD_BACK, offer=Trick() as offer) if game.hand == {*offer.row, offer.hidden}:
            return Proof(offer, game.direction.start)  # it is right, so it is finished
        case Missing(offer=Trick() as offer) if contradicts(offer, game.hand):
            return Missing(Wait.SLIP, verdict.tracks, offer.row)
        case Missing(Refusal.IMPOSSIBLE_ROW, row=Row() as row) if game.hand.issuperset(row.cards):
            order = row.read_from(row.end_at(game.direction.start) or End.ONE)
            return Missing(Wait.SLIP, verdict.tracks, order, is_cued=verdict.is_cued)
    return verdict


def _may_be_put_right(game: Game, answer: Answer) -> bool:
    is_open = game.is_building_up or not game.setup.cue
    return is_open and not (game.is_final or answer.is_typed or game.setup.one_by_one)


def put_right(game: Game, answer: Answer) -> Trick | None:
    """What the named row sends in its new order. After a cue, it must fit every clue of the build-up."""
    order = new_order(game, answer.trick.row) if _may_be_put_right(game, answer) else None
    if not order or (trick := game.sent_by(order)) is None or trick == answer.trick:
        return None
    deck = game.setup.deck
    return None if game.setup.cue and clues_to(trick, deck) != clues_to(answer.trick, deck) else trick


def is_being_put_right(game: Game) -> bool:
    """Whether the named row has been handled since, and has yet to settle."""
    if not (isinstance(game.phase, Named) and _may_be_put_right(game, game.phase.answer)):
        return False
    row = game.phase.answer.trick.row
    cards = game.table.of(row)
    is_handled = any(
        each.still_since > game.since or each.reading.touched or not each.in_view for each in cards
    )
    return is_handled and not isinstance(settled_row(cards, game.in_play, len(row)), Row)


def mistyped(game: Game) -> Trick | None:
    """What the camera now reads, if that is not the row that was entered while it had no picture."""
    if not (isinstance(game.phase, Typed | Named) and game.phase.answer.is_typed_blind):
        return None
    typed = game.phase.answer.trick.row
    row = settled_row(
        [*dict.fromkeys((*game.table.of(typed), *game.in_play.fresh))], game.in_play, len(typed)
    )
    if not isinstance(row, Row) or typed in map(row.read_from, End) or not shares_most(typed, {*row.cards}):
        return None
    if (first := row.end_at(game.direction.start)) is None:
        agreed = [
            sum(one == other for one, other in zip(row.read_from(end), typed, strict=True)) for end in End
        ]
        first = None if agreed[0] == agreed[1] else End(agreed[1] > agreed[0])
    return None if first is None else game.sent_by(row.read_from(first))
