"""Face-up paper that no card accounts for. It may be one more card, so each piece becomes a fragment."""

from dataclasses import dataclass

import cv2
import numpy as np

from fifthcard.models.labels import BURIED, FACE_UP, HAND_ON_PAPER, PAPER
from fifthcard.models.networks import CardDetector
from fifthcard.vision.geometry import Array, Quad, area, scaled, share_inside
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.table import Doubt, Reading

WITH_EDGE = 1.04
WITH_MARGIN = 1.1
WITH_HALO = 1.3
"""Outlines are scaled by these. Every card has a faint halo on the map."""
SOME = 0.1
MOST = 0.6
MOSTLY_WITHIN = 0.7
"""Shares of a fragment."""

_TWO_BY_TWO = np.ones((2, 2), np.uint8)


@dataclass(frozen=True)
class Paper:
    """Where the card detector sees faces."""

    maps: Heatmaps
    detector: CardDetector
    no_faces: list[Quad]
    """The backs and other things that the card classifier is sure of."""

    def _outside(self, mask: Array, faces: list[Reading], margin: float) -> list[Quad]:
        explained = [scaled(quad, margin) for quad in (*(face.corners for face in faces), *self.no_faces)]
        mask = (mask & ~self.maps.mask_of(explained)).view(np.uint8)
        # OpenCV's own opening would shift every piece by a cell, and one at the edge out of the picture.
        return self.maps.boxes(cv2.dilate(cv2.erode(mask, _TWO_BY_TWO), _TWO_BY_TWO, anchor=(0, 0)))

    def outside(self, faces: list[Reading]) -> list[Quad]:
        """Pieces of it, clear or only faint."""
        face_up, buried = self.maps.logits[FACE_UP], self.maps.logits[BURIED]
        clear = self._outside(np.maximum(face_up, buried) > 0, faces, WITH_MARGIN)
        return clear + self._outside(face_up > self.detector.faint_paper, faces, WITH_HALO)

    def buried(self) -> list[Quad]:
        """Whatever may be showing of a face that lies under other cards."""
        return self.maps.boxes(self.maps.logits[BURIED] > self.detector.buried)

    def is_at(self, quad: Quad, faces: list[Reading], close_ups: list[CloseUp]) -> bool:
        """Either detector can take a flower or a white table for paper, so both are asked."""
        wide = self.maps.logits[FACE_UP][self.maps.mask_of([quad])]
        close_up = next((each for each in close_ups if share_inside(quad, each.region) > MOSTLY_WITHIN), None)
        if close_up is None:
            return bool((wide > 0).any())
        maps, read = close_up.maps, [scaled(face.corners, WITH_EDGE) for face in faces if face.card]
        beside = maps.mask_of([quad]) & ~maps.mask_of(read)
        shows = maps.logits[PAPER][beside] > 0
        if any(face.held for face in faces):
            # What is only supposed to lie under the hand would make its palm one more card in every fan.
            shows &= maps.logits[HAND_ON_PAPER][beside] < close_up.models.index_detector.faint_hand
        is_sure = np.count_nonzero(wide > self.detector.sure_paper) > SOME * len(wide)
        return not len(shows) or bool(shows.mean() > (SOME if is_sure else MOST))

    def fragments(self, frame: Quad, faces: list[Reading], close_ups: list[CloseUp]) -> list[Reading]:
        pieces = [quad for quad in self.outside(faces) if self.is_at(quad, faces, close_ups)]
        fragments: list[Reading] = []
        for quad in sorted(pieces, key=area, reverse=True):
            if not any(share_inside(quad, other.corners) > MOST for other in fragments):
                at_edge = (np.minimum(quad, frame[2] - quad) < 2 * self.maps.cell).any()
                doubt = Doubt.CUT_OFF if at_edge else Doubt.COVERED
                fragments.append(Reading(quad, doubt=doubt, is_fragment=True))
        return fragments
