"""Every change of phase. `_next_phase` lists them, and `_entered` does what goes with each."""

from dataclasses import replace
from typing import TypeAlias

from msgspec import structs

from fifthcard.app.show import assistant, events, slips
from fifthcard.app.show.bookkeeping import noted
from fifthcard.app.show.commands import FIRST_END_KEYS, Command, Enter, HandOver, Key, KnowHand, SetStart
from fifthcard.app.show.count import prove_count
from fifthcard.app.show.game import Game, Laying
from fifthcard.app.show.happenings import (
    CELEBRATION_S,
    has_come_back,
    is_next_begun,
    is_over,
    is_peeked_at,
    lies_as,
    sent_only_from,
    turned_up,
)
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
from fifthcard.app.show.proof.missing import CUES, Missing, Wait
from fifthcard.app.show.proof.prove import Proof, prove
from fifthcard.app.show.proof.row import End, names
from fifthcard.app.show.telling import clues_to, coaching_of
from fifthcard.protocol import Refusal, RefusedError, Trick
from fifthcard.vision.sources.frames import Gap
from fifthcard.vision.tracking.tracker import TrackedTable

Given: TypeAlias = TrackedTable | Gap | Command
Verdict: TypeAlias = Proof | Missing | Advised | Trick
"""The last two are for swapped roles: a new hand, and its row."""

ABANDONED_S = 60.0
"""The cards are often picked up, so advice, coaching and a build-up outlast them by this long."""


def step(before: Game, given: Given, at: float) -> tuple[Game, list[events.ShowEvent]]:
    """It is pure."""
    game, news = noted(before, given, at), list[events.ShowEvent]()
    game, verdict = _examined(game)
    if (phase := _next_phase(game, given, verdict)) is not None:
        game, news = _entered(game, phase, given)
        game, _ = _examined(game)
    if game.progress is not None and isinstance(game.phase, Waiting):
        is_left = is_next_begun(game) or game.at - game.since > ABANDONED_S
        game = replace(game, progress=None) if is_left else game
    if game.on_show and game.cue.is_pressed:
        game = replace(game, cue=Cue())  # a spare press does not wait for the next row
    return game, _with_other_news(before, game, given, news)


def _examined(game: Game) -> tuple[Game, Verdict]:
    verdict: Verdict = Missing(Wait.CARDS)
    if not game.setup.is_magician:
        verdict = assistant.examine(game)
    elif game.setup.one_by_one:
        is_keyed = game.cue.pressed_at == game.at
        verdict = slips.checked(prove_count(game.count, game.table.looks, is_keyed, game.setup), game)
    elif not (game.is_experimenting or (game.on_show and not game.in_play.fresh)):
        verdict = slips.checked(prove(game.in_play, game.cue, game.direction), game)
    if not isinstance(verdict, Missing):
        return game, verdict
    is_the_same = (verdict.cause, verdict.about) == (game.missing.cause, game.missing.about)
    return replace(
        game, missing=verdict, missing_since=game.missing_since if is_the_same else game.at
    ), verdict


def _with_other_news(
    before: Game, game: Game, given: Given, news: list[events.ShowEvent]
) -> list[events.ShowEvent]:
    """Of what changes within a phase. With no direction, a row is shown from the left."""
    start, tried = game.direction.start, game.experiment
    is_new_camera = isinstance(given, SetStart) and given.is_new_camera
    if start and start != (before.direction.start or "left") and not is_new_camera:
        news.insert(len(news) if isinstance(given, TrackedTable) else 0, events.Reversed(start))
    if game.count.cards != before.count.cards and isinstance(game.phase, Waiting | Ready):
        news.insert(len(news) - isinstance(game.phase, Ready), events.Counted(game.count.cards))
    if tried and (tried != before.experiment or given is Key.REPEAT):
        news.append(events.Tried(game.sent_by(tried)))
    elif given is Key.REPEAT and isinstance(game.phase, Named | Revealed):
        news.append(events.Repeated(game.phase))
    elif given in (Key.REPEAT, Key.CUE, Key.BACK) and (step := coaching_of(game)):
        news.append(step)
    elif given is Key.REPEAT and isinstance(game.to_reveal, Laid):
        news.append(events.Repeated(game.to_reveal))
    return news


