"""What a look or a command changes in a game, other than its phase."""

from dataclasses import replace
from math import inf

from fifthcard.app.config.setup import OPPOSITE
from fifthcard.app.show import assistant
from fifthcard.app.show.commands import (
    FIRST_END_KEYS,
    Adjust,
    Command,
    HandOver,
    Key,
    KnowHand,
    LoseSight,
    SetStart,
)
from fifthcard.app.show.count import Count
from fifthcard.app.show.game import Game, Laying
from fifthcard.app.show.happenings import lies_with_the_row, new_order
from fifthcard.app.show.phases import Advised, AskingWhichEnd, Named, Peeked, Revealed, Typed
from fifthcard.app.show.proof.cue import Cue
from fifthcard.app.show.proof.direction import Direction, growth_of
from fifthcard.app.show.proof.missing import Wait
from fifthcard.app.show.proof.play import Leftovers
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.telling import build_up_of
from fifthcard.vision.sources.frames import Gap
from fifthcard.vision.tracking.tracker import FOUND_WITHIN_S, TrackedTable

KEY_WAITS_S = 3.0
NAMED_FOR_S = 1.0
"""A key takes leftovers into a row only if the status has been naming them for this long."""


def noted(game: Game, given: TrackedTable | Gap | Command, at: float) -> Game:
    if not isinstance(given, TrackedTable):
        return _obeyed(replace(game, at=at), given)
    had_cards = bool(given.cards or given.backs) or (game.had_cards and given.is_finding)
    cue = game.cue if at <= game.cue.pressed_at + KEY_WAITS_S else Cue()
    lost_row = game.lost_row * given.is_finding
    game = replace(game, at=at, table=given, had_cards=had_cards, cue=cue, lost_row=lost_row)
    if game.setup.one_by_one and game.others_had_the_table:
        is_found = at < given.began_at + FOUND_WITHIN_S
        return replace(game, count=Count.ignoring(given.looks[0]), others_had_the_table=is_found)
    if not game.setup.one_by_one:
        return _with_laying(_with_the_round(_with_leftovers(game)))
    if game.setup.is_magician:
        return replace(game, count=game.count.next(given.looks, game.last_cards, at))
    count = game.count.next(given.looks, frozenset(), at)
    return replace(game, count=count.without(assistant.being_handled(game)))


def _with_leftovers(game: Game) -> Game:
    table, round_, play = game.table, game.on_show, game.in_play
    leftovers, lying = game.leftovers.on(table), [each for each in table.cards if each.is_laid]
    added = [each for each in lying if each in play.strays and each not in play.fresh]
    # As a camera wanders over a table full of cards, those that it comes upon are more of the same.
    if len(table.of(leftovers.cards)) > game.setup.method.row_length:
        added += filter(table.was_come_upon, table.cards)
    if game.others_had_the_table:
        added += (each for each in table.cards if each.first_seen == -inf)
    # A row with the revealed card in it, or one that the audience has shuffled, is nobody's message.
    barred = []
    if isinstance(round_, Revealed) and round_.card not in leftovers.barred:
        barred += [each for each in lying if each.card == round_.card and lies_with_the_row(game, each)]
    if round_ and game.is_final:
        own = (each for each in lying if each.card in game.last_cards)
        barred += [each for each in own if game.experiment or (each.laid_at or 0) > game.since]
    leftovers = leftovers.plus(names(added), names(barred))
    return replace(
        game, leftovers=leftovers, others_had_the_table=game.others_had_the_table and table.is_finding
    )


def _with_the_round(game: Game) -> Game:
    if isinstance(game.phase, Advised) and assistant.still_out(game, game.phase.trick):
        return replace(game, since=game.at)
    if game.on_show is None:
        return game
    row = game.on_show.answer.trick.row
    order = new_order(game, row) if game.is_experimenting else None
    experiment = order if order and (game.experiment or order != row) else game.experiment
    return replace(
        game, staged=game.staged.union(names(game.table.of(game.last_cards))), experiment=experiment
    )


