"""Which of the cards on the table are in play, and which are left over."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.proof.direction import CLEAR_GROWTH
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.row import Row, is_near, names, read_row
from fifthcard.protocol import AnyCard
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import TrackedTable

APART_FOR_S = 1.5
"""Cards that follow each other sooner than this are being dealt together."""
USED_FOR_S = 3.0
"""A card of the last round that has had no other for this long may only have been put down."""
LOST_S = 2.0
"""A card that has been hidden for this long no longer holds up a whole row of others."""


@dataclass(frozen=True)
class Leftovers:
    """The cards that are ignored until someone picks them up."""

    cards: frozenset[AnyCard] = frozenset()
    barred: frozenset[AnyCard] = frozenset()
    """Those of them that not even a cue key names."""

    def plus(self, cards: Iterable[AnyCard] = (), barred: Iterable[AnyCard] = ()) -> "Leftovers":
        barred = self.barred.union(barred)
        return Leftovers(self.cards.union(cards, barred), barred)

    def minus(self, cards: Set[AnyCard]) -> "Leftovers":
        return Leftovers(self.cards - cards, self.barred - cards)

    def on(self, table: TrackedTable) -> "Leftovers":
        """Without those that have been picked up."""
        lying = names(each for each in table.tracks if each.laid_at is not None)
        moved = frozenset(names(each for each in table.cards if each.was_moved))
        return self.minus((moved if table.is_finding else self.cards).difference(lying))


@dataclass(frozen=True, eq=False, kw_only=True)
class Play:
    """The table as the trick sees it, at one moment."""

    setup: Setup
    table: TrackedTable
    at: float
    leftovers: Leftovers = Leftovers()
    last_row: tuple[AnyCard, ...] = ()
    last_hidden: AnyCard | None = None
    """The last round's."""
    growth: complex = 0
    """The way in which the fresh cards were laid, before any swap."""

    @property
    def _used(self) -> set[AnyCard | None]:
        return {*self.last_row, self.last_hidden}

    @cached_property
    def _not_left_over(self) -> list[Track]:
        """Oldest first."""
        cards = [each for each in self.table.cards if each.card not in self.leftovers.cards]
        # The last round's cards may be tidied away while the next row is laid.
        cards = [
            each
            for each in cards
            if each.laid_at is not None or (each.in_view and each.card not in self._used)
        ]
        if sum(each.in_view for each in cards) >= self.setup.cards_awaited:
            cards = [each for each in cards if self.at - each.last_seen < LOST_S or each.in_view]
        return sorted(cards, key=lambda each: each.first_seen)

    @cached_property
    def strays(self) -> list[Track]:
        """The cards that lay there before the row was begun: apart from it, or since the last round."""
        cards, counts = self._not_left_over, [0]
        for count, (before, first) in enumerate(pairwise(cards), 1):
            pause_s = first.first_seen - before.first_seen
            if first.laid_at is not None and all(
                (pause_s > USED_FOR_S and each.card in self._used)
                or (pause_s > APART_FOR_S and not (is_near(each, first) or each.was_moved or first.was_moved))
                for each in cards[counts[-1] : count]
            ):
                counts.append(count)
        spare = len(cards) - self.setup.cards_awaited
        return cards[: spare if spare > 0 and spare in counts else counts[-1]]

    @cached_property
    def fresh(self) -> tuple[Track, ...]:
        """In view or hidden. Strays count until there are enough cards without them."""
        cards = self._not_left_over
        return tuple(cards[len(self.strays) :] if len(cards) > self.setup.cards_awaited else cards)

    def _completions(self, cards: Sequence[Track]) -> Iterator[Sequence[Track]]:
        """The leftovers that may belong with these: each one alone, the latest, or all that lie together."""
        usable = self.leftovers.cards - self.leftovers.barred
        left = [each for each in self.table.cards if each.card in usable]
        yield from ([each] for each in left)
        yield sorted(left, key=lambda each: each.first_seen)[len(cards) - self.setup.method.row_length :]
        while left:
            cluster = [*cards] or [left.pop()]
            for member in cluster:
                cluster += (near := [each for each in left if is_near(member, each)])
                left = [each for each in left if each not in near]
            yield cluster[len(cards) :]
            left = [] if cards else left

    def row(self, start: Start | None, allows_unread_fifth: bool) -> Row | Missing:
        """Of the fresh cards; or if they are too few, with the leftovers that complete it."""
        length, cards = self.setup.method.row_length, [each for each in self.fresh if each not in self.strays]

        def read(cards: Sequence[Track]) -> Row | Missing:
            return read_row(tuple(cards), self.table, length, start, allows_unread_fifth)

        found = read(self.fresh)
        if isinstance(found, Missing) and found.refused and len(self.fresh) > len(cards) > 1:
            found = read(cards)
        if not (isinstance(found, Missing) and found.cause is Wait.CARDS):
            return found
        completed = (
            read((*cards, *left)) for left in self._completions(cards) if len(cards) + len(left) == length
        )
        rows = {row.cards: row for row in completed if isinstance(row, Row)}
        return rows.popitem()[1] if len(rows) == 1 else found

    def leftover_in(self, row: Row, named: Set[AnyCard]) -> Missing | None:
        """`named` are those that the operator has accepted, by pressing the key while they were named."""
        left = tuple(card for card in row.cards if card in self.leftovers.cards)
        # The first card of a wide row lies apart too, but then the row grows from it.
        suspects = self._used if abs(self.growth) > CLEAR_GROWTH else {*row.cards}
        strays = tuple(card for card in names(self.strays) if card in suspects and card in row.cards)
        if self.last_hidden is not None and self.last_hidden in strays:
            return Missing(Wait.REVEALED_CARD, self.fresh, (self.last_hidden,), row=row)
        if {*left, *strays} <= named:
            return None
        return Missing(Wait.LEFTOVER if left else Wait.STRAY, self.fresh, (*left, *strays), row=row)

    def is_rearranged(self, row: Row) -> bool:
        """Whether it is only the last round's cards, in another order."""
        is_old = set(row.cards) <= self._used
        return is_old and self.last_row not in (row.cards, row.cards[::-1])
