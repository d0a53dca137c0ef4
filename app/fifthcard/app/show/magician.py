"""The rules of a round in which the computer names the card. `step` lists every transition."""

from dataclasses import replace
from math import inf

from fifthcard.app.config.setup import OPPOSITE
from fifthcard.app.show import commands, events
from fifthcard.app.show.announcing import after, announce, enter, peek, reveal
from fifthcard.app.show.answers import (
    corrects,
    holdup_of_order,
    is_named_again,
    is_only_moved,
    may_be_named_anew,
    moved_own_row,
    new_row,
    overlaps,
    typed_while_away,
)
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.game import (
    Game,
    Outcome,
    adjusted,
    cleared,
    dismissed,
    is_over,
    lies_as_it_did,
    put_back,
    revealed,
    turned,
    was_only_hidden,
)
from fifthcard.app.show.round import (
    Answer,
    Answered,
    AskingWhichEnd,
    Named,
    Peeked,
    Ready,
    Revealed,
    Typed,
    Waiting,
    cards_of,
)
from fifthcard.app.show.table.count import Count
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.observation import Observation
from fifthcard.app.show.table.places import names
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard

EARLY_CUE_S = 3.0


def step(game: Game, happened: Observation | Count | commands.Command) -> Outcome:
    if isinstance(happened, Observation):
        return _see(replace(game, seen=happened))
    if isinstance(happened, Count):
        return _counting(game, _see_count(replace(game, count=happened)))
    match happened, game.round:
        case commands.Cue(), Typed(answer):
            return announce(game, answer, same_round=corrects(game, answer.trick))
        case commands.Cue(), AskingWhichEnd():
            return game, []  # only a person's answer will do
        case commands.Cue(), _ if game.is_experimenting or game.setup.is_one_by_one:
            return game, []
        case commands.Cue(), _ if row := _row_for_the_key(game):
            return _name(game, row)
        case commands.Cue(), _ if game.on_show is None:
            return replace(game, cue_waits_until=game.seen.at + EARLY_CUE_S), []

        case commands.ChooseFirst(end), AskingWhichEnd(row):
            game, news = turned(game, Direction.chosen(row.side_of(end)))
            return after(news, _name_from(game.moved_to(Waiting()), row, end))

        case commands.TakeBack(), Named(answer) if game.setup.is_one_by_one:
            ended, news = dismissed(game)
            return _counting(
                game, (replace(ended, count=replace(game.count.afresh(), cards=answer.trick.row[:-1])), news)
            )
        case commands.TakeBack(), _ if game.setup.is_one_by_one:
            return _counting(game, (replace(game, count=game.count.taken_back()), []))

        case commands.Enter(cards), _:
            return enter(game, game.setup.method.decode(cards))
        case commands.Reverse(), Typed(answer) | Named(answer) if answer.typed:
            return enter(game, game.setup.method.decode(answer.trick.row[::-1]))
        case commands.Reverse(), Named(answer) if may_be_named_anew(game) and answer.start:
            game, news = adjusted(game, happened)
            backwards = game.sent_by(answer.trick.row[::-1]) if game.direction.start != answer.start else None
            if backwards is None:
                return game, news
            answer = replace(answer, trick=backwards, start=OPPOSITE[answer.start])
            return after(news, announce(game, answer, same_round=True))

        case commands.Repeat(), _ if game.experiment:
            return game, [events.Experiment(game.sent_by(game.experiment))]  # as the screen has it
        case commands.Repeat(), Named(answer) | Revealed(answer):
            return game, [events.Repeat(answer.trick)]

        case commands.Experiment(on), (Named() | Revealed()) as round_ if on or game.is_experimenting:
            final = replace(round_, answer=replace(round_.answer, final=True))
            seen = game.seen.leaving(game.seen.play.lying if game.is_experimenting else ())
            return replace(game, round=final, seen=seen, experiment=() if on else None), []
        case commands.Experiment(on), _:
            return replace(game, experiment=() if on else None), []

        case commands.Celebrate(), _ if hidden_in := game.to_reveal:
            return revealed(game, hidden_in, hidden_in.answer.trick.hidden, seen=False)

        case commands.NewRound(), Typed(answer):
            return dismissed(replace(game, seen=game.seen.releasing(answer.cards)))
        case commands.NewRound(), Peeked(cards) if not game.setup.cue:
            return dismissed(replace(game, seen=game.seen.releasing(cards)))
        case commands.NewRound(), AskingWhichEnd(row):
            return dismissed(replace(game, seen=game.seen.leaving_unseen(row.placements)))
        case commands.NewRound(), _:
            return dismissed(game)
    return adjusted(game, happened)


