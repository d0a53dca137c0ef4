"""A picture that is being painted from the bottom up, which keeps track of what covers what."""

import cv2
import numpy as np

from fifthcard.models.labels import Kind
from fifthcard.vision.geometry import Image, Quad, to_picture, turned
from training.render.indices import IndexPlace
from training.render.paint import Shadow, lay
from training.render.truth import PrintedIndex, Scene, Thing

_HAND = 255
_TOP_HALF_GRID = np.dstack(np.meshgrid(np.linspace(0.06, 0.94, 8), np.linspace(0.04, 0.46, 5))).reshape(-1, 2)


def _owners_of_halves(owners: Image, quad: Quad) -> Image:
    """A row of samples for each half. What is out of the frame has no owner."""
    points = np.stack([to_picture(_TOP_HALF_GRID, turned(quad, quarters)) for quarters in (0, 2)])
    return cv2.remap(owners, points[..., 0] - 0.5, points[..., 1] - 0.5, cv2.INTER_NEAREST)


def _shares(owners: Image, owner: int, quad: Quad) -> tuple[float, float]:
    top, bottom = (_owners_of_halves(owners, quad) == owner).mean(axis=1).tolist()
    return top, bottom


class Tableau:
    def __init__(self, canvas: Image) -> None:
        self.canvas = canvas
        self.quads: list[Quad] = []
        self._laid: list[tuple[Kind, str, IndexPlace | None]] = []
        self._owners, self._hands = np.zeros((2, *canvas.shape[:2]), np.uint8)

    def lay(
        self,
        picture: Image,
        quad: Quad,
        shadow: Shadow,
        kind: Kind,
        name: str,
        place: IndexPlace | None,
        mask: Image | None = None,
    ) -> None:
        window, cover = lay(self.canvas, picture, quad, shadow, mask)
        self.quads.append(quad)
        self._laid.append((kind, name, place))
        self._owners[window][cover > 128] = len(self.quads)

    def lay_hand(self, skin: Image, quad: Quad, shadow: Shadow, mask: Image) -> None:
        window, cover = lay(self.canvas, skin, quad, shadow, mask)
        self._hands[window][cover > 128] = _HAND

    def scene(self, jpeg: bytes, clutter: list[Quad]) -> Scene:
        on_top, things = self._owners | self._hands, []
        for number, (quad, (kind, name, place)) in enumerate(zip(self.quads, self._laid, strict=True), 1):
            indices = [
                PrintedIndex(index, end, bool(side), min(_shares(on_top, number, index)))
                for end in (quad, turned(quad, 2))
                for side, index in enumerate(
                    to_picture(each, end) for each in (place.boxes() if place else [])
                )
            ]
            buried = float((_owners_of_halves(self._owners, quad) > number).mean())
            visible, touched = _shares(on_top, number, quad), _shares(on_top, _HAND, quad)
            things.append(Thing(kind, name, quad, visible, touched, buried, indices))
        outlines, _ = cv2.findContours(self._hands, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return Scene(jpeg, things, [cv2.approxPolyDP(each, 1.5, True)[:, 0] for each in outlines], clutter)
