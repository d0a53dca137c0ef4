"""A rendered scene, and all that is known about it."""

from dataclasses import dataclass
from functools import cached_property

from fifthcard.models.labels import Kind
from fifthcard.vision.geometry import Array, Quad

SCENE_SIZE = 640, 480


@dataclass(frozen=True)
class PrintedIndex:
    quad: Quad
    """Around the rank and its pip, from their top left."""
    card: Quad
    """The card's outline, from the same end."""
    on_the_right: bool
    visible: float
    """The share of the rank or of the pip, whichever is less, that is in the frame and uncovered."""

    @cached_property
    def ends(self) -> Array:
        """Its top and its foot."""
        ends: Array = (self.quad[[0, 3]] + self.quad[[1, 2]]) / 2
        return ends


@dataclass(frozen=True)
class Thing:
    kind: Kind
    name: str
    """Such as "10D"; empty unless it is a face."""
    quad: Quad
    visible: tuple[float, float]
    """The share of its top half, and of its bottom half, that is in the frame and uncovered."""
    touched: tuple[float, float]
    """The share of each half that is under a hand."""
    buried: float
    """The share of it that is under other things, hands apart."""
    indices: list[PrintedIndex]
    """For what is not a face, the places where an index would be."""

    @property
    def is_face_up(self) -> bool:
        return self.kind in (Kind.FACE, Kind.JOKER)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    things: list[Thing]
    """From the bottom up."""
    hands: list[Array]
    """The outlines of what hands lie over the things."""
    clutter: list[Quad]
    """Chips and print on the cloth, which may lie under the things."""
