"""What the table shows to have happened to a round, other than a proof. Nothing here changes a round."""

from math import inf

from fifthcard.app.show.count import IDLE_S
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Answered, Laid, Named, Revealed
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.proof.row import End, Row, names, read_row
from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.method import sends
from fifthcard.vision.tracking import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.track import Track

PEEK_S = 0.6
CELEBRATION_S = 6.0


def sent_only_from(method: Method, row: tuple[AnyCard, ...], card: AnyCard) -> End | None:
    """`End.ONE` if the row sends the card only as it is, and the other if only when it is reversed."""
    forwards, backwards = sends(method, row, card), sends(method, row[::-1], card)
    return None if forwards == backwards else End(backwards)


def turned_up(game: Game, round_: Answered) -> AnyCard | None:
    """The named card, anywhere; or another that has come alone to its row."""
    hidden, seen_at, table = round_.answer.trick.hidden, round_.answer.cue_card_seen_at, game.table
    if game.setup.one_by_one:
        within_s = inf if isinstance(round_, Laid) else IDLE_S  # a person takes longer to find the card
        return game.count.turned_up(hidden, game.last_cards, table.looks, game.at, within_s)
    # A card that was in view while the cue card lay face down is only a picture of it, as on a screen.
    turned_at = max(
        (each.last_seen for each in table.tracks if each.is_back and each.first_seen == seen_at), default=-inf
    )
    is_shown = any(each.is_trusted and each.first_seen >= turned_at for each in table.of([hidden]))
    if is_shown and (hidden not in game.leftovers.cards or not game.setup.is_magician):
        return hidden
    if not isinstance(game.phase, Named | Laid) or game.is_experimenting or len(game.in_play.fresh) != 1:
        return None
    (card,) = game.in_play.fresh
    is_laid = card.is_trusted and not (card.reading.touched or game.in_play.is_recent(card.still_since))
    row_still_since = max((each.still_since for each in table.of(game.staged)), default=0)
    has_come = is_laid and row_still_since <= card.still_since + game.setup.settle
    return card.card if has_come and card.card != hidden and lies_with_the_row(game, card) else None


def lies_with_the_row(game: Game, card: Track) -> bool:
    """On the whole row that is on show, or in its fifth place, and not in the place of one of its cards."""
    row = read_row(game.table.of(game.staged - {card.card}), game.table, game.setup.method.row_length)
    return (
        isinstance(row, Row)
        and row.fifth_place.spot_of(card.place) in Spot.FIFTH | Spot.ON_THE_ROW
        and all(card.place.widths_to(each.place) >= SAME_PLACE for each in row.tracks)
    )


def is_over(game: Game) -> bool:
    """Whether the cards of what is on the stage have gone, or the next row has been begun."""
    phase, cards = game.phase, game.count.cards
    if game.setup.one_by_one:
        # The last card of a pile shows again as the one on top of it is turned over.
        is_followed = len(cards) > (game.on_show is not None and game.last_cards.issuperset(cards))
        return is_followed or (not isinstance(phase, Named | Laid) and game.at - game.since >= IDLE_S)
    if len(game.newly_laid - game.staged) > 1:
        return True  # one card alone may be a reveal
    is_unseen = isinstance(phase, Revealed) and not (phase.is_seen and game.staged)
    # An experiment may have every card in hand.
    if game.is_experimenting or (is_unseen and game.at - game.since < CELEBRATION_S):
        return False
    sought = game.staged.difference(names(game.table.tracks)) if game.table.is_finding else ()
    there = len(game.table.of(game.staged)) + len(sought)
    return 2 * there < len(game.staged) or (is_unseen and not game.staged)


def is_next_begun(game: Game) -> bool:
    """On a table, one card alone may be a reveal."""
    if game.setup.one_by_one:
        return not game.last_cards.issuperset(game.count.cards)
    return len(game.newly_laid - game.last_cards) > 1


def has_come_back(game: Game, round_: Answered) -> bool:
    """Whether the last round's row lies there again, with nothing new, and is not laid for a new round."""
    row, is_awaited = set(round_.answer.trick.row), isinstance(round_, Named) and bool(game.setup.cue)
    if game.setup.one_by_one:
        return is_awaited and row == set(game.count.cards)
    is_alone = game.last_cards.issuperset(names(game.in_play.fresh)) and row.issubset(names(game.table.cards))
    return is_alone and (is_awaited or not row.isdisjoint(game.leftovers.cards))


def new_order(game: Game, cards: tuple[AnyCard, ...]) -> tuple[AnyCard, ...] | None:
    """The order in which the row on show lies, if it has settled with no other card."""
    start = (game.read_from if game.is_experimenting else None) or game.direction.start or game.read_from
    row = None if game.in_play.fresh else settled_row(game.table.of(cards), game.in_play, len(cards))
    return row.read_from(first) if isinstance(row, Row) and (first := row.end_at(start)) is not None else None


def is_peeked_at(game: Game) -> bool:
    """Whether more than a row of fresh cards have been face up together for a moment."""
    fresh, length, since = game.in_play.fresh, game.setup.method.row_length, game.at - PEEK_S
    if len(cards := {*names(fresh)}) <= length or fresh[length].first_seen > since + EPSILON_S:
        return False
    recent = [look.table.cards for look in game.table.looks if look.at >= since - EPSILON_S]
    return 2 * sum(len(cards.intersection(each.card for each in read)) > length for read in recent) > len(
        recent
    )


def lies_as(game: Game, cards: tuple[AnyCard, ...]) -> bool:
    """Whether nobody has moved a row's cards, or joined them. They may be hidden."""
    own, missing = game.table.of(cards), game.missing
    return (
        (len(own) >= len(cards) or game.table.is_finding)
        and all(each.is_laid or not each.was_moved for each in own)
        and game.newly_laid.issubset(cards)
        and (missing.row is None or missing.is_ordinary or missing.row.cards == cards)
    )
