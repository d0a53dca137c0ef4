"""What keeps a row from being named, and when to say so."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import Verdict, row_laid, too_few
from fifthcard.app.show.events import Event, hinting
from fifthcard.app.show.in_play import InPlay
from fifthcard.app.show.row import are_still, cluster_round, is_a_row, names
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.protocol.cards import counted, spoken
from fifthcard.vision.tracking.track import REST_S
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

REFUSE_AFTER_S = 2.0
"""People pass through all sorts of shapes while they lay a row."""
STUCK_AFTER_S = 3.0
PEEKED = (
    "The hidden card has been face up, so I have seen it. Start again with new cards, or cue me to go on."
)


@dataclass(frozen=True)
class Holdup:
    cause: str
    """A refusal, a card's doubt, "hands", "moving", "leftover" or "order"."""
    message: str
    cards: tuple[TrackedCard, ...]
    refusal: Refusal | None = None
    """Set if it is to be refused, should the cards stay so."""
    order: tuple[AnyCard, ...] = ()

    @property
    def is_ordinary(self) -> bool:
        """Whether it is only what laying a row looks like."""
        return self.cause in ("hands", "moving", Refusal.TOO_FEW_CARDS)


def peeked(cards: Sequence[TrackedCard]) -> Holdup:
    return Holdup(Refusal.PEEKED, PEEKED, tuple(cards))


def unsettled(cards: Sequence[TrackedCard]) -> Holdup:
    if any(each.reading.touched and each.in_view for each in cards):
        return Holdup("hands", "Waiting for hands to leave the cards.", tuple(cards))
    if not all(each.in_view for each in cards):
        return Holdup(
            "hands", "Something hides a card: keep hands and sleeves clear of the row.", tuple(cards)
        )
    return Holdup("moving", "Waiting for the cards to lie still.", tuple(cards))


def unreadable(cards: Sequence[TrackedCard], verdict: Verdict) -> Holdup:
    doubts = (seen.doubt for seen in verdict.cards if seen.doubt and verdict.refusal is Refusal.DOUBTFUL_CARD)
    return Holdup(
        next(doubts, str(verdict.refusal)), verdict.message, tuple(cards), verdict.refusal, row_laid(verdict)
    )


def _in_scraps(cards: Sequence[TrackedCard], scraps: Sequence[TrackedCard]) -> Holdup:
    message = "Part of a card cannot be read: lay each card flat, a little apart from the others."
    return Holdup(scraps[0].reading.doubt or "covered", message, (*cards, *scraps))


def only_scraps(play: InPlay) -> Holdup | None:
    """No card is in play. One scrap alone is more likely to be a box or a phone."""
    scraps = [each for each in play.unread if each.laid_at is not None]
    return _in_scraps((), scraps) if len(scraps) > 1 else None


def incomplete(play: InPlay, table: TrackedTable, length: int) -> Holdup:
    """Too few cards are in play, and those that are lie still."""
    if scraps := play.unread_beside:
        return _in_scraps(play.lying, scraps)
    cluster = cluster_round(play.lying, [each for each in table.cards if each.trusted])
    others = cluster[len(play.lying) :]
    # Either one leftover would complete the row, or all of those that touch it would.
    completions = [[each] for each in others] if len(play.lying) == length - 1 else [others]
    rows = (some for some in completions if len(play.lying) + len(some) == length)
    if left := names(next((some for some in rows if is_a_row([*play.lying, *some], table)), ())):
        which = f"{' and '.join(map(spoken, left))} {'is' if len(left) == 1 else 'are'}"
        message = (
            f"Only {counted(len(play.lying), 'new card')}: {which} left over from before. "
            "Pick up whatever belongs to this row and lay it again, or cue me."
        )
        return Holdup("leftover", message, play.lying)
    return Holdup(Refusal.TOO_FEW_CARDS, too_few(len(play.lying), length), play.lying)


class Watchdog:
    """Times the holdups of one row, so that each is refused once and hinted at once."""

    def __init__(self) -> None:
        self.stuck = False
        self._since = 0.0
        self._progress = 0
        self._hinted: set[str | None] = set()
        self._refused: set[tuple[Refusal, tuple[AnyCard, ...]]] = set()
        self._refused_layings: set[int] = set()

    def follow(self, holdup: Holdup, setup: Setup, at: float) -> list[Event]:
        cards = holdup.cards
        nearly_a_row = len(cards) >= setup.cards_awaited - 1 or not holdup.is_ordinary
        progress = len(cards) + sum(each.laid_at is not None for each in cards)
        if progress > self._progress or not nearly_a_row:
            self._since, self._progress = at, progress
        settling = holdup.cause == "moving" and are_still(cards, REST_S, at)
        self.stuck = at - self._since >= STUCK_AFTER_S and not settling
        return self._refuse(holdup, at) + (
            self._hint(holdup, setup, at) if self.stuck and setup.hints else []
        )

    def _refuse(self, holdup: Holdup, at: float) -> list[Event]:
        layings = {each.laying for each in holdup.cards if each.card is not None}
        if (
            holdup.refusal is None
            or not are_still(holdup.cards, REFUSE_AFTER_S, at)
            or (holdup.refusal, holdup.order) in self._refused
            # The same cards, untouched, are one fault, even if the reader wavers over its name.
            or (self._refused and layings <= self._refused_layings)
        ):
            return []
        self._refused.add((holdup.refusal, holdup.order))
        self._refused_layings = layings
        return [Event("refuse", at, refusal=holdup.refusal, message=holdup.message)]

    def _hint(self, holdup: Holdup, setup: Setup, at: float) -> list[Event]:
        event = hinting(at, holdup.cause, setup.act)
        # Hands that come to follow a hint need no hint of their own.
        if event.hint in self._hinted or (self._hinted and holdup.cause in ("hands", "moving")):
            return []
        self._hinted.add(event.hint)
        return [event]
