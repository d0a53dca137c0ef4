"""Which of the cards on the table are in play, and which are left over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.table.places import is_a_row, is_near, laid_at, moved_since
from fifthcard.app.show.table.signs import AT_ONCE_S
from fifthcard.protocol import AnyCard
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

Leftovers: TypeAlias = Mapping[int, AnyCard | None]
"""By placement, the cards that are ignored until someone moves them."""

BRISK_S = 1.6
"""Cards that follow each other sooner than this are being dealt together."""
BY_ITSELF_S = 4.0
"""With no cue, a card of an earlier round that has had no neighbour for this long has only been put down."""
SHOWN_BY_ITSELF_S = 2.5
"""The same for the card that was turned up, which is the likeliest to be left lying."""
LONG_BEFORE_S = 10.0
LOST_S = 2.0
"""A card that has been hidden for this long no longer holds up a whole row of others."""


@dataclass(frozen=True)
class InPlay:
    lying: tuple[TrackedCard, ...] = ()
    """Fresh cards that have a place, in view or not, oldest first."""
    carried: tuple[TrackedCard, ...] = ()
    """Fresh cards that have not come to rest."""
    unread: tuple[TrackedCard, ...] = ()
    """Whatever else may be part of a card. It matters only on the line of a row."""
    set_aside: tuple[TrackedCard, ...] = ()
    """Cards that have just turned out to be leftovers."""

    @property
    def unread_beside(self) -> list[TrackedCard]:
        return [each for each in self.unread if _has_neighbour(each, self.lying)]

    @property
    def names(self) -> frozenset[AnyCard]:
        return frozenset(each.card for each in self.lying if each.card is not None)


def in_play(
    table: TrackedTable, leftovers: Leftovers, turned_up: AnyCard | None, setup: Setup, at: float
) -> InPlay:
    """`turned_up` is the card just revealed."""
    length = setup.cards_awaited
    new = [each for each in table.cards if each.placement not in leftovers]
    if not new:
        return InPlay()
    unread = [each for each in new if each.card is None]
    fresh = [each for each in new if each.card is not None]
    # As a camera wanders over a table full of cards, those that it comes upon are more of the same.
    if (
        fresh
        and all(each.found for each in fresh)
        and sum(each.placement in leftovers for each in table.cards) > length
    ):
        return InPlay(set_aside=tuple(fresh))
    carried = [each for each in fresh if each.laid_at is None and each.in_view]
    placed = sorted((each for each in fresh if each.laid_at is not None), key=laid_at)
    if sum(each.in_view for each in placed) >= length:
        placed = [each for each in placed if each.hidden_since is None or at - each.hidden_since < LOST_S]

    used = {*leftovers.values(), turned_up}
    strays = [each for each in placed if each.card in used and not _has_neighbour(each, placed)]
    put_down = [
        each
        for each in strays
        if not setup.waits_for_cue
        and at - laid_at(each) > (SHOWN_BY_ITSELF_S if each.card == turned_up else BY_ITSELF_S)
        # Its neighbours may be under a hand, or changing places.
        and not _has_neighbour(each, unread)
        and not any(moved_since(other, laid_at(each)) for other in fresh)
    ]
    may_be_a_wide_row = len(placed) <= length and is_a_row(placed, table)
    apart = put_down if may_be_a_wide_row or len(strays) == len(placed) else strays
    candidates = [each for each in placed if each not in apart]

    lying = _since_the_row_began(candidates, table, length)
    if lying:
        unread = [each for each in unread if not _was_there_before(each, lying[0])]
    if len(lying) < length and (faces := _unread_cards(unread, candidates)):
        lying = _since_the_row_began(sorted(candidates + faces, key=laid_at), table, length)
    is_complete = len(lying) + bool(carried) >= length
    return InPlay(
        tuple(lying),
        # Used cards may be tidied away while the next row settles.
        tuple(each for each in carried if len(lying) < length or each.card not in used),
        tuple(each for each in unread if each not in lying),
        tuple(each for each in placed if each not in lying) if is_complete and lying else tuple(put_down),
    )


def _unread_cards(unread: Sequence[TrackedCard], others: Sequence[TrackedCard]) -> list[TrackedCard]:
    """Whole faces at rest among the others, which take a place in the row though they cannot be read."""
    resting = [each for each in unread if each.whole and each.laid_at is not None]
    return [each for each in resting if not others or _has_neighbour(each, others)]


def _has_neighbour(card: TrackedCard, cards: Sequence[TrackedCard]) -> bool:
    return any(other is not card and is_near(card, other) for other in cards)


def _was_there_before(unread: TrackedCard, first: TrackedCard) -> bool:
    """Then it is a pile, or a mark on the cloth, and not a card of the row that `first` began."""
    return laid_at(first) - unread.first_seen > (LONG_BEFORE_S if is_near(unread, first) else AT_ONCE_S)


def _groups(cards: Sequence[TrackedCard]) -> list[list[TrackedCard]]:
    """Each card, as it was laid, joined the largest group beside it or began one."""
    groups: list[list[TrackedCard]] = []
    for card in cards:
        if beside := [group for group in groups if _has_neighbour(card, group)]:
            max(beside, key=len).append(card)
        else:
            groups.append([card])
    return groups


def _could_be_a_row(group: Sequence[TrackedCard], table: TrackedTable, length: int) -> bool:
    """It has grown, or is nearly whole. Piles that were all there from the first are neither."""
    has_grown = laid_at(group[-1]) - laid_at(group[0]) > AT_ONCE_S
    return (has_grown or len(group) >= max(length - 1, 2)) and is_a_row(group, table)


def _since_the_row_began(cards: list[TrackedCard], table: TrackedTable, length: int) -> list[TrackedCard]:
    """Drops the cards that lay apart before the newest group was begun. `cards` come oldest first."""
    groups = _groups(cards)
    if len(groups) < 2:
        return cards
    if begun := [group[0] for group in groups if _could_be_a_row(group, table, length)]:
        first = begun[-1]
    else:
        after_a_pause = (
            card for before, card in pairwise(cards) if laid_at(card) - laid_at(before) > BRISK_S
        )
        first = [cards[0], *after_a_pause][-1]
    current = [group for group in groups if laid_at(first) - laid_at(group[-1]) <= AT_ONCE_S]
    kept = [card for card in cards if any(card in group for group in current)]
    newest = cards[-length:]
    # A wide row, or one laid out of order, also begins with a card that lies apart.
    if 2 < len(newest) == length > len(kept) and is_a_row(newest, table):
        return kept if _ran_into_a_pile(newest) else newest
    return kept


def _ran_into_a_pile(row: Sequence[TrackedCard]) -> bool:
    """Whether the others grew, from the far end, towards a card that was already there."""
    pile, *others = row
    distances = [pile.place.widths_to(card.place) for card in others]
    return (
        distances == sorted(distances, reverse=True)
        and laid_at(others[0]) - laid_at(pile) > BRISK_S
        and not any(moved_since(card, laid_at(pile)) for card in others)
    )
