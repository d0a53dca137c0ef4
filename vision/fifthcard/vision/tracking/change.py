"""Decides which frames are worth reading, so that a still table costs almost nothing."""

from math import inf

from fifthcard.vision.tracking.thumbnail import Detail

GLANCE_EVERY_S = 0.095
AWAKE_S = 1.0
"""How long reading goes on after a change: enough for a card to come to rest, or to be found gone."""
ASLEEP_READ_EVERY_S = 1.0
SKIPPED_WITHIN_S = 0.14
"""Reading costs most while things move. A glance so soon after a reading is then skipped, but no slow one."""


class ChangeDetector:
    def __init__(self) -> None:
        self._glanced_at = self._read_at = self._awake_until = -inf
        self._last_read: Detail | None = None
        self._last_glance: Detail | None = None

    def wants_a_glance(self, at: float) -> bool:
        return at - self._glanced_at >= GLANCE_EVERY_S

    def wants_a_reading(self, detail: Detail, stirred: bool, is_urgent: bool, at: float) -> bool:
        """`stirred` says that the last reading left a question open. If `is_urgent`, no look may wait."""
        self._glanced_at, before, self._last_glance = at, self._last_glance, detail
        if stirred or self._last_read is None or detail.differs_from(self._last_read):
            self._awake_until = at + AWAKE_S
        if at > self._awake_until and at - self._read_at < ASLEEP_READ_EVERY_S:
            return False
        can_wait = not is_urgent and at - self._read_at < SKIPPED_WITHIN_S
        if can_wait and before and detail.differs_from(before):
            return False
        self._read_at, self._last_read = at, detail
        return True
