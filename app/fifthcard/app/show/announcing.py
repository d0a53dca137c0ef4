"""What the magician does with a finished row, whether it was laid, shown one by one or typed."""

from dataclasses import replace
from math import inf

from fifthcard.app.show import events
from fifthcard.app.show.answers import corrects, overlaps, sent_only_from
from fifthcard.app.show.game import Game, Outcome, cleared, revealed, turned
from fifthcard.app.show.round import Answer, Answered, Named, Peeked, Revealed, Typed
from fifthcard.app.show.table.places import names
from fifthcard.app.show.table.row import End
from fifthcard.protocol import AnyCard, Trick


def after(news: list[events.ShowEvent], outcome: Outcome) -> Outcome:
    return outcome[0], news + outcome[1]


def announce(game: Game, answer: Answer, *, same_round: bool) -> Outcome:
    before, news, seen = game.latest, list[events.ShowEvent](), game.seen.leaving_all()
    round_: Answered = Named(answer)
    if not same_round:
        game, news = cleared(game)
        game = replace(game, earlier=game.score)
    elif isinstance(before, Revealed) and before.answer.trick == answer.trick:
        round_ = Revealed(answer, before.card)
    elif isinstance(before, Revealed) and before.card == answer.trick.hidden:
        seen = seen.releasing({before.card})  # the card that showed the mistake is now the right reveal
    count = game.count.closed(frozenset(answer.trick.row), awaits_reveal=True)
    game = replace(game.moved_to(round_), seen=seen, count=count, cue_waits_until=-inf)
    return game, [*news, events.Announce(answer.trick)]


def enter(game: Game, trick: Trick) -> Outcome:
    if game.on_show and game.on_show.answer.trick == trick:
        return game, []
    same_round, in_view = corrects(game, trick), frozenset(names(game.seen.table.cards)) & set(trick.row)
    before = game.round if isinstance(game.round, Typed) else game.on_show if same_round else None
    # What the camera makes of these cards is overruled, until they are put in another order.
    cards = (before and before.answer.cards) or game.seen.play.names
    answer = Answer(trick, cards or (in_view if overlaps(in_view, trick.row) else frozenset()), typed=True)
    if game.setup.cue is not True:  # typing a row says that it is finished, as a cue card does
        return announce(game, answer, same_round=same_round)
    game, news = (game, []) if same_round else cleared(game)
    return replace(game.moved_to(Typed(answer)), seen=game.seen.leaving_all()), [*news, events.Ready()]


def reveal(game: Game, round_: Answered, card: AnyCard) -> Outcome:
    answer, (game, news) = round_.answer, revealed(game, round_, card)
    forwards = sent_only_from(game.setup.method, answer.trick.row, card)
    if forwards is None or answer.start is None:
        return game, news
    return after(news, turned(game, game.direction.after_reveal(answer.start, forwards is End.ONE)))


def peek(game: Game, cards: frozenset[AnyCard]) -> Outcome:
    """More cards than a row have been face up together."""
    game = replace(game, seen=game.seen.leaving_all(), count=game.count.afresh())
    if isinstance(game.round, Peeked):
        return replace(game, round=Peeked(cards)), []
    game, news = cleared(game)
    return replace(game.moved_to(Peeked(cards)), cue_waits_until=-inf), [*news, events.Peek()]
