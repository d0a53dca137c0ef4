"""What the cards on the table mean to the magician, given the last answer. Nothing here changes a round."""

from collections.abc import Collection

from fifthcard.app.reading.verdict import decode_row
from fifthcard.app.show.game import Game, may_return
from fifthcard.app.show.round import AskingWhichEnd, Named, Peeked, Revealed, Typed, cards_of, is_right
from fifthcard.app.show.table import holdups
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard, Method, Refusal, RefusedError, Trick
from fifthcard.protocol.method import sends
from fifthcard.vision.tracking.tracked import TrackedCard


def overlaps(cards: Collection[AnyCard], row: Collection[AnyCard]) -> bool:
    """Whether they are mostly the same."""
    return 2 * len(set(cards) & set(row)) > len(row)


def corrects(game: Game, typed: Trick) -> bool:
    """Whether a typed row is the latest round's, put right, and not the next round's."""
    latest = game.latest
    return latest is not None and not is_right(latest) and overlaps(typed.row, latest.answer.trick.row)


def is_named_again(game: Game, row: Row) -> bool:
    """Whether a row is the latest round's, which has never left the table."""
    if game.latest is None or row.placements.keys().isdisjoint(game.seen.leftovers):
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


def _own_row(game: Game) -> Row | Holdup | None:
    """What the cards of the standing answer make, unless they have been laid for a new round."""
    if game.standing is None:
        return None
    answer, length = game.standing.answer, game.setup.method.row_length
    row = game.seen.row_of(answer.cards if len(answer.cards) == length else set(answer.trick.row))
    return None if isinstance(row, Row) and not is_only_moved(game, row) else row


def moved_own_row(game: Game) -> Row | None:
    """The standing answer's row, if it lies still but is not as it was last seen."""
    row = _own_row(game) if game.on_show or may_return(game) else None
    if not isinstance(row, Row):
        return None
    is_as_it_was = game.on_show and row.cards == game.on_show.answer.order
    return None if is_as_it_was and row.placements.keys() <= game.seen.leftovers.keys() else row


def new_row(game: Game) -> Row | None:
    """One of fresh cards, which lies still and needs only its cue."""
    row = game.seen.fresh
    return (
        row
        if isinstance(row, Row) and not is_only_moved(game, row) and not holdup_of_order(game, row)
        else None
    )


def typed_while_away(game: Game) -> list[TrackedCard]:
    """The cards of a typed round that the camera finds when it comes back."""
    if game.latest is None or not game.latest.answer.typed:
        return []
    return game.seen.found(cards_of(game.latest) | {game.latest.answer.trick.hidden})


def holdup(game: Game) -> Holdup | None:
    """What keeps the cards on the table from being named, other than the cue."""
    if isinstance(game.round, Typed | AskingWhichEnd):
        return None
    if game.setup.is_one_by_one:
        # After an answer, cards are waved about. That matters only once the next round begins.
        return None if game.on_show else holdups.of_count(game.count, game.setup)
    seen, fresh = game.seen, game.seen.fresh
    if isinstance(fresh, Row) and not is_only_moved(game, fresh):
        return holdup_of_order(game, fresh)
    if game.on_show and seen.play.names <= cards_of(game.on_show):
        own = _own_row(game) if may_be_named_anew(game) and seen.play.lying else None
        if isinstance(own, Row):
            return holdup_of_order(game, own)
        return own if own and own.is_unsettled else None
    if isinstance(fresh, Holdup):
        return fresh
    if isinstance(game.round, Peeked):
        return Holdup(Refusal.PEEKED, seen.table.cards)
    return holdups.only_fragments(seen.play)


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
    cards = tuple(game.seen.tracked(set(row.cards)))
    return Holdup(refusals[0].refusal, cards, refusals[0], row.cards, row.has_cue_card)


def sent_only_from(method: Method, row: tuple[AnyCard, ...], card: AnyCard) -> End | None:
    """`End.ONE` if the row sends the card only as it is, and the other if only when it is reversed."""
    forwards, backwards = sends(method, row, card), sends(method, row[::-1], card)
    return None if forwards == backwards else End(backwards)
