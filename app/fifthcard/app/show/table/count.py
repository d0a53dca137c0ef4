"""The cards that have been shown one by one. A card that is skipped would make the hidden one the last."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import decode_row
from fifthcard.app.show.table.sightings import Sighting, follow
from fifthcard.protocol import AnyCard, Joker, RefusedError
from fifthcard.vision.table import Table
from fifthcard.vision.tracking import EPSILON_S

COUNTS_AFTER_S = 0.5
FEWEST_READINGS = 3
IDLE_S = 20.0
"""With no card for this long, it starts again."""
ASKS_AFTER_S = 2.0
"""A card that is still being held up may yet come into focus."""
TOGETHER_S = 0.3
LONE_S = 3.0
"""After an answer, a card that no other follows in this time was the hidden one, and not the next round's."""
SCENERY_S = 0.3
"""What cannot be read, and is in view this soon after the picture begins, belongs to the room."""


class Missed(NamedTuple):
    """A card that was in view and was not counted."""

    cards: frozenset[AnyCard] = frozenset()
    """It is plainly one of these."""
    was_read: bool = False
    """If not, `cards` is a guess, or empty."""
    had_company: bool = False
    """Whether it came together with others, so that the assistant has been told to show each alone."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Count:
    at: float = 0.0
    cards: tuple[AnyCard, ...] = ()
    missed: tuple[Missed, ...] = ()
    """In their order. Nothing else is counted until these have been."""
    last_round: frozenset[AnyCard] = frozenset()
    """Its cards count for nothing until the next has begun."""
    awaits_reveal: bool = False
    """Whether the last round's hidden card has yet to be shown."""
    passed_over: AnyCard | None = None
    """A card that was shown before the first, and was not counted. It may have been meant as the first."""
    lapsed: tuple[AnyCard, ...] = ()
    """The cards of a round that a long pause has ended. The assistant may yet go on from them."""
    sightings: tuple[Sighting, ...] = ()
    read: Table = field(default_factory=Table)
    active_at: float = -inf
    """When a card was last being shown."""
    counted_at: float = -inf
    began_at: float = inf
    """When the picture did. The next reading sets it."""
    sets_aside: bool = False
    """Whether cards that can be read belong to the room too, when the picture begins."""

    # What it amounts to.

    def is_finished(self, setup: Setup) -> bool:
        return len(self.cards) == setup.method.row_length or Joker.EITHER in self.cards

    @property
    def is_idle(self) -> bool:
        return self.at - self.active_at >= IDLE_S

    @property
    def is_lost(self) -> bool:
        """Another card has followed one that could not be read, and may or may not be the same."""
        return len(self.missed) > 1 and not self.missed[0].was_read

    @property
    def fresh(self) -> list[Sighting]:
        """The faces in view that have yet to be counted, oldest first."""
        known = set(self.cards) or self.last_round
        return [each for each in self.sightings if not each.is_done and _name(each) not in known]

    @property
    def together(self) -> frozenset[AnyCard]:
        """The fresh cards, if several have been in view for so long that none is counted."""
        cards = frozenset(each.card for each in self.fresh if each.card is not None and each.is_noticed)
        return cards if len(cards) > 1 else frozenset()

    @property
    def is_unread(self) -> bool:
        return any(each.seconds >= ASKS_AFTER_S for each in self.fresh)

    def shows(self, hidden: AnyCard) -> bool:
        """Whether this is the reveal. Once the next round is under way, it is only another card."""
        in_view = (each for each in self.sightings if each.is_confirmed and not each.is_done)
        return len(self.cards) <= self.awaits_reveal and any(each.card == hidden for each in in_view)

    @property
    def lone(self) -> AnyCard | None:
        """A card that came where the hidden one was due, and began no round."""
        is_one = self.awaits_reveal and len(self.cards) == 1 and not (self.missed or self.fresh)
        return self.cards[0] if is_one and self.at - self.counted_at >= LONE_S else None

    # What a round does with it.

    def afresh(self, spent: frozenset[AnyCard] = frozenset()) -> "Count":
        """What is in view is ignored until it has been taken away, unless it is only just being raised."""
        sightings = tuple(
            each
            if each.card not in (None, *spent) and each.seconds < COUNTS_AFTER_S
            else replace(each, is_done=True)
            for each in self.sightings
        )
        return Count(
            at=self.at, sightings=sightings, read=self.read, active_at=self.at, began_at=self.began_at
        )

    def restarted(self) -> "Count":
        count = self.afresh()
        ignored = [
            each.card for each in count.sightings if each.is_done and each.is_confirmed and not each.is_gone
        ]
        return replace(count, passed_over=ignored[-1] if ignored else None)

    def closed(self, cards: frozenset[AnyCard], awaits_reveal: bool) -> "Count":
        return replace(self.afresh(cards), last_round=cards, awaits_reveal=awaits_reveal)

    def without_lone(self) -> "Count":
        """It may have been a first card after all, so it counts if it is shown again."""
        return replace(self.afresh(), last_round=self.last_round, passed_over=self.lone)

    def taken_back(self) -> "Count":
        """Without the cards that were missed, or else without the last."""
        is_held_up = self.missed or self.is_unread or self.together
        return replace(self.afresh(), cards=self.cards if is_held_up else self.cards[:-1])

    def interrupted(self) -> "Count":
        """A card may be shown while there is no picture."""
        missed = self.missed or (Missed(),) * bool(self.cards)
        return replace(self, missed=missed, sightings=(), began_at=inf, sets_aside=True)

    # The camera.

    def next(self, read: Table, at: float, setup: Setup) -> "Count":
        count = replace(self, at=at) if read is self.read else self._see(read, at, setup)
        if not count._has_lapsed:
            return count
        lapsed = tuple(card for card in count.cards if card is not Joker.EITHER) or count.lapsed
        return replace(count.afresh(), active_at=count.active_at, lapsed=lapsed)

    @property
    def _has_lapsed(self) -> bool:
        return self.is_idle and bool(
            self.cards or self.missed or self.last_round or self.fresh or self.passed_over is not None
        )

    def _see(self, read: Table, at: float, setup: Setup) -> "Count":
        sightings, ended = follow(self.sightings, read, at)
        began_at = min(self.began_at, at)
        if at - began_at < SCENERY_S:
            sightings = tuple(
                replace(each, is_done=self.sets_aside or each.card is None) for each in sightings
            )
        count = replace(self, at=at, read=read, sightings=sightings, began_at=began_at)
        for each in self.fresh:
            if each in ended and each.is_noticed:
                count = count._miss(each, self.fresh, setup)
        showing = (each for each in sightings if each.last_seen == at)
        if any(
            (each.card is not None and each.is_in_hand) or not (each.is_done or each.is_noticed)
            for each in showing
        ):
            count = replace(count, active_at=at)
        return count._take(due, setup) if (due := count._due()) else count

    def _miss(self, sighting: Sighting, fresh: list[Sighting], setup: Setup) -> "Count":
        if self.is_finished(setup):
            return self
        if not sighting.is_confirmed:
            guess = frozenset(() if sighting.likely_card is None else (sighting.likely_card,))
            # However often it is shown in vain, it is one card.
            is_again = bool(self.missed) and self.missed[-1] == Missed(guess)
            return replace(self, missed=(*self.missed, *[Missed(guess)] * (not is_again)))
        # Of cards that came together, any may have been meant as the first.
        group = {each.card for each in fresh if abs(each.first_seen - sighting.first_seen) < TOGETHER_S}
        return self._owing(frozenset(card for card in group if card is not None))

    def _owing(self, cards: frozenset[AnyCard]) -> "Count":
        owed = sum(each.was_read and each.cards >= cards for each in self.missed)
        return replace(
            self, missed=(*self.missed, *[Missed(cards, True, len(cards) > 1)] * (len(cards) - owed))
        )

    def _due(self) -> Sighting | None:
        """The face that has just been the only new card in view for long enough."""
        waiting = [each for each in self.sightings if not each.is_done]
        fresh = self.fresh
        candidate = next(iter(fresh or waiting), None)
        if candidate is None or any(each.is_confirmed for each in fresh[1:]):
            return None
        is_due = (
            candidate.last_seen == self.at
            and candidate.seconds >= COUNTS_AFTER_S - EPSILON_S
            and candidate.trusted >= FEWEST_READINGS
        )
        return candidate if is_due else None

    def _take(self, sighting: Sighting, setup: Setup) -> "Count":
        card = sighting.card
        assert card is not None
        done = tuple(replace(each, is_done=True) if each is sighting else each for each in self.sightings)
        count = replace(self, sightings=done, active_at=self.at, counted_at=self.at)
        if self.is_lost and card in (self.cards[:1] or self.missed[-1].cards):
            return replace(count.afresh(), cards=(card,))
        if card in self.cards:
            return replace(count, missed=tuple(each for each in self.missed if each.cards != {card}))
        if Joker.EITHER in self.cards:  # only a person can say whether this card goes on, or begins anew
            return count
        if not self.cards and card in self.last_round:
            return replace(count, passed_over=card)
        if self.is_finished(setup):  # and was refused, or the round would have closed it
            return replace(
                count.closed(frozenset(self.cards), awaits_reveal=True), cards=(card,), counted_at=self.at
            )
        if self.missed and card not in self.missed[0].cards:
            return count._owing(frozenset([card]))
        if self._may_have_begun_earlier(card, setup):
            return replace(count.afresh(), missed=(Missed(), Missed(frozenset([card]), was_read=True)))
        missed = (each._replace(cards=each.cards - {card}) for each in self.missed[1:])
        still_missed = tuple(each for each in missed if each.cards or not each.was_read)
        passed_over = None if card == self.passed_over else self.passed_over
        return replace(count, cards=(*self.cards, card), missed=still_missed, passed_over=passed_over)

    def _may_have_begun_earlier(self, card: AnyCard, setup: Setup) -> bool:
        """If it began with cards that lapsed or were passed over, this may be the hidden card."""
        if card == self.passed_over:
            return card in self.last_round
        beginnings = self.lapsed, () if self.passed_over is None else (self.passed_over,)
        return any(_sends((*first, *self.cards), card, setup) for first in beginnings if first)


def _sends(row: tuple[AnyCard, ...], card: AnyCard, setup: Setup) -> bool:
    try:
        return len(row) == setup.method.row_length and decode_row(row, setup.method).hidden == card
    except RefusedError:
        return False


def _name(sighting: Sighting) -> AnyCard | None:
    return sighting.likely_card if sighting.card is None else sighting.card
