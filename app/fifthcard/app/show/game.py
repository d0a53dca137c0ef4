"""The value that a `step` takes and gives, and the changes to it that both roles make alike."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, replace
from math import inf
from typing import TypeAlias

from fifthcard.app.config.setup import OPPOSITE, Setup
from fifthcard.app.show import commands, events
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.round import (
    Answer,
    Answered,
    AskingWhichEnd,
    Peeked,
    Ready,
    Revealed,
    Round,
    Score,
    Waiting,
    cards_of,
    is_right,
    score_of,
)
from fifthcard.app.show.table.count import Count
from fifthcard.app.show.table.observation import Observation
from fifthcard.app.show.table.places import names
from fifthcard.app.show.table.row import Row
from fifthcard.protocol import AnyCard, Trick

CELEBRATION_S = 6.0


@dataclass(frozen=True, kw_only=True)
class Game:
    """It holds the answer before the cue, so mind who sees it."""

    seen: Observation
    count: Count = field(default_factory=Count)
    """It takes the place of `seen` when the cards are shown one by one."""
    direction: Direction
    round: Round = field(default_factory=Waiting)
    last: Answered | None = None
    """The latest round to have had an answer, once it has left the stage."""
    dismissed: bool = False
    """Whether the operator ended `last`. If not, its card may yet be turned up, or its row come back."""
    earlier: Score = field(default_factory=Score)
    """Of the rounds before `latest`."""
    experiment: tuple[AnyCard, ...] | None = None
    """None unless "Is it peeking?" is open. Then the order being tried, or nothing before the first swap."""
    cue_waits_until: float = -inf

    @staticmethod
    def begin(setup: Setup) -> "Game":
        return Game(seen=Observation(setup=setup), direction=Direction.chosen(setup.start))

    @property
    def setup(self) -> Setup:
        return self.seen.setup

    @property
    def on_show(self) -> Answered | None:
        return self.round if isinstance(self.round, Answered) else None

    @property
    def latest(self) -> Answered | None:
        return self.on_show or self.last

    @property
    def standing(self) -> Answered | None:
        """The latest round, unless the operator has ended it."""
        return self.on_show or (None if self.dismissed else self.last)

    @property
    def to_reveal(self) -> Answered | None:
        """The round whose hidden card has yet to be turned up, until the next is ready."""
        is_open = isinstance(self.round, Answered | Waiting) and not is_right(self.standing)
        return self.standing if is_open else None

    @property
    def is_experimenting(self) -> bool:
        return self.experiment is not None and self.on_show is not None

    @property
    def score(self) -> Score:
        return Score(*map(sum, zip(self.earlier, score_of(self.latest), strict=True)))

    def sent_by(self, row: tuple[AnyCard, ...]) -> Trick | None:
        try:
            return self.setup.method.decode(row)
        except ValueError:
            return None

    def moved_to(self, round_: Round) -> "Game":
        """A round that leaves the stage is remembered."""
        if isinstance(round_, Answered):
            return replace(self, round=round_, last=None, dismissed=False)
        if self.on_show:
            return replace(self, round=round_, last=self.on_show, dismissed=False, experiment=None)
        return replace(self, round=round_)

    def _with_latest(self, change: Callable[[Answer], Answer]) -> "Game":
        if (latest := self.latest) is None:
            return self
        changed = replace(latest, answer=change(latest.answer))
        return replace(self, round=changed) if self.on_show else replace(self, last=changed)

    def from_another_camera(self) -> "Game":
        """From another side, the latest row may seem to be in another order."""
        return self._with_latest(lambda answer: replace(answer, order=(), start=None))

    def handed_over(self, theirs: Mapping[int, AnyCard]) -> "Game":
        """Nothing that others do with the cards is cued, or changes the answer."""
        game = self._with_latest(lambda answer: replace(answer, final=True))
        seen, count = self.seen.left_by_others(theirs), self.count.afresh()
        return replace(game, seen=seen, count=count, experiment=None, cue_waits_until=-inf)


Outcome: TypeAlias = tuple[Game, list[events.ShowEvent]]


def cleared(game: Game) -> Outcome:
    """Whatever is on the stage leaves it."""
    return game.moved_to(Waiting()), [events.Clear()] if isinstance(game.round, Answered | Peeked) else []


def dismissed(game: Game, cards: Set[AnyCard] = frozenset()) -> Outcome:
    """The operator ends the round. Its cards, and any others given, become leftovers."""
    own = cards | (cards_of(game.on_show) if game.on_show else frozenset())
    seen = game.seen.leaving(game.seen.tracked(own))
    game = replace(game.moved_to(Waiting()), seen=seen, count=game.count.restarted())
    return replace(game, dismissed=True, experiment=None, cue_waits_until=-inf), [events.Clear()]


def _is_followed(game: Game, own: Set[AnyCard]) -> bool:
    """Whether the next row has been begun. One card alone may be a reveal."""
    return len(game.seen.play.names - own) > 1


def is_over(game: Game) -> bool:
    """Whether the cards of what is on the stage have gone, or the next row has been begun."""
    match round_ := game.round:
        case Peeked(cards):
            return _is_followed(game, cards) or game.seen.are_gone(cards)
        case _ if isinstance(round_, Answered) and round_.answer.cards:
            celebrating = isinstance(round_, Revealed) and game.seen.at < round_.lasts_until
            # An experiment may have every card in hand.
            may_end = not game.is_experimenting and not celebrating
            own = cards_of(round_) | {round_.answer.trick.hidden}
            return _is_followed(game, own) or (may_end and game.seen.are_gone(round_.answer.cards))
    return False


def may_return(game: Game) -> bool:
    """Whether the last round could take the stage again, since nothing has followed it."""
    last = game.standing if isinstance(game.round, Waiting) else None
    return last is not None and not _is_followed(game, cards_of(last))


def was_only_hidden(game: Game) -> bool:
    """Whether the cards of the last round seemed to go, but all lie as they did."""
    cards = game.last.answer.cards if game.last else frozenset()
    return bool(cards) and may_return(game) and cards <= game.seen.left_lying


def revealed(game: Game, round_: Answered, card: AnyCard, *, seen: bool = True) -> Outcome:
    """If it is not `seen`, the operator has vouched for it."""
    answer = replace(round_.answer, cards=frozenset([card])) if seen and not game.on_show else round_.answer
    shown = Revealed(answer, card, -inf if seen else game.seen.at + CELEBRATION_S)
    count = (
        game.count.closed(cards_of(shown), awaits_reveal=False)
        if shown.is_right
        else game.count.without_lone()
    )
    return replace(game.moved_to(shown), count=count, experiment=None), [events.Reveal(shown)]


def put_back(game: Game, round_: Revealed) -> Game | None:
    """With the round's own cards as leftovers, if they have come to lie still with what is left of its row.

    Anywhere else, they may be the first cards of the next.
    """
    seen, answer = game.seen, round_.answer
    lone = seen.lone_card_with(answer.cards) if answer.cards <= seen.left_lying else None
    if lone and lone.card == round_.card:
        return replace(game, seen=seen.leaving([lone]))
    if moved := seen.shuffled_in_line(cards_of(round_)):
        return replace(
            game, round=replace(round_, answer=replace(answer, order=())), seen=seen.leaving(moved)
        )
    return None


def turned(game: Game, direction: Direction) -> Outcome:
    """With no direction, a row is shown from the left. Any other is news."""
    start = direction.start
    news = start is not None and start != (game.direction.start or "left")
    return replace(game, direction=direction), [events.Reverse(start)] if start and news else []


def lies_as_it_did(game: Game, row: Row) -> bool:
    """Whether nobody has moved or joined its cards. They may be hidden."""
    seen = game.seen
    return row.placements.keys() <= seen.table.placements and set(names(seen.play.lying)) <= set(row.cards)


def adjusted(game: Game, command: commands.Command) -> Outcome:
    """The commands that mean the same in either role. Any other changes nothing."""
    # These phases hold a row as it lay in one picture, read by one direction.
    afresh = game.moved_to(Waiting()) if isinstance(game.round, Ready | AskingWhichEnd) else game
    match command:
        case commands.Reverse() if start := game.direction.start or (
            game.latest and game.latest.answer.start
        ):
            return turned(afresh, Direction.chosen(OPPOSITE[start]))
        case commands.SetStart(choice):
            return turned(afresh, Direction.chosen(choice))
        case commands.ChangeCamera(choice):
            game = replace(afresh.from_another_camera(), direction=Direction.chosen(choice))
        case commands.LoseSight(table, leftovers):
            game = afresh if isinstance(game.round, Ready) else game
            seen = replace(game.seen, table=table).leaving_unseen(leftovers)
            game = replace(game, seen=seen, count=game.count.interrupted())
        case commands.HandOver(theirs):
            game = afresh.handed_over(theirs)
        case commands.Adjust():
            changes = {name: value for name, value in vars(command).items() if value is not None}
            game = replace(game, seen=replace(game.seen, setup=replace(game.setup, **changes)))
    return game, []
