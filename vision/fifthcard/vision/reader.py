"""Reads ordinary playing cards: whole where they show whole, and by their indices where doubt is left."""

from collections.abc import Sequence

import cv2

from fifthcard.models.loader import Models, load_models
from fifthcard.protocol import Card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.fuse import fuse
from fifthcard.vision.geometry import Image, same_card
from fifthcard.vision.guesses import DOUBTED
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.index.classify import Index, classify_indices
from fifthcard.vision.index.detect import detect_indices, regions_around
from fifthcard.vision.table import Fragment, Table
from fifthcard.vision.unexplained import Paper
from fifthcard.vision.whole.classify import Candidate
from fifthcard.vision.whole.find import find_candidates
from fifthcard.vision.whole.sort import backs_among, faces_among, others_among

LOUDEST_VOTE = 8
"""In log odds, on whether the picture is mirrored."""


class PlayingCardReader:
    def __init__(self, models: Models | None = None) -> None:
        self._models = models or load_models()

    def for_video(self) -> "PlayingCardReader":
        return self

    def read(self, frame_bgr: Image, at: float = 0) -> Table:
        pyramid, maps, candidates = self._read_whole(frame_bgr)
        if (
            not self._is_mirrored(candidates)
            and not (table := self._finish(pyramid, maps, candidates)).mirrored
        ):
            return table
        # Starting again from the flipped frame gives a mirrored camera exactly the answers of a plain one.
        return self._finish(*self._read_whole(cv2.flip(frame_bgr, 1))).flipped_back(pyramid.width)

    def _read_whole(self, frame_bgr: Image) -> tuple[Pyramid, Heatmaps, list[Candidate]]:
        pyramid = Pyramid(frame_bgr)
        return pyramid, *find_candidates(self._models, pyramid)

    def _finish(self, pyramid: Pyramid, maps: Heatmaps, candidates: list[Candidate]) -> Table:
        models, thresholds = self._models, self._models.card_classifier.thresholds
        faces, backs = faces_among(models, pyramid, candidates), backs_among(candidates, thresholds)
        no_faces = [each.corners for each in candidates if each.face_up < thresholds.no_face]
        no_faces += [back.corners for back in backs]
        paper = Paper(maps, models.card_detector.thresholds, no_faces)

        doubts = [face.corners for face in faces if face.doubt or face.confidence < thresholds.sure]
        doubts += paper.outside(faces) + paper.buried()
        if len(faces) > 1 and self._is_mirrored(candidates) is None:
            doubts += [face.corners for face in faces]  # close up, the indices can tell
        regions = regions_around(pyramid.frame, maps, doubts, [face.corners for face in faces if face.card])
        close_ups = [detect_indices(models.index_detector, pyramid, region) for region in regions]
        # A whole face stands regardless, since the index detector sees no paper in a smeared one.
        faces = [
            face
            for face in faces
            if not isinstance(face, Fragment) or paper.is_at(face.corners, faces, close_ups)
        ]
        voters: list[Candidate | Index] = [*candidates]
        for close_up in close_ups:
            centres = [face.centre for face in faces if face.confidence >= DOUBTED and face.reach is None]
            indices = classify_indices(models.index_classifier, pyramid, close_up, centres)
            faces = fuse(models, pyramid, faces, close_up, indices)
            voters += [index for index in indices if index.is_trusted]
        faces += paper.fragments(pyramid.frame, faces, close_ups) if doubts else []

        return Table(
            tuple(face for face in faces if not isinstance(face, Fragment)),
            tuple(face for face in faces if isinstance(face, Fragment)),
            tuple(back for back in backs if not any(same_card(back.corners, face.corners) for face in faces)),
            self._is_mirrored(voters),
            others_among(candidates, thresholds),
        )

    def _is_mirrored(self, voters: Sequence[Candidate | Index]) -> bool | None:
        vote = sum(
            min(max(each.mirrored, -LOUDEST_VOTE), LOUDEST_VOTE) * each.confidence
            for each in voters
            if isinstance(each.guess, Card)
        )
        return None if abs(vote) < self._models.card_classifier.thresholds.mirror_vote else vote > 0
