"""Times the holdups of one row, so that each is refused once and hinted at once."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.show import events
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.settling import are_still
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.vision.tracking.motion import REST_S

REFUSE_AFTER_S = 2.0
"""People pass through all sorts of shapes while they lay a row."""
STUCK_AFTER_S = 3.0


class Watchdog:
    def __init__(self) -> None:
        self.stuck = False
        self._since = 0.0
        self._progress = 0
        self._hinted: set[str] = set()
        self._refused: set[tuple[Refusal, tuple[AnyCard, ...]]] = set()
        self._refused_placements: set[int] = set()

    def follow(self, holdup: Holdup, setup: Setup, at: float) -> list[events.ShowEvent]:
        cards = holdup.cards
        nearly_a_row = len(cards) >= setup.cards_awaited - 1 or not holdup.is_ordinary
        progress = len(cards) + sum(each.laid_at is not None for each in cards)
        if progress > self._progress or not nearly_a_row:
            self._since, self._progress = at, progress
        settling = holdup.cause == "moving" and are_still(cards, REST_S, at)
        self.stuck = at - self._since >= STUCK_AFTER_S and not settling
        return self._refuse(holdup, at) + (self._hint(holdup) if self.stuck and setup.hints else [])

    def _refuse(self, holdup: Holdup, at: float) -> list[events.ShowEvent]:
        placements = {each.placement for each in holdup.cards if each.card is not None}
        if (
            holdup.refused is None
            or not are_still(holdup.cards, REFUSE_AFTER_S, at)
            or (holdup.refused.refusal, holdup.about) in self._refused
            # The same cards, untouched, are one fault, even if the reader wavers over its name.
            or (self._refused and placements <= self._refused_placements)
        ):
            return []
        self._refused.add((holdup.refused.refusal, holdup.about))
        self._refused_placements = placements
        return [events.Refuse(holdup.refused)]

    def _hint(self, holdup: Holdup) -> list[events.ShowEvent]:
        # Hands that come to follow a hint need no hint of their own.
        if holdup.remedy in self._hinted or (self._hinted and holdup.is_unsettled):
            return []
        self._hinted.add(holdup.remedy)
        return [events.Hint(holdup.remedy)]
