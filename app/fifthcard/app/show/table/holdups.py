"""What keeps the cards on the table from being a row."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import decode_row
from fifthcard.app.show.table.count import Count
from fifthcard.app.show.table.leftovers import InPlay
from fifthcard.app.show.table.places import cluster_round, is_a_row, names
from fifthcard.protocol import AnyCard, Joker, Refusal, RefusedError
from fifthcard.protocol.cards import spoken
from fifthcard.vision.table import Doubt, Reading
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

_REMEDIES: dict[str, str] = {
    Refusal.NOT_A_ROW: "line",
    Refusal.TOO_MANY_CARDS: "too-many",
    Refusal.JOKER: "joker",
    Refusal.REPEATED_CARD: "order",
    Refusal.IMPOSSIBLE_ROW: "order",
    Refusal.TOO_FEW_CARDS: "missing",
    Refusal.PEEKED: "too-many",
    "order": "order",
    "backwards": "order",
    "hands": "hands",
    "hidden": "hands",
    "moving": "still",
    "leftover": "leftover",
    Doubt.CUT_OFF: "cut-off",
    Doubt.TOO_DARK: "light",
    Doubt.GLARE: "glare",
    Doubt.TOO_SMALL: "closer",
    Doubt.BLURRED: "closer",
}


@dataclass(frozen=True)
class Holdup:
    cause: str
    """A refusal's code, a card's doubt, "hands", "hidden", "moving", "leftover", "order" or "backwards".

    For cards that are shown one by one it may also be "again", "together" or "start-again".
    """
    cards: tuple[TrackedCard, ...]
    refused: RefusedError | None = None
    """Set if it is to be refused, should the cards stay so."""
    about: tuple[AnyCard, ...] = ()
    """The leftovers that would complete the row, or the order that is at fault."""
    has_cue_card: bool = False

    @property
    def remedy(self) -> str:
        """The name of the hint that would help."""
        return _REMEDIES.get(self.cause, "spread")

    @property
    def is_unsettled(self) -> bool:
        return self.cause in ("hands", "hidden", "moving")

    @property
    def is_ordinary(self) -> bool:
        """Whether it is only what laying a row looks like."""
        return self.is_unsettled or self.cause == Refusal.TOO_FEW_CARDS


def unsettled(cards: Sequence[TrackedCard]) -> Holdup:
    if any(each.reading.touched and each.in_view for each in cards):
        return Holdup("hands", tuple(cards))
    return Holdup("moving" if all(each.in_view for each in cards) else "hidden", tuple(cards))


def refused(cards: Sequence[TrackedCard], in_order: Sequence[Reading], why: RefusedError) -> Holdup:
    doubts = (each.objection for each in in_order if each.objection and why.refusal is Refusal.DOUBTFUL_CARD)
    return Holdup(next(doubts, why.refusal), tuple(cards), why)


def of_count(count: Count, setup: Setup) -> Holdup | None:
    """What stops the cards that are shown one by one."""

    def stopped(cause: str, message: str, refusal: Refusal = Refusal.DOUBTFUL_CARD) -> Holdup:
        return Holdup(cause, (), RefusedError(refusal, message), count.cards)

    if Joker.EITHER in count.cards:
        advice = "That is a joker. Press Backspace and show another card, or press N to start again."
        return stopped(Refusal.JOKER, advice, Refusal.JOKER)
    if count.is_finished(setup):
        try:
            decode_row(count.cards, setup.method)
        except RefusedError as why:
            return Holdup(why.refusal, (), why, count.cards)
    if count.is_lost:
        first = f"{spoken(count.cards[0])} again" if count.cards else "the first card until it is counted"
        return stopped(
            "start-again",
            f"A card was not read, and I cannot tell if the next was the same. Show {first}, and go on from "
            "there. Or press Backspace, and show the missed card again.",
        )
    if count.together:
        return stopped("together", "Several cards are in view. Take them away, and show one at a time.")
    if count.missed and all(each.had_company for each in count.missed) and not count.is_unread:
        return None
    if count.missed and count.missed[0].was_read:
        owed = " or ".join(map(spoken, sorted(count.missed[0].cards, key=str)))
        return stopped(
            "again", f"A card was not counted. Show {owed} by itself, or press Backspace to leave it out."
        )
    if count.missed or count.is_unread:
        return stopped(
            "again",
            "A card may have gone unread. Show it again, flat, still and well lit. "
            "If there was no such card, Backspace goes on, and keeps the cards so far.",
        )
    return None


def _in_fragments(cards: Sequence[TrackedCard], fragments: Sequence[TrackedCard]) -> Holdup:
    return Holdup(fragments[0].reading.doubt or "covered", (*cards, *fragments))


def only_fragments(play: InPlay) -> Holdup | None:
    """No card is in play. One fragment alone is more likely to be a box or a phone."""
    fragments = [each for each in play.unread if each.laid_at is not None]
    return _in_fragments((), fragments) if len(fragments) > 1 else None


def incomplete(play: InPlay, table: TrackedTable, length: int) -> Holdup:
    """Too few cards are in play, and those that are lie still."""
    if fragments := play.unread_beside:
        return _in_fragments(play.lying, fragments)
    cluster = cluster_round(play.lying, [each for each in table.cards if each.trusted])
    others = cluster[len(play.lying) :]
    # Either one leftover would complete the row, or all of those that touch it would.
    completions = [[each] for each in others] if len(play.lying) == length - 1 else [others]
    rows = (some for some in completions if len(play.lying) + len(some) == length)
    if left := names(next((some for some in rows if is_a_row([*play.lying, *some], table)), ())):
        return Holdup("leftover", play.lying, about=left)
    return Holdup(Refusal.TOO_FEW_CARDS, play.lying)