def _typed(game: Game, trick: Trick) -> Phase | None:
    """Typing a row says that it is finished, as a cue card does."""
    if game.on_show and game.on_show.answer.trick == trick:
        return None
    if slips.contradicts(trick, game.hand):
        raise RefusedError(
            Refusal.IMPOSSIBLE_ROW,
            "That row does not fit the hand that was entered with A. Check its order, or forget that hand.",
        )
    answer = Answer(trick, is_typed=True, is_typed_blind=not game.table.looks)
    return Typed(answer) if game.setup.cue is True else Named(answer)


def _is_to_be_withdrawn(game: Game, answer: Answer) -> bool:
    """Whether a hand has been entered in time to stop a wrong card."""
    is_untold = isinstance(game.phase, Typed) or game.is_building_up
    return is_untold and slips.contradicts(answer.trick, game.hand)


def _next_phase(game: Game, given: Given, verdict: Verdict) -> Phase | None:
    """None if nothing changes. The first case that fits decides."""
    setup, open_round = game.setup, game.to_reveal
    is_magician, is_a_look = setup.is_magician, isinstance(given, TrackedTable)
    match game.phase, given, verdict:
        # The operator.
        case _, Key.NEW_ROUND, _:
            return Waiting()
        case Named() | Advised(), Key.TAKE_BACK, _ if setup.one_by_one:
            return Waiting()
        case Typed(answer) | Named(answer), KnowHand(), _ if _is_to_be_withdrawn(game, answer):
            return Waiting()
        case Ready(), _, Missing(Wait.SLIP):
            return Waiting()
        case _, Enter(cards), _ if is_magician:
            return _typed(game, setup.method.decode(cards))
        case _, Enter(cards), _:
            return Advised(setup.method.advise(cards, game.toss))
        case Typed(answer) | Named(answer), Key.REVERSE, _ if answer.is_typed:
            return _typed(game, setup.method.decode(answer.trick.row[::-1]))
        case Typed() | Named(), Key.CUE, _ if trick := slips.mistyped(game):
            return Named(Answer(trick, is_typed=True))
        case Typed(answer), _, _ if given is Key.CUE or setup.cue is not True:
            return Named(answer)
        case _, Key.CELEBRATE, _ if open_round:
            return Revealed(open_round.answer, open_round.answer.trick.hidden, is_seen=False)
        case AskingWhichEnd(cards, sides), Key.FIRST_IS_ONE | Key.FIRST_IS_OTHER, _:
            end = FIRST_END_KEYS.index(given)
            trick = game.sent_by(cards[::-1] if end else cards)
            is_sound = trick and not slips.contradicts(trick, game.hand)
            return Named(Answer(trick, sides[end])) if trick and is_sound else Waiting()
        case Ready() | AskingWhichEnd(), Key.REVERSE | SetStart() | HandOver(), _:
            return Waiting()
        case Advised(trick), Key.CUE, _:
            return Laid(Answer(trick)) if assistant.may_call_the_magician(game, trick) else None
        case Waiting(), Key.CUE, _ if not is_magician and (hand := assistant.hand_in_view(game)):
            return Advised(hand)
        case Revealed(), Gap(), _ if is_right(game.phase) and game.at - game.since >= CELEBRATION_S:
            return Waiting()
        case _ if not (is_a_look or given in (Key.CUE, Key.REVERSE)):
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
        case phase, _, Missing(cause, _, cards, offer=offer) if cause in CUES:
            return None if phase == Ready(cards, offer) else Ready(cards, offer)
        case _, _, Missing(refused=refused, is_cued=True) if refused and setup.one_by_one and is_magician:
            return Miscounted(refused.refusal, refused.message)
        case Ready(cards) | AskingWhichEnd(cards), _, _ if setup.one_by_one or not lies_as(game, cards):
            return Waiting()

        # Swapped roles.
        case _, _, Advised() as advised:
            return advised
        case _, _, Trick() as laid:
            return Laid(Answer(laid))
        case Advised(), _, _ if game.at - game.since > ABANDONED_S or len(game.count.cards) > 1:
            return Waiting()
    return None


