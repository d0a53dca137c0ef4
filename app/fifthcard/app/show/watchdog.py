"""Times what is missing, so that each fault is refused once, hinted at once and not met in silence."""

from math import inf

from fifthcard.app.show.events import Hint, ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import AskingWhichEnd, Typed
from fifthcard.app.show.proof.missing import UNSETTLED, CueWait, Missing, Wait
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.vision.table import Doubt
from fifthcard.vision.tracking.track import REST_S

REFUSE_AFTER_S = 2.0
"""People pass through all sorts of shapes while they lay a row."""
STUCK_AFTER_S = 3.0
_MISHAPS: dict[str, str] = {
    Refusal.JOKER: "joker",
    Refusal.IMPOSSIBLE_ROW: "impossible",
    Refusal.REPEATED_CARD: "impossible",
    Refusal.TOO_MANY_CARDS: "too-many",
}
_HINTS: dict[str, str] = {
    Refusal.NOT_A_ROW: "line",
    Refusal.TOO_MANY_CARDS: "too-many",
    Refusal.JOKER: "joker",
    **dict.fromkeys((Refusal.REPEATED_CARD, Refusal.IMPOSSIBLE_ROW), "order"),
    **dict.fromkeys((Wait.ORDER, Wait.OTHER_END, Wait.SLIP), "order"),
    **dict.fromkeys((Wait.LEFTOVER, Wait.STRAY, Wait.REVEALED_CARD), "leftover"),
    **dict.fromkeys((Wait.HANDS, Wait.HIDDEN), "hands"),
    Wait.CARDS: "missing",
    Wait.STILLNESS: "still",
    Doubt.CUT_OFF: "cut-off",
    Doubt.TOO_DARK: "light",
    Doubt.GLARE: "glare",
    **dict.fromkeys((Doubt.TOO_SMALL, Doubt.BLURRED), "closer"),
}


def is_held_up(game: Game) -> bool:
    """Whether nearly a row is there, and something other than a cue or an answer is missing."""
    missing = game.missing
    if isinstance(missing.cause, CueWait) or isinstance(game.phase, Typed | AskingWhichEnd):
        return False
    return len(missing.tracks) >= max(game.setup.cards_awaited - 1, 1) or missing.refused is not None


class Watchdog:
    def __init__(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self.stuck = False
        self.mishap: str | None = None
        """The name of the line with which the audience is told."""
        self._progress, self._progressed_at, self._faulty_since = 0, inf, inf
        self._hinted: set[str] = set()
        self._refused: dict[tuple[Refusal, tuple[AnyCard, ...]], float] = {}
        """When each fault was."""

    def follow(self, game: Game) -> list[ShowEvent]:
        missing, at = game.missing, game.at
        if not is_held_up(game):
            self._begin()
            return []
        progress = len(missing.tracks) + sum(each.is_laid for each in missing.tracks)
        if progress > self._progress or self._progressed_at > at:
            self._progress, self._progressed_at = progress, at
        still_s = min((at - each.still_since for each in missing.tracks), default=inf)
        is_touched = any(each.reading.touched for each in missing.tracks)
        let_go_at = max((max(each.still_since, each.touched_at) for each in missing.tracks), default=-inf)
        left_s = 0 if is_touched else at - let_go_at
        is_settling = missing.cause in (Wait.STILLNESS, Wait.HANDS) and REST_S <= left_s < game.setup.settle
        self.stuck = at - self._progressed_at >= STUCK_AFTER_S and not is_settling
        # One bad frame of a row that has long been still is no fault.
        is_faulty = missing.refused or missing.cause in UNSETTLED
        self._faulty_since = min(self._faulty_since, at) if is_faulty else inf
        has_lain = min(at - self._faulty_since, still_s) >= REFUSE_AFTER_S
        self.mishap = self._mishap(game, has_lain)
        refusals = self._refuse(missing, at) if has_lain and not game.setup.one_by_one else []
        return refusals + (self._hint(missing) if self.stuck and game.setup.hints else [])

    def _mishap(self, game: Game, has_lain: bool) -> str | None:
        """Until the cue, a wrong order or count is only an assistant who has not finished."""
        if game.missing.refused is None:
            return None
        mishap = _MISHAPS.get(game.missing.cause, "unclear")
        is_keyed = game.cue.is_pressed
        is_cued = is_keyed or (game.missing.is_cued and game.setup.waits_for_cue)
        if mishap == "unclear":
            is_due = is_keyed and has_lain
        else:
            is_unfinished = mishap == "impossible" or (mishap == "too-many" and game.setup.one_by_one)
            is_due = is_cued or (has_lain and not (is_unfinished and game.setup.waits_for_cue))
        return mishap if is_due or mishap == self.mishap else None

    def _refuse(self, missing: Missing, at: float) -> list[ShowEvent]:
        if missing.refused is None or (fault := (missing.refused.refusal, missing.about)) in self._refused:
            return []
        # The same cards, untouched, are one fault, even if the reader wavers over its name.
        laid_at = max((each.laid_at or 0 for each in missing.tracks if each.card is not None), default=-inf)
        if self._refused and laid_at < max(self._refused.values()):
            return []
        self._refused[fault] = at
        return [missing.refused]

    def _hint(self, missing: Missing) -> list[ShowEvent]:
        remedy = _HINTS.get(missing.cause, "spread")
        # Hands that come to follow a hint need no hint of their own.
        if remedy in self._hinted or (self._hinted and missing.cause in UNSETTLED):
            return []
        self._hinted.add(remedy)
        return [Hint(remedy)]
