"""What the frames before have told of this one. Of a photo, nothing is known."""

from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard.vision.geometry import Quad, same_card, same_outline
from fifthcard.vision.table import Reading


@dataclass(frozen=True)
class Prior:
    unchanged: Sequence[Reading] = ()
    """The cards and backs that have been read where they lie, and are taken as they are."""
    is_upright: bool = False
    """Whether they show that the picture is not mirrored."""
    agreed: Sequence[Reading] = ()
    """The faces that several readings have lately agreed on, with every check."""
    places: Sequence[Quad] | None = None
    """Where there were outlines, or doubts, a moment ago. None if there was no frame then."""
    wants_coarse_look: bool = True

    @property
    def is_video(self) -> bool:
        return self.places is not None

    def accounts_for(self, outline: Quad) -> bool:
        return any(same_outline(outline, each.corners) for each in self.unchanged)

    def refined(self, rough: Quad) -> Quad:
        """The outline that was agreed there, if any, which the aligner need hardly move."""
        return next((each.corners for each in self.agreed if same_outline(rough, each.corners)), rough)

    def bears_out(self, face: Reading) -> bool:
        return any(old.card == face.card and same_outline(old.corners, face.corners) for old in self.agreed)

    def is_in_flight(self, outline: Quad) -> bool:
        return self.places is not None and not any(same_card(outline, place) for place in self.places)
