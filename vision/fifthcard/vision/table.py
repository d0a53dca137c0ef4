"""What a reader makes of one frame."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import Place, Quad, centre


class Doubt(StrEnum):
    """Why a card is not trusted."""

    CUT_OFF = "cut-off"
    COVERED = "covered"
    TOO_SMALL = "too-small"
    TOO_DARK = "too-dark"
    GLARE = "glare"
    BLURRED = "blurred"
    UNCLEAR = "unclear"


class Basis(StrEnum):
    """What a guess rests on."""

    WHOLE_CARD = "whole-card"
    INDEX = "index"
    AGREEMENT = "agreement"
    """Several readings of the card, none of which is trusted alone."""
    MARKER = "marker"
    """That of a numbered card."""
    OUTLINE = "outline"
    """That of a back with no pattern to know it by. Only its size tells it from a wallet."""
    MEMORY = "memory"
    """A picture that a person has put a name to."""


@dataclass(frozen=True, eq=False)
class Reading:
    corners: Quad
    """Clockwise, in pixels of the frame, starting along a short side."""
    guess: AnyCard | None = None
    confidence: float = 0.0
    doubt: Doubt | None = None
    touched: bool = False
    """Whether a hand lies on it, unless it is `held`."""
    held: bool = False
    """Whether it is in a spread or a fan that a hand is on, and may be holding up."""
    lies_on: frozenset[AnyCard] = frozenset()
    """The cards that it is seen to be above."""
    is_estimated: bool = False
    """Whether its corners are only worked out from an index."""
    runs_out: bool = False
    """Whether much of it is out of the frame. Its index can name it, but another card may lie beyond it."""
    basis: Basis = Basis.WHOLE_CARD
    is_fragment: bool = False
    """Part of a face that could not be read. It may be one more card, so no row beside it is named."""

    @property
    def card(self) -> AnyCard | None:
        """The guess, if it is trusted."""
        return None if self.doubt else self.guess

    @property
    def objection(self) -> Doubt | None:
        """Why no answer may rest on it."""
        return Doubt.CUT_OFF if self.runs_out else self.doubt

    @cached_property
    def centre(self) -> complex:
        return centre(self.corners)

    @cached_property
    def place(self) -> Place:
        return Place.of(self.corners)


def stacked(readings: Iterable[Reading]) -> frozenset[AnyCard]:
    """The cards that are seen to lie on or under another."""
    above = (each for each in readings if each.lies_on)
    return frozenset(card for each in above if each.card for card in (each.card, *each.lies_on))


@dataclass(frozen=True)
class Table:
    cards: tuple[Reading, ...] = ()
    """The face-up cards, in no order."""
    fragments: tuple[Reading, ...] = ()
    """They matter only on the line of the row."""
    backs: tuple[Reading, ...] = ()
    """Face-down cards and piles. They have no guess."""
    mirrored: bool | None = False
    """None if the cards do not tell."""
    others: tuple[Quad, ...] = ()
    """The outlines of what has the shape of a card, but seems to be neither a face nor a back."""

    def with_sure_backs(self) -> "Table":
        """For a show, in which a back is the cue. The doubtful ones are only other things."""
        sure = tuple(each for each in self.backs if not each.doubt)
        doubtful = tuple(each.corners for each in self.backs if each.doubt)
        return replace(self, backs=sure, others=self.others + doubtful)

    def flipped_back(self, width: int) -> "Table":
        """For a table that was read from a flipped frame: the same, in the pixels of the frame itself."""

        def flipped(quad: Quad) -> Quad:
            return np.asarray(quad[[1, 0, 3, 2]] * (-1, 1) + (width, 0), np.float32)

        cards, fragments, backs = (
            tuple(replace(each, corners=flipped(each.corners)) for each in readings)
            for readings in (self.cards, self.fragments, self.backs)
        )
        # A frame that looks mirrored both ways round has settled nothing.
        mirrored = True if self.mirrored is False else None
        return Table(cards, fragments, backs, mirrored, tuple(map(flipped, self.others)))
