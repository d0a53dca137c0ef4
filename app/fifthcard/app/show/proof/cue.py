"""The fourth condition: the assistant has said that the row is finished, with the cue card or a key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import hypot, inf

from fifthcard.app.show.proof.agreement import FEWEST_LOOKS, agrees, looks_since_ordered
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.hands import is_in_a_hand
from fifthcard.app.show.proof.missing import CueWait
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import SMALLEST_CARD, TOGETHER_S, Row
from fifthcard.protocol import AnyCard
from fifthcard.vision.geometry import CARD_ASPECT, Place
from fifthcard.vision.table import Basis
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.look import Look
from fifthcard.vision.tracking.thumbnail import Patch
from fifthcard.vision.tracking.track import Track
from fifthcard.vision.tracking.tracker import MOVE, TrackedTable

LARGEST_CARD = 1.2
LARGEST_PLAIN_BACK = 1.1
MOST_UNCHANGED = 0.6
ARM_SHOWS_WITHIN = 1.6
"""Whatever covers a place has an arm or an edge within that place, scaled by this."""


@dataclass(frozen=True)
class Cue:
    """The cue key, from when it is pressed until it has named a row or lapsed."""

    pressed_at: float = -inf
    accepted: frozenset[AnyCard] = frozenset()
    """The leftovers that the status had been naming by then."""

    @property
    def is_pressed(self) -> bool:
        return self.pressed_at > -inf

    def vouches_for(self, row: Row, play: Play) -> bool:
        """Whether the row lay so when the key was pressed. One that came later must still settle."""
        looks = play.table.looks
        until_then = [each for each in looks if each.at <= self.pressed_at]
        return any(agrees(look, row, looks[0]) for look in until_then[:2])


def _is_card_sized(back: Place, row: Row, is_plain: bool = False) -> bool:
    """Measured against the nearest card's own sides, which allows for perspective."""
    largest = LARGEST_PLAIN_BACK if is_plain else LARGEST_CARD
    card = min((each.place for each in row.tracks), key=lambda card: abs(card.centre - back.centre))
    sides = (card.offset_of(card.centre + side) for side in (back.across, back.down))
    short, long = sorted(hypot(side.real, side.imag * CARD_ASPECT) for side in sides)
    return all(SMALLEST_CARD <= share <= largest for share in (short, long / CARD_ASPECT))


def backs_at(spots: Spot, row: Row, table: TrackedTable) -> list[Track]:
    backs = (each for each in table.backs if row.fifth_place.spot_of(each.place) in spots)
    return [each for each in backs if _is_card_sized(each.place, row)]


def _is_agreed(back: Track, row: Row, play: Play) -> bool:
    """The newest look and most of the recent ones show it, card-sized. Fingers can make a wallet seem so."""
    looks = play.table.looks

    def shows_it(look: Look) -> bool:
        return any(
            back.place.distance_to(place := looks[0].motion_since(look).carried(each.place)) < SAME_PLACE
            and _is_card_sized(place, row, is_plain=each.basis is Basis.OUTLINE)
            for each in look.table.backs
        )

    recent = max(FEWEST_LOOKS, sum(play.is_recent(look.at) for look in looks))
    sights = [shows_it(look) for look in looks[:recent]]
    # If it was put on a patch of cloth that passed for a back, its track is older than it is.
    settled = next((look for look in looks if not play.is_recent(look.at)), None)
    is_newer = settled is not None and shows_it(settled) and _has_come_since(settled, back, looks[0])
    return sights[0] and 2 * sum(sights) > len(sights) and not is_newer


def _has_come_since(look: Look, back: Track, newest: Look) -> bool:
    """The reader can take a patch of cloth for a back, but then the picture there has not changed."""
    return newest.share_alike(back.place, look) < MOST_UNCHANGED


@lru_cache(maxsize=2)
def _was_seen_empty(back: Track, row: Row, looks: tuple[Look, ...]) -> bool:
    """The row fixes where the place was in each earlier look, however the camera has moved."""
    place, newest = back.place, looks[0]

    def surroundings_in(look: Look) -> Patch:
        return look.patch(place.scaled(ARM_SHOWS_WITHIN), place.width, newest, [place, *newest.places])

    def is_empty_in(look: Look) -> bool:
        camera = look.motion_since(newest)
        read = {each.card: each.place for each in look.table.cards}
        # The row may also have been pushed up to the deck, and taken for the camera.
        places = camera.carried(place), place
        distances = (each.place.distance_to(there) for each in look.table.backs for there in places)
        return (
            all(camera.carried(each.place).distance_to(read[each.card]) < MOVE for each in row.tracks)
            and min(distances, default=inf) >= SAME_PLACE
            and look.shows_bare(place, newest)
            and not surroundings_in(look).differs_from(surroundings_in(newest))
        )

    empty = list(islice(filter(is_empty_in, looks_since_ordered(row, looks)), FEWEST_LOOKS))
    return bool(empty) and all(_has_come_since(look, back, newest) for look in empty)


def _is_new(back: Track, row: Row, table: TrackedTable) -> bool:
    """Its place was seen empty; or none of the five had been seen before, and no other back is hidden."""
    five = *row.tracks, back
    times = [time for each in five for time in (each.first_seen, each.came_at)]
    hidden = (each for each in table.tracks if each.is_back and each.laid_in and each.is_hidden)
    before = next((look for look in table.looks if look.at < min(times)), None)
    came_together = (
        max(times) - min(times) <= TOGETHER_S
        and not any(_is_card_sized(each.place, row) and not each.is_gone for each in hidden)
        and (before is None or _has_come_since(before, back, table.looks[0]))
    )
    return came_together or _was_seen_empty(back, row, table.looks)


def _cue_card(row: Row, backs: Sequence[Track], play: Play) -> Track | CueWait:
    """The one of the `backs` in the fifth place that gives the cue, or why there is none."""
    if is_in_a_hand(row, play):
        return CueWait.KEY_FOR_A_FAN
    if agreed := [each for each in backs if _is_agreed(each, row, play)]:
        new = [each for each in agreed if _is_new(each, row, play.table)]
        return new[0] if len(new) == 1 else CueWait.OLD_BACK
    begun_at = min(each.first_seen for each in row.tracks)
    is_outside = any(each.first_seen > begun_at for each in backs_at(Spot.JUST_OUTSIDE, row, play.table))
    return CueWait.BACK_OUTSIDE if is_outside else CueWait.CUE_CARD


def cue_given(row: Row, backs: Sequence[Track], play: Play, cue: Cue) -> tuple[Track | None, CueWait | None]:
    """The cue card, if there is one, and what is still awaited."""
    found = _cue_card(row, backs, play) if play.setup.sees_cue_card else CueWait.KEY
    card, awaited = (found, None) if isinstance(found, Track) else (None, found)
    if cue.is_pressed or not play.setup.cue:
        return card, None
    return (None, CueWait.UNREAD_FIFTH) if row.has_unread_fifth else (card, awaited)
