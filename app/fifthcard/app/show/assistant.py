"""The rules of a round in which the computer says how to lay the cards, and a person names the hidden one."""

from collections.abc import Sequence
from dataclasses import replace

from fifthcard.app.reading.advice import check_hand
from fifthcard.app.show import commands, events
from fifthcard.app.show.game import (
    Game,
    Outcome,
    adjusted,
    cleared,
    dismissed,
    is_over,
    put_back,
    revealed,
    was_only_hidden,
)
from fifthcard.app.show.round import Advised, Answer, Laid, Revealed, cards_of
from fifthcard.app.show.table import holdups
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.leftovers import LOST_S
from fifthcard.app.show.table.observation import Observation
from fifthcard.app.show.table.places import as_a_photo, end_to_end, in_order, names
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard, Refusal, RefusedError, Trick
from fifthcard.protocol.method import sends
from fifthcard.vision.layout.rows import find_row
from fifthcard.vision.tracking.tracked import TrackedCard

ABANDONED_S = 60.0
"""The cards are often picked up to be arranged, so the advice outlasts them by this long."""


def step(game: Game, happened: Observation | commands.Command) -> Outcome:
    """It is pure, but for the toss of the coin in a method that sends one."""
    seen = game.seen
    if isinstance(happened, Observation):
        return _see(replace(game, seen=happened))
    match happened, game.round:
        case commands.Cue(), Advised(trick):
            # The magician is not called to a wrong row, nor while the answer lies face up.
            is_shown = any(each.trusted for each in seen.tracked({trick.hidden}))
            return (game, []) if _lies_wrongly(game, trick) or is_shown else _confirm(game, trick)
        case commands.Cue(), _ if game.on_show is None:
            in_view = [
                each for each in seen.table.cards if each.trusted and each.placement not in seen.foreign
            ]
            hands = (
                _read_hand(game, cards, ()) for cards in ((*seen.play.lying, *seen.play.carried), in_view)
            )
            return next((_advise(game, hand) for hand in hands if isinstance(hand, Trick)), (game, []))
        case commands.Enter(hand), _:
            return _advise(game, game.setup.method.advise(hand))
        case commands.Celebrate(), _ if hidden_in := game.to_reveal:
            return revealed(game, hidden_in, hidden_in.answer.trick.hidden, seen=False)
        case commands.NewRound(), Advised(trick):
            return dismissed(game, _hand_of(trick))
        case commands.NewRound(), _:
            return dismissed(game)
    return adjusted(game, happened)


def _see(game: Game) -> Outcome:
    """The transitions that the table brings about, the most pressing first."""
    seen, hidden_in = game.seen, game.to_reveal
    match game.round:
        case _ if hidden_in and _is_turned_up(game, hidden := hidden_in.answer.trick.hidden):
            return revealed(game, hidden_in, hidden)
        case _ if is_over(game):
            return cleared(game)
        case _ if game.last and was_only_hidden(game):
            return game.moved_to(game.last), []
        case Revealed() as round_ if tidied := put_back(game, round_):
            return tidied, []
        case _ if isinstance(hand := _new_hand(game), Trick):
            return _advise(game, hand)
        case Advised(trick) if isinstance(laid := _row_laid(game, trick), Trick):
            return _confirm(game, laid)
        case Advised(trick) if _still_out(game, trick):
            return game.moved_to(Advised(trick, seen.at)), []
        case Advised(_, hand_seen_at) if seen.at - hand_seen_at > ABANDONED_S:
            return dismissed(game)
    return game, []


def holdup(game: Game) -> Holdup | None:
    found = _new_hand(game)
    if found is None and isinstance(game.round, Advised):
        found = _row_laid(game, game.round.trick)
    return found if isinstance(found, Holdup) else None


# The hand.


def _hand_of(trick: Trick) -> frozenset[AnyCard]:
    return frozenset((*trick.row, trick.hidden))


def _read_hand(game: Game, cards: Sequence[TrackedCard], unread: Sequence[TrackedCard]) -> Trick | Holdup:
    photo, method = as_a_photo(cards, unread, game.seen.table), game.setup.method
    hand = find_row(photo, game.direction.start or "left", method.row_length + 1).cards
    try:
        return check_hand(photo, hand, method)
    except RefusedError as refused:
        if refused.refusal is Refusal.TOO_FEW_CARDS:
            return Holdup(refused.refusal, tuple(cards))
        return holdups.refused(cards, hand, refused)


def _new_hand(game: Game) -> Trick | Holdup | None:
    """It need not lie in a row, so its cards may well be far apart."""
    seen, size = game.seen, game.setup.cards_awaited
    if isinstance(game.round, Advised):
        if len(seen.play.names) != size or seen.play.names == _hand_of(game.round.trick):
            return None
    elif game.on_show and seen.play.names <= cards_of(game.on_show) | {game.on_show.answer.trick.hidden}:
        return None
    fresh = [each for each in seen.table.cards if each.trusted and seen.is_fresh(each)]
    cards = fresh if len(seen.play.lying) < size == len(fresh) else seen.play.lying
    if not cards:
        return None
    if seen.play.carried or not seen.are_still(cards):
        return holdups.unsettled((*cards, *seen.play.carried))
    return _read_hand(game, cards, seen.play.unread_beside)


def _advise(game: Game, trick: Trick) -> Outcome:
    game, news = cleared(game)
    game = replace(game, round=Advised(trick, game.seen.at), earlier=game.score, last=None)
    return game, [*news, events.Advise(trick)]


# The row.


def _still_out(game: Game, advised: Trick) -> list[TrackedCard]:
    """The cards of the hand that have not been put away."""
    at = game.seen.at
    hand = game.seen.tracked(_hand_of(advised))
    return [each for each in hand if each.hidden_since is None or at - each.hidden_since < LOST_S]


def _row_laid(game: Game, advised: Trick) -> Trick | Holdup | None:
    cards = _still_out(game, advised)
    if len(cards) != len(advised.row):
        return None
    row = game.seen.read(cards) if game.seen.are_still(cards) else holdups.unsettled(cards)
    if not isinstance(row, Row):
        return row
    (hidden,) = _hand_of(advised) - set(row.cards)
    first = row.end_at(game.direction.start)
    # Whoever lays them goes by the screen, and the magician reads the table, so no card hangs on the end.
    for order in map(row.read_from, End if first is None else (first,)):
        if sends(game.setup.method, order, hidden, advised.coin):
            return Trick(order, hidden, advised.coin)
    is_backwards = first is not None and row.read_from(first.opposite) == advised.row
    return Holdup("backwards" if is_backwards else "order", tuple(cards), about=advised.row)


def _lies_wrongly(game: Game, advised: Trick) -> bool:
    """By the cards' places alone, so that a hand over a wrong row does not make it right."""
    cards, start = _still_out(game, advised), game.direction.start
    if len(cards) != len(advised.row):
        return False
    row = names(in_order(cards, game.seen.table, start) if start else end_to_end(cards))
    orders = (row,) if start else (row, row[::-1])
    return advised.row not in orders


def _confirm(game: Game, trick: Trick) -> Outcome:
    laid = game.moved_to(Laid(Answer(trick, frozenset(trick.row))))
    return replace(laid, seen=game.seen.leaving_all()), [events.Laid(trick.row)]


def _is_turned_up(game: Game, hidden: AnyCard) -> bool:
    """Even as a leftover: a card that is turned down unseen, and up again where it lies, has not moved."""
    return any(each.trusted for each in game.seen.tracked({hidden}))
