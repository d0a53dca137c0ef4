"""All that a show lets out about itself. It is frozen, so any thread may read it."""

from dataclasses import dataclass
from functools import cached_property

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Answer, AskingWhichEnd, Miscounted, Peeked, Phase, Ready, Revealed
from fifthcard.app.show.proof.direction import SUSPECT_GROWTH, Direction, growth_of
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.row import End, in_order, names, side_behind
from fifthcard.app.show.watchdog import is_held_up
from fifthcard.protocol import AnyCard, Card, Refusal, Trick
from fifthcard.vision.geometry import Image, Place
from fifthcard.vision.layout.rows import heading_of
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import TrackedTable

_MISCOUNTS = {Refusal.JOKER: "joker", Refusal.IMPOSSIBLE_ROW: "impossible"}


@dataclass(frozen=True, eq=False)
class LastRead:
    """The watched part of a frame, and what the reader made of that frame alone."""

    picture_bgr: Image
    table: Table


@dataclass(frozen=True, kw_only=True, eq=False)
class ShowState:
    """It holds the answer before the cue, so mind who sees it."""

    game: Game
    at: float = 0.0
    stuck: bool = False
    table_mishap: str | None = None
    """Set once what is missing is something that the audience should hear of."""
    unchanging: bool = False
    """Whether a live source has been sending the very same pixels."""
    camera_fault: str | None = None
    frames: int = 0
    """How many have come."""
    picture_bgr: Image | None = None
    """The whole of the newest frame."""
    last_read: LastRead | None = None

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def direction(self) -> Direction:
        return self.game.direction

    @property
    def phase(self) -> Phase:
        return self.game.phase

    @property
    def missing(self) -> Missing:
        return self.game.missing

    @property
    def table(self) -> TrackedTable:
        return self.game.table

    @property
    def is_held_up(self) -> bool:
        return is_held_up(self.game)

    @property
    def mishap(self) -> str | None:
        """What has gone wrong, by the name of its line in the act."""
        match self.phase:
            case Revealed(is_right=False) if not self.setup.is_magician:
                return "other-card"
            case Revealed(Answer(Trick(_, Card() as named)), Card() as card) if card != named:
                return "right-suit" if card.suit == named.suit else "wrong-card"
            case Revealed(is_right=False):
                return "wrong-card"
            case Peeked() if not self.game.in_play.fresh:
                return "too-many"
            case Miscounted(refusal):
                return _MISCOUNTS.get(refusal, "start-again")
        if self.game.on_show or self.game.progress is not None:
            return None
        is_cued = self.game.cue.is_pressed or self.missing.is_cued
        if is_cued and (self.camera_fault or self.missing.cause is Wait.SLIP):
            return "unclear"
        return "together" if self.missing.cause is Wait.ONE_AT_A_TIME else self.table_mishap

    @property
    def settled_start(self) -> Start | None:
        """None also while a person is being asked about it, or the row that is ready puts it in doubt."""
        is_doubted = isinstance(self.phase, Ready) and self.phase.offer is None
        return None if is_doubted or isinstance(self.phase, AskingWhichEnd) else self.direction.start

    @cached_property
    def shown_from(self) -> Start:
        """The side from which to list cards on a screen. Nothing is named by it."""
        on_show = self.game.on_show
        grown = self.game.laying.growth or growth_of(self.game.in_play.fresh)
        start = (on_show and self.game.read_from) or self.settled_start
        return start or (side_behind(grown, self.table.mirrored) if abs(grown) > SUSPECT_GROWTH else "left")

    @cached_property
    def row(self) -> tuple[Track, ...]:
        """The cards that matter just now, in order: the round's own, or else the fresh ones."""
        if self.setup.one_by_one:
            return tuple(self.faces)
        round_, missing = self.game.on_show, self.missing
        revealed = {round_.card} if isinstance(round_, Revealed) else set()
        own = self.table.of(self.game.staged - revealed) if round_ else ()
        unwanted = missing.about if missing.cause is Wait.REVEALED_CARD else ()
        laid = (each for each in missing.tracks or self.game.in_play.fresh if each.is_laid)
        cards = own or [each for each in laid if each.card not in unwanted]
        by_reading = {each.reading: each for each in cards}
        ordered = in_order([*by_reading], heading_of(self.shown_from, self.table.mirrored))
        return tuple(by_reading[each] for each in ordered)

    @property
    def cards_so_far(self) -> tuple[AnyCard, ...]:
        """Those of `row` that have been read, or counted; or that had been, when the camera was lost."""
        return self.game.count.cards if self.setup.one_by_one else names(self.row) or self.game.lost_row

    @property
    def fifth_places(self) -> list[Place]:
        """Beyond the last card of a row that waits; or beyond both ends, if either may be the last."""
        needs_the_key = self.missing.cause in (CueWait.KEY_FOR_A_FAN, CueWait.KEY_FOR_OLD_CARDS)
        is_awaited = self.setup.sees_cue_card and isinstance(self.phase, Ready) and not needs_the_key
        if not is_awaited or (row := self.missing.row) is None:
            return []
        first = row.end_at(self.settled_start)
        return [row.fifth_place.beyond(end is End.ONE) for end in End if first in (None, end)]

    @property
    def faces(self) -> list[Track]:
        """Every whole card in view, leftovers too."""
        faces = *self.table.cards, *self.table.unread
        return [each for each in faces if each.in_view and not each.reading.is_fragment]

    @property
    def is_still(self) -> bool:
        is_still = all(each.has_been_still(self.setup.settle, self.at) for each in self.faces)
        return bool(self.faces) and is_still and not any(each.reading.touched for each in self.faces)
