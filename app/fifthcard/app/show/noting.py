"""What a look or a command changes in a game, other than its phase."""

from dataclasses import replace
from math import inf

from msgspec import structs

from fifthcard.app.config.setup import OPPOSITE
from fifthcard.app.show import assistant, commands
from fifthcard.app.show.count import Count
from fifthcard.app.show.game import Game, Laying
from fifthcard.app.show.happenings import lies_with_the_row, new_order, tracked
from fifthcard.app.show.phases import Advised, AskingWhichEnd, Named, Peeked, Revealed, Typed
from fifthcard.app.show.proof.direction import Direction, growth_of
from fifthcard.app.show.proof.play import Leftovers
from fifthcard.app.show.proof.row import names
from fifthcard.vision.tracking.tracker import TrackedTable


def noted(game: Game, happened: TrackedTable | commands.Command, at: float) -> Game:
    if not isinstance(happened, TrackedTable):
        return _obeyed(replace(game, at=at), happened)
    had_cards = bool(happened.cards or happened.backs) or (game.had_cards and happened.is_finding)
    game = replace(game, at=at, table=happened, had_cards=had_cards)
    if game.setup.is_one_by_one:
        return replace(game, count=game.count.next(happened.looks, game.last_cards, at))
    return _with_laying(_with_the_round(_with_leftovers(game)))


def _with_leftovers(game: Game) -> Game:
    table, round_, play = game.table, game.on_show, game.play
    leftovers = game.leftovers.on(table)
    lying = [each for each in table.cards if each.laid_at is not None]
    leftovers = leftovers.plus(
        names(each for each in lying if each in play.strays and each not in play.fresh)
    )
    # As a camera wanders over a table full of cards, those that it comes upon are more of the same.
    if len(tracked(game, leftovers.cards)) > game.setup.method.row_length:
        leftovers = leftovers.plus(names(filter(table.was_come_upon, table.cards)))
    if game.others_had_the_table:
        leftovers = leftovers.plus(names(each for each in table.cards if each.first_seen == -inf))
    # A row with the revealed card in it, or one that the audience has shuffled, is nobody's message.
    if isinstance(round_, Revealed) and round_.card not in leftovers.barred:
        turned_up = (each for each in lying if each.card == round_.card and lies_with_the_row(game, each))
        leftovers = leftovers.plus(barred=names(turned_up))
    if round_ and round_.answer.is_final and not round_.answer.is_typed:
        moved = names(each for each in lying if game.experiment or (each.laid_at or 0) > game.since)
        leftovers = leftovers.plus(barred=game.last_cards.intersection(moved))
    return replace(
        game, leftovers=leftovers, others_had_the_table=game.others_had_the_table and table.is_finding
    )


def _with_the_round(game: Game) -> Game:
    if isinstance(game.phase, Advised) and assistant.still_out(game, game.phase.trick):
        return replace(game, since=game.at)
    if (round_ := game.on_show) is None:
        return game
    order = new_order(game, round_) if game.is_experimenting else None
    is_tried = order and (game.experiment or order != round_.answer.trick.row)
    staged = game.staged.union(game.last_cards.intersection(names(game.table.cards)))
    return replace(game, staged=staged, experiment=order if is_tried else game.experiment)


def _with_laying(game: Game) -> Game:
    """The order of laying is noted when a row is first whole, and kept through any swap."""
    fresh, laying = game.play.fresh, game.laying
    cards = frozenset(names(each for each in fresh if each.laid_at is not None and each.in_view))
    if len(cards) == len(fresh) == game.setup.method.row_length and cards != laying.cards:
        return (
            game
            if any(each.reading.held for each in fresh)
            else replace(game, laying=Laying(cards, growth_of(fresh)))
        )
    is_taken_up = not any(each.laid_at is not None for each in tracked(game, laying.cards))
    return (
        replace(game, laying=Laying()) if laying.cards and is_taken_up and not game.table.is_finding else game
    )


def _made_final(game: Game, **changes: object) -> Game:
    if game.last is None:
        return game
    last = structs.replace(game.last, answer=structs.replace(game.last.answer, is_final=True, **changes))
    return replace(game, last=last, phase=last if game.on_show else game.phase)


def _obeyed(game: Game, command: commands.Command) -> Game:
    phase, looks, count = game.phase, game.table.looks, game.count
    match command:
        case commands.Cue():
            return replace(game, key_at=game.at)
        case commands.Reverse() if isinstance(phase, Typed | Named) and phase.answer.is_typed:
            return game
        case commands.Reverse() if start := game.direction.start or (game.last and game.last.answer.start):
            return replace(game, direction=Direction.chosen(OPPOSITE[start]))
        case commands.ChooseFirst(end) if isinstance(phase, AskingWhichEnd):
            return replace(game, direction=Direction.chosen(phase.sides[end]))
        case commands.SetStart(choice):
            return replace(game, direction=Direction.chosen(choice))
        case commands.ChangeCamera(choice):
            return replace(_made_final(game, start=None), direction=Direction.chosen(choice), laying=Laying())
        case commands.Adjust():
            changes = {name: value for name, value in vars(command).items() if value is not None}
            return replace(game, setup=replace(game.setup, **changes))
        case commands.Experiment(is_on):
            if game.is_experimenting:  # a card that was played with is no reveal
                game = replace(game, leftovers=game.leftovers.plus(names(game.table.cards)))
            game = _made_final(game) if game.is_experimenting or (is_on and game.on_show) else game
            return replace(game, experiment=() if is_on else None)
        case commands.LoseSight():
            return replace(game, table=TrackedTable())
        case commands.HandOver(theirs):
            leftovers = game.leftovers.plus(names(game.table.cards), theirs)
            game = replace(_made_final(game), leftovers=leftovers, others_had_the_table=True, had_cards=True)
            return replace(game, count=Count(), experiment=None, key_at=-inf)
        case commands.TakeBack() if game.setup.is_one_by_one and isinstance(phase, Named):
            return replace(game, count=(count.answered or count).afresh(looks, game.at, kept=-1))
        case commands.TakeBack() if game.setup.is_one_by_one:
            return replace(game, count=count.afresh(looks, game.at, kept=-1))
        case commands.NewRound():
            return replace(game, leftovers=_ended(game), count=count.afresh(looks, game.at), key_at=-inf)
    return game


def _ended(game: Game) -> Leftovers:
    """What is left over when the operator ends a round."""
    match game.phase:
        case Peeked() if not game.setup.cue:
            return game.leftovers.minus(game.staged)
        case Typed():
            return game.leftovers.minus(game.staged)
        case AskingWhichEnd(cards):
            return game.leftovers.plus(cards)
        case Advised(trick):
            return game.leftovers.plus(assistant.hand_of(trick))
    own = game.last_cards if game.is_experimenting else ()
    return game.play.leftovers.plus(barred=own)
