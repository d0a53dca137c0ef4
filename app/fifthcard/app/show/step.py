"""What a look or a command does to a game. `_next_phase` lists every change of phase."""

from dataclasses import replace
from typing import TypeAlias

from msgspec import structs

from fifthcard.app.config.setup import OPPOSITE
from fifthcard.app.show import assistant, commands, happenings, slips
from fifthcard.app.show.commands import FIRST_END_KEYS, Command, Enter, HandOver, Key, KnowHand, SetStart
from fifthcard.app.show.count import Count, prove_count
from fifthcard.app.show.events import ShowEvent, with_other_news
from fifthcard.app.show.game import Game, Laying
from fifthcard.app.show.happenings import has_come_back, is_over, is_peeked_at, lies_as, turned_up
from fifthcard.app.show.phases import (
    Advised,
    Answer,
    Answered,
    AskingWhichEnd,
    Laid,
    Miscounted,
    Named,
    Peeked,
    Phase,
    Ready,
    Revealed,
    Typed,
    Waiting,
    is_right,
)
from fifthcard.app.show.proof.cue import Cue
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.prove import Proof, prove
from fifthcard.app.show.proof.row import End, names
from fifthcard.app.show.telling import build_up_of, first_clue
from fifthcard.vision.sources.frames import Gap
from fifthcard.vision.tracking.tracker import TrackedTable

Given: TypeAlias = TrackedTable | Gap | Command
Verdict: TypeAlias = Proof | Missing | Advised | Laid
"""The last two are for swapped roles: a new hand, and its row."""

ABANDONED_S = 60.0
"""The cards are often picked up, so advice, coaching and a build-up outlast them by this long."""
NAMED_FOR_S = 1.0
"""A key takes leftovers into a row only if the status has been naming them for this long."""


def step(before: Game, given: Given, at: float) -> tuple[Game, list[ShowEvent]]:
    """It is pure."""
    if isinstance(given, TrackedTable):
        game = happenings.with_look(before, given, at)
    else:
        game = _obeyed(replace(before, at=at), given)
    game, verdict = _examined(game)
    news: list[ShowEvent] = []
    if (phase := _next_phase(game, given, verdict)) is not None:
        game, news = _entered(game, phase, given)
        game, _ = _examined(game)
    is_outlasting = game.progress is not None and isinstance(game.phase, Waiting)
    if is_outlasting and (happenings.is_next_begun(game) or at - game.since > ABANDONED_S):
        game = replace(game, progress=None)
    if game.on_show and game.cue.is_pressed:
        game = replace(game, cue=Cue())  # a spare press does not wait for the next row
    return game, with_other_news(before, game, given, news)


def _obeyed(game: Game, command: Command | Gap) -> Game:
    """What a command changes, other than the phase."""
    phase, setup, table = game.phase, game.setup, game.table
    match command:
        case Key.CUE if game.is_coaching and game.last and game.progress is not None:
            steps = setup.method.coaching(game.last.answer.trick)
            return replace(game, progress=min(game.progress + 1, len(steps)))
        case Key.CUE:
            named = game.missing.about if game.missing.cause in (Wait.LEFTOVER, Wait.STRAY) else ()
            accepted = named if game.at - game.missing_since >= NAMED_FOR_S else ()
            return replace(game, cue=Cue(game.at, frozenset(accepted)))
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
        case commands.Adjust():
            changes = {name: value for name, value in structs.asdict(command).items() if value is not None}
            return replace(game, setup=replace(setup, **changes))
        case Key.EXPERIMENT | Key.END_EXPERIMENT:
            if game.is_experimenting:  # a card that was played with is no reveal
                game = replace(game, leftovers=game.leftovers.plus(names(table.cards)), is_final=True)
            is_on = command is Key.EXPERIMENT
            return replace(game, experiment=() if is_on else None, is_final=game.is_final or is_on)
        case commands.LoseSight(row):
            return replace(game, table=TrackedTable(), lost_row=row)
        case KnowHand(cards) if setup.is_magician:
            return replace(game, hand=frozenset(setup.method.advise(cards).hand if cards else ()))
        case Key.NEXT_CLUE if (build_up := build_up_of(game)) and game.progress is not None:
            return replace(game, progress=None if build_up.is_last else game.progress + 1)
        case Key.BACK if game.is_coaching and game.progress:
            return replace(game, progress=game.progress - 1)
        case HandOver(theirs):
            gone = {*names(each for each in table.tracks if each.is_gone)}
            game = replace(game, leftovers=game.leftovers.minus(gone).plus(names(table.cards), theirs))
            game = replace(game, is_final=True, others_had_the_table=True, had_cards=True)
            return replace(game, count=Count(), experiment=None, cue=Cue())
        case Key.TAKE_BACK:
            answered = game.count.answered if isinstance(phase, Named | Advised) else None
            return replace(game, count=(answered or game.count).afresh(table.looks, game.at, kept=-1))
        case Key.NEW_ROUND:
            count = game.count.afresh(table.looks, game.at)
            return replace(game, leftovers=happenings.left_when_ended(game), count=count, cue=Cue())
    return game


