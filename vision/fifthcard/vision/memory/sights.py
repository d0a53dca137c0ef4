"""Picks out of a frame a card that is fit to be remembered: whole, plain to see, and under no hand."""

from collections.abc import Sequence

from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Image, Place, Quad, area, box, share_inside, shared_area
from fifthcard.vision.memory.memory import Sight
from fifthcard.vision.memory.outline import as_large_as, pale_card_near
from fifthcard.vision.table import Basis, Reading, Table

OFF_ITS_PLACE = 0.7
"""In card widths."""
MOST_SHARED = 0.08
"""The outlines of cards that only touch overlap a little."""
IN_THE_FRAME = 0.99


def unread_in(table: Table) -> list[Reading]:
    """All that memory may settle, or that a person may be asked about."""
    others = (Reading(each, None, 0.0, None) for each in table.others)
    return [*(each for each in table.cards if each.doubt), *table.fragments, *others]


def read_in(table: Table) -> list[Reading]:
    """The faces that the reader trusts by itself."""
    return [each for each in table.cards if each.card and each.basis is not Basis.MEMORY]


def _overlaps(outline: Quad, readings: Sequence[Reading]) -> bool:
    return any(shared_area(outline, each.corners) > MOST_SHARED * area(outline) for each in readings)


def sight_at(place: Quad, frame_bgr: Image, table: Table) -> Sight | None:
    """The card that lies about there, and is about that size, unless the reader trusts it as a face."""
    faces, around = read_in(table), Place.of(place)
    unsure = [each for each in (*table.backs, *table.cards, *unread_in(table)) if each not in faces]
    near = sorted(unsure, key=lambda each: around.distance_to(each.place))
    outlines = (
        as_large_as(each.corners, place) for each in near if around.distance_to(each.place) < OFF_ITS_PLACE
    )
    outline = next((each for each in outlines if each is not None), None)
    if outline is None and (outline := pale_card_near(Pyramid(frame_bgr), place)) is None:
        return None
    beside = [each for each in table.cards if each.card and not Place.of(outline).holds(each.centre)]
    in_the_way = [*faces, *beside, *(each for each in unsure if each.touched or each.held)]
    is_whole = share_inside(outline, box(0, 0, *frame_bgr.shape[1::-1])) > IN_THE_FRAME
    sight = Sight(frame_bgr, outline)
    return sight if is_whole and sight.is_plain and not _overlaps(outline, in_the_way) else None
