"""How a row on the table stands to the answer that was last given."""

from collections.abc import Collection

from fifthcard.app.reading.verdict import decode_row
from fifthcard.app.show.game import Game
from fifthcard.app.show.round import Named, Revealed, cards_of, is_right
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard, Method, RefusedError, Trick
from fifthcard.protocol.method import sends


def overlaps(cards: Collection[AnyCard], row: Collection[AnyCard]) -> bool:
    """Whether they are mostly the same."""
    return 2 * len(set(cards) & set(row)) > len(row)


def corrects(game: Game, typed: Trick) -> bool:
    """Whether a typed row is the latest round's, put right, and not the next round's."""
    latest = game.latest
    return latest is not None and not is_right(latest) and overlaps(typed.row, latest.answer.trick.row)


def is_named_again(game: Game, row: Row) -> bool:
    """Whether a row is the latest round's, which has never left the table."""
    if game.latest is None or row.placements.isdisjoint(game.seen.leftovers):
        return False
    before = game.latest.answer.trick.row
    return set(row.cards) == set(before) if is_right(game.latest) else overlaps(row.cards, before)


def may_be_named_anew(game: Game) -> bool:
    """Whether the same cards in a new order would be announced again."""
    round_ = game.round
    return isinstance(round_, Named) and not (game.setup.cue or round_.answer.final or game.is_experimenting)


def is_only_moved(game: Game, row: Row) -> bool:
    """Whether a row is just the latest round's cards, moved about, and so is no new row."""
    latest = game.latest
    if latest is None or not set(row.cards) <= cards_of(latest):
        return False
    any_left = not game.seen.left_lying.isdisjoint(latest.answer.trick.row)
    if game.standing is None:
        # The card that was turned up makes a row of sorts with what is left as the others are picked up.
        return any_left and isinstance(latest, Revealed) and latest.card in row.cards
    if game.is_experimenting or (isinstance(latest, Named) and (game.setup.cue or not latest.answer.cards)):
        return True
    return any_left or (game.on_show is not None and not row.laid_in_turn)


def own_row(game: Game) -> Row | Holdup | None:
    """What the cards of the standing answer make, unless they have been laid for a new round."""
    if game.standing is None:
        return None
    answer, length = game.standing.answer, game.setup.method.row_length
    row = game.seen.row_of(answer.cards if len(answer.cards) == length else set(answer.trick.row))
    return None if isinstance(row, Row) and not is_only_moved(game, row) else row


def holdup_of_order(game: Game, row: Row) -> Holdup | None:
    """Set if the row sends no card from any end that may be its first."""
    is_finished = row.has_cue_card or not game.setup.cue
    first = game.direction.first_end(row) if is_finished else game.direction.presumed_end(row)
    refusals = []
    for end in End if first is None else (first,):
        try:
            decode_row(row.read_from(end), game.setup.method)
        except RefusedError as refused:
            refusals.append(refused)
        else:
            return None
    return Holdup(refusals[0].refusal, tuple(game.seen.tracked(set(row.cards))), refusals[0], row.cards)


def sent_only_from(method: Method, row: tuple[AnyCard, ...], card: AnyCard) -> End | None:
    """`End.ONE` if the row sends the card only as it is, and the other if only when it is reversed."""
    forwards, backwards = sends(method, row, card), sends(method, row[::-1], card)
    return None if forwards == backwards else End(backwards)
