"""Rows that were laid or entered wrongly, and how the show comes to know."""

from collections.abc import Sequence, Set
from operator import eq

from fifthcard.app.show.game import Game
from fifthcard.app.show.happenings import new_order
from fifthcard.app.show.phases import Answer, Named, Typed, is_right
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.prove import Proof, settled_row
from fifthcard.app.show.proof.row import End, Row
from fifthcard.app.show.telling import clues_to
from fifthcard.protocol import AnyCard, Refusal, RefusedError, Trick


def _shares_most(row: Sequence[AnyCard], cards: Set[AnyCard]) -> bool:
    """Half of a row of four is enough, since two hands seldom have two cards in common."""
    return len(cards & set(row)) >= max(len(row) / 2, min(len(row), 2))


def contradicts(trick: Trick, hand: Set[AnyCard]) -> bool:
    """A row that has little to do with the hand is another round's."""
    return 2 * len(hand & set(trick.row)) > len(trick.row) and hand != {*trick.hand}


def is_same_round(game: Game, answer: Answer) -> bool:
    """Whether an answer is the last round's, put right or named again, and not the next round's."""
    if game.last is None:
        return False
    row, before = answer.trick.row, game.last.answer.trick.row
    is_new = game.last_is_open if game.setup.one_by_one else game.in_play.leftovers.cards.isdisjoint(row)
    if is_right(game.last):
        return not (is_new or answer.is_typed) and set(row) == set(before)
    return (answer.is_typed or not is_new) and _shares_most(row, {*before})


def typed(game: Game, trick: Trick) -> Typed | Named | None:
    """Typing a row says that it is finished, as a cue card does. None if it has been named already."""
    if game.on_show and game.on_show.answer.trick == trick:
        return None
    if contradicts(trick, game.hand):
        raise RefusedError(
            Refusal.IMPOSSIBLE_ROW,
            "That row does not fit the hand that was entered with A. Check its order, or forget that hand.",
        )
    answer = Answer(trick, is_typed=True, is_typed_blind=not game.table.looks)
    return Typed(answer) if game.setup.cue is True else Named(answer)


def is_to_be_withdrawn(game: Game, answer: Answer) -> bool:
    """Whether a hand has been entered in time to stop a wrong card."""
    return (isinstance(game.phase, Typed) or game.is_building_up) and contradicts(answer.trick, game.hand)


def checked(verdict: Proof | Missing, game: Game) -> Proof | Missing:
    """Against the hand that the operator has entered, if there is one."""
    match verdict:
        case Proof(trick) if contradicts(trick, game.hand):
            tracks = () if game.setup.one_by_one else game.in_play.fresh
            return Missing(Wait.SLIP, tracks, trick.row, is_cued=True)
        case Missing(CueWait.OLD_BACK, offer=Trick() as offer) if game.hand == {*offer.hand}:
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
    if not order or (trick := game.setup.method.sent_by(order)) is None or trick == answer.trick:
        return None
    deck = game.setup.deck
    return None if game.setup.cue and clues_to(trick, deck) != clues_to(answer.trick, deck) else trick


def is_being_put_right(game: Game) -> bool:
    """Whether the named row has been handled since, and has yet to settle."""
    if not (isinstance(game.phase, Named) and _may_be_put_right(game, game.phase.answer)):
        return False
    row = game.phase.answer.trick.row
    cards = game.table.of(row)
    handled = (each.still_since > game.since or each.reading.touched or not each.in_view for each in cards)
    return any(handled) and not isinstance(settled_row(cards, game.in_play, len(row)), Row)


def mistyped(game: Game) -> Trick | None:
    """What the camera now reads, if that is not the row that was entered while it had no picture."""
    if not (isinstance(game.phase, Typed | Named) and game.phase.answer.is_typed_blind):
        return None
    given = game.phase.answer.trick.row
    row = settled_row([*dict.fromkeys(game.table.of(given) + game.in_play.fresh)], game.in_play, len(given))
    if not isinstance(row, Row) or given in row.orders(None) or not _shares_most(given, {*row.cards}):
        return None
    # With no known direction, it starts at the end from which it is more like what was entered.
    orders = row.orders(row.end_at(game.direction.start))
    likeness = [sum(map(eq, order, given)) for order in orders]
    likest = orders[likeness.index(max(likeness))]
    return game.setup.method.sent_by(likest) if len({*likeness}) == len(orders) else None