def _examined(game: Game) -> tuple[Game, Verdict]:
    verdict: Verdict = Missing(Wait.CARDS)
    if not game.setup.is_magician:
        verdict = assistant.examine(game)
    elif game.setup.one_by_one:
        is_keyed = game.cue.pressed_at == game.at
        verdict = slips.checked(prove_count(game.count, game.table.looks, is_keyed, game.setup), game)
    elif not (game.is_experimenting or (game.on_show and not game.in_play.fresh)):
        verdict = slips.checked(prove(game.in_play, game.cue, game.direction), game)
    if isinstance(verdict, Missing):
        is_the_same = (verdict.cause, verdict.about) == (game.missing.cause, game.missing.about)
        game = replace(game, missing=verdict, missing_since=game.missing_since if is_the_same else game.at)
    return game, verdict


def _next_phase(game: Game, given: Given, verdict: Verdict) -> Phase | None:
    """None if nothing changes. The first case that fits decides."""
    setup, open_round, is_magician = game.setup, game.to_reveal, game.setup.is_magician
    match game.phase, given, verdict:
        # The operator.
        case _, Key.NEW_ROUND, _:
            return Waiting()
        case Named() | Advised(), Key.TAKE_BACK, _ if setup.one_by_one:
            return Waiting()
        case Typed(answer) | Named(answer), KnowHand(), _ if slips.is_to_be_withdrawn(game, answer):
            return Waiting()
        case Ready(), _, Missing(Wait.SLIP):
            return Waiting()
        case _, Enter(cards), _ if is_magician:
            return slips.typed(game, setup.method.decode(cards))
        case _, Enter(cards), _:
            return Advised(setup.method.advise(cards, game.toss))
        case Typed(answer) | Named(answer), Key.REVERSE, _ if answer.is_typed:
            return slips.typed(game, setup.method.decode(answer.trick.row[::-1]))
        case Typed() | Named(), Key.CUE, _ if trick := slips.mistyped(game):
            return Named(Answer(trick, is_typed=True))
        case Typed(answer), _, _ if given is Key.CUE or setup.cue is not True:
            return Named(answer)
        case _, Key.CELEBRATE, _ if open_round:
            return Revealed(open_round.answer, open_round.answer.trick.hidden, is_seen=False)
        case AskingWhichEnd(cards, sides), Key.FIRST_IS_ONE | Key.FIRST_IS_OTHER, _:
            end = FIRST_END_KEYS.index(given)
            trick = game.setup.method.sent_by(cards[::-1] if end else cards)
            is_sound = trick is not None and not slips.contradicts(trick, game.hand)
            return Named(Answer(trick, sides[end])) if trick and is_sound else Waiting()
        case Ready() | AskingWhichEnd(), Key.REVERSE | SetStart() | HandOver(), _:
            return Waiting()
        case Advised(trick), Key.CUE, _:
            return Laid(Answer(trick)) if assistant.may_call_the_magician(game, trick) else None
        case Waiting(), Key.CUE, _ if not is_magician and (advised := assistant.hand_in_view(game)):
            return advised
        case Revealed(is_right=True), Gap(), _ if game.at - game.since >= happenings.CELEBRATION_S:
            return Waiting()
        case _ if not (isinstance(given, TrackedTable) or given in (Key.CUE, Key.REVERSE)):
            return None

        # The round that is on the stage.
        case _ if open_round and (card := turned_up(game, open_round)) is not None:
            return Revealed(open_round.answer, card)
        case _ if is_magician and not setup.one_by_one and is_peeked_at(game):
            return Peeked()
        case Named() | Revealed() | Laid() | Peeked() | Miscounted(), _, Missing() if is_over(game):
            return Waiting()
        case Waiting() | Ready(), _, _ if game.last_is_open and game.last and has_come_back(game, game.last):
            return game.last
        case Named(answer), _, Missing() if trick := slips.put_right(game, answer):
            return Named(structs.replace(answer, trick=trick, start=game.direction.start or answer.start))
        case AskingWhichEnd(cards), _, _ if lies_as(game, cards):
            return None  # only a person's answer will do
        case Typed(), _, _:
            seen = slips.mistyped(game)
            return Typed(Answer(seen, is_typed=True)) if seen else None

        # The next row.
        case _, _, Proof(trick, start, cue_card):
            return Named(Answer(trick, start, cue_card_seen_at=cue_card.first_seen if cue_card else None))
        case _, _, Missing(Wait.WHICH_END, row=row) if row:
            return AskingWhichEnd.about(row)
        case phase, _, Missing(CueWait(), _, cards, offer=offer):
            return None if phase == Ready(cards, offer) else Ready(cards, offer)
        case _, _, Missing(refused=refused, is_cued=True) if refused and setup.one_by_one and is_magician:
            return Miscounted(refused.refusal, refused.message)
        case Ready(cards) | AskingWhichEnd(cards), _, _ if setup.one_by_one or not lies_as(game, cards):
            return Waiting()

        # Swapped roles.
        case _, _, (Advised() | Laid()) as reached:
            return reached
        case Advised(), _, _ if game.at - game.since > ABANDONED_S or len(game.count.cards) > 1:
            return Waiting()
    return None


