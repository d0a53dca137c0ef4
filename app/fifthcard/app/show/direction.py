"""Which end of a row comes first for one camera, and how well that is known."""

from dataclasses import dataclass, replace
from enum import StrEnum

from fifthcard.app.config.setup import Setup, Start


class Basis(StrEnum):
    GUESSED = "guessed"
    LEARNT = "learnt"
    GIVEN = "given"


@dataclass(frozen=True)
class Direction:
    start: Start
    basis: Basis
    laid_from: Start | None = None
    """The end from which the latest row grew, if it showed one."""
    laying_misleads: bool = False
    """A reveal has shown that this assistant does not lay the first card first."""
    questioned_by: Start | None = None
    """The start that the table points to, where the user gave another."""

    @staticmethod
    def chosen_in(setup: Setup) -> "Direction":
        return Direction(setup.first_guess, Basis.GUESSED if setup.start == "auto" else Basis.GIVEN)

    def after_laying(self, laid_from: Start | None) -> "Direction":
        noted = replace(self, laid_from=laid_from)
        return noted if laid_from is None or self.laying_misleads else noted._shown(laid_from)

    def after_reveal(self, start: Start) -> "Direction":
        """`start` is the only end from which the row sends the card that was turned up."""
        misleads = self.laying_misleads if self.laid_from is None else self.laid_from != start
        return replace(self._shown(start), laying_misleads=misleads)

    def _shown(self, start: Start) -> "Direction":
        if self.basis is Basis.GIVEN:
            return replace(self, questioned_by=None if start == self.start else start)
        return replace(self, start=start, basis=Basis.LEARNT)

    @property
    def warning(self) -> str | None:
        if self.basis is Basis.GUESSED:
            return (
                f"That the row starts at the {self.start} is only a guess, and a row read backwards names a "
                "wrong card. Lay the first card first and I will learn it, or press D to reverse it."
            )
        if self.questioned_by:
            return (
                f"The row is set to start at the {self.start}, but the last one seemed to start at the "
                f"{self.questioned_by}. If it did, press D."
            )
        return None
