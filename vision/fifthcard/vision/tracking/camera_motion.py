"""How the camera has moved, judged by the cards that nobody has touched."""

from collections.abc import Sequence
from typing import NamedTuple

from fifthcard.vision.geometry import Place

AGREEMENT = 0.12
"""Under perspective, the cards of a bumped row shift alike only to within this share of the shift."""
SWAY_PER_S = 1.5
MOST_SWAY = 0.45
MOST_TURN = 0.3
"""Of `turn` from 1: about 17 degrees. Two cards that change places have not turned the camera over."""


class CameraMotion(NamedTuple):
    turn: complex = 1
    """Turns and zooms, as a complex factor."""
    shift: complex = 0

    def moved(self, point: complex) -> complex:
        return self.turn * point + self.shift

    def carried(self, place: Place) -> Place:
        return Place(self.moved(place.centre), self.turn * place.across, self.turn * place.down)

    def then(self, later: "CameraMotion") -> "CameraMotion":
        return CameraMotion(later.turn * self.turn, later.moved(self.shift))

    def undone(self) -> "CameraMotion":
        return CameraMotion(1 / self.turn, -self.shift / self.turn)


def _best_fit(pairs: Sequence[tuple[Place, Place]]) -> CameraMotion:
    before = sum(was.centre for was, _ in pairs) / len(pairs)
    after = sum(now.centre for _, now in pairs) / len(pairs)
    arms = [(was.centre - before, now.centre - after) for was, now in pairs]
    spread = sum(abs(was) ** 2 for was, _ in arms)
    turn = sum(now * was.conjugate() for was, now in arms) / spread if spread else 1
    return CameraMotion(turn, after - turn * before)


def camera_motion(pairs: Sequence[tuple[Place, Place]], elapsed_s: float) -> CameraMotion | None:
    """`pairs` holds where each card was, and where it is. None if they show no motion in common."""
    width = pairs[0][1].width
    shifts = [now.centre - was.centre for was, now in pairs]
    if len(pairs) > 2:
        fit = _best_fit(pairs)
        # Only a fit to every card counts, or one card sliding along would pass for a zoom.
        allowed = AGREEMENT * min(abs(shift) for shift in shifts) + 0.03 * width
        if abs(fit.turn - 1) < MOST_TURN and all(
            abs(fit.moved(was.centre) - now.centre) < allowed for was, now in pairs
        ):
            return fit
    groups = (
        [other for other in shifts if abs(other - shift) < AGREEMENT * (width / 2 + abs(shift))]
        for shift in sorted(shifts, key=abs)
    )
    alike = max(groups, key=len)
    shift = sum(alike) / len(alike)
    agreed = len(alike) > 1 and 2 * len(alike) > len(shifts)
    swayed = abs(shift) < min(SWAY_PER_S * elapsed_s, MOST_SWAY) * width
    return CameraMotion(shift=shift) if agreed or swayed else None
