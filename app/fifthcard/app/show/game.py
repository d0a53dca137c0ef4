"""The value that `step` takes and gives."""

from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.count import Count
from fifthcard.app.show.phases import Answered, Phase, Revealed, Score, Waiting, is_right, score_of
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import Leftovers, Play
from fifthcard.protocol import AnyCard, Trick
from fifthcard.vision.tracking.tracker import TrackedTable


class Laying(NamedTuple):
    """How the cards of a row were first put down."""

    cards: frozenset[AnyCard] = frozenset()
    growth: complex = 0j


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """It holds the answer before the cue, so mind who sees it."""

    setup: Setup
    direction: Direction
    at: float = 0.0
    table: TrackedTable = field(default_factory=TrackedTable)

    phase: Phase = field(default_factory=Waiting)
    since: float = 0.0
    """When the phase began."""
    last: Answered | None = None
    """The latest round to have had an answer, whether or not it is still the phase."""
    stands: bool = False
    """Whether its card may yet be turned up, or its row come back. The operator can end it."""
    earlier: Score = field(default_factory=Score)
    """Of the rounds before `last`."""
    experiment: tuple[AnyCard, ...] | None = None
    """None unless "Is it peeking?" is open. Then the order being tried, or nothing before the first swap."""

    staged: frozenset[AnyCard] = frozenset()
    """The cards of the phase that have been seen on the table. It ends when they go."""
    leftovers: Leftovers = field(default_factory=Leftovers)
    others_had_the_table: bool = False
    """If so, whatever the camera finds when it comes back is left over."""
    had_cards: bool = False
    """Whether any lay on the table when it was last seen."""
    laying: Laying = field(default_factory=Laying)
    count: Count = field(default_factory=Count)

    key_at: float = -inf
    """When the cue key was pressed, until it has named a row."""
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
        is_open = self.stands and isinstance(self.phase, Answered | Waiting) and not is_right(self.last)
        return self.last if is_open else None

    @property
    def is_experimenting(self) -> bool:
        return self.experiment is not None and self.on_show is not None

    @property
    def score(self) -> Score:
        return Score(*map(sum, zip(self.earlier, score_of(self.last), strict=True)))

    @property
    def last_cards(self) -> frozenset[AnyCard]:
        """All that the last round is known to have had face up."""
        turned_up = (self.last.card,) if isinstance(self.last, Revealed) else ()
        return frozenset((*self.last.answer.trick.row, *turned_up) if self.last else ())

    @cached_property
    def play(self) -> Play:
        """While a round is on show, its own cards begin no other, wherever they are put."""
        last, own = self.last, self.staged | self.last_cards if self.on_show else frozenset()
        return Play(
            setup=self.setup,
            table=self.table,
            at=self.at,
            leftovers=self.leftovers.plus(own, [self.phase.card] if isinstance(self.phase, Revealed) else []),
            last_row=last.answer.trick.row if last else (),
            last_hidden=last.card
            if isinstance(last, Revealed)
            else last.answer.trick.hidden
            if last
            else None,
            growth=self.laying.growth,
        )

    def sent_by(self, row: tuple[AnyCard, ...]) -> Trick | None:
        try:
            return self.setup.method.decode(row)
        except ValueError:
            return None
