"""Which card a track is, by the vote of its last few readings."""

from collections import deque
from enum import Enum, auto

from fifthcard.protocol import AnyCard
from fifthcard.vision.table import Reading

VOTES = 8


class _Vote(Enum):
    TRUSTED = auto()
    AGREES = auto()
    UNSURE = auto()
    DISSENTS = auto()


class Identity:
    def __init__(self, card: AnyCard | None) -> None:
        self.card = card
        self.confirmed = False
        """Whether it has ever been trusted."""
        self._votes = deque([_Vote.UNSURE if card is None else _Vote.TRUSTED], VOTES)

    @property
    def is_trusted(self) -> bool:
        votes = self._votes
        trusted, dissent = votes.count(_Vote.TRUSTED), votes.count(_Vote.DISSENTS)
        # One frame may dissent. A card that two frames read otherwise is not being read at all.
        if dissent > 1 or trusted < 2 + 2 * dissent:
            return False
        return 2 * votes.count(_Vote.UNSURE) < len(votes) or votes[-1] is votes[-2] is _Vote.TRUSTED

    def see(self, reading: Reading, whole: bool) -> None:
        if reading.card is None:
            self._votes.append(_Vote.AGREES if reading.guess == self.card and whole else _Vote.UNSURE)
        else:
            self.card = reading.card
            self._votes.append(_Vote.TRUSTED)
        self.confirmed |= self.is_trusted

    def dissent(self) -> None:
        """Another card was read in its place."""
        self._votes.append(_Vote.DISSENTS)

    def forget_votes(self) -> None:
        self._votes.clear()
