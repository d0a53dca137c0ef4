"""What the table shows when the computer is the assistant: a hand to advise on, and then its row."""

from collections.abc import Sequence

from fifthcard.app.reading.checks import check_hand
from fifthcard.app.show.count import lacks_cards
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Advised, Answer, Laid, Revealed
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import LOST_S
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.proof.row import as_a_photo, fault, in_order, is_near, names, unread_with
from fifthcard.protocol import AnyCard, CardError, Refusal, RefusedError, Trick
from fifthcard.protocol.method import sends
from fifthcard.vision.layout.rows import find_row, heading_of
from fifthcard.vision.tracking.track import Track


def _read_hand(game: Game, cards: Sequence[Track], unread: Sequence[Track]) -> Advised | Missing:
    photo, method = as_a_photo(cards, unread, game.table), game.setup.method
    hand = find_row(photo, game.direction.start or "left", method.row_length + 1).cards
    try:
        return Advised(check_hand(photo, hand, method, game.toss))
    except RefusedError as refused:
        is_short = refused.refusal is Refusal.TOO_FEW_CARDS
        return Missing(Wait.CARDS, tuple(cards)) if is_short else fault(cards, hand, refused)


def hand_in_view(game: Game) -> Advised | None:
    """For the cue key, which needs no stillness and takes leftovers too."""
    trusted = [each for each in game.table.cards if each.is_trusted]
    in_view = [each for each in trusted if each.card not in game.leftovers.barred]
    hands = (_read_hand(game, cards, ()) for cards in (game.in_play.fresh, in_view))
    advice = (each for each in hands if isinstance(each, Advised))
    return None if game.setup.one_by_one else next(advice, None)


def still_out(game: Game, advised: Trick) -> list[Track]:
    """The cards of the hand that have not been put away."""
    return [each for each in game.table.of(advised.hand) if each.in_view or game.at - each.last_seen < LOST_S]


def _row_laid(game: Game, advised: Trick) -> Laid | Missing:
    if len(cards := still_out(game, advised)) != len(advised.row):
        return Missing(Wait.CARDS)
    if isinstance(row := settled_row(cards, game.in_play, len(cards)), Missing):
        return row
    (hidden,) = set(advised.hand) - set(row.cards)
    # Whoever lays them goes by the screen, and the magician reads the table, so no card hangs on the end.
    orders = row.orders(row.end_at(game.direction.start))
    for order in orders:
        if sends(game.setup.method, order, hidden, advised.coin):
            return Laid(Answer(Trick(order, hidden, advised.coin)))
    return Missing(Wait.OTHER_END if orders == [advised.row[::-1]] else Wait.ORDER, row.tracks, advised.row)


def being_handled(game: Game) -> tuple[AnyCard, ...]:
    """One by one, the cards that pass before the camera again without beginning another hand."""
    match game.phase:
        case Advised(trick):
            return trick.hand
        case Laid(answer):
            return answer.trick.row
        case Revealed(_, card):
            return (card,)
    return ()


def _count_hand(game: Game) -> Advised | Missing:
    hand = game.count.cards
    try:
        missing = lacks_cards(game.count, game.table.looks, game.setup.cards_awaited, is_cued=False)
        return missing or Advised(game.setup.method.advise(hand, game.toss))
    except RefusedError as refused:
        return Missing(refused.refusal, (), hand, refused)
    except CardError as error:
        refusal = RefusedError(Refusal.IMPOSSIBLE_ROW, f"{error} Press N, and begin again.")
        return Missing(refusal.refusal, (), hand, refusal)


def examine(game: Game) -> Advised | Laid | Missing:
    """The advice for a new hand, which may lie in any shape; or the row that has been laid for the last."""
    if game.setup.one_by_one:
        return _count_hand(game)
    cards, phase = game.in_play.fresh, game.phase
    is_a_hand = len(cards) == game.setup.cards_awaited
    if isinstance(phase, Advised) and (not is_a_hand or {*names(cards)} == {*phase.trick.hand}):
        return _row_laid(game, phase.trick)
    if any(each.reading.touched or not each.has_been_still(game.setup.settle, game.at) for each in cards):
        return Missing(Wait.STILLNESS if all(each.in_view for each in cards) else Wait.HIDDEN, cards)
    unread = [each for each in unread_with(cards, game.table) if any(is_near(each, card) for card in cards)]
    return _read_hand(game, cards, unread)


def may_call_the_magician(game: Game, advised: Trick) -> bool:
    """Not while the answer lies face up, nor to a wrong row, even one that a hand is over."""
    if game.setup.one_by_one:
        return True  # the row is only on the screen
    if any(each.is_trusted for each in game.table.of([advised.hidden])):
        return False
    if len(cards := still_out(game, advised)) != len(advised.row):
        return True
    span = max((one.place.centre - other.place.centre for one in cards for other in cards), key=abs)
    ways = [heading_of(game.direction.start, game.table.mirrored)] if game.direction.start else [span, -span]
    readings = [each.reading for each in cards]
    return any(tuple(each.guess for each in in_order(readings, way)) == advised.row for way in ways)
