"""The two signs of where a row starts: the order of laying, and the cue card."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from fifthcard.app.show.table.places import end_to_end, laid_at, moved_since, place_along, spread_of
from fifthcard.vision.tracking.tracked import TrackedBack, TrackedCard, TrackedTable

ONE_AT_A_TIME_S = 0.25
AT_ONCE_S = 0.35
SMALLEST_BACK = 0.7
"""A share of the nearest card's width. Anything smaller is a patch of cloth that only looks like a back."""


def laid_in_turn(cards: Sequence[TrackedCard]) -> Sequence[TrackedCard]:
    """From first to last, if they came one after another from one end of their line. Otherwise none."""
    line = end_to_end(cards) if len(cards) > 1 else []
    for ordered in (line, line[::-1]):
        if all(laid_at(second) - laid_at(first) > ONE_AT_A_TIME_S for first, second in pairwise(ordered)):
            return ordered
    return []


def way_grown(cards: Sequence[TrackedCard]) -> complex | None:
    """The way in which a row grew, as x + yj, if its cards show it. A spread grows from its lowest card."""
    if (spread := spread_of(cards)) and spread.upwards is not None:
        return spread.upwards
    begun = min(map(laid_at, cards), default=inf)
    # Once the assistant has begun to rearrange, the order in which cards come to rest says nothing.
    rearranged = min((card.moved_at or inf for card in cards if moved_since(card, begun)), default=inf)
    in_turn = laid_in_turn([card for card in cards if laid_at(card) < rearranged])
    return in_turn[-1].place.centre - in_turn[0].place.centre if in_turn else None


def _is_card_sized(back: TrackedBack, row: Sequence[TrackedCard]) -> bool:
    nearest = min(row, key=lambda card: abs(card.place.centre - back.place.centre))
    return back.place.width > SMALLEST_BACK * nearest.place.width


def backs_beside(row: Sequence[TrackedCard], table: TrackedTable) -> list[tuple[TrackedBack, float]]:
    """Those that lie where a cue card may, each with its `place_along` the row."""
    backs = (back for back in table.backs if _is_card_sized(back, row))
    return [(back, share) for back in backs if (share := place_along(back.place, row)) is not None]


def came_after(back: TrackedBack, row: Sequence[TrackedCard]) -> bool:
    """Or together with it. One that lay there earlier is only the deck."""
    return back.laid_at >= max(map(laid_at, row)) - AT_ONCE_S