def _is_same_round(game: Game, answer: Answer) -> bool:
    """Whether an answer is the last round's, put right or named again, and not the next round's."""
    if game.last is None:
        return False
    row, before = answer.trick.row, game.last.answer.trick.row
    has_stayed = (
        not game.last_is_open if game.setup.one_by_one else not game.in_play.leftovers.cards.isdisjoint(row)
    )
    if is_right(game.last):
        return has_stayed and not answer.is_typed and set(row) == set(before)
    return (has_stayed or answer.is_typed) and slips.shares_most(row, {*before})


def _first_clue(game: Game, answer: Answer, is_same_round: bool) -> int | None:
    """A build-up goes on from where it was, if its row has been put right in a way that fits its clues."""
    if not (game.setup.build_up and (clues := clues_to(answer.trick, game.setup.deck))):
        return None
    fits = is_same_round and game.last and clues == clues_to(game.last.answer.trick, game.setup.deck)
    return (game.progress if fits else None) or 0


def _named(game: Game, now: Game, answer: Answer) -> Game:
    """A row that is typed overrules what the camera makes of the cards that lie there."""
    is_same = _is_same_round(game, answer)
    lying = game.table.of(game.last_cards - game.leftovers.barred) if is_same else ()
    seen = names((*game.in_play.fresh, *lying)) if answer.is_typed else ()
    staged = game.staged.union(seen) if is_same or isinstance(game.phase, Typed) else frozenset(seen)
    is_repeated = is_same and is_right(game.last)
    phase = Named(structs.replace(answer, is_counted=not is_repeated))
    # The card that showed a mistake may now be the right reveal.
    put_right = {answer.trick.hidden} & game.last_cards if is_same and not is_repeated else set()
    return replace(
        now,
        phase=phase,
        last=phase,
        last_is_open=True,
        is_final=game.hand == assistant.hand_of(answer.trick),
        progress=_first_clue(game, answer, is_same),
        hand=frozenset(),
        peeked=frozenset(),
        has_changed_camera=False,
        earlier_score=game.earlier_score if is_same and not is_repeated else game.score,
        staged=staged,
        leftovers=now.leftovers.minus(put_right),
    )


def _entered(game: Game, phase: Phase, given: Given) -> tuple[Game, list[events.ShowEvent]]:
    was, experiment = game.phase, None if game.on_show else game.experiment
    cleared: list[events.ShowEvent] = [Waiting()] * isinstance(was, Answered | Peeked | Miscounted)
    news, progress = [*cleared, phase], game.progress if phase == Waiting() or phase is game.last else None
    now = replace(game, phase=phase, since=game.at, staged=frozenset(), experiment=experiment)
    now = replace(now, progress=progress, lost_row=())
    # All that is in view has had its turn.
    leftovers, looks = game.leftovers.plus(names(game.table.cards)), game.table.looks
    count, closed = game.count.afresh(looks, game.at), game.count.closed(looks, game.at)
    spent = replace(now, leftovers=leftovers, count=count, cue=Cue(), laying=Laying())
    match phase:
        case _ if phase is game.last:
            return spent, []
        case Named(answer):
            now = _named(game, replace(spent, count=closed), answer)
            return now, [phase] if _is_same_round(game, answer) else news
        case Typed(answer):
            now = replace(spent, staged=game.staged.union(names(game.in_play.fresh)))
            return now, [phase] if _is_same_round(game, answer) else news
        case Revealed(answer, card):
            direction, end = game.direction, sent_only_from(game.setup.method, answer.trick.row, card)
            if end is not None and game.read_from:
                direction = direction.after_reveal(game.read_from, end is End.ONE)
            now = replace(now, last=phase, staged=game.staged, direction=direction)
            return replace(now, count=count, experiment=None), [phase]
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