def _see(game: Game) -> Outcome:
    """The transitions that the table brings about, the most pressing first."""
    seen, latest, hidden_in = game.seen, game.latest, game.to_reveal
    match game.round:
        case _ if hidden_in and (card := _turned_up(game, hidden_in)) is not None:
            return reveal(game, hidden_in, card)
        case _ if found := typed_while_away(game):
            return replace(game, seen=seen.leaving(found)), []
        case _ if _is_a_peek(game):
            return peek(game, seen.too_many)
        case _ if is_over(game):
            return cleared(game)
        case Waiting() if game.last and was_only_hidden(game):
            return game.moved_to(game.last), []
        case _ if latest and (row := moved_own_row(game)):
            return _rearranged(game.moved_to(latest), latest, row)
        case Revealed() as round_ if tidied := put_back(game, round_):
            return tidied, []
        case Typed(answer) if game.setup.cue is not True:
            return announce(game, answer, same_round=corrects(game, answer.trick))
        case AskingWhichEnd(row) if lies_as_it_did(game, row):
            same = row.seen_again(seen.fresh) if isinstance(seen.fresh, Row) else row
            return game.moved_to(AskingWhichEnd(same) if same else Waiting()), []
        case Typed(answer) | Named(answer) as round_ if _is_the_typed_row(answer, seen.fresh):
            in_view = replace(round_, answer=replace(answer, cards=seen.play.names))
            return replace(game, round=in_view, seen=seen.leaving(seen.play.lying)), []
        case _ if row := new_row(game):
            return _name(game, row) if _is_cued(game, row) else _await_cue(game, row)
        case Ready(row) | AskingWhichEnd(row) if not lies_as_it_did(game, row):
            return game.moved_to(Waiting()), []
    return game, []


def _see_count(game: Game) -> Outcome:
    """The same, when the cards are shown one by one."""
    count, hidden_in = game.count, game.to_reveal
    match game.round:
        case _ if hidden_in and count.shows(hidden := hidden_in.answer.trick.hidden):
            return reveal(game, hidden_in, hidden)
        case _ if (
            hidden_in and count.lone is not None and count.last_round == set(hidden_in.answer.trick.row)
        ):
            return reveal(game, hidden_in, count.lone)
        case _ if count.lone is not None:
            return replace(game, count=count.without_lone()), []
        case _ if len(count.together) > game.setup.method.row_length:
            return peek(game, count.together)
        case _ if count.is_finished(game.setup) and (trick := game.sent_by(count.cards)):
            return announce(game, Answer(trick), same_round=game.dismissed and corrects(game, trick))
        case Named() | Revealed() | Peeked() if count.cards or count.is_lost:
            return cleared(game)
        case Revealed() | Peeked() if count.is_idle:
            return cleared(game)
    return game, []


def _counting(before: Game, outcome: Outcome) -> Outcome:
    """With news of the count, if it has changed and not ended the round."""
    game, news = outcome
    is_news = game.count.cards != before.count.cards and game.on_show is None
    return game, [*news, *[events.Counted(game.count.cards)] * is_news]


# The cue.


