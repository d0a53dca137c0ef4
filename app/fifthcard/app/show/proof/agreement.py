"""The second condition: for the settle time, the looks that show the row agree on its cards and order."""

from collections.abc import Iterator, Sequence

from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import Row, in_order
from fifthcard.protocol import Refusal, RefusedError
from fifthcard.vision.table import Doubt
from fifthcard.vision.tracking import SAME_PLACE
from fifthcard.vision.tracking.look import Look

FEWEST_LOOKS = 3
FEWEST_SLOW_LOOKS = 2
SLOW_CAMERA_S = 0.35
"""Between looks."""
RECENT_LOOKS = 8
LOOKS_FOR_A_KEY = 5
_WAVERING = RefusedError(
    Refusal.DOUBTFUL_CARD, "A card is read now one way and now another: move it a little, or add some light."
)


def agrees(look: Look, row: Row, newest: Look) -> bool | None:
    """None if it does not show the row."""
    cards = row.cards
    camera = look.motion_since(newest)
    trusted = [each for each in look.table.cards if not each.objection]
    if any(
        camera.carried(track.place).distance_to(each.place) < SAME_PLACE
        for each in trusted
        if each.card not in cards
        for track in row.tracks
    ):
        return False
    own = [each for each in trusted if each.card in cards]
    return tuple(each.card for each in in_order(own, row.along)) == cards if len(own) == len(cards) else None


def looks_since_ordered(row: Row, looks: Sequence[Look]) -> Iterator[Look]:
    """Those that show the row as it is, back to when it was in another order. One bad frame is no order."""
    dissents = 0
    begun_at = min(each.first_seen for each in row.tracks)
    for look in looks:
        if look.at < begun_at or dissents > 1:
            return
        if (verdict := agrees(look, row, looks[0])) is not None:
            dissents = 0 if verdict else dissents + 1
        if verdict:
            yield look


def lacks_agreement(row: Row, play: Play, is_keyed: bool) -> Missing | None:
    """With a key, the row need only be at rest, or held up."""
    looks = play.table.looks
    since = max(each.still_since for each in row.tracks)
    if is_keyed:
        is_still = all(each.is_laid or each.reading.held for each in row.tracks)
        recent = looks[:LOOKS_FOR_A_KEY]
    else:
        is_still = all(each.is_laid for each in row.tracks) and not play.is_recent(since)
        wanted = max(RECENT_LOOKS, sum(play.is_recent(look.at) for look in looks))
        recent = tuple(look for look in looks[:wanted] if look.at >= since)
    if not is_still or any(each.has_strayed for each in row.tracks):
        return Missing(Wait.STILLNESS, row.tracks, row=row)
    verdicts = [agrees(look, row, looks[0]) for look in recent]
    if verdicts.count(False) > 1:
        return Missing(Doubt.UNCLEAR, row.tracks, refused=_WAVERING, row=row)
    is_slow = len(recent) > 1 and looks[0].at - looks[1].at >= SLOW_CAMERA_S
    is_current = verdicts[:1] == [True] and not play.table.is_stale
    is_agreed = is_current and verdicts.count(True) >= (FEWEST_SLOW_LOOKS if is_slow else FEWEST_LOOKS)
    return None if is_agreed else Missing(Wait.STILLNESS, row.tracks, row=row)