def _named(game: Game, spent: Game, answer: Answer, is_same: bool) -> Game:
    """A row that is typed overrules what the camera makes of the cards that lie there."""
    lying = game.table.of(game.last_cards - game.leftovers.barred) if is_same else ()
    seen = names((*game.in_play.fresh, *lying)) if answer.is_typed else ()
    staged = game.staged.union(seen) if is_same or isinstance(game.phase, Typed) else frozenset(seen)
    is_repeated = is_same and is_right(game.last)
    phase = Named(structs.replace(answer, is_counted=not is_repeated))
    # The card that showed a mistake may now be the right reveal.
    put_right = {answer.trick.hidden} & game.last_cards if is_same and not is_repeated else set()
    return replace(
        spent,
        phase=phase,
        last=phase,
        last_is_open=True,
        is_final=game.hand == {*answer.trick.hand},
        progress=first_clue(game, answer.trick, is_same),
        hand=frozenset(),
        peeked=frozenset(),
        has_changed_camera=False,
        earlier_score=game.earlier_score if is_same and not is_repeated else game.score,
        staged=staged,
        leftovers=spent.leftovers.minus(put_right),
    )


def _entered(game: Game, phase: Phase, given: Given) -> tuple[Game, list[ShowEvent]]:
    """All that goes with a change of phase, and its events."""
    was, looks = game.phase, game.table.looks
    cleared: list[ShowEvent] = [Waiting()] if isinstance(was, Answered | Peeked | Miscounted) else []
    is_same = isinstance(phase, Named | Typed) and slips.is_same_round(game, phase.answer)
    news: list[ShowEvent] = [phase] if is_same else [*cleared, phase]
    now = replace(game, phase=phase, since=game.at, staged=frozenset(), lost_row=())
    progress = game.progress if phase == Waiting() or phase is game.last else None
    now = replace(now, progress=progress, experiment=None if game.on_show else game.experiment)
    # In `spent`, all that is in view has had its turn.
    count, closed = game.count.afresh(looks, game.at), game.count.closed(looks, game.at)
    leftovers = game.leftovers.plus(names(game.table.cards))
    spent = replace(now, leftovers=leftovers, count=count, cue=Cue(), laying=Laying())
    match phase:
        case _ if phase is game.last:
            return spent, []
        case Named(answer):
            return _named(game, replace(spent, count=closed), answer, is_same), news
        case Typed():
            return replace(spent, staged=game.staged.union(names(game.in_play.fresh))), news
        case Revealed(answer, card):
            end = happenings.sent_only_from(game.setup.method, answer.trick.row, card)
            if end is not None and game.read_from:
                now = replace(now, direction=game.direction.after_reveal(game.read_from, end is End.ONE))
            return replace(now, last=phase, staged=game.staged, count=count, experiment=None), [phase]
        case Laid():
            progress = 0 if game.setup.play == "coach" else None
            return replace(spent, last=phase, last_is_open=True, count=closed, progress=progress), [phase]
        case Advised():
            return replace(now, last=None, last_is_open=False, earlier_score=game.score, count=closed), news
        case Peeked():
            hand = frozenset(names(game.in_play.fresh))
            return replace(spent, staged=hand, peeked=hand), [] if was == phase else news
        case Miscounted():
            return replace(spent, count=replace(count, is_retry=True)), news
        case AskingWhichEnd():
            return replace(now, cue=Cue()), news
        case Ready(cards):
            return now, [] if isinstance(was, Ready) and was.cards == cards else news
        case _ if isinstance(given, KnowHand) and isinstance(was, Typed | Named):
            last = None if was is game.last else game.last
            leftovers = game.leftovers.minus(game.staged.union(was.answer.trick.row))
            return replace(now, last=last, last_is_open=False, progress=None, leftovers=leftovers), [phase]
        case _ if given in (Key.NEW_ROUND, Key.TAKE_BACK) or isinstance(was, Advised):
            return replace(now, last_is_open=False, experiment=None, progress=None), [phase]
    return now, cleared
