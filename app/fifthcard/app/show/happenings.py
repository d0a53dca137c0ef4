"""What the table shows to have happened to a round, other than a proof. Nothing here changes its phase."""

from dataclasses import replace
from math import inf

from fifthcard.app.show import assistant
from fifthcard.app.show.count import IDLE_S, Count
from fifthcard.app.show.game import Game, Laying
from fifthcard.app.show.phases import Advised, Answered, AskingWhichEnd, Laid, Named, Peeked, Revealed, Typed
from fifthcard.app.show.proof.cue import Cue
from fifthcard.app.show.proof.direction import growth_of
from fifthcard.app.show.proof.play import Leftovers
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.proof.row import End, Row, names, read_row
from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.method import sends
from fifthcard.vision.tracking import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import FOUND_WITHIN_S, TrackedTable

KEY_WAITS_S = 3.0
PEEK_S = 0.6
CELEBRATION_S = 6.0


def with_look(game: Game, table: TrackedTable, at: float) -> Game:
    """What a look changes in a game, other than its phase."""
    had_cards = bool(table.cards or table.backs) or (game.had_cards and table.is_finding)
    cue = game.cue if at <= game.cue.pressed_at + KEY_WAITS_S else Cue()
    lost_row = game.lost_row if table.is_finding else ()
    game = replace(game, at=at, table=table, had_cards=had_cards, cue=cue, lost_row=lost_row)
    if not game.setup.one_by_one:
        return _with_laying(_with_the_round(_with_leftovers(game)))
    if game.others_had_the_table:
        is_found = at < table.began_at + FOUND_WITHIN_S
        return replace(game, count=Count.ignoring(table.looks[0]), others_had_the_table=is_found)
    if game.setup.is_magician:
        return replace(game, count=game.count.next(table.looks, game.last_cards, at))
    count = game.count.next(table.looks, frozenset(), at)
    return replace(game, count=count.without(assistant.being_handled(game)))


def _with_leftovers(game: Game) -> Game:
    table, round_, play = game.table, game.on_show, game.in_play
    leftovers = game.leftovers.on(table)
    lying = [each for each in table.cards if each.is_laid]
    added = [each for each in lying if each in play.strays and each not in play.fresh]
    # As a camera wanders over a table full of cards, those that it comes upon are more of the same.
    if len(table.of(leftovers.cards)) > game.setup.method.row_length:
        added += filter(table.was_come_upon, table.cards)
    if game.others_had_the_table:
        added += (each for each in table.cards if each.first_seen == -inf)
    # A row with the revealed card in it, or one that the audience has shuffled, is nobody's message.
    barred = []
    if isinstance(round_, Revealed) and round_.card not in leftovers.barred:
        barred += [each for each in lying if each.card == round_.card and _lies_with_the_row(game, each)]
    if round_ and game.is_final:
        own = (each for each in lying if each.card in game.last_cards)
        barred += [each for each in own if game.experiment or (each.laid_at or 0) > game.since]
    is_found = game.others_had_the_table and table.is_finding
    return replace(game, leftovers=leftovers.plus(names(added), names(barred)), others_had_the_table=is_found)


def _with_the_round(game: Game) -> Game:
    if isinstance(game.phase, Advised) and assistant.still_out(game, game.phase.trick):
        return replace(game, since=game.at)
    if game.on_show is None:
        return game
    row = game.on_show.answer.trick.row
    order = new_order(game, row) if game.is_experimenting else None
    experiment = order if order and (game.experiment or order != row) else game.experiment
    staged = game.staged.union(names(game.table.of(game.last_cards)))
    return replace(game, staged=staged, experiment=experiment)


def _with_laying(game: Game) -> Game:
    """The order of laying is noted when a row is first whole, and kept through any swap."""
    fresh, noted = game.in_play.fresh, game.laying.cards
    cards = {*names(each for each in fresh if each.is_laid and each.in_view and not each.reading.held)}
    if len(cards) == len(fresh) == game.setup.method.row_length and cards != noted:
        return replace(game, laying=Laying(frozenset(cards), growth_of(fresh)))
    if noted and not game.table.is_finding and not any(each.is_laid for each in game.table.of(noted)):
        return replace(game, laying=Laying())
    return game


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
    cue_cards = (each for each in table.tracks if each.is_back and each.first_seen == seen_at)
    turned_at = max((each.last_seen for each in cue_cards), default=-inf)
    is_shown = any(each.is_trusted and each.first_seen >= turned_at for each in table.of([hidden]))
    if is_shown and (hidden not in game.leftovers.cards or not game.setup.is_magician):
        return hidden
    if not isinstance(game.phase, Named | Laid) or game.is_experimenting or len(game.in_play.fresh) != 1:
        return None
    (card,) = game.in_play.fresh
    is_laid = card.is_trusted and not (card.reading.touched or game.in_play.is_recent(card.still_since))
    row_still_since = max((each.still_since for each in table.of(game.staged)), default=0)
    has_come = is_laid and row_still_since <= card.still_since + game.setup.settle
    return card.card if has_come and card.card != hidden and _lies_with_the_row(game, card) else None


def _lies_with_the_row(game: Game, card: Track) -> bool:
    """On the whole row that is on show, or in its fifth place, and not in the place of one of its cards."""
    row = read_row(game.table.of(game.staged - {card.card}), game.table, game.setup.method.row_length)
    is_joined = isinstance(row, Row) and row.is_joined_by(card)
    return is_joined and all(card.place.widths_to(each.place) >= SAME_PLACE for each in row.tracks)


def is_over(game: Game) -> bool:
    """Whether the cards of what is on the stage have gone, or the next row has been begun."""
    phase, cards = game.phase, game.count.cards
    if game.setup.one_by_one:
        # The last card of a pile shows again as the one on top of it is turned over.
        may_be_old = game.on_show is not None and game.last_cards.issuperset(cards)
        is_followed = len(cards) > (1 if may_be_old else 0)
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
    row = set(round_.answer.trick.row)
    is_awaited = isinstance(round_, Named) and bool(game.setup.cue)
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
    fresh, length = game.in_play.fresh, game.setup.method.row_length
    since = game.at - PEEK_S
    if len(cards := {*names(fresh)}) <= length or fresh[length].first_seen > since + EPSILON_S:
        return False
    recent = [look.table.cards for look in game.table.looks if look.at >= since - EPSILON_S]
    together = [read for read in recent if len(cards.intersection(each.card for each in read)) > length]
    return 2 * len(together) > len(recent)


def lies_as(game: Game, cards: tuple[AnyCard, ...]) -> bool:
    """Whether nobody has moved a row's cards, or joined them. They may be hidden."""
    own = game.table.of(cards)
    return (
        (len(own) >= len(cards) or game.table.is_finding)
        and all(each.is_laid or not each.was_moved for each in own)
        and game.newly_laid.issubset(cards)
        and (game.missing.row is None or game.missing.is_ordinary or game.missing.row.cards == cards)
    )


def left_when_ended(game: Game) -> Leftovers:
    """What is left over when the operator ends a round."""
    if isinstance(game.phase, Typed) or (isinstance(game.phase, Peeked) and not game.setup.cue):
        return game.leftovers.minus(game.staged)
    if isinstance(game.phase, AskingWhichEnd):
        return game.leftovers.plus(game.phase.cards)
    if isinstance(game.phase, Advised):
        return game.leftovers.plus(game.phase.trick.hand)
    return game.in_play.leftovers.plus(barred=game.last_cards if game.is_experimenting else ())
