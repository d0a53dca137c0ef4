"""Follows the camera. The untouched cards say how it has moved, and the picture must bear them out."""

from collections.abc import Sequence

from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking.camera_motion import CameraMotion, camera_motion
from fifthcard.vision.tracking.thumbnail import Thumbnail

LEAST_MOTION = 0.05
"""Less is the reader's own jitter, or a slow turn that is left to add up until it shows."""
JUMP = 0.5


class Camera:
    def __init__(self) -> None:
        self._aimed: Thumbnail | None = None
        """The picture that the tracks' places belong to."""
        self._at, self._has_jumped = 0.0, False

    def follow(
        self, witnesses: Sequence[tuple[Place, Place]], thumbnail: Thumbnail, at: float, has_cards: bool
    ) -> CameraMotion | None:
        """Each witness is where a card was, and where it is. None if the frame may be corrupt."""
        motion, earlier, has_jumped = camera_motion(witnesses, at - self._at), self._aimed, self._has_jumped
        widths = max(motion.carried(was).distance_to(was) for was, _ in witnesses) if motion else 0
        self._has_jumped = widths > JUMP
        if self._has_jumped and not has_jumped:
            return None
        self._at = at
        if not (LEAST_MOTION / 3 < widths < LEAST_MOTION if motion else has_cards):
            self._aimed = thumbnail
        is_borne_out = motion and earlier and widths >= LEAST_MOTION and thumbnail.has_moved(motion, earlier)
        return motion if motion and is_borne_out else CameraMotion()
