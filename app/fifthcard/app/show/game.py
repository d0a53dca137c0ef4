"""The value that `step` takes and gives."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.count import Count
from fifthcard.app.show.phases import Answered, Laid, Phase, Revealed, Score, Waiting, is_right
from fifthcard.app.show.proof.cue import Cue
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import Leftovers, Play
from fifthcard.app.show.proof.row import names
from fifthcard.protocol import AnyCard, Trick
from fifthcard.vision.tracking.tracker import TrackedTable


class Laying(NamedTuple):
    """How the cards of a row were first put down."""

    cards: frozenset[AnyCard] = frozenset()
    growth: complex = 0j


@dataclass(frozen=True, kw_only=True)
class Round:
    """What outlasts the camera's picture, and is kept for a restart."""

    phase: Phase = field(default_factory=Waiting)
    last: Answered | None = None
    """The latest round to have had an answer, whether or not it is still the phase."""
    last_is_open: bool = False
    """Whether its card may yet be turned up, or its row come back. The operator can end it."""
    is_final: bool = False
    """Whether others have been let at its cards, so that even with no cue a swap changes nothing."""
    has_changed_camera: bool = False
    progress: int | None = None
    """The step that its build-up or its coaching has reached, from 0. None unless one is going on."""
    hand: frozenset[AnyCard] = frozenset()
    """The spectator's cards, if the operator has entered them for the next row to be checked against."""
    experiment: tuple[AnyCard, ...] | None = None
    """None unless "Is it peeking?" is open. Then the order being tried, or nothing before the first swap."""

    staged: frozenset[AnyCard] = frozenset()
    """The cards of the phase that have been seen on the table. It ends when they go."""
    leftovers: Leftovers = field(default_factory=Leftovers)
    others_had_the_table: bool = False
    """If so, whatever the camera finds when it comes back is left over."""
    had_cards: bool = False
    """Whether any lay on the table when it was last seen."""
    lost_row: tuple[AnyCard, ...] = ()
    """What had been laid of a row when the camera was lost."""
    laying: Laying = field(default_factory=Laying)


@dataclass(frozen=True, kw_only=True)
class Game(Round):
    """It holds the answer before the cue, so mind who sees it."""

    setup: Setup
    direction: Direction
    at: float = 0.0
    table: TrackedTable = field(default_factory=TrackedTable)
    since: float = 0.0
    """When the phase began."""
    earlier_score: Score = field(default_factory=Score)
    """Of the rounds before `last`."""
    peeked: frozenset[AnyCard] = frozenset()
    """The last hand to have been all face up. That is also how a round ends whose cue card was missed."""
    count: Count = field(default_factory=Count)
    cue: Cue = field(default_factory=Cue)
    missing: Missing = field(default_factory=lambda: Missing(Wait.CARDS))
    missing_since: float = 0.0

    @staticmethod
    def begin(setup: Setup) -> "Game":
        return Game(setup=setup, direction=Direction.chosen(setup.start))

    @property
    def on_show(self) -> Answered | None:
        return self.phase if isinstance(self.phase, Answered) else None

    @property
    def to_reveal(self) -> Answered | None:
        """The round whose hidden card has yet to be turned up, until the next is ready."""
        is_open = self.last_is_open and isinstance(self.phase, Answered | Waiting) and not is_right(self.last)
        return self.last if is_open else None

    @property
    def is_building_up(self) -> bool:
        return self.progress is not None and self.setup.is_magician

    @property
    def is_coaching(self) -> bool:
        return self.progress is not None and not self.setup.is_magician

    @property
    def is_experimenting(self) -> bool:
        return self.experiment is not None and self.on_show is not None

    @property
    def score(self) -> Score:
        rounds, right, wrong = self.earlier_score
        if self.last is None or isinstance(self.last, Laid) or not self.last.answer.is_counted:
            return self.earlier_score
        if is_right(self.last):
            return Score(rounds + 1, right + 1, wrong)
        return Score(rounds + 1, right, wrong + 1 if isinstance(self.last, Revealed) else wrong)

    @property
    def last_cards(self) -> frozenset[AnyCard]:
        """All that the last round is known to have had face up."""
        turned_up = (self.last.card,) if isinstance(self.last, Revealed) else ()
        return frozenset((*self.last.answer.trick.row, *turned_up) if self.last else ())

    @property
    def read_from(self) -> Start | None:
        """The side from which this camera read the last round's row."""
        return self.last.answer.start if self.last and not self.has_changed_camera else None

    @cached_property
    def in_play(self) -> Play:
        """While a round is on show, its own cards begin no other, wherever they are put."""
        leftovers = self.leftovers
        last = self.last.answer.trick if self.last else None
        if self.on_show:
            leftovers = leftovers.plus(self.staged | self.last_cards)
        if last and isinstance(self.last, Revealed):
            last = Trick(last.row, self.last.card)
            leftovers = leftovers.plus(barred=[last.hidden] if self.on_show else ())
        return Play(self.setup, self.table, self.at, leftovers, last, self.laying.growth, self.peeked)

    @property
    def newly_laid(self) -> set[AnyCard]:
        return {*names(each for each in self.in_play.fresh if each.is_laid)}

    @property
    def toss(self) -> Random:
        """For a method that sends a coin. It goes by the clock, so that a replay has the same side."""
        return Random(self.at)
