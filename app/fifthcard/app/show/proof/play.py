"""Which of the cards on the table are in play, and which are left over."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.proof.direction import CLEAR_GROWTH, growth_of
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.row import End, Row, is_near, names, read_row
from fifthcard.protocol import AnyCard, Trick
from fifthcard.vision.tracking import EPSILON_S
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
        moved = frozenset(names(each for each in table.cards if each.was_moved))
        lying = names(each for each in table.tracks if each.is_laid)
        return self.minus((moved if table.is_finding else self.cards).difference(lying))


@dataclass(frozen=True, eq=False)
class Play:
    """The table as the trick sees it, at one moment."""

    setup: Setup
    table: TrackedTable
    at: float
    leftovers: Leftovers
    last: Trick | None
    """The last round's row, and the card that was turned up or named."""
    growth: complex
    """The way in which the fresh cards were laid, before any swap."""
    peeked: frozenset[AnyCard]

    def is_recent(self, at: float) -> bool:
        """Whether the settle time has yet to pass since then."""
        return self.at - at < self.setup.settle - EPSILON_S

    @cached_property
    def _used(self) -> set[AnyCard]:
        return {*self.last.hand} if self.last else set()

    @cached_property
    def _not_left_over(self) -> list[Track]:
        """Oldest first. The last round's cards may be tidied away while the next row is laid."""
        cards = [each for each in self.table.cards if each.card not in self.leftovers.cards]
        cards = [each for each in cards if each.is_laid or (each.in_view and each.card not in self._used)]
        if sum(each.in_view for each in cards) >= self.setup.cards_awaited:
            cards = [each for each in cards if self.at - each.last_seen < LOST_S or each.in_view]
        return sorted(cards, key=lambda each: each.first_seen)

    def _adjoin(self, one: Track, other: Track) -> bool:
        """A card that cannot be read may lie between them."""
        return any(is_near(one, each) and is_near(each, other) for each in (other, *self.table.unread))

    @cached_property
    def strays(self) -> list[Track]:
        """The cards that lay there before the row was begun: apart from it, or since the last round."""
        cards, counts = self._not_left_over, [0]
        for count, (before, first) in enumerate(pairwise(cards), 1):
            pause_s = first.first_seen - before.first_seen
            if first.is_laid and all(
                (pause_s > USED_FOR_S and each.card in self._used)
                or (
                    pause_s > APART_FOR_S
                    and not (self._adjoin(each, first) or each.was_moved or first.was_moved)
                )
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

    def row(self, start: Start | None, allows_unread_fifth: bool) -> Row | Missing:
        """Of the fresh cards; or if they are too few, with the only leftovers that complete it."""
        length = self.setup.method.row_length
        cards = [each for each in self.fresh if each not in self.strays]

        def read(cards: Sequence[Track]) -> Row | Missing:
            return read_row(tuple(cards), self.table, length, start, allows_unread_fifth)

        found = read(self.fresh)
        # Cards that grew in a line are the row, whatever has been put apart from them since.
        if isinstance(found, Missing) and found.refused and abs(growth_of(self.strays)) < CLEAR_GROWTH:
            found = read(cards)
        left = self.table.of(self.leftovers.cards - self.leftovers.barred)
        wanted = length - len(cards)
        if not (isinstance(found, Missing) and found.cause is Wait.CARDS and 0 < wanted <= len(left)):
            return found
        latest = sorted(left, key=lambda each: each.first_seen)[-wanted:]
        rows = []
        for some in [[each] for each in left] if wanted == 1 else [latest]:
            row = read((*cards, *some))
            if isinstance(row, Row) and not any(row.is_joined_by(each) for each in left if each not in some):
                rows.append(row)
        return rows[0] if len(rows) == 1 else found

    def leftover_in(self, row: Row, accepted: Set[AnyCard]) -> Missing | None:
        left = tuple(card for card in row.cards if card in self.leftovers.cards)
        # The first card of a wide row lies apart too, but then the row grows from it.
        suspects = self._used if abs(self.growth) > CLEAR_GROWTH else row.cards
        strays = tuple(card for card in names(self.strays) if card in suspects and card in row.cards)
        if self.last and self.last.hidden in strays:
            return Missing(Wait.REVEALED_CARD, self.fresh, (self.last.hidden,), row=row)
        if {*left, *strays} <= accepted:
            return None
        return Missing(Wait.LEFTOVER if left else Wait.STRAY, self.fresh, (*left, *strays), row=row)

    def is_rearranged(self, row: Row, first: End | None) -> bool:
        """Whether it is the last round's cards in another order, or peeked ones not laid in turn."""
        if self.peeked.issuperset(row.cards) and abs(self.growth) <= CLEAR_GROWTH:
            return True
        is_the_same = self.last is None or self.last.row in row.orders(first)
        return not is_the_same and set(row.cards) <= self._used
