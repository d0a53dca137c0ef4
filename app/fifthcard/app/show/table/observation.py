"""All that a round needs to know of the table at one moment."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import inf

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.table import holdups
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.table.leftovers import InPlay, Leftovers, in_play
from fifthcard.app.show.table.places import cluster_round, end_to_end, is_a_row, names, place_along
from fifthcard.app.show.table.row import Row, read_row
from fifthcard.app.show.table.settling import are_still
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.vision.layout.rows import lies_between
from fifthcard.vision.tracking import EPSILON_S, SAME_PLACE
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

PEEK_S = 0.6
FINDING_S = 1.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Observation:
    setup: Setup
    at: float = 0.0
    table: TrackedTable = field(default_factory=TrackedTable)
    leftovers: Leftovers = field(default_factory=dict)
    start: Start | None = None
    """Where rows start, if that is known."""
    turned_up: AnyCard | None = None
    """The card that has just been revealed."""
    crowded_since: float = inf
    foreign: frozenset[int] = frozenset()
    """The placements of leftovers that were never this show's. Not even a cue names them."""
    left_by_others_until: float = -inf
    """A card that is first seen by then was left while others had the table. The next frame sets it."""

    def next(
        self, table: TrackedTable, at: float, start: Start | None, turned_up: AnyCard | None
    ) -> "Observation":
        seen = replace(self, table=table, at=at, start=start, turned_up=turned_up)
        if at <= (until := min(self.left_by_others_until, at + FINDING_S)) + FINDING_S:
            found = (each for each in table.cards if each.first_seen <= until)
            seen = replace(seen, left_by_others_until=until).leaving(found)
        seen = seen.leaving(seen.play.set_aside)
        crowded = len(seen._face_up) > self.setup.method.row_length
        since = min(self.crowded_since, at) if crowded else inf
        return seen if since == seen.crowded_since else replace(seen, crowded_since=since)

    # Leftovers.

    @cached_property
    def play(self) -> InPlay:
        return in_play(self.table, self.leftovers, self.turned_up, self.setup, self.at)

    def is_fresh(self, card: TrackedCard) -> bool:
        return card.placement not in self.leftovers

    def leaving(self, cards: Iterable[TrackedCard]) -> "Observation":
        """With these as leftovers too."""
        added = {each.placement: each.card for each in cards if self.is_fresh(each)}
        if not added:
            return self
        present, again = self.table.placements, set(added.values())
        kept = {at: card for at, card in self.leftovers.items() if at in present or card not in again}
        return replace(self, leftovers=kept | added)

    def leaving_unseen(self, placements: Leftovers) -> "Observation":
        """The same for cards that the camera may not have in view."""
        return replace(self, leftovers={**self.leftovers, **placements})

    def leaving_all(self) -> "Observation":
        """With all that lies there as leftovers, and the cards that have gone forgotten."""
        awaited = {at: card for at, card in self.leftovers.items() if at in self.table.awaited}
        lying = (each for each in self.table.cards if each.card is not None or each.laid_at is not None)
        return replace(self, leftovers=awaited).leaving(lying)

    def left_by_others(self, theirs: Leftovers) -> "Observation":
        foreign = (self.foreign & self.table.placements).union(theirs)
        return replace(self.leaving_all().leaving_unseen(theirs), foreign=foreign, left_by_others_until=inf)

    @property
    def foreign_cards(self) -> frozenset[AnyCard]:
        return self._leftovers_at(self.foreign & self.table.placements)

    def releasing(self, cards: Set[AnyCard]) -> "Observation":
        """With these in play again."""
        return replace(self, leftovers={at: card for at, card in self.leftovers.items() if card not in cards})

    @property
    def left_lying(self) -> frozenset[AnyCard]:
        """The leftovers that are still on the table, in view or not."""
        return self._leftovers_at(self.table.placements)

    def _leftovers_at(self, placements: Iterable[int]) -> frozenset[AnyCard]:
        return frozenset(card for at in placements if (card := self.leftovers.get(at)) is not None)

    # The fresh cards.

    @property
    def _face_up(self) -> frozenset[AnyCard]:
        return frozenset(names(each for each in (*self.play.lying, *self.play.carried) if each.trusted))

    @property
    def too_many(self) -> frozenset[AnyCard]:
        """The fresh cards, once more than a row of them have been face up for a moment."""
        return self._face_up if self.at - self.crowded_since >= PEEK_S - EPSILON_S else frozenset()

    def read(self, cards: Sequence[TrackedCard]) -> Row | Holdup:
        """These as a row, whether or not they lie still."""
        return read_row(
            cards,
            self.play.unread,
            self.table,
            length=self.setup.method.row_length,
            counted_from=self.start,
            settle_s=self.setup.settle,
            at=self.at,
        )

    def are_still(self, cards: Sequence[TrackedCard]) -> bool:
        return are_still(cards, self.setup.settle, self.at)

    @cached_property
    def fresh(self) -> Row | Holdup | None:
        """The row of fresh cards that lies still, or why there is none. None if no card is in play."""
        play, length = self.play, self.setup.method.row_length
        if not play.lying:
            return None
        if play.carried or not self.are_still(play.lying):
            return holdups.unsettled((*play.lying, *play.carried))
        if len(play.lying) + bool(play.unread) < length:
            return holdups.incomplete(play, self.table, length)
        found = self.read(play.lying)
        if isinstance(found, Row):
            return found
        if found.cause == Refusal.TOO_FEW_CARDS:
            return holdups.incomplete(play, self.table, length)
        # Whole cards that make no row are at fault whatever flickers beside them.
        scattered = found.cause == Refusal.NOT_A_ROW and len(play.lying) >= length
        cards = (*play.lying, *(() if scattered else play.unread_beside))
        touched = any(each.reading.touched for each in cards)
        return holdups.unsettled(cards) if touched else replace(found, cards=cards)

    def rows_in_view(self) -> Iterator[Row]:
        """Those that a cue key may mean, the likeliest first. They need not be still, or fresh."""
        own = (each for each in self.table.cards if each.placement not in self.foreign)
        in_view = [each for each in own if each.in_view and each.card is not None]
        fresh = [each for each in (*self.play.lying, *self.play.carried) if each.in_view]
        hidden = [each for each in self.table.cards if not each.in_view and each.card is not None]
        for cards in (fresh, cluster_round(fresh, in_view), in_view):
            if isinstance(row := self.read(cards), Row) and not any(
                self._may_be_in(each, cards) for each in hidden
            ):
                yield row

    def _may_be_in(self, hidden: TrackedCard, row: Sequence[TrackedCard]) -> bool:
        """If so, a leftover beside the row must not stand in for it."""
        share = place_along(hidden.place, end_to_end(row))
        return (
            share is not None
            and not all(map(self.is_fresh, row))
            and (self.is_fresh(hidden) or 0 < share < 1)
        )

    # Cards that a round already knows.

    def tracked(self, cards: Set[AnyCard]) -> list[TrackedCard]:
        return [each for each in self.table.cards if each.card in cards]

    def shown(self, card: AnyCard) -> TrackedCard | None:
        """This card, if it is in sight and not a leftover: anywhere, even in a hand."""
        return next((each for each in self.tracked({card}) if each.trusted and self.is_fresh(each)), None)

    def found(self, cards: Set[AnyCard]) -> list[TrackedCard]:
        """Those of them that were already there when the picture began, and are not yet leftovers."""
        there = (each for each in self.tracked(cards) if each.first_seen <= self.table.found_until)
        return [each for each in there if self.is_fresh(each) and each.moved_at is None]

    def are_gone(self, cards: Set[AnyCard]) -> bool:
        """Most of them, since one may stay on top of a pile."""
        present = {*names(self.table.cards), *(self.leftovers.get(at) for at in self.table.awaited)}
        return 2 * len(present & cards) < len(cards)

    def row_of(self, cards: Set[AnyCard]) -> Row | Holdup | None:
        """The row that just these make. None if one is missing, or another card has joined them."""
        own = self.tracked(cards)
        if len(own) != self.setup.method.row_length:
            return None
        line = end_to_end(own)
        for other in (each for each in self.table.cards if each.trusted and each.card not in cards):
            between = any(lies_between(other.place, one.place, two.place) for one, two in pairwise(line))
            if between or (self.is_fresh(other) and place_along(other.place, line) is not None):
                return None
        return self.read(own) if self.are_still(own) else holdups.unsettled(own)

    def shuffled_in_line(self, cards: Set[AnyCard]) -> list[TrackedCard]:
        """Those of them that have been moved, if they all lie still in one line with one that has not."""
        own = self.tracked(cards)
        moved = [each for each in own if self.is_fresh(each)]
        is_so = 0 < len(moved) < len(own) == len(cards) and self.are_still(own) and is_a_row(own, self.table)
        return moved if is_so else []

    def lone_card_with(self, cards: Set[AnyCard]) -> TrackedCard | None:
        """The only fresh card, if it lies still on their whole row or beside it, and in none's place."""
        row = self.tracked(cards)
        if len(self.play.lying) != 1 or self.play.carried or not 0 < len(cards) <= len(row):
            return None
        (card,) = self.play.lying
        is_one = (
            card.trusted
            and self.are_still([card])
            and all(card.place.widths_to(other.place) >= SAME_PLACE for other in row)
            and place_along(card.place, end_to_end(row)) is not None
        )
        return card if is_one else None
