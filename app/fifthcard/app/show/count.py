"""Cards that are shown one by one. They are only counted, and a miss shows at the cue as a wrong count."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.checks import decode_row
from fifthcard.app.show.proof.missing import CueWait, Missing, Wait
from fifthcard.app.show.proof.prove import Proof
from fifthcard.protocol import AnyCard, Joker, Refusal, RefusedError
from fifthcard.protocol.cards import counted
from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.look import Look

SHOWN_FOR_S = 0.5
IDLE_S = 20.0
"""With no card for this long, it starts again."""
LONE_S = 4.0
"""A card that no other follows in this time was the hidden one, and not the next round's first."""
SAME_SIZE = 0.8
ABOUT_THE_SIZE = 0.7
"""The least ratios of two widths, the smaller to the larger."""
NEAR = 1.2
"""In card widths."""


class Shown(NamedTuple):
    card: AnyCard | None
    """None for a back."""
    place: Place

    def is_as(self, other: "Shown", ratio: float = SAME_SIZE) -> bool:
        """Whether it is in about the same place, at about the same size."""
        smaller, larger = sorted((self.place.width, other.place.width))
        return smaller >= ratio * larger and abs(self.place.centre - other.place.centre) < NEAR * larger

    def is_among(self, others: Iterable["Shown"]) -> bool:
        return any(self.card == other.card and self.is_as(other) for other in others)


def _in_view(look: Look) -> list[Shown]:
    faces = [Shown(each.card, each.place) for each in look.table.cards if not each.objection]
    return faces + [Shown(None, each.place) for each in look.table.backs]


def _lately(looks: Sequence[Look], seconds: float) -> list[Look]:
    """Enough of the newest looks to span that long, or none."""
    for count, look in enumerate(looks, 1):
        if looks[0].at - look.at >= seconds - EPSILON_S:
            return list(looks[:count])
    return []


@dataclass(frozen=True)
class Count:
    shown: tuple[Shown, ...] = ()
    ignored: tuple[Shown, ...] = ()
    """What was in view when the last card was counted. It counts for nothing while it stays as it is."""
    counted_at: float = -inf
    answered: "Count | None" = None
    """The count before this one, if it has just been named."""
    is_retry: bool = False
    """Whether it follows a miscount."""

    @staticmethod
    def ignoring(look: Look) -> "Count":
        return Count(ignored=tuple(_in_view(look)))

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return tuple(each.card for each in self.shown if each.card is not None)

    def afresh(self, looks: Sequence[Look], at: float, kept: int = 0) -> "Count":
        """With only the first few cards. Whatever has been in view must be shown again."""
        stayed = [each for look in _lately(looks, SHOWN_FOR_S)[-1:] for each in _in_view(look)]
        return Count(self.shown[:kept], (*self.ignored, *stayed), at)

    def without(self, cards: Sequence[AnyCard]) -> "Count":
        return replace(self, shown=tuple(each for each in self.shown if each.card not in cards))

    def closed(self, looks: Sequence[Look], at: float) -> "Count":
        return replace(self.afresh(looks, at), answered=Count(self.shown, (), at))

    def largest(self, look: Look) -> list[Shown]:
        """The new faces that no other in view is much larger than."""
        faces = [each for each in _in_view(look) if each.card is not None]
        widest = max((each.place.width for each in faces), default=0)
        large = (each for each in faces if each.place.width >= SAME_SIZE * widest)
        return [each for each in large if not each.is_among(self.ignored)]

    def next(self, looks: Sequence[Look], last_round: Set[AnyCard], at: float) -> "Count":
        recent = _lately(looks, SHOWN_FOR_S)
        seen = [each for look in _lately(looks, 2 * SHOWN_FOR_S) or looks for each in _in_view(look)]
        count = replace(self, ignored=tuple(each for each in self.ignored if each.is_among(seen)))
        sights = [[each.card for each in count.largest(look)] for look in recent]
        if not _is_steady([len(each) == 1 and each == sights[0] for each in sights]):
            return count.afresh(looks, at) if self.shown and at - self.counted_at >= IDLE_S else count
        (new,) = count.largest(looks[0])
        in_view = _in_view(looks[0])
        # What was counted and has stayed, far smaller than this, is the packet in the other hand.
        packet = [each for each in in_view if each.place.width < ABOUT_THE_SIZE * new.place.width]
        shown = tuple(each for each in self.shown if not each.is_among(packet))
        cards = [each.card for each in shown]
        # A card of the last round or attempt may have trailed after it, so it is not known where it belongs.
        may_trail = self.is_retry or new.card in last_round
        is_again = new.card in cards and (new.card == cards[-1] or not may_trail)
        shown = shown if is_again else (*shown, new)
        return replace(self, shown=shown, ignored=tuple(in_view), counted_at=at)

    def turned_up(
        self, hidden: AnyCard, row: Set[AnyCard], looks: Sequence[Look], at: float, within_s: float
    ) -> AnyCard | None:
        """After the answer: the hidden card, or another that has come soon and alone."""
        new = [card for card in self.cards if card not in row]
        is_soon = self.answered is not None and self.counted_at - self.answered.counted_at < within_s
        is_alone = at - self.counted_at >= LONE_S and not any(map(self.largest, looks[:1]))
        return new[0] if new == [hidden] or (len(new) == 1 and is_soon and is_alone) else None

    def sees_the_back(self, looks: Sequence[Look]) -> bool:
        def shows_it(look: Look) -> bool:
            backs = (each for each in _in_view(look) if each.card is None and not each.is_among(self.ignored))
            return any(back.is_as(card, ABOUT_THE_SIZE) for back in backs for card in self.shown)

        return _is_steady([shows_it(look) for look in _lately(looks, SHOWN_FOR_S)])


