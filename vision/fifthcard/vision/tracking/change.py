"""Decides which frames are worth reading, so that a still table costs almost nothing."""

from math import inf

from fifthcard.vision.tracking.thumbnail import Detail

GLANCE_EVERY_S = 0.095
AWAKE_S = 1.0
"""How long reading goes on after a change: enough for a card to come to rest, or to be found gone."""
ASLEEP_READ_EVERY_S = 1.0


class ChangeDetector:
    def __init__(self) -> None:
        self._glanced_at = self._read_at = self._awake_until = -inf
        self._last_read: Detail | None = None

    def wants_a_glance(self, at: float) -> bool:
        return at - self._glanced_at >= GLANCE_EVERY_S

    def wants_a_reading(self, detail: Detail, stirred: bool, at: float) -> bool:
        """`stirred` says that the last reading left a question open."""
        self._glanced_at = at
        if stirred or self._last_read is None or detail.differs_from(self._last_read):
            self._awake_until = at + AWAKE_S
        if at > self._awake_until and at - self._read_at < ASLEEP_READ_EVERY_S:
            return False
        self._read_at, self._last_read = at, detail
        return True
