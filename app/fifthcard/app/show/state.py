"""All that a show lets out about itself. It is frozen, so any thread may read it."""

from dataclasses import dataclass, field
from functools import cached_property

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.advice import too_few_for_a_hand
from fifthcard.app.reading.verdict import Verdict, too_few
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.holdups import Holdup
from fifthcard.app.show.in_play import InPlay, Spent
from fifthcard.app.show.reveals import mistake_message
from fifthcard.app.show.round import Phase, Round, Score
from fifthcard.app.show.row import are_still, grown_from, in_order, read_row
from fifthcard.protocol import AnyCard, Method
from fifthcard.protocol.cards import sentence, spoken
from fifthcard.vision.geometry import Image
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

_NEXT_MOVE = {
    Phase.ANNOUNCED: "Named: turn the hidden card up beside the row.",
    Phase.ADVISED: "Hide one and lay the rest as shown. Once it is out of sight, a cue confirms too.",
    Phase.LAID: "The magician may look. Once they have named the card, turn it up.",
    Phase.REVEALED: "Clear the table, or lay the next cards.",
}


@dataclass(frozen=True, eq=False)
class Look:
    """The watched part of a frame, and what the reader made of that frame alone."""

    picture_bgr: Image
    table: Table


@dataclass(frozen=True, kw_only=True, eq=False)
class ShowState:
    """It holds the answer before the cue, so mind who sees it."""

    at: float = 0.0
    setup: Setup
    direction: Direction
    round: Round
    score: Score
    table: TrackedTable = field(default_factory=TrackedTable)
    play: InPlay = field(default_factory=InPlay)
    spent: Spent = field(default_factory=dict)
    reserved: bool = False
    """Whether the cards on the table belong to a hand that is being practised with."""
    holdup: Holdup | None = None
    stuck: bool = False
    unchanging: bool = False
    """Whether a live source has been sending the very same pixels."""
    camera_fault: str | None = None
    frames: int = 0
    """How many have come."""
    picture_bgr: Image | None = None
    """The whole of the newest frame."""
    look: Look | None = None
    """The last that was read."""

    @cached_property
    def row(self) -> tuple[TrackedCard, ...]:
        """The cards that matter just now, in reading order: the round's own, or else the fresh ones."""
        own = frozenset() if self.round.phase is Phase.CLEARED else self.round.cards
        cards = [each for each in self.table.cards if each.card in own] or self.play.lying
        return tuple(in_order(cards, self.table, self.direction.start))

    @property
    def leftovers(self) -> tuple[AnyCard, ...]:
        """Those that are on the table, as far as is known."""
        present = self.table.layings
        return tuple(card for laying, card in self.spent.items() if laying in present and card is not None)

    @property
    def faces(self) -> list[TrackedCard]:
        """Every whole card in view, leftovers too."""
        return [each for each in self.table.cards if each.in_view and each.whole]

    @property
    def is_still(self) -> bool:
        return bool(self.faces) and are_still(self.faces, self.setup.settle, self.at)

    def read_among(self, hand: frozenset[AnyCard], method: Method) -> Verdict:
        """The row that lies still of these cards, whatever else is on the table and whatever the round."""
        cards = [
            each for each in self.faces if each.card in hand and are_still([each], self.setup.settle, self.at)
        ]
        start = self.direction.after_laying(grown_from(cards, self.table)).start
        return read_row(
            cards, self.play.unread, self.table, Setup(method=method, cards=self.setup.cards), start
        )

    @property
    def reveal_message(self) -> str | None:
        if self.round.phase is not Phase.REVEALED or self.round.turned_up is None:
            return None
        right = f"{sentence(spoken(self.round.turned_up))}: right!"
        return mistake_message(self.round, self.setup.method, self.direction) or right

    @property
    def direction_warning(self) -> str | None:
        if self.setup.play == "assistant" and self.direction.basis is Basis.GUESSED:
            return (
                "Which end of the row comes first is only a guess, so I accept a row that is laid backwards. "
                "The check in the set-up settles it."
            )
        return self.direction.warning

    @property
    def status(self) -> str:
        """What the show is waiting for."""
        phase, holdup = self.round.phase, self.holdup
        if phase is Phase.READY:
            return "The row is ready. Press Space to name the card."
        if self.camera_fault and phase not in (Phase.ADVISED, Phase.LAID):
            return f"{self.camera_fault} I keep trying it."
        if self.round.is_experimenting:
            return '"Is it peeking?" is open, so swaps only show what they would send. Press P to go back.'
        if self.reserved and not self.round.on_show:
            return "These cards were dealt on the Practice page, so I keep quiet, unless you cue me."
        named = phase in (Phase.ANNOUNCED, Phase.LAID, Phase.REVEALED)
        if holdup and (self.stuck or not (named and holdup.is_ordinary)):
            return holdup.message
        if phase in _NEXT_MOVE:
            return _NEXT_MOVE[phase]
        length = self.setup.cards_awaited
        if any(each.trusted and each.laying in self.spent for each in self.table.cards):
            return f"The cards on the table are left over from before: lay {length} new ones, or cue me."
        return (too_few_for_a_hand if self.setup.play == "assistant" else too_few)(0, length)
