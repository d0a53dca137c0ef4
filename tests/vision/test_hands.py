"""Who decides whether a hand lies on a card."""

import numpy as np
import pytest

from fifthcard.models import labels
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box
from fifthcard.vision.pipeline import is_touched
from networks import models_with
from training import outputs


@pytest.mark.parametrize(
    ("log_odds", "hand_cells", "touched"),
    [(-6, 9, False), (-1, 9, True), (-1, 2, False), (0.5, 2, True), (0.5, 0, False), (4, 0, True)],
)
def test_the_index_detector_decides_only_what_the_card_classifier_doubts(log_odds, hand_cells, touched):
    def index_detector(pictures):
        rows, columns = (side // 4 for side in pictures.shape[1:3])
        maps = np.full((1, outputs.INDEX_DETECTOR_OUTPUTS, rows, columns), -5.0)
        maps[0, labels.HAND_ON_PAPER, rows // 2 :, columns // 2][:hand_cells] = 5
        return maps

    models, frame = models_with(index_detector=index_detector), Pyramid(np.zeros((240, 320, 3), np.uint8))
    assert is_touched(models, frame, box(100, 60, 200, 200), log_odds) == touched