def _with_laying(game: Game) -> Game:
    """The order of laying is noted when a row is first whole, and kept through any swap."""
    fresh, noted = game.in_play.fresh, game.laying.cards
    cards = frozenset(
        names(each for each in fresh if each.is_laid and each.in_view and not each.reading.held)
    )
    if len(cards) == len(fresh) == game.setup.method.row_length and cards != noted:
        return replace(game, laying=Laying(cards, growth_of(fresh)))
    is_taken_up = (
        noted and not game.table.is_finding and not any(each.is_laid for each in game.table.of(noted))
    )
    return replace(game, laying=Laying()) if is_taken_up else game


def _obeyed(game: Game, command: Command | Gap) -> Game:
    phase, looks, count = game.phase, game.table.looks, game.count
    match command:
        case Key.CUE if game.is_coaching and game.last and game.progress is not None:
            steps = game.setup.method.coaching(game.last.answer.trick)
            return replace(game, progress=min(game.progress + 1, len(steps)))
        case Key.CUE:
            is_named = (
                game.missing.cause in (Wait.LEFTOVER, Wait.STRAY)
                and game.at - game.missing_since >= NAMED_FOR_S
            )
            return replace(game, cue=Cue(game.at, frozenset(game.missing.about if is_named else ())))
        case Key.REVERSE if isinstance(phase, Typed | Named) and phase.answer.is_typed:
            return game
        case Key.REVERSE if start := game.direction.start or game.read_from:
            return replace(game, direction=Direction.chosen(OPPOSITE[start]))
        case Key.FIRST_IS_ONE | Key.FIRST_IS_OTHER if isinstance(phase, AskingWhichEnd):
            return replace(game, direction=Direction.chosen(phase.sides[FIRST_END_KEYS.index(command)]))
        case SetStart(choice, is_new_camera):
            game = replace(game, direction=Direction.chosen(choice))
            if is_new_camera:
                return replace(game, laying=Laying(), is_final=True, has_changed_camera=True)
        case Adjust():
            changes = {name: value for name, value in vars(command).items() if value is not None}
            return replace(game, setup=replace(game.setup, **changes))
        case Key.EXPERIMENT | Key.END_EXPERIMENT:
            is_on = command is Key.EXPERIMENT
            if game.is_experimenting:  # a card that was played with is no reveal
                game = replace(game, leftovers=game.leftovers.plus(names(game.table.cards)))
            is_final = game.is_final or is_on or game.is_experimenting
            return replace(game, experiment=() if is_on else None, is_final=is_final)
        case LoseSight(row):
            return replace(game, table=TrackedTable(), lost_row=row)
        case KnowHand(cards) if game.setup.is_magician:
            return replace(
                game, hand=assistant.hand_of(game.setup.method.advise(cards)) if cards else frozenset()
            )
        case Key.NEXT_CLUE if (build_up := build_up_of(game)) and game.progress is not None:
            return replace(game, progress=None if build_up.is_last else game.progress + 1)
        case Key.BACK if game.is_coaching and game.progress:
            return replace(game, progress=game.progress - 1)
        case HandOver(theirs):
            gone = {*names(each for each in game.table.tracks if each.is_gone)}
            leftovers = game.leftovers.minus(gone).plus(names(game.table.cards), theirs)
            game = replace(
                game, leftovers=leftovers, is_final=True, others_had_the_table=True, had_cards=True
            )
            return replace(game, count=Count(), experiment=None, cue=Cue())
        case Key.TAKE_BACK:
            count = count.answered if count.answered and isinstance(phase, Named | Advised) else count
            return replace(game, count=count.afresh(looks, game.at, kept=-1))
        case Key.NEW_ROUND:
            return replace(game, leftovers=_ended(game), count=count.afresh(looks, game.at), cue=Cue())
    return game


def _ended(game: Game) -> Leftovers:
    """What is left over when the operator ends a round."""
    match game.phase:
        case Typed() | Peeked() if isinstance(game.phase, Typed) or not game.setup.cue:
            return game.leftovers.minus(game.staged)
        case AskingWhichEnd(cards):
            return game.leftovers.plus(cards)
        case Advised(trick):
            return game.leftovers.plus(assistant.hand_of(trick))
    own = game.last_cards if game.is_experimenting else ()
    return game.in_play.leftovers.plus(barred=own)
