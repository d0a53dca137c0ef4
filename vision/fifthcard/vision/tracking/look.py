"""One frame that was read, kept so that the table can be compared with how it was."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard.vision.geometry import Place
from fifthcard.vision.table import Table
from fifthcard.vision.tracking.camera_motion import CameraMotion
from fifthcard.vision.tracking.thumbnail import SURROUNDINGS, Patch, Thumbnail

NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Look:
    at: float
    table: Table
    thumbnail: Thumbnail
    camera: CameraMotion
    """All that it has moved since the picture began."""

    def motion_since(self, other: "Look") -> CameraMotion:
        """It carries a place in the other look to the same place on the table in this one."""
        return other.camera.undone().then(self.camera)

    @property
    def places(self) -> list[Place]:
        """Of the cards that were read in it, face up or down."""
        return [each.place for each in (*self.table.cards, *self.table.backs) if each.doubt is None]

    def patch(self, area: Place, card_width: float, of: "Look", without: Sequence[Place]) -> Patch:
        """The area, and the places to leave out of it, are as they lie in the look `of`."""
        camera = self.motion_since(of)
        return self.thumbnail.patch(area, card_width, camera, [*map(camera.carried, without)])

    def share_alike(self, place: Place, other: "Look", without: Sequence[Place] = ()) -> float:
        """How much of a place of this look is the same in the other."""
        now, then = (look.patch(place, place.width, self, without) for look in (self, other))
        return now.share_alike(then)

    def shows_as(self, place: Place, other: "Look | None") -> bool:
        """Whether a place of this look, clear of its cards, is as it was in the other."""
        return other is not None and self.share_alike(place, other, self.places) >= NEARLY_ALL

    def shows_bare(self, place: Place, filled: "Look") -> bool:
        """Whether there is only cloth, and no hand or card, where the look `filled` has a card."""
        area, camera = place.scaled(SURROUNDINGS), self.motion_since(filled)
        patch = self.thumbnail.patch(area, place.width, camera, self.places)
        return patch.is_bare(filled.patch(area, place.width, filled, [place, *filled.places]))
