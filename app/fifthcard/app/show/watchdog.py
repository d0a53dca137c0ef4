"""Times the holdups of one row, so that each is refused once, hinted at once and not met in silence."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.show import events
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.settling import are_still
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.vision.tracking.motion import REST_S

REFUSE_AFTER_S = 2.0
"""People pass through all sorts of shapes while they lay a row."""
STUCK_AFTER_S = 3.0
_MISHAPS: dict[str, str] = {
    Refusal.JOKER: "joker",
    Refusal.IMPOSSIBLE_ROW: "impossible",
    Refusal.REPEATED_CARD: "impossible",
    Refusal.TOO_MANY_CARDS: "too-many",
    "again": "again",
    "together": "together",
    "start-again": "start-again",
}


class Watchdog:
    def __init__(self) -> None:
        self.stuck = False
        self.mishap: str | None = None
        """The name of the line with which the audience is told."""
        self._since = 0.0
        self._progress = 0
        self._hinted: set[str] = set()
        self._refused: set[tuple[Refusal, tuple[AnyCard, ...]]] = set()
        self._refused_placements: set[int] = set()

    def follow(self, holdup: Holdup, setup: Setup, at: float, is_cued: bool) -> list[events.ShowEvent]:
        """`is_cued` says that the cue key has just been pressed in vain."""
        cards = holdup.cards
        nearly_a_row = len(cards) >= setup.cards_awaited - 1 or not holdup.is_ordinary
        progress = len(cards) + sum(each.laid_at is not None for each in cards)
        if progress > self._progress or not nearly_a_row:
            self._since, self._progress = at, progress
        settling = holdup.cause == "moving" and are_still(cards, REST_S, at)
        self.stuck = at - self._since >= STUCK_AFTER_S and not settling
        self.mishap = self._mishap(holdup, setup, at, is_cued)
        return self._refuse(holdup, at) + (self._hint(holdup) if self.stuck and setup.hints else [])

    def _mishap(self, holdup: Holdup, setup: Setup, at: float, is_cued: bool) -> str | None:
        """Until the cue, an order that sends nothing is only an assistant who has not finished."""
        if holdup.refused is None:
            return None
        mishap = _MISHAPS.get(holdup.cause, "unclear")
        has_lain = are_still(holdup.cards, REFUSE_AFTER_S, at)
        if mishap == "unclear":
            is_due = is_cued and has_lain
        elif mishap == "impossible" and setup.waits_for_cue and not setup.is_one_by_one:
            is_due = is_cued or (holdup.has_cue_card and setup.cue == "card")
        else:
            is_due = is_cued or holdup.has_cue_card or has_lain
        return mishap if is_due or mishap == self.mishap else None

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