def _is_steady(sights: Sequence[bool]) -> bool:
    """From first to last, and in most between."""
    margin = 1 if len(sights) > 3 else 0
    return bool(sights) and sights[0] and sights[-1] and 2 * sum(sights) > len(sights) + margin


def lacks_cards(count: Count, looks: Sequence[Look], length: int, is_cued: bool) -> Missing | None:
    """None if just that many have been counted, and no joker."""
    cards = count.cards
    if Joker.EITHER in cards:
        remedy = "" if is_cued else " Press Backspace, and show another card."
        refused = RefusedError(Refusal.JOKER, f"That is a joker.{remedy}")
    elif len(cards) == length:
        return None
    elif len(cards) > length or is_cued:
        refusal = Refusal.TOO_MANY_CARDS if len(cards) > length else Refusal.TOO_FEW_CARDS
        refused = RefusedError(refusal, f"I counted {counted(len(cards), 'card')}, and not {length}.")
    else:
        is_crowded = _is_steady([len(count.largest(look)) > 1 for look in _lately(looks, 2 * SHOWN_FOR_S)])
        return Missing(Wait.ONE_AT_A_TIME if is_crowded else Wait.CARDS)
    return Missing(refused.refusal, (), cards, refused, is_cued=is_cued)


def prove_count(count: Count, looks: Sequence[Look], is_keyed: bool, setup: Setup) -> Proof | Missing:
    cards, length = count.cards, setup.method.row_length
    by_card = setup.sees_cue_card and count.sees_the_back(looks)
    is_cued = bool(cards) and (by_card or is_keyed or (not setup.cue and len(cards) >= length))
    if missing := lacks_cards(count, looks, length, is_cued):
        return missing
    try:
        trick = decode_row(cards, setup.method)
    except RefusedError as refused:
        return Missing(refused.refusal, (), cards, refused, is_cued=is_cued)
    awaited = CueWait.CUE_CARD if setup.sees_cue_card else CueWait.KEY
    return Proof(trick) if is_cued else Missing(awaited, (), cards, offer=trick)
