"""What the table shows to have happened to a round, other than a proof. Nothing here changes a round."""

from collections.abc import Collection, Set
from math import inf

from fifthcard.app.show.count import IDLE_S
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Answered, Named, Revealed
from fifthcard.app.show.proof.agreement import lacks_agreement
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.hands import lacks_hands_off
from fifthcard.app.show.proof.missing import Missing
from fifthcard.app.show.proof.row import End, Row, names, read_row
from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.method import sends
from fifthcard.vision.tracking import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.track import Track

PEEK_S = 0.6
CELEBRATION_S = 6.0
LONE_S = 4.0
"""One by one, a card that no other follows in this time was the hidden one, and not the next round's first."""


def tracked(game: Game, cards: Collection[AnyCard]) -> list[Track]:
    return [each for each in game.table.cards if each.card in cards]


def settled_row(game: Game, cards: Collection[Track], length: int) -> Row | Missing:
    """These cards as a row, by the first three conditions of the proof."""
    row, looks, settle_s = (
        read_row((*cards,), game.table, length, game.direction.start),
        game.table.looks,
        game.setup.settle,
    )
    if isinstance(row, Missing):
        return row
    return (
        lacks_agreement(row, looks, settle_s, game.at)
        or lacks_hands_off(row, (), looks, settle_s, game.at)
        or row
    )


def overlaps(cards: Collection[AnyCard], row: Collection[AnyCard]) -> bool:
    """Whether they are mostly the same."""
    return 2 * len(set(cards) & set(row)) > len(row)


def sent_only_from(method: Method, row: tuple[AnyCard, ...], card: AnyCard) -> End | None:
    """`End.ONE` if the row sends the card only as it is, and the other if only when it is reversed."""
    forwards, backwards = sends(method, row, card), sends(method, row[::-1], card)
    return None if forwards == backwards else End(backwards)


def turned_up(game: Game, round_: Answered) -> AnyCard | None:
    """The named card, anywhere; or another that has come alone to its row."""
    hidden, seen_at = round_.answer.trick.hidden, round_.answer.cue_card_seen_at
    if game.setup.is_one_by_one:
        return _shown_next(game, hidden)
    # A card that was in view while the cue card lay face down is only a picture of it, as on a screen.
    face_down = (each.last_seen for each in game.table.tracks if each.is_back and each.first_seen == seen_at)
    turned_at = max(face_down, default=-inf)
    is_left_over = hidden in game.leftovers.cards and game.setup.play == "magician"
    if not is_left_over and any(
        each.is_trusted and each.first_seen >= turned_at for each in tracked(game, [hidden])
    ):
        return hidden
    if not isinstance(game.phase, Named) or game.is_experimenting or len(game.play.fresh) != 1:
        return None
    (card,) = game.play.fresh
    is_laid = card.is_trusted and card.has_been_still(game.setup.settle, game.at) and not card.reading.touched
    return card.card if is_laid and card.card != hidden and lies_with_the_row(game, card) else None


def lies_with_the_row(game: Game, card: Track) -> bool:
    """On the whole row that is on show, or in its fifth place, and not in the place of one of its cards."""
    own = tracked(game, game.staged - {card.card})
    row = read_row((*own,), game.table, game.setup.method.row_length)
    return (
        isinstance(row, Row)
        and row.fifth_place.spot_of(card.place) in Spot.FIFTH | Spot.ON_THE_ROW
        and all(card.place.widths_to(each.place) >= SAME_PLACE for each in own)
    )


def _shown_next(game: Game, hidden: AnyCard) -> AnyCard | None:
    count, new = game.count, [card for card in game.count.cards if card not in game.last_cards]
    if new == [hidden]:
        return hidden
    is_in_time = count.answered is not None and count.counted_at - count.answered.counted_at < IDLE_S
    is_lone = (
        len(new) == 1 and game.at - count.counted_at >= LONE_S and not count.largest(game.table.looks[0])
    )
    return new[0] if is_lone and is_in_time else None


def is_over(game: Game) -> bool:
    """Whether the cards of what is on the stage have gone, or the next row has been begun."""
    phase = game.phase
    if game.setup.is_one_by_one:
        is_followed = len(game.count.cards) > 1 or not game.last_cards.issuperset(game.count.cards)
        return (is_followed or (bool(game.count.cards) and not game.on_show)) or (
            not isinstance(phase, Named) and game.at - game.since >= IDLE_S
        )
    if len({*names(each for each in game.play.fresh if each.laid_at is not None)} - game.staged) > 1:
        return True  # one card alone may be a reveal
    is_unseen = isinstance(phase, Revealed) and not phase.is_seen
    # An experiment may have every card in hand.
    if game.is_experimenting or game.table.is_finding or (is_unseen and game.at - game.since < CELEBRATION_S):
        return False
    return 2 * len(tracked(game, game.staged)) < len(game.staged) or (is_unseen and not game.staged)


def has_come_back(game: Game, round_: Answered) -> bool:
    """Whether the last round's row lies there again, with nothing new, and is not laid for a new round."""
    row = set(round_.answer.trick.row)
    is_awaited = isinstance(round_, Named) and bool(game.setup.cue)
    if game.setup.is_one_by_one:
        return is_awaited and row == set(game.count.cards)
    if not ({*names(game.play.fresh)} <= game.last_cards and row <= {*names(game.table.cards)}):
        return False
    return not row.isdisjoint(game.leftovers.cards) or is_awaited


def new_order(game: Game, round_: Answered) -> tuple[AnyCard, ...] | None:
    """The order in which the row on show lies, if it has settled with no other card."""
    answer = round_.answer
    start = answer.start if game.is_experimenting and answer.start else game.direction.start or answer.start
    if game.play.fresh:
        return None
    row = settled_row(game, tracked(game, answer.trick.row), len(answer.trick.row))
    first = row.end_at(start) if isinstance(row, Row) else None
    return row.read_from(first) if isinstance(row, Row) and first is not None else None


def peeked_at(game: Game) -> Set[AnyCard]:
    """The fresh cards, once more than a row of them have been face up together for a moment."""
    cards, length = {*names(game.play.fresh)}, game.setup.method.row_length
    if len(cards) <= length:
        return set()
    recent = [look for look in game.table.looks if look.at >= game.at - PEEK_S - EPSILON_S]
    crowded = [len(cards.intersection(each.card for each in look.table.cards)) > length for look in recent]
    has_lasted = game.at - sorted(each.first_seen for each in game.play.fresh)[length] >= PEEK_S - EPSILON_S
    return cards if has_lasted and 2 * sum(crowded) > len(crowded) else set()


def lies_as(game: Game, cards: tuple[AnyCard, ...], missing: Missing) -> bool:
    """Whether nobody has moved a row's cards, or joined them. They may be hidden."""
    own = tracked(game, cards)
    return (
        (len(own) >= len(cards) or game.table.is_finding)
        and not any(each.laid_at is None and each.was_moved for each in own)
        and {*names(each for each in game.play.fresh if each.laid_at is not None)} <= {*cards}
        and (missing.row is None or missing.is_ordinary or missing.row.cards == cards)
    )
