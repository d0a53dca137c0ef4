"""All that a show lets out about itself. It is frozen, so any thread may read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.game import Game
from fifthcard.app.show.round import AskingWhichEnd, Peeked, Ready, Revealed, Round, Typed
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.leftovers import InPlay
from fifthcard.app.show.table.places import in_order, side_behind
from fifthcard.app.show.table.signs import way_grown
from fifthcard.protocol import Trick
from fifthcard.vision.geometry import Image
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable


@dataclass(frozen=True, eq=False)
class Look:
    """The watched part of a frame, and what the reader made of that frame alone."""

    picture_bgr: Image
    table: Table


@dataclass(frozen=True, kw_only=True, eq=False)
class ShowState:
    """It holds the answer before the cue, so mind who sees it."""

    game: Game
    at: float = 0.0
    holdup: Holdup | None = None
    stuck: bool = False
    table_mishap: str | None = None
    """Set once the holdup is one that the audience should hear of."""
    unchanging: bool = False
    """Whether a live source has been sending the very same pixels."""
    camera_fault: str | None = None
    frames: int = 0
    """How many have come."""
    picture_bgr: Image | None = None
    """The whole of the newest frame."""
    look: Look | None = None
    """The last that was read."""

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def direction(self) -> Direction:
        return self.game.direction

    @property
    def round(self) -> Round:
        return self.game.round

    @property
    def table(self) -> TrackedTable:
        return self.game.seen.table

    @property
    def play(self) -> InPlay:
        return self.game.seen.play

    @property
    def mishap(self) -> str | None:
        """What has gone wrong, by the name of its line in the act."""
        match self.round:
            case Revealed() as round_ if not round_.is_right:
                return "wrong-card"
            case Peeked() if self.setup.is_one_by_one or not self.play.lying:
                return "too-many"
        return None if self.game.on_show else self.table_mishap

    @property
    def offered(self) -> Trick | None:
        """What the cue will name, if that is sure already."""
        match self.round:
            case Typed(answer):
                return answer.trick
            case Ready(row) if (first := self.direction.presumed_end(row)) is not None:
                return self.game.sent_by(row.read_from(first))
        return None

    @property
    def settled_start(self) -> Start | None:
        """None also while a person is being asked about it."""
        return None if isinstance(self.round, AskingWhichEnd) else self.direction.start

    def shown_from(self, cards: Sequence[TrackedCard]) -> Start:
        """The side from which to list cards on a screen. Nothing is named by it."""
        on_show, grown = self.game.on_show, way_grown(cards)
        start = (on_show and on_show.answer.start) or self.settled_start
        return start or ("left" if grown is None else side_behind(grown, self.table.mirrored))

    @cached_property
    def row(self) -> tuple[TrackedCard, ...]:
        """The cards that matter just now, in order: the round's own, or else the fresh ones."""
        on_show = self.game.on_show
        if self.setup.is_one_by_one:
            return tuple(self.faces)
        cards = self.game.seen.tracked(on_show.answer.cards if on_show else set()) or self.play.lying
        return tuple(in_order(cards, self.table, self.shown_from(cards)))

    @property
    def faces(self) -> list[TrackedCard]:
        """Every whole card in view, leftovers too."""
        return [each for each in self.table.cards if each.in_view and each.whole]

    @property
    def is_still(self) -> bool:
        return bool(self.faces) and self.game.seen.are_still(self.faces)
