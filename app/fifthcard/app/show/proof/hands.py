"""The third condition: no hand is on the cards, and the last to touch them has gone or come to rest."""

from functools import lru_cache

from fifthcard.app.show.proof.agreement import agrees
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import Row
from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking import EPSILON_S
from fifthcard.vision.tracking.look import REACHING_S, Look, Surroundings
from fifthcard.vision.tracking.track import JITTER, REST_S, Track

RESTED_S = 2.0
HELD_FAN = 2
HELD_SPREAD = 4
"""Times the settle time. A hand on a straight spread is more often about to change it than holding it up."""

_surroundings = lru_cache(maxsize=1)(Surroundings)


def _coincide(one: Place, other: Place) -> bool:
    distances = (min(abs(corner - each) for each in other.corners) for corner in one.corners)
    return all(distance < JITTER * one.width for distance in distances)


def _is_outlined_alike(look: Look, newest: Look) -> bool:
    places = look.places
    is_alike = all(any(_coincide(place, each) for each in places) for place in newest.places)
    return is_alike and look.camera == newest.camera


def _surroundings_since(row: Row, backs: tuple[Track, ...], since: list[Look]) -> Surroundings:
    """As in the oldest look that outlines all as the newest does, so that little is compared anew."""
    first = next(look for look in since[::-1] if _is_outlined_alike(look, since[0]))
    cards = [each.place for each in first.table.cards if each.card in row.cards]
    for back in backs:
        cards.append(next((each for each in first.places if _coincide(each, back.place)), back.place))
    return _surroundings(tuple(cards), first)


@lru_cache(maxsize=1)
def _hand_is_near(row: Row, backs: tuple[Track, ...], looks: tuple[Look, ...]) -> bool:
    cards = *row.tracks, *backs
    let_go_at = max(max(each.touched_at, each.held_at, each.still_since) for each in cards)
    if let_go_at < looks[-1].at + REACHING_S + REST_S:
        return False  # no hand has been seen to come
    since = [look for look in looks if look.at >= let_go_at and agrees(look, row, looks[0])]
    if not since:
        return True
    surroundings = _surroundings_since(row, backs, since)
    brought_at = max(each.came_at for each in cards)
    if surroundings.have_cleared(since, looks, brought_at):
        return False
    resting = sum(look.at > looks[0].at - RESTED_S + EPSILON_S for look in since) + 1
    return resting > len(since) or not surroundings.are_unchanged(since[:resting])


def _is_held(row: Row, play: Play) -> bool:
    return any(each.reading.held or play.is_recent(each.held_at) for each in row.tracks)


def is_in_a_hand(row: Row, play: Play) -> bool:
    """The reader can miss the hand that holds a fan, so a fan must be seen to have been left."""
    if _is_held(row, play) or not row.is_a_fan:
        return _is_held(row, play)
    looks = play.table.looks
    surroundings = Surroundings([each.place for each in row.tracks], looks[0])
    return not surroundings.have_cleared(looks[:2], looks, min(each.first_seen for each in row.tracks))


def lacks_hands_off(row: Row, backs: tuple[Track, ...], play: Play) -> Missing | None:
    """`backs` are those in the fifth place."""
    is_touched = any(each.reading.touched or play.is_recent(each.touched_at) for each in row.tracks + backs)
    if is_touched or any(play.is_recent(each.still_since) for each in backs):
        is_off = False
    elif row.is_a_fan or _is_held(row, play):
        # A hand never leaves what it holds up, so that must be steady for longer.
        steady_s = play.setup.settle * (HELD_FAN if row.is_a_fan else HELD_SPREAD)
        is_off = all(each.has_been_still(steady_s, play.at) for each in row.tracks)
    else:
        is_off = not _hand_is_near(row, backs, play.table.looks)
    return None if is_off else Missing(Wait.HANDS, row.tracks, row=row)
