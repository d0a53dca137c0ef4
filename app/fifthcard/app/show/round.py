"""One round of the trick, as a value."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from fifthcard.app.config.setup import Start
from fifthcard.protocol import AnyCard, Trick


class Phase(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    """A row waits for the cue."""
    ANNOUNCED = "announced"
    ADVISED = "advised"
    """As the assistant, it is showing how to lay the hand."""
    LAID = "laid"
    """That row is on the table, for a person to read."""
    REVEALED = "revealed"
    PEEKED = "peeked"
    CLEARED = "cleared"
    """Its cards have gone. A card that was named may still be turned up."""


class Sighting(NamedTuple):
    """The round's row as the camera last read it."""

    order: tuple[AnyCard, ...]
    start: Start


class Score(NamedTuple):
    rounds: int = 0
    right: int = 0
    wrong: int = 0


@dataclass(frozen=True, kw_only=True)
class Round:
    """It holds the answer before the cue, so mind who sees it."""

    phase: Phase = Phase.WAITING
    offered: Trick | None = None
    """The last row to have waited for the cue."""
    named: Trick | None = None
    advised: Trick | None = None
    """As the assistant. It counts as named only once its card is turned up."""
    typed: bool = False
    """Whether the operator gave the row, and not the camera."""
    turned_up: AnyCard | None = None
    cards: frozenset[AnyCard] = frozenset()
    """Those on the table whose going ends the round."""
    sighting: Sighting | None = None
    experiment: tuple[AnyCard, ...] | None = None
    """None unless one is on; then the order being tried, or nothing before the first swap."""

    @property
    def trick(self) -> Trick | None:
        """The one that the round is about just now."""
        return self.offered if self.phase is Phase.READY else self.named

    @property
    def on_show(self) -> Trick | None:
        """What has been named, for as long as its round lasts."""
        return None if self.phase is Phase.CLEARED else self.named

    @property
    def own_cards(self) -> frozenset[AnyCard]:
        turned_up = () if self.turned_up is None else (self.turned_up,)
        hand = (*self.advised.row, self.advised.hidden) if self.advised else ()
        return self.cards.union(self.trick.row if self.trick else (), turned_up, hand)

    @property
    def to_reveal(self) -> Trick | None:
        """The one whose hidden card has yet to be turned up."""
        return None if self.is_right or self.phase is Phase.ADVISED else self.named or self.advised

    @property
    def typed_row(self) -> tuple[AnyCard, ...]:
        """The row that the operator gave, for as long as it can be put right."""
        row = self.trick.row if self.typed and self.trick else ()
        return row if self.is_corrected_by(row) else ()

    @property
    def is_right(self) -> bool:
        return self.named is not None and self.turned_up == self.named.hidden

    @property
    def is_experimenting(self) -> bool:
        return self.experiment is not None and self.named is not None

    @property
    def score(self) -> Score:
        turned_up = self.turned_up is not None
        return Score(int(self.named is not None), int(self.is_right), int(turned_up and not self.is_right))

    def is_corrected_by(self, row: tuple[AnyCard, ...]) -> bool:
        """Whether a row is this round's, put right, and not the next round's."""
        if self.trick is None or self.turned_up is not None or self.phase is Phase.CLEARED:
            return False
        return 2 * len(set(row) & set(self.trick.row)) > len(row)

    def has_dealt_with(self, row: tuple[AnyCard, ...]) -> bool:
        """Whether this very row has been named, or has been overruled by one that was typed."""
        if self.named is None:
            return False
        overruled = (
            self.typed and self.cards == set(row) and (self.sighting is None or self.sighting.order == row)
        )
        return overruled or row == self.named.row

    def at_rest(self) -> "Round":
        """In the phase that it has with its cards on the table and no row waiting."""
        if self.named:
            return replace(self, phase=Phase.ANNOUNCED if self.turned_up is None else Phase.REVEALED)
        if self.advised:
            return replace(self, phase=Phase.LAID)
        return replace(self, phase=Phase.PEEKED if self.cards else Phase.WAITING)
