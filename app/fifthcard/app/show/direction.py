"""Which end of a row comes first, for one camera. Nothing else decides that."""

from dataclasses import dataclass, replace
from enum import StrEnum

from fifthcard.app.config.setup import Start, StartChoice
from fifthcard.app.show.table.row import End, Row
from fifthcard.protocol import AnyCard


class Basis(StrEnum):
    UNKNOWN = "unknown"
    ASSUMED = "assumed"
    """A video file's, for which nobody has given one."""
    DOUBTED = "doubted"
    """Unknown, and a reveal has shown that a row was read backwards."""
    CONFIRMED = "confirmed"
    """By a right reveal."""
    GIVEN = "given"
    """By a flag, the settings or a person."""


@dataclass(frozen=True)
class Direction:
    basis: Basis
    start: Start | None = None
    questioned: frozenset[AnyCard] = frozenset()
    """The cards of a row about which a person was asked. Moving them about does not answer the question."""
    contradicted: bool = False
    """Whether the last reveal fitted only the other end. Then a row must show that it starts as usual."""

    @staticmethod
    def chosen(start: StartChoice | None) -> "Direction":
        if start is None:
            return Direction(Basis.ASSUMED, "left")
        return Direction(Basis.UNKNOWN) if start == "auto" else Direction(Basis.GIVEN, start)

    @property
    def is_known(self) -> bool:
        return self.basis in (Basis.CONFIRMED, Basis.GIVEN)

    @property
    def given(self) -> Start | None:
        """What is worth saving with the camera."""
        return self.start if self.basis is Basis.GIVEN else None

    def first_end(self, row: Row) -> End | None:
        """None if only a person can tell."""
        if len(row.cards) < 2:
            return End.ONE
        agreed = row.laid_from if row.laid_from is row.cued_from else None
        if self.basis is Basis.UNKNOWN:
            return agreed
        if (usual := row.end_at(self.start)) is None:
            return None
        sign = agreed if self.is_known else row.laid_from
        is_borne_out = row.laid_from is usual and row.cued_from is not usual.opposite
        is_in_doubt = self.contradicted or self.questioned == set(row.cards)
        return None if sign is usual.opposite or (is_in_doubt and not is_borne_out) else usual

    def presumed_end(self, row: Row) -> End | None:
        """The first end, if no cue card that is yet to come could bring it into doubt."""
        cued_alike = replace(row, cued_from=row.laid_from)
        return self.first_end(cued_alike) if self.start or len(row.cards) < 2 else None

    def asked_about(self, row: Row) -> "Direction":
        return replace(self, questioned=frozenset(row.cards))

    def after_reveal(self, read_from: Start, was_right: bool) -> "Direction":
        """For a card that the row sends from only one end. What is known is changed only by a person."""
        if self.is_known:
            return replace(self, contradicted=was_right != (read_from == self.start))
        return Direction(Basis.CONFIRMED, read_from) if was_right else Direction(Basis.DOUBTED)
