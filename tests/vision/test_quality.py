import cv2
import numpy as np
import pytest

from fifthcard.vision.quality import is_past_reading


def halves(ink, blur, table_px):
    half = np.full((72, 112, 3), 250, np.uint8)
    for x in (34, 78):
        cv2.circle(half, (x, 32), 9, (ink, ink, 250), -1)
    half = cv2.GaussianBlur(half, (0, 0), blur)
    half[:, 112 - table_px :] = 20
    return np.stack([half, half])


@pytest.mark.parametrize("table_px", [0, 14])
@pytest.mark.parametrize(("ink", "blur", "hopeless"), [(160, 1.5, False), (220, 1, True), (40, 9, True)])
def test_the_table_in_a_loose_outline_is_not_taken_for_ink(ink, blur, hopeless, table_px):
    assert is_past_reading(halves(ink, blur, table_px)) == hopeless