def _is_cued(game: Game, row: Row) -> bool:
    by_card = game.setup.cue == "card" and row.has_cue_card
    # A row that was being asked about when the program stopped has had its cue.
    was_cued = len(game.seen.found(game.direction.questioned & set(row.cards))) == len(row.cards)
    return by_card or was_cued or not game.setup.cue or game.seen.at <= game.cue_waits_until


def _row_for_the_key(game: Game) -> Row | None:
    """Any that can be read. But while an answer is on the stage, only one with a new card in it."""
    fresh = set(names(filter(game.seen.is_fresh, game.seen.table.cards)))
    for row in game.seen.rows_in_view():
        is_new = game.on_show is None or not fresh.isdisjoint(set(row.cards) - cards_of(game.on_show))
        if is_new and not is_only_moved(game, row) and not holdup_of_order(game, row):
            return row
    return None


def _await_cue(game: Game, row: Row) -> Outcome:
    if isinstance(game.round, Ready) and game.round.row.cards == row.cards:
        return game.moved_to(Ready(row)), []
    game, news = cleared(game)
    return game.moved_to(Ready(row)), [*news, events.Ready()]


# Naming.


def _name(game: Game, row: Row) -> Outcome:
    game, first = replace(game, cue_waits_until=-inf), game.direction.first_end(row)
    if first is not None and game.sent_by(row.read_from(first)):
        return _name_from(game, row, first)
    game, news = cleared(game)
    asking = replace(game.moved_to(AskingWhichEnd(row)), direction=game.direction.asked_about(row))
    return asking, [*news, events.AskWhichEnd(row)]


def _name_from(game: Game, row: Row, first: End) -> Outcome:
    if (trick := game.sent_by(row.read_from(first))) is None:
        return game, []
    # A slanting row may be nearer to another side than the one from which it was read.
    start = game.direction.start if row.end_at(game.direction.start) is first else row.side_of(first)
    same_round, answer = is_named_again(game, row), Answer(trick, frozenset(row.cards), row.cards, start)
    return announce(
        replace(game, seen=game.seen.leaving_unseen(row.placements)), answer, same_round=same_round
    )


def _is_the_typed_row(answer: Answer, fresh: Row | Holdup | None) -> bool:
    """Whether it has come into view at last, perhaps with a card misread."""
    return not answer.cards and isinstance(fresh, Row) and overlaps(fresh.cards, answer.trick.row)


# After the answer.


def _rearranged(game: Game, round_: Answered, row: Row) -> Outcome:
    """The same cards lie in a row again. Only with no cue does a new order change the answer."""
    answer = replace(round_.answer, cards=frozenset(row.cards), order=row.cards)
    start = answer.start or game.direction.start
    first = row.end_at(start) if round_.answer.order not in ((), row.cards) else None
    order = () if first is None else row.read_from(first)
    if order and may_be_named_anew(game):
        if (trick := game.sent_by(order)) is None:
            return game, []
        if trick != answer.trick:
            return announce(game, replace(answer, trick=trick, start=start, typed=False), same_round=True)
    seen = game.seen.leaving(game.seen.tracked(answer.cards))
    game = replace(game, round=replace(round_, answer=answer), seen=seen)
    if order and game.is_experimenting:
        return replace(game, experiment=order), [events.Experiment(game.sent_by(order))]
    return game, []


def _turned_up(game: Game, round_: Answered) -> AnyCard | None:
    """The named card, anywhere; or another that lies alone with the row."""
    hidden = round_.answer.trick.hidden
    if game.seen.shown(hidden):
        return hidden
    may_be_wrong = isinstance(game.round, Named) and not game.is_experimenting
    lone = game.seen.lone_card_with(round_.answer.cards) if may_be_wrong else None
    return None if lone is None or lone.card in cards_of(round_) else lone.card


# Too many cards.


def _is_a_peek(game: Game) -> bool:
    shown = game.seen.too_many
    being_gathered = game.on_show is not None and shown <= cards_of(game.on_show)
    return bool(shown) and not being_gathered
